package url

import (
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/refusal"
	"github.com/weburl/weburl/internal/scheme"
)

// Parse parses a URL or a relative reference by the rule in the package's comment.
// The error is an [*Error].
func Parse(rawURL string) (*URL, error) {
	if u := parsePlain(rawURL); u != nil {
		return u, nil
	}
	u, err := parseByRule(rawURL)
	if err != nil {
		return nil, sanitized(rawURL, err, parseByRule)
	}
	return u, nil
}

// parsePlain gives net/url's result, more quickly, for a web URL or an absolute
// path that has nothing to decode or mend. For other text it returns nil.
func parsePlain(s string) *URL {
	kind, hostStart := scheme.CommonPrefix(s)
	pathStart := 0
	if kind.IsNetwork() {
		pathStart = ascii.KeptByRFC3986.Span(s, hostStart)
		if pathStart == hostStart || mayNeedRespelling(s[hostStart:pathStart]) {
			return nil
		}
		if ascii.At(s, pathStart) == ':' {
			pathStart = ascii.DigitsEnd(s, pathStart+1)
		}
	} else if ascii.At(s, 0) != '/' || ascii.At(s, 1) == '/' {
		return nil
	}

	pathEnd := pathStart
	if ascii.At(s, pathStart) == '/' {
		pathEnd = ascii.KeptByNetURL.Span(s, pathStart)
	}
	query, queryEnd := "", pathEnd
	if ascii.At(s, pathEnd) == '?' {
		queryEnd = ascii.KeptByQuery.Span(s, pathEnd)
		query = s[pathEnd+1 : queryEnd]
	}
	fragment := ""
	if queryEnd < len(s) {
		fragment = s[queryEnd+1:]
		if s[queryEnd] != '#' || !ascii.KeptByNetURL.HasAll(fragment) {
			return nil
		}
	}
	return &URL{
		Scheme:     kind.Name(),
		Host:       s[hostStart:pathStart],
		Path:       s[pathStart:pathEnd],
		RawQuery:   query,
		ForceQuery: queryEnd == pathEnd+len("?"),
		Fragment:   fragment,
	}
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

// parseByRule is Parse without the shortcut, and with errors that may show a secret.
func parseByRule(rawURL string) (*URL, error) {
	u, err := parseMended(rawURL)
	if err != nil {
		return nil, err
	}
	// String escapes and drops bytes, so it can print text in which a browser finds a
	// host, or that net/url refuses. A plain host keeps the start of the text as it was.
	if u.Host != "" && !strings.Contains(u.Host, "%") {
		return u, nil
	}
	if printed := u.String(); printed != rawURL {
		if _, err := parseMended(printed); err != nil {
			return nil, &Error{Op: "parse", URL: rawURL, Err: errors.Unwrap(err)}
		}
	}
	return u, nil
}

func parseMended(rawURL string) (*URL, error) {
	// A URL of another scheme is mended only where net/url refuses it.
	if !isWeb(scheme.Protocol(rawURL)) {
		if u, err := url.Parse(rawURL); err == nil {
			return u, nil
		}
	}
	text, err := mended(rawURL)
	if err != nil {
		return nil, &Error{Op: "parse", URL: rawURL, Err: err}
	}
	u, err := url.Parse(text)
	if err != nil && text != rawURL {
		// The error should quote the caller's text.
		if _, original := url.Parse(rawURL); original != nil {
			return nil, original
		}
		// Otherwise the respelled host has a character that net/url allows in none.
		return nil, &Error{Op: "parse", URL: rawURL, Err: refusal.For(weburl.ErrNetURLHost)}
	}
	return u, err
}

// JoinPath is [net/url.JoinPath] with base read by [Parse]. As there, an element
// is percent-encoded text, and ".." in it climbs.
func JoinPath(base string, elem ...string) (result string, err error) {
	u, err := Parse(base)
	if err != nil {
		return "", err
	}
	// One byte that net/url dislikes would make it decode every "%2F".
	joined := u.EscapedPath() + "/" + strings.Join(elem, "/")
	if isWeb(u.Scheme) && percent.HasEncodedSlash(joined) && !percent.HasStray(joined) {
		elem = slices.Clone(elem)
		for i := range elem {
			elem[i] = neturl.EscapeDisliked(elem[i])
		}
	}
	text, _ := mended(base)
	return url.JoinPath(text, elem...)
}

// Resolve resolves ref against base as a browser does, by the URL Standard and whatever
// their schemes. base must be absolute, or nil for none. The error is an [*Error].
func Resolve(base *URL, ref string) (*URL, error) {
	var from *weburl.URL
	// Nothing of an absolute base matters to a link that has its own scheme and host.
	kind, _ := scheme.CommonPrefix(ref)
	if base != nil && (!kind.IsSpecial() || !base.IsAbs()) {
		var err error
		from, err = weburl.FromNetURL(base)
		if err != nil {
			return nil, wrapped(base.String(), err)
		}
	}
	u, err := from.Parse(ref)
	if err != nil {
		return nil, wrapped(ref, err)
	}
	n, err := u.NetURL()
	return n, wrapped(ref, err)
}
