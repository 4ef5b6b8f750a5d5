package weburl

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// MaxLength is the most bytes that an input, or the URL made from it, may have.
const MaxLength = 64 << 20

// A URL is a parsed, absolute URL: the standard's URL record.
//
// It is a small value, and any number of goroutines may read one at once. [Parse]
// returns a pointer, so compare with [URL.Equal], and use *u as a map key. Both
// v := *u and [URL.Clone] make an independent copy.
//
// The zero URL stands for no URL. Its getters return "", it is no base, and it
// refuses every edit but [URL.SetHref] with [ErrZeroURL]. A nil *URL acts the same
// as an argument and in every method with a pointer receiver, except that it
// refuses SetHref too and equals only nil. The getters have value receivers, so
// that templates find them on a field. They panic on nil, and so does IsZero, so
// hold an optional URL by value.
//
// https://url.spec.whatwg.org/#concept-url
type URL struct {
	href string
	offsets
}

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
//
// The compiler keeps a struct in registers only if it has at most four fields. With
// these four beside href, a URL would have five, so they are grouped into one.
type offsets struct {
	hostStart  uint32 // 0 if there is no host
	pathStart  uint32
	pathEnd    uint32
	hashLength uint32
}

// Parse parses an absolute URL by the URL Standard. Its error is an [*Error].
//
// Success vouches for the result, not for the input: it accepts ` https:\\h`, with its space.
// So pass on the result, and never the input. It resolves ".." under every scheme, so
// "s3://b/a/../c" comes to name the object "c". This module's net/url keeps such a key.
//
// For input that may be relative, use [URL.Parse], or a [Reference] if there is no base.
// To add to the result, use [URL.Join] for an endpoint and [URL.AppendPath] for data.
func Parse(input string) (*URL, error) {
	// This is small enough to inline, which lets the URL stay on the caller's stack.
	return new(URL).read(input, nil)
}

// MustParse is [Parse] for input that is known to be good. It panics on an error.
func MustParse(input string) *URL {
	u, err := Parse(input)
	if err != nil {
		panic(err)
	}
	return u
}

// Parse parses ref with u as its base, as a browser reads a link on the page
// at u. Its error is an [*Error].
//
// A link may lead anywhere, and it replaces part of u's path: on "https://h/api", both "users"
// and "/users" give "https://h/users". To put an endpoint under u, use [URL.Join]. To add an
// id or other data to the path, use [URL.AppendPath].
func (u *URL) Parse(ref string) (*URL, error) {
	return new(URL).read(ref, u)
}

// CanParse reports whether [Parse] would succeed, without building the URL.
func CanParse(input string) bool { return (*URL)(nil).CanParse(input) }

// CanParse reports whether [URL.Parse] would succeed, without building the URL.
func (u *URL) CanParse(ref string) bool {
	// Without a base, a first byte that starts no scheme, and is no space to trim, settles it.
	if first := ascii.At(ref, 0); first > ' ' && !ascii.IsAlpha(first) && u.orZero().IsZero() {
		return false
	}
	// Nothing grows 32-fold, so short input cannot give a result that is too long.
	isShort := len(ref) < MaxLength/64 && len(u.orZero().href) < MaxLength/2
	kind, start := scheme.CommonPrefix(ref)
	if isShort && kind.IsSpecial() {
		// Capitals cannot make a host fail, and nothing after the authority can.
		hostEnd := scan.Host(ref, start)
		if ascii.IsUpper(ascii.At(ref, hostEnd)) {
			hostEnd = ascii.Domain.Span(ref, hostEnd)
		}
		if _, isPlain := plainAuthority(ref, start, hostEnd, kind); isPlain {
			return true
		}
	}
	var p parser
	p.dryRun = isShort
	if !p.run(ref, u) {
		return false
	}
	return isShort || p.finish(new(URL), len(p.input), "")
}

// IsZero reports whether u is the zero URL.
func (u URL) IsZero() bool { return u.href == "" }

// orZero lets a method read a nil URL as the zero one.
func (u *URL) orZero() URL {
	if u == nil {
		return URL{}
	}
	return *u
}

// Clone returns an independent copy of u, or nil if u is nil.
func (u *URL) Clone() *URL {
	if u == nil {
		return nil
	}
	return new(*u)
}

// Equal reports whether u and v have the same serialization.
// https://url.spec.whatwg.org/#concept-url-equals
func (u *URL) Equal(v *URL) bool {
	if u == nil || v == nil {
		return u == v
	}
	return u.href == v.href
}

// Compare orders URLs by their serializations, with nil first. It returns -1, 0
// or +1, and 0 exactly when [URL.Equal] is true.
func (u *URL) Compare(v *URL) int {
	switch {
	case u == v:
		return 0
	case u == nil:
		return -1
	case v == nil:
		return +1
	}
	return strings.Compare(u.href, v.href)
}

func (o offsets) hasHost() bool    { return o.hostStart > 0 }
func (u URL) hasCredentials() bool { return u.hasHost() && u.href[u.hostStart-1] == '@' }
func (u URL) queryEnd() int        { return len(u.href) - int(u.hashLength) }

func (u URL) kind() scheme.Kind {
	if kind, n := scheme.CommonPrefix(u.href); n > 0 {
		return kind
	}
	return scheme.Of(u.Scheme())
}

// IsSpecial reports whether the scheme is http, https, ws, wss, ftp or file,
// which the standard parses by rules of their own.
// https://url.spec.whatwg.org/#is-special
func (u URL) IsSpecial() bool { return u.kind().IsSpecial() }

// Protocol returns the scheme and its colon, such as "https:".
func (u URL) Protocol() string { return u.href[:strings.IndexByte(u.href, ':')+1] }

// Scheme returns the scheme, in lower case and without a colon.
func (u URL) Scheme() string { return u.href[:ascii.IndexOrEnd(u.href, ':')] }

// Username returns the username, percent-encoded. [URL.Credentials] decodes it.
func (u URL) Username() string {
	username, _ := u.rawCredentials()
	return username
}

// Password returns the password, percent-encoded.
func (u URL) Password() string {
	_, password := u.rawCredentials()
	return password
}

// Credentials returns the username and password, percent-decoded.
func (u URL) Credentials() (username, password string) {
	username, password = u.rawCredentials()
	return PercentDecode(username, KeepPlus), PercentDecode(password, KeepPlus)
}

func (u URL) rawCredentials() (username, password string) {
	if u.hasCredentials() {
		username, password, _ = strings.Cut(u.href[u.authorityStart():u.hostStart-1], ":")
	}
	return username, password
}

// authorityStart returns the offset after the "//" of a URL that has a host.
func (u URL) authorityStart() int { return len(u.Protocol()) + len("//") }

// Host returns the hostname, followed by a colon and the port if there is one.
func (u URL) Host() string {
	if !u.hasHost() {
		return ""
	}
	return u.href[u.hostStart:u.pathStart]
}

// Hostname returns the host without the port. An IPv6 address keeps its
// brackets. [URL.ParsedHost] tells an absent host from an empty one.
func (u URL) Hostname() string {
	hostname, _ := cutPort(u.Host())
	return hostname
}

// Port returns the port in decimal, or "" if it is absent. The parser drops an
// empty port, and the scheme's default port.
func (u URL) Port() string {
	_, port := cutPort(u.Host())
	return port
}

// EffectivePort returns the port, or else the scheme's default: 80 for http
// and ws, 443 for https and wss, and 21 for ftp. Other schemes have none.
func (u URL) EffectivePort() (port uint16, ok bool) {
	n := u.kind().DefaultPort()
	if text := u.Port(); text != "" {
		n, _ = readPort(text, 0)
	}
	if n == scheme.NoPort {
		return 0, false
	}
	return uint16(n), true
}

// DialAddress returns the host and the effective port as net.Dial takes them,
// such as "example.org:443" or "[::1]:80". It fails if either is missing. An opaque
// host with escapes, as in "redis://bücher.example:6379", is read as [ParseHost] would.
func (u URL) DialAddress() (string, error) {
	port, ok := u.EffectivePort()
	switch {
	case u.Host() == "":
		return "", refuse(ErrHostMissing)
	case !ok:
		return "", refuse(ErrPortMissing)
	}
	hostname := u.Hostname()
	if strings.Contains(hostname, "%") {
		host, err := ParseHost(hostname)
		if failure, ok := err.(*Error); ok {
			return "", refuse(failure.Cause)
		}
		hostname = host.String()
	}
	return hostname + ":" + strconv.Itoa(int(port)), nil
}

// Pathname returns the path, percent-encoded. [URL.Segments] decodes it.
// https://url.spec.whatwg.org/#url-path-serializer
func (u URL) Pathname() string { return u.href[u.pathStart:u.pathEnd] }

// HasOpaquePath reports whether the path is one piece of text rather than a
// list of segments, as in "mailto:a@example.org".
func (u URL) HasOpaquePath() bool {
	return !u.IsZero() && !u.hasHost() && ascii.At(u.Pathname(), 0) != '/'
}

// Search returns "?" and the query, or "" if the query is absent or empty.
func (u URL) Search() string { return unlessBare(u.href[u.pathEnd:u.queryEnd()]) }

// Query returns the percent-encoded query without its "?", and whether the URL
// has one. [URL.SearchParams] gives the decoded pairs.
func (u URL) Query() (query string, ok bool) {
	return strings.CutPrefix(u.href[u.pathEnd:u.queryEnd()], "?")
}

// Hash returns "#" and the fragment, or "" if the fragment is absent or empty.
func (u URL) Hash() string { return unlessBare(u.href[u.queryEnd():]) }

// Fragment returns the percent-encoded fragment without its "#", and whether
// the URL has one.
func (u URL) Fragment() (fragment string, ok bool) {
	return strings.CutPrefix(u.href[u.queryEnd():], "#")
}

// unlessBare returns a part with its delimiter, or "" for a delimiter alone.
func unlessBare(part string) string {
	if len(part) == 1 {
		return ""
	}
	return part
}
