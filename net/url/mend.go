package url

import (
	"errors"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

var errHiddenHost = errors.New("a browser would find a host here, and net/url none; write exactly two slashes before a host, with no space or backslash")

// followsTheRule reports whether Parse may depart from net/url for a scheme.
func followsTheRule(name string) bool { return name == "" || scheme.Of(name).IsNetwork() }

// mended returns the text that net/url should parse in place of rawURL. It cuts
// rawURL where net/url does, and mends each piece alone.
func mended(rawURL string) (string, error) {
	protocol := ""
	if n := scheme.Length(rawURL); n > 0 && ascii.At(rawURL, n) == ':' {
		protocol = rawURL[:n+1]
	}
	rest, fragment := cutBefore(rawURL[len(protocol):], '#')
	if !followsTheRule(strings.TrimSuffix(protocol, ":")) || hasControl(rest) {
		return rawURL, nil
	}
	path, query := cutBefore(rest, '?')

	authority := ""
	if strings.HasPrefix(path, "//") {
		authority, path = cutBefore(path[len("//"):], '/')
		if strings.Contains(authority, `\`) {
			return rawURL, nil // net/url refuses such text
		}
		authority = "//" + mendedAuthority(authority)
	}
	if len(authority) <= len("//") && browserFindsHost(protocol, rawURL) {
		return "", errHiddenHost
	}
	if isOpaque := protocol != "" && ascii.At(path, 0) != '/'; !isOpaque {
		path = mendedEscapes(path)
	}
	if fragment != "" && !hasControl(fragment) {
		fragment = "#" + mendedEscapes(fragment[len("#"):])
	}
	return protocol + authority + path + strings.ReplaceAll(query, " ", "%20") + fragment, nil
}

func cutBefore(s string, delimiter byte) (before, from string) {
	i := ascii.IndexOrEnd(s, delimiter)
	return s[:i], s[i:]
}

func hasControl(s string) bool {
	return !ascii.KeptByC0Control.HasAll(s) && strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r == 0x7F })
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

// mendedAuthority escapes odd userinfo, and respells a host that is another's spelling.
func mendedAuthority(authority string) string {
	hostStart, hostEnd := strings.LastIndexByte(authority, '@')+1, len(authority)
	if colon := strings.LastIndexByte(authority, ':'); colon >= hostStart && colon > strings.LastIndexByte(authority, ']') {
		hostEnd = colon
	}
	userinfo, hostname, port := authority[:hostStart], authority[hostStart:hostEnd], authority[hostEnd:]
	host, err := weburl.ParseHost(hostname)
	if err != nil {
		return authority // no browser goes there, so net/url decides
	}
	if !ascii.Valid(hostname) || !strings.EqualFold(hostname, host.String()) {
		hostname = host.String()
	}
	return bracketEscaper.Replace(neturl.EscapeDisliked(userinfo)) + hostname + port
}

// net/url allows brackets in a path, but not in userinfo.
var bracketEscaper = strings.NewReplacer("[", "%5B", "]", "%5D")

// mendedEscapes respells a path or a fragment that net/url would refuse for a stray
// "%", or in which it might decode "%2F".
func mendedEscapes(s string) string {
	if hasStrayPercent(s) || hasEncodedSlash(s) {
		return neturl.EscapeDisliked(s)
	}
	return s
}

func hasEncodedSlash(s string) bool { return strings.Contains(s, "%2F") || strings.Contains(s, "%2f") }

func hasStrayPercent(s string) bool {
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); i++ {
		if s[i] == '%' && !percent.IsEscape(s, i) {
			return true
		}
	}
	return false
}
