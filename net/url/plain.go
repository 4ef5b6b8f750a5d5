package url

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// Plain text is what net/url accepts, and what the rule neither mends nor refuses. That is
// most text, and it is read here in one pass. Each function stores one part in u, and
// returns the text after it. If ok is false the text goes the long way, which is always right.

// parsePlain gives the result of parseByRule more quickly, or else nil.
func parsePlain(s string) *URL {
	var u draft
	rest, ok := readUpToQuery(&u, s)
	if !ok {
		return nil
	}
	if rest != "" {
		rest = readQuery(&u, rest)
	}
	if rest != "" && !readFragment(&u, rest) {
		return nil
	}
	return u.finish()
}

// A draft is a URL on the stack, so that only plain text pays for an allocation.
type draft struct {
	URL
	user    Userinfo
	hasUser bool
}

// finish moves the URL to the heap, and any userinfo with it in the same allocation.
func (u *draft) finish() *URL {
	if !u.hasUser {
		return new(u.URL)
	}
	both := new(*u)
	both.User = &both.user
	return &both.URL
}

// readUpToQuery reads any scheme, any authority and the path.
func readUpToQuery(u *draft, s string) (rest string, ok bool) {
	if kind, n := scheme.CommonPrefix(s); kind.IsNetwork() {
		u.Scheme = kind.Name()
		return readAuthorityAndPath(u, s[n:], true)
	}
	protocol := scheme.Protocol(s)
	u.Scheme, rest = scheme.Lower(strings.TrimSuffix(protocol, ":")), s[len(protocol):]
	switch {
	case strings.HasPrefix(rest, "//"):
		return readAuthorityAndPath(u, rest[len("//"):], isWeb(protocol))
	case protocol == "":
		return readRelativePath(u, rest)
	case isWeb(protocol) || ascii.At(rest, 0) == '/':
		return "", false
	}
	end := ascii.KeptByPath.Span(rest, 0) // as in "mailto:a@example.org"
	u.Opaque = rest[:end]
	return rest[end:], true
}

// readAuthorityAndPath reads what follows "//".
func readAuthorityAndPath(u *draft, s string, isWebURL bool) (rest string, ok bool) {
	hostEnd, end := hostAndPortEnd(s)
	if !endsAuthority(s, end) { // that was no host, but it may be the start of userinfo
		s, ok = readUserinfo(u, s)
		if !ok {
			return "", false
		}
		hostEnd, end = hostAndPortEnd(s)
	}
	if !endsAuthority(s, end) || (isWebURL && (hostEnd == 0 || mayNeedRespelling(s[:hostEnd]))) {
		return "", false
	}
	u.Host = s[:end]
	return readPath(u, s[end:])
}

// hostAndPortEnd measures a host of unreserved bytes or an IPv6 address, and then any port.
func hostAndPortEnd(s string) (hostEnd, end int) {
	hostEnd = ascii.KeptByRFC3986.Span(s, 0)
	if ascii.At(s, 0) == '[' {
		hostEnd = ipv6Length(s)
	}
	if ascii.At(s, hostEnd) == ':' {
		return hostEnd, ascii.DigitsEnd(s, hostEnd+len(":"))
	}
	return hostEnd, hostEnd
}

// ipv6Length measures the address in brackets that starts s. It is 0 unless that is valid, and has no zone.
func ipv6Length(s string) int {
	text, _, isClosed := strings.Cut(s[len("["):], "]")
	addr, err := netip.ParseAddr(text)
	if !isClosed || err != nil || !addr.Is6() || addr.Zone() != "" {
		return 0
	}
	return len("[") + len(text) + len("]")
}

func endsAuthority(s string, i int) bool { return i == len(s) || !ascii.Authority.Has(s[i]) }

// readUserinfo reads a username, any password and the "@".
func readUserinfo(u *draft, s string) (rest string, ok bool) {
	colon := ascii.KeptByUserinfo.ShortSpan(s, 0)
	at := colon
	if ascii.At(s, colon) == ':' {
		at = ascii.KeptByUserinfo.ShortSpan(s, colon+len(":"))
	}
	if ascii.At(s, at) != '@' {
		return "", false
	}
	username, password := s[:colon], s[min(colon+len(":"), at):at]
	if strings.IndexByte(s[:at], '%') >= 0 {
		if percent.HasStray(s[:at]) {
			return "", false
		}
		username, password = percent.Decode(username, false), percent.Decode(password, false)
	}
	u.hasUser = true
	if colon < at {
		u.user = *url.UserPassword(username, password)
	} else {
		u.user = *url.User(username)
	}
	return s[at+len("@"):], true
}

// readRelativePath reads a path that has neither a scheme nor a host before it.
func readRelativePath(u *draft, s string) (rest string, ok bool) {
	// With a first space, or a backslash for a first or second slash, a browser may find a host.
	if ascii.At(s, 0) == ' ' || ascii.At(s, 0) == '\\' || ascii.At(s, 1) == '\\' {
		return "", false
	}
	// net/url refuses a colon in the first segment, and reads "*" by a rule of its own.
	if ascii.At(s, 0) != '/' {
		firstSegment := s[:ascii.Authority.ShortSpan(s, 0)]
		if firstSegment == "*" || strings.IndexByte(firstSegment, ':') >= 0 {
			return "", false
		}
	}
	return readPath(u, s)
}

// readPath reads as much of a path as is plain. net/url keeps a raw path only if it would
// not write the decoded one in that way: "/a%20b" needs none, and "/a%2Fb" and "/(a)" do.
func readPath(u *draft, s string) (rest string, ok bool) {
	end := ascii.KeptByNetURL.Span(s, 0)
	if end == len(s) || s[end] == '?' || s[end] == '#' {
		u.Path = s[:end]
		return s[end:], true
	}

	needsRaw := false
	for ; end < len(s); end = ascii.KeptByNetURL.ShortSpan(s, end) {
		c, next := percent.DecodeAt(s, end)
		if percent.IsEscape(s, end) {
			hasSmallLetter := s[end+1] >= 'a' || s[end+2] >= 'a'
			needsRaw = needsRaw || hasSmallLetter || ascii.KeptByNetURL.Has(c)
		} else if !isControl(c) && c != '%' && c != '?' && c != '#' {
			needsRaw = true
		} else {
			break
		}
		end = next
	}
	path := s[:end]
	u.Path = percent.Decode(path, false)
	if needsRaw {
		u.RawPath = path
	}
	mayLoseSlash := needsRaw && percent.HasEncodedSlash(path) && neturl.EscapeDisliked(path) != path
	return s[end:], !mayLoseSlash
}

// readQuery reads any query, as far as it has no control character.
func readQuery(u *draft, s string) (rest string) {
	if s[0] != '?' {
		return s
	}
	end := ascii.KeptByQuery.Span(s, 0)
	hasSpace := false
	for ; end < len(s) && s[end] != '#' && !isControl(s[end]); end++ {
		hasSpace = hasSpace || s[end] == ' '
	}
	u.RawQuery = s[len("?"):end]
	if hasSpace && isWeb(u.Scheme) {
		u.RawQuery = withEscapedSpaces(u.RawQuery)
	}
	u.ForceQuery = u.RawQuery == ""
	return s[end:]
}

// readFragment reports whether all that is left is a plain fragment.
func readFragment(u *draft, s string) (ok bool) {
	fragment, ok := strings.CutPrefix(s, "#")
	switch {
	case !ok:
		return false
	case ascii.KeptByNetURL.HasAll(fragment):
		u.Fragment = fragment
	case neturl.EscapeDisliked(fragment) == fragment:
		neturl.SetFragment(&u.URL, fragment)
	default:
		return false
	}
	return true
}
