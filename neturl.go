package weburl

import (
	"net/url"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/scheme"
)

// NetURL converts u for net/http and anything else that takes a net/url URL.
// The result has the same scheme, credentials, host, port, raw query and decoded
// path segments, or there is an error. An empty fragment is dropped.
//
// Do not use url.Parse(u.Href()) for this: it rejects a stray "%", and one "|"
// in the path makes it send "%2F" as "/".
func (u *URL) NetURL() (*url.URL, error) {
	if err := u.checkNotZero(); err != nil {
		return nil, err
	}
	host, path := u.Host(), u.Pathname()
	// net/url would escape a "%" again, and net/http sends no Host that has a quote or a brace.
	if !ascii.KeptInNetURLHost.HasAll(host) {
		return nil, refuse(ErrNetURLHost)
	}

	n := new(url.URL)
	n.Scheme = u.Scheme()
	n.Host = host
	if query, ok := u.Query(); ok {
		n.RawQuery, n.ForceQuery = query, query == ""
	}
	if fragment, ok := u.Fragment(); ok {
		neturl.SetFragment(n, fragment)
	}
	if u.hasCredentials() {
		username, password := u.Credentials()
		if password == "" {
			n.User = url.User(username)
		} else {
			n.User = url.UserPassword(username, password)
		}
	}
	if u.HasOpaquePath() {
		n.Opaque = path
		return n, nil
	}
	if u.hasHost() && host == "" && path == "" {
		n.Opaque = "//" // net/url would leave the slashes out of "itms-services://?action=x"
		return n, nil
	}
	n.OmitHost = !u.hasHost()
	readsAsHost := n.OmitHost && strings.HasPrefix(path, "//")
	isKept := neturl.SetPath(n, path)
	if readsAsHost || !isKept {
		return nil, refuse(ErrNetURLPath)
	}
	return n, nil
}

// FromNetURL converts an absolute net/url URL. The path and fragment keep the
// spelling that they were parsed with, so "%2F" never becomes a slash.
//
// It refuses a URL whose text would have another host than its Host field says,
// such as "http:///p". An error's offset is into that text.
func FromNetURL(u *url.URL) (*URL, error) { return new(URL).readNetURL(u) }

// readNetURL is apart from FromNetURL so that the latter is inlined, and its URL can stay on the stack.
func (u *URL) readNetURL(n *url.URL) (*URL, error) {
	switch {
	case n == nil || n.Scheme == "":
		return nil, refuse(ErrMissingScheme)
	case !scheme.IsValid(n.Scheme):
		return nil, refuse(ErrSchemeInvalid)
	case n.Opaque != "" && (n.Host != "" || n.User != nil):
		return nil, refuse(ErrNetURLHost) // String would leave the host out
	}

	if _, err := u.read(neturl.String(n), nil); err != nil {
		return nil, err
	}
	if n.Host == "" && u.Host() != "" {
		return nil, refuse(ErrHostMissing)
	}
	return u, nil
}
