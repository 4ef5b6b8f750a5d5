package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

// A URL is a parsed, absolute URL: the standard's URL record.
//
// It is a small value. v := *u is an independent copy, *u == *v is URL
// equality, and a URL can be a map key. Any number of goroutines may read one
// at once. The zero URL stands for no URL: its getters return "", and it
// refuses every edit but [URL.SetHref].
//
// https://url.spec.whatwg.org/#concept-url
type URL struct {
	// The offsets follow from href. The other boundaries are quick to find, and
	// leaving them out keeps a URL at 32 bytes.
	//
	//	https://user:pass@example.org:8080/a/b?query#fragment
	//	                  |               |   |     `-------- hashLength
	//	                  hostStart       |   pathEnd
	//	                                  pathStart
	//
	// The fragment is measured from the end because edits through SearchParams
	// cannot fail, so a query may outgrow any fixed-size offset.
	href       string
	hostStart  uint32 // 0 if there is no host
	pathStart  uint32
	pathEnd    uint32
	hashLength uint32
}

func (u *URL) isZero() bool         { return u.href == "" }
func (u *URL) hasHost() bool        { return u.hostStart > 0 }
func (u *URL) hasCredentials() bool { return u.hasHost() && u.href[u.hostStart-1] == '@' }
func (u *URL) queryEnd() int        { return len(u.href) - int(u.hashLength) }

func (u *URL) kind() scheme.Kind {
	if kind, n := scheme.CommonPrefix(u.href); n > 0 {
		return kind
	}
	return scheme.Of(u.Scheme())
}

// Protocol returns the scheme and its colon, such as "https:".
func (u *URL) Protocol() string { return u.href[:strings.IndexByte(u.href, ':')+1] }

// Scheme returns the scheme, in lower case and without a colon.
func (u *URL) Scheme() string { return u.href[:ascii.IndexOrEnd(u.href, ':')] }

// Username returns the username, percent-encoded. [URL.Credentials] decodes it.
func (u *URL) Username() string {
	username, _ := u.rawCredentials()
	return username
}

// Password returns the password, percent-encoded.
func (u *URL) Password() string {
	_, password := u.rawCredentials()
	return password
}

func (u *URL) rawCredentials() (username, password string) {
	if u.hasCredentials() {
		username, password, _ = strings.Cut(u.href[u.authorityStart():u.hostStart-1], ":")
	}
	return username, password
}

// authorityStart returns the offset after the "//" of a URL that has a host.
func (u *URL) authorityStart() int { return len(u.Protocol()) + len("//") }

// Host returns the hostname, followed by a colon and the port if there is one.
func (u *URL) Host() string {
	if !u.hasHost() {
		return ""
	}
	return u.href[u.hostStart:u.pathStart]
}

// Hostname returns the host without the port. An IPv6 address keeps its
// brackets. [URL.ParsedHost] tells an absent host from an empty one.
func (u *URL) Hostname() string {
	hostname, _ := cutPort(u.Host())
	return hostname
}

// Port returns the port in decimal, or "" if it is absent. The parser drops an
// empty port, and the scheme's default port.
func (u *URL) Port() string {
	_, port := cutPort(u.Host())
	return port
}

// cutPort splits a serialized host and port.
func cutPort(host string) (hostname, port string) {
	i := len(host) - 1
	for i > 0 && ascii.IsDigit(host[i]) {
		i--
	}
	if i > 0 && host[i] == ':' {
		return host[:i], host[i+1:]
	}
	return host, ""
}

// Pathname returns the path, percent-encoded. [URL.Segments] decodes it.
// https://url.spec.whatwg.org/#url-path-serializer
func (u *URL) Pathname() string { return u.href[u.pathStart:u.pathEnd] }

// HasOpaquePath reports whether the path is one piece of text rather than a
// list of segments, as in "mailto:a@example.org".
func (u *URL) HasOpaquePath() bool {
	return !u.isZero() && !u.hasHost() && ascii.At(u.Pathname(), 0) != '/'
}

// Search returns "?" and the query, or "" if the query is absent or empty.
func (u *URL) Search() string { return unlessBare(u.href[u.pathEnd:u.queryEnd()]) }

// Query returns the percent-encoded query without its "?", and whether the URL
// has one. [URL.SearchParams] gives the decoded pairs.
func (u *URL) Query() (query string, ok bool) {
	return strings.CutPrefix(u.href[u.pathEnd:u.queryEnd()], "?")
}

// Hash returns "#" and the fragment, or "" if the fragment is absent or empty.
func (u *URL) Hash() string { return unlessBare(u.href[u.queryEnd():]) }

// Fragment returns the percent-encoded fragment without its "#", and whether
// the URL has one.
func (u *URL) Fragment() (fragment string, ok bool) {
	return strings.CutPrefix(u.href[u.queryEnd():], "#")
}

// unlessBare returns a part with its delimiter, or "" for a delimiter alone.
func unlessBare(part string) string {
	if len(part) == 1 {
		return ""
	}
	return part
}
