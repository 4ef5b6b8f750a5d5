package url

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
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

var (
	errHiddenHost = errors.New("a browser would find a host here, and net/url none; " +
		"write exactly two slashes before a host, with no space or backslash")
	errTextBeforeBracket = errors.New("an IPv6 address in brackets must be the whole host")
	errPrintsAsAnother   = errors.New("net/url would print this as another URL, which a browser or a server would follow")
)

// parseByRule is Parse without the shortcut, and with errors that may show a secret.
func parseByRule(rawURL string) (*URL, error) {
	u, err := parseMended(rawURL)
	if err != nil {
		return nil, err
	}
	if err := checkAuthority(cutURL(rawURL).authority); err != nil {
		return nil, parseError(rawURL, err)
	}
	// A plain host keeps the start of the text as it was.
	if u.Host != "" && !strings.Contains(u.Host, "%") {
		return u, nil
	}
	if printed := u.String(); printed != rawURL {
		if err := checkPrinted(u, printed); err != nil {
			return nil, parseError(rawURL, err)
		}
	}
	return u, nil
}

// checkAuthority refuses what only later versions of net/url do. That of Go 1.26.0 drops all of a
// host before a "[", so it reads `a.example\[::1]` as "[::1]", where a browser goes to a.example.
func checkAuthority(authority string) error {
	authority = strings.TrimPrefix(authority, "//")
	hostAndPort := authority[strings.LastIndexByte(authority, '@')+1:]
	switch {
	case strings.Contains(authority, `\`):
		return InvalidHostError(`\`)
	case strings.LastIndexByte(hostAndPort, '[') > 0:
		return errTextBeforeBracket
	}
	return nil
}

// checkPrinted refuses a URL whose text does not stand for it. String escapes and drops
// bytes, so that Go 1.28 prints `////:\@h` as "//:%5C@h", which has the host h.
func checkPrinted(u *URL, printed string) error {
	if hidesHost(u, printed) {
		return errHiddenHost
	}
	again, err := parseMended(printed)
	if err != nil || again.String() != printed || (isWeb(u.Scheme) && again.Host != u.Host) {
		return errPrintsAsAnother
	}
	return nil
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
		return nil, parseError(rawURL, err)
	}
	u, err := url.Parse(text)
	if err != nil && text != rawURL {
		_, original := url.Parse(rawURL)
		return nil, cmp.Or(original, err) // the error should quote the caller's text
	}
	if err == nil && hidesHost(u, rawURL) {
		return nil, parseError(rawURL, errHiddenHost)
	}
	return u, err
}

// hidesHost reports whether u has no host, though text that stands for it names one on a web page.
func hidesHost(u *URL, text string) bool {
	if u.Host != "" || !isWeb(u.Scheme) {
		return false
	}
	if u.Scheme == "" {
		text = strings.TrimLeft(text, " ")
		if len(text)-len(strings.TrimLeft(text, `/\`)) < 2 {
			return false
		}
		text = "https:" + text
	}
	// A browser has neither of our limits.
	_, err := weburl.Parse(text)
	return err == nil || errors.Is(err, weburl.ErrTooLong) || errors.Is(err, weburl.ErrLabelTooLong)
}

// JoinPath is [net/url.JoinPath] with base read by [Parse]. As there, an element
// is percent-encoded text, and ".." in it climbs.
func JoinPath(base string, elem ...string) (result string, err error) {
	u, err := Parse(base)
	if err != nil {
		return "", err
	}
	// The method drops its elements where the function fails, which is for a stray "%".
	if slices.ContainsFunc(elem, percent.HasStray) {
		if _, err := url.JoinPath("", elem...); err != nil {
			return "", err
		}
	}
	// One byte that net/url dislikes would make it decode every "%2F".
	hasEncodedSlash := percent.HasEncodedSlash(u.RawPath) || slices.ContainsFunc(elem, percent.HasEncodedSlash)
	if hasEncodedSlash && isWeb(u.Scheme) {
		elem = slices.Clone(elem)
		for i := range elem {
			elem[i] = strings.ReplaceAll(neturl.EscapeDisliked(elem[i]), "?", "%3F")
		}
	}
	return u.JoinPath(elem...).String(), nil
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
