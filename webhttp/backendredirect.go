package webhttp

import (
	"slices"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/scan"
)

// publicLocation leads a redirect to the backend's own address back through the gateway.
// It returns any other location as it is. A backend that writes a relative one knows its
// public prefix, or needs none.
func (f *forwarding) publicLocation(location string) string {
	next, err := weburl.Parse(location)
	if err != nil || !isAbsolute(location) || !isAtAddress(next, &f.target) {
		return location
	}
	public, backend := prefixesOf(&f.source, &f.target)

	// Rebase compares schemes and ports, so the backend's prefix gets those of the location.
	from := next.Clone()
	if from.SetPathname(backend.Pathname()) != nil {
		return location
	}
	moved, isUnder := next.Rebase(from, public)
	switch {
	case !isUnder:
		return location
	case f.hasPublicOrigin:
		return moved.Origin().String() + afterAuthority(*moved)
	}
	// The client chose the host, and a proxy before us may have ended TLS, so neither is written.
	return scan.PathGuard(moved.Pathname()) + afterAuthority(*moved)
}

// isAtAddress reports whether next is an http or https URL with target's host and port. The
// schemes may differ, as some backends take theirs from X-Forwarded-Proto.
func isAtAddress(next, target *weburl.URL) bool {
	nextPort, _ := next.EffectivePort()
	targetPort, _ := target.EffectivePort()
	hasSamePort := next.Port() == target.Port() || nextPort == targetPort
	return isHTTP(next.Scheme()) && next.Hostname() == target.Hostname() && hasSamePort
}

// prefixesOf takes the segments that two paths share at their ends off both, so that
// "/docs/a/b" and "/v2/a/b" leave "/docs" and "/v2".
func prefixesOf(source, target *weburl.URL) (public, backend *weburl.URL) {
	asked, sent := slices.Collect(source.Segments()), slices.Collect(target.Segments())
	i, j := len(asked), len(sent)
	for i > 0 && j > 0 && asked[i-1] == sent[j-1] {
		i--
		j--
	}
	// These ranges exist, and removing them makes nothing too long, so neither edit can fail.
	public, backend = source.Clone(), target.Clone()
	public.ReplaceSegments(i, len(asked))
	backend.ReplaceSegments(j, len(sent))
	return public, backend
}
