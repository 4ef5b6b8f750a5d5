package weburl

import (
	"cmp"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/traversal"
	"github.com/weburl/weburl/internal/whitespace"
)

// Join returns the URL of an endpoint under the base u, as an API client needs it. On
// "https://h/api?key=k", the endpoint "/v1/users/?x=1" gives "https://h/api/v1/users/?key=k&x=1".
// It does not change u.
//
// The endpoint is URL syntax: a path, a query and a fragment, each optional.
//
//   - The two paths meet at one slash. The endpoint keeps its escapes and its other
//     slashes, and a backslash is encoded.
//   - Its pairs follow those of u, even where they have the same name.
//   - Its fragment, if it has one, replaces that of u.
//
// The result is always under u, as [URL.Rebase] means it. So it is an [ErrInvalidEndpoint]
// error if the endpoint starts with "//" or "scheme://", has a tab, a newline, or a "."
// or ".." segment, or could climb once decoded, as "..%2Fa" could. It is an
// [ErrOpaquePath] error if u has an opaque path.
//
// Do not paste an id or a user's text into the endpoint, where a "/" or a "?" would be
// syntax. Add it to the result with [URL.AppendPath]. For a link that a page or a server
// gave you, which may lead anywhere, use [URL.Parse].
func (u *URL) Join(endpoint string) (*URL, error) {
	// This is small enough to inline, which lets the result stay on the caller's stack.
	return new(URL).readEndpoint(endpoint, u)
}

// readEndpoint stores the result in u and returns u.
func (u *URL) readEndpoint(endpoint string, base *URL) (*URL, error) {
	if err := base.checkNotZero(); err != nil {
		return nil, err
	}
	if base.HasOpaquePath() {
		return nil, refuse(ErrOpaquePath)
	}
	if len(endpoint) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	path, search, hash := cutLink(endpoint)
	if whitespace.HasTab(endpoint) || !staysBelow(path) {
		return nil, refuse(ErrInvalidEndpoint)
	}

	head, slash, path := base.joinPaths(path)
	search = percent.Encode(search, keptInQuery(base.kind()))
	search = joinSearches(base.href[base.pathEnd:base.queryEnd()], search)
	hash = cmp.Or(percent.Encode(hash, ascii.KeptByFragment), base.href[base.queryEnd():])

	joined := URL{head + slash + path + search + hash, base.offsets}
	joined.pathEnd = uint32(len(head) + len(slash) + len(path))
	joined.hashLength = uint32(len(hash))
	if err := u.become(joined); err != nil {
		return nil, err
	}
	return u, nil
}

// staysBelow reports whether an endpoint's path names no host, and cannot climb.
func staysBelow(path string) bool {
	namesHost := strings.HasPrefix(path[len(scheme.Protocol(path)):], "//")
	return !namesHost && !scan.HasDotSegment(path) && !traversal.CanClimb(percent.Decode(path, false))
}

// joinPaths returns the pieces of u's text, up to the end of its path, once an endpoint's
// path is added. For "/a b" on "https://h/api/" they are "https://h/api", "/" and "a%20b".
func (u *URL) joinPaths(path string) (head, slash, rest string) {
	if path == "" {
		return u.href[:u.pathEnd], "", ""
	}
	directory := strings.TrimSuffix(u.Pathname(), "/")
	rest = percent.Encode(strings.TrimPrefix(path, "/"), ascii.KeptInRawPath)
	if directory == "" && u.kind() == scheme.File {
		rest = withoutFalseDrive(rest)
	}
	return u.href[:int(u.pathStart)+len(directory)], "/", rest
}

// joinSearches returns the pairs of two queries in one. Each has its "?", or is absent.
func joinSearches(first, second string) string {
	switch {
	case unlessBare(first) != "" && unlessBare(second) != "":
		return strings.TrimSuffix(first, "&") + "&" + second[len("?"):]
	case len(first) > len(second): // at most one of them has pairs
		return first
	}
	return second
}
