package url

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

var errHiddenHost = errors.New("a browser would find a host here, and net/url none; " +
	"write exactly two slashes before a host, with no space or backslash")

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
		return rawURL, nil // net/url refuses such text, and callers rely on that
	}
	switch {
	case !isWeb(p.protocol):
		p.authority = withMendedUserinfo(p.authority)
	case len(p.authority) <= len("//") && browserFindsHost(p.protocol, rawURL):
		return "", errHiddenHost
	default:
		p.mendWebURL()
	}
	if p == written {
		return rawURL, nil // this spares most URLs an allocation
	}
	return p.protocol + p.authority + p.path + p.query + p.fragment, nil
}

func (p *pieces) mendWebURL() {
	p.authority = withMendedHost(withMendedUserinfo(p.authority))
	isOpaque := p.protocol != "" && ascii.At(p.path, 0) != '/'
	if !isOpaque {
		p.path = neturl.MendEscapes(p.path)
	}
	p.query = strings.ReplaceAll(p.query, " ", "%20")
	if p.fragment != "" && !hasControl(p.fragment) {
		p.fragment = "#" + neturl.MendEscapes(p.fragment[len("#"):])
	}
}

func cutBefore(s string, delimiter byte) (before, from string) {
	i := ascii.IndexOrEnd(s, delimiter)
	return s[:i], s[i:]
}

func hasControl(s string) bool {
	isControl := func(r rune) bool { return r < ' ' || r == 0x7F }
	return !ascii.KeptByC0Control.HasAll(s) && strings.ContainsFunc(s, isControl)
}

// browserFindsHost reports whether rawURL names a host of its own on a web page.
func browserFindsHost(protocol, rawURL string) bool {
	if protocol == "" {
		text := strings.TrimLeft(rawURL, " ")
		if len(text)-len(strings.TrimLeft(text, `/\`)) < 2 {
			return false
		}
		rawURL = "https:" + text
	}
	// A browser has neither of our limits.
	_, err := weburl.Parse(rawURL)
	return err == nil || errors.Is(err, weburl.ErrTooLong) || errors.Is(err, weburl.ErrLabelTooLong)
}

// withMendedUserinfo escapes the symbols that net/url refuses in userinfo. It leaves
// userinfo that has a space, or a sentence with a URL and an e-mail address would parse.
func withMendedUserinfo(authority string) string {
	at := strings.LastIndexByte(authority, '@')
	if at < 0 || ascii.KeptByNetURL.HasAll(authority[:at]) || strings.ContainsFunc(authority[:at], unicode.IsSpace) {
		return authority
	}
	return bracketEscaper.Replace(neturl.EscapeDisliked(authority[:at])) + authority[at:]
}

// net/url allows brackets in a path, but not in userinfo.
var bracketEscaper = strings.NewReplacer("[", "%5B", "]", "%5D")

// withMendedHost writes a host as a browser reads it, where a program that resolves the
// text would reach another host, or none: "bücher.example" and "0x7f.1" are such.
func withMendedHost(authority string) string {
	if authority == "" {
		return ""
	}
	start := max(len("//"), strings.LastIndexByte(authority, '@')+1)
	end := len(authority)
	if colon := strings.LastIndexByte(authority, ':'); colon >= start {
		end = colon
	}
	hostname := authority[start:end]
	if hostname == "" || (ascii.KeptByRFC3986.HasAll(hostname) && !mayNeedRespelling(hostname)) {
		return authority // most hosts need no parsing
	}
	// Every reader agrees on an IPv6 address, and net/url refuses an escape such as "%61".
	if strings.HasPrefix(hostname, "[") || hasASCIIEscape(hostname) {
		return authority
	}
	host, err := weburl.ParseHost(hostname)
	if err != nil {
		return authority // no browser goes there, so net/url decides
	}
	if ascii.Valid(hostname) && strings.EqualFold(hostname, host.String()) {
		return authority
	}
	return authority[:start] + host.String() + authority[end:]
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
