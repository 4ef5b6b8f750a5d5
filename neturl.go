package weburl

import (
	"net/url"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// NetURL converts u for net/http and anything else that takes a net/url URL.
// The result has the same scheme, credentials, host, port, raw query and decoded
// path segments, or there is an error. An empty fragment is dropped.
//
// Do not use url.Parse(u.Href()) for this: it rejects a stray "%", and one "|"
// in the path makes it send "%2F" as "/".
func (u *URL) NetURL() (*url.URL, error) {
	if u.isZero() {
		return nil, refuse(ErrZeroURL)
	}
	host, path := u.Host(), u.Pathname()
	// net/url would escape a "%" again, and net/http sends no Host that has a quote or a brace.
	if ascii.KeptInNetURLHost.Span(host, 0) < len(host) {
		return nil, refuse(ErrNetURLHost)
	}

	query, hasQuery := u.Query()
	n := &url.URL{Scheme: u.Scheme(), Host: host, RawQuery: query, ForceQuery: hasQuery && query == ""}
	if username, password := u.Credentials(); password != "" {
		n.User = url.UserPassword(username, password)
	} else if username != "" {
		n.User = url.User(username)
	}
	fragment, _ := u.Fragment()
	neturl.SetFragment(n, fragment)

	if u.HasOpaquePath() {
		n.Opaque = path
		return n, nil
	}
	n.OmitHost = !u.hasHost()
	if !neturl.SetPath(n, path) || n.OmitHost && strings.HasPrefix(path, "//") {
		return nil, refuse(ErrNetURLPath)
	}
	return n, nil
}

// FromNetURL converts an absolute net/url URL. It refuses one whose text would
// have another host than its Host field says, such as "http:///p". An error's
// offset is into u.String().
func FromNetURL(u *url.URL) (*URL, error) {
	switch {
	case u == nil || u.Scheme == "":
		return nil, refuse(ErrMissingScheme)
	case scheme.Length(u.Scheme) != len(u.Scheme):
		return nil, refuse(ErrSchemeInvalid)
	case u.Opaque != "" && (u.Host != "" || u.User != nil):
		return nil, refuse(ErrNetURLHost) // String would leave the host out
	}

	// String writes these two as they are, so a "#" in them would start a fragment.
	escaped := *u
	escaped.RawQuery = percent.Encode(u.RawQuery, ascii.KeptByQuery)
	escaped.Opaque = percent.Encode(u.Opaque, ascii.KeptByC0Control)
	escaped.Opaque = strings.ReplaceAll(strings.ReplaceAll(escaped.Opaque, "?", "%3F"), "#", "%23")
	result, err := Parse(escaped.String())
	if err == nil && u.Host == "" && result.Host() != "" {
		return nil, refuse(ErrHostMissing)
	}
	return result, err
}
