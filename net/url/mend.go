package url

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/refusal"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/uts46"
)

// isWeb reports whether a scheme, with or without its colon, is absent or is one that a browser would follow.
func isWeb(name string) bool {
	return name == "" || scheme.Of(strings.TrimSuffix(name, ":")).IsNetwork()
}

// pieces are a URL's text, cut where net/url cuts it. Each has its delimiter, or is empty.
type pieces struct{ protocol, authority, path, query, fragment string }

func cutURL(rawURL string) (p pieces) {
	p.protocol = scheme.Protocol(rawURL)
	p.path, p.fragment = cutBefore(rawURL[len(p.protocol):], '#')
	p.path, p.query = cutBefore(p.path, '?')
	if strings.HasPrefix(p.path, "//") {
		end := len("//") + ascii.IndexOrEnd(p.path[len("//"):], '/')
		p.authority, p.path = p.path[:end], p.path[end:]
	}
	return p
}

// mended returns the text that net/url should parse in place of rawURL. It mends each
// piece alone, so that one fault changes nothing else.
func mended(rawURL string) (string, error) {
	written := cutURL(rawURL)
	p := written
	beforeFragment := rawURL[:len(rawURL)-len(p.fragment)]
	if hasControl(beforeFragment) || strings.Contains(p.authority, `\`) {
		return rawURL, nil // such text must stay refused, and callers rely on that
	}
	p.authority = withMendedUserinfo(p.authority)
	if isWeb(p.protocol) {
		if err := p.mendWebURL(); err != nil {
			return "", err
		}
	}
	if p == written {
		return rawURL, nil // this spares most URLs an allocation
	}
	return p.protocol + p.authority + p.path + p.query + p.fragment, nil
}

func (p *pieces) mendWebURL() (err error) {
	p.authority, err = withMendedHost(p.authority)
	if err != nil {
		return err
	}
	isOpaque := p.protocol != "" && ascii.At(p.path, 0) != '/'
	if !isOpaque {
		p.path = neturl.MendEscapes(p.path)
	}
	p.query = withEscapedSpaces(p.query)
	if p.fragment != "" && !hasControl(p.fragment) {
		p.fragment = "#" + neturl.MendEscapes(p.fragment[len("#"):])
	}
	return nil
}

func cutBefore(s string, delimiter byte) (before, from string) {
	i := ascii.IndexOrEnd(s, delimiter)
	return s[:i], s[i:]
}

// withEscapedSpaces mends a query, whose raw space would break the line of a request.
func withEscapedSpaces(query string) string { return strings.ReplaceAll(query, " ", "%20") }

func isControl(c byte) bool { return c < ' ' || c == 0x7F }

func hasControl(s string) bool {
	return !ascii.KeptByC0Control.HasAll(s) && slices.ContainsFunc([]byte(s), isControl)
}

// withMendedUserinfo escapes the symbols that net/url refuses in userinfo. It leaves two
// kinds for net/url to refuse. With a space, a sentence that has a URL and an e-mail address
// would parse. And in "a%zz%41" nothing tells whether the writer has escaped anything.
func withMendedUserinfo(authority string) string {
	at := strings.LastIndexByte(authority, '@')
	if at < 0 || ascii.KeptByNetURL.HasAll(authority[:at]) {
		return authority
	}
	userinfo := authority[:at]
	isHalfEscaped := percent.HasStray(userinfo) && percent.Decode(userinfo, false) != userinfo
	if isHalfEscaped || strings.ContainsFunc(userinfo, unicode.IsSpace) {
		return authority
	}
	return bracketEscaper.Replace(neturl.EscapeDisliked(userinfo)) + authority[at:]
}

// net/url allows brackets in a path, but not in userinfo.
var bracketEscaper = strings.NewReplacer("[", "%5B", "]", "%5D")

// withMendedHost writes a Unicode domain as the ASCII one that a browser looks up. It
// refuses a host in disguise, such as "0x7f.1". Left as it is, that would pass a list of
// hosts to block. Respelled, it would pass a list of hosts to allow.
func withMendedHost(authority string) (string, error) {
	if authority == "" {
		return "", nil
	}
	start := max(len("//"), strings.LastIndexByte(authority, '@')+1)
	end := len(authority)
	if colon := strings.LastIndexByte(authority, ':'); colon >= start {
		end = colon
	}
	hostname := authority[start:end]
	if hostname == "" || (ascii.KeptByRFC3986.HasAll(hostname) && !mayNeedRespelling(hostname)) {
		return authority, nil // most hosts need no parsing
	}
	// Every reader agrees on an IPv6 address, and net/url refuses an escape such as "%61".
	if strings.HasPrefix(hostname, "[") || hasASCIIEscape(hostname) {
		return authority, nil
	}
	host, err := weburl.ParseHost(hostname)
	if err != nil {
		return authority, nil // no browser goes there, so net/url decides
	}

	name := percent.Decode(hostname, false) // net/url itself prints a Unicode domain with escapes
	isAsWritten := uts46.IsAsWritten(name, host.String())
	switch {
	case isAsWritten && ascii.Valid(name):
		return authority, nil
	case isAsWritten:
		return authority[:start] + host.String() + authority[end:], nil
	case !ascii.KeptInNetURLHost.HasAll(host.String()): // the usual spelling would be refused too
		return "", refusal.For(weburl.ErrNetURLHost)
	}
	return "", respelledHost(host.String())
}

// mayNeedRespelling reports whether a host of unreserved bytes could be an unusual IPv4
// address. Such a one has a last label that starts with a digit, and netip refuses it.
func mayNeedRespelling(host string) bool {
	lastLabel := strings.LastIndexByte(host[:len(host)-1], '.') + 1 // a last dot does not count
	if !ascii.IsDigit(ascii.At(host, lastLabel)) {
		return false
	}
	_, err := netip.ParseAddr(host)
	return err != nil
}

func hasASCIIEscape(s string) bool {
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); i++ {
		c, _ := percent.DecodeAt(s, i)
		if s[i] == '%' && c < utf8.RuneSelf {
			return true
		}
	}
	return false
}
