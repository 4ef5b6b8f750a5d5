package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/traversal"
)

// Rebase moves u from under one URL to under another, as a gateway does. With
// from "https://example.org/api" and to "http://backend/v2", "/api/items?q" becomes
// "http://backend/v2/items?q". The rest of the path keeps its spelling, and the
// query and fragment are u's. The result is always under to.
//
// ok is false if u is not under from. It is under from if the scheme, host and
// port are equal and from's decoded segments lead its own, so "/api" does not cover
// "/apiv2". A last slash on from makes no difference. An opaque path is under
// nothing, and nothing is under it. To ask only that, call u.Rebase(base, base).
//
// ok is also false if the rest of the path could climb once a backend decodes it, as
// "..%2Fadmin", "..%5Cadmin" and "..;/admin" could. "group%2Fproject" passes.
func (u *URL) Rebase(from, to *URL) (_ *URL, ok bool) {
	source := u.orZero()
	rest, ok := source.pathBelow(from.orZero())
	if !ok || traversal.CanClimb(percent.Decode(rest, false)) {
		return nil, false
	}

	result := to.orZero()
	path := result.Pathname()
	if rest != "" {
		path = strings.TrimSuffix(path, "/") + rest
	}
	result.href = result.href[:result.pathEnd]
	result.hashLength = 0
	if err := result.setSerializedPath(path); err != nil {
		return nil, false
	}

	// A special URL encodes one more byte in its query than another does.
	search := percent.Encode(source.href[source.pathEnd:source.queryEnd()], keptInQuery(result.kind()))
	result.href += search + source.href[source.queryEnd():]
	result.hashLength = source.hashLength
	if len(result.href) > MaxLength {
		return nil, false
	}
	return &result, true
}

// pathBelow returns what follows the segments of scope in u's path, if u is under scope.
func (u URL) pathBelow(scope URL) (rest string, ok bool) {
	if scope.IsZero() || u.HasOpaquePath() || scope.HasOpaquePath() {
		return "", false
	}
	if u.Scheme() != scope.Scheme() || u.Host() != scope.Host() || u.hasHost() != scope.hasHost() {
		return "", false
	}
	rest = u.Pathname()
	for lead := strings.TrimSuffix(scope.Pathname(), "/"); lead != ""; {
		want := lead[:segmentStart(lead, 1)]
		got := rest[:segmentStart(rest, 1)]
		if want != got && percent.Decode(want, false) != percent.Decode(got, false) {
			return "", false
		}
		lead = lead[len(want):]
		rest = rest[len(got):]
	}
	return rest, true
}
