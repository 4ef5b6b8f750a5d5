package webhttp

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// respell returns a location from which net/url gets to where a browser does. from is
// the URL that answered, and first the one that the client asked for.
// https://fetch.spec.whatwg.org/#concept-response-location-url
func respell(location string, from, first *url.URL) (string, error) {
	base, err := weburl.FromNetURL(from)
	if err != nil {
		return location, nil // no browser could have made this request
	}
	next, err := base.Parse(location)
	if err != nil {
		return "", err
	}
	if !isHTTP(next.Scheme()) {
		return location, nil // the header is for the caller to read, not for the client to follow
	}
	target, err := next.NetURL()
	if err != nil {
		return "", err
	}
	target.Host = hostnameAsIn(first, next.ParsedHost()) + strings.TrimPrefix(next.Host(), next.Hostname())
	if _, hasOwn := next.Fragment(); !hasOwn {
		target.Fragment, target.RawFragment = from.Fragment, from.RawFragment
	}

	r := redirect{from: from, target: target, keepsAuthority: haveSameAuthority(base, next)}
	if r.isReachedBy(location) {
		return location, nil
	}
	// A location keeps its kind. A proxy may serve a path-relative one under another
	// prefix, the client keeps a custom Host header only for a relative one, and the
	// request's credentials must not be written into a header.
	if isAbsolute(location) || !r.keepsAuthority {
		return target.String(), nil
	}
	if relative := r.pathRelative(location); relative != "" && r.isReachedBy(relative) {
		return relative, nil
	}
	return r.rootRelative(), nil
}

// hostnameAsIn spells a host as the first request did, if it is that host or a subdomain.
// The client keeps credentials for those, but it compares their text.
func hostnameAsIn(first *url.URL, host weburl.Host) string {
	spelled := strings.TrimSuffix(first.Host, ":"+first.Port())
	own, err := weburl.ParseHost(spelled)
	switch {
	case err != nil:
		return host.String()
	case own == host:
		return spelled
	}
	if labels, isBelow := strings.CutSuffix(host.String(), "."+own.String()); isBelow {
		return labels + "." + spelled
	}
	return host.String()
}

func haveSameAuthority(a, b *weburl.URL) bool {
	return a.Scheme() == b.Scheme() && a.Host() == b.Host() &&
		a.Username() == b.Username() && a.Password() == b.Password()
}

// isAbsolute reports whether a location is written with a scheme and "//".
func isAbsolute(location string) bool {
	text := whitespace.Clean(location)
	protocol := scheme.Protocol(text)
	return protocol != "" && strings.HasPrefix(text[len(protocol):], "//")
}

// A redirect leads from one URL to the target that a browser would request.
type redirect struct {
	from, target   *url.URL
	keepsAuthority bool // the two have the same scheme, credentials, host and port
}

// isReachedBy reports whether the client, which uses net/url, gets to the target by a location.
func (r redirect) isReachedBy(location string) bool {
	written, err := url.Parse(location)
	if err != nil {
		return false
	}
	theirs := r.from.ResolveReference(written)
	// Neither a default port nor the way that the request spelled its own authority is a misreading.
	defaultPort := strconv.Itoa(scheme.Of(theirs.Scheme).DefaultPort())
	theirs.Host = strings.TrimSuffix(theirs.Host, ":"+defaultPort)
	if r.keepsAuthority && written.Host == "" && !written.IsAbs() {
		theirs.User, theirs.Host = r.target.User, r.target.Host
	}
	return theirs.String() == r.target.String()
}

// pathRelative respells a location such as `..\a|b` as "../a%7Cb". It returns "" for one
// that starts at the root.
func (r redirect) pathRelative(location string) string {
	text := whitespace.Clean(location)
	text = text[len(scheme.Protocol(text)):] // to a browser, "http:a" is "a" on an http page
	text, _, _ = strings.Cut(text, "#")
	path, _, hasQuery := strings.Cut(text, "?")
	path = strings.ReplaceAll(path, `\`, "/")
	if strings.HasPrefix(path, "/") {
		return ""
	}

	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if n, dots := scan.LeadingDots(segment); n == len(segment) {
			segments[i] = strings.Repeat(".", dots) // net/url does not take "%2e" for a dot
		}
	}
	ref := url.URL{Fragment: r.target.Fragment, RawFragment: r.target.RawFragment}
	neturl.SetPath(&ref, strings.Join(segments, "/"))
	if hasQuery {
		ref.RawQuery, ref.ForceQuery = r.target.RawQuery, r.target.ForceQuery
	}
	return ref.String()
}

// rootRelative returns the target without its scheme and authority.
func (r redirect) rootRelative() string {
	ref := *r.target
	ref.Scheme, ref.User, ref.Host = "", nil, ""
	return scan.PathGuard(ref.EscapedPath()) + ref.String()
}
