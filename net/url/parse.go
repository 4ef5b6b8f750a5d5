package url

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/neturl"
)

// Parse parses a URL or a relative reference. What it does depends on the scheme:
//
//   - http, https, ws, wss, ftp and file are read as a browser reads them. An
//     absent path and an explicit default port stay as they were written.
//   - Any other scheme gives exactly net/url's result.
//   - Without a scheme, the reference is read as on an https page, so
//     "/\other.example" has that Host. Its dot segments are kept.
//
// The error is an [*Error].
func Parse(rawURL string) (*URL, error) {
	// An everyday URL is its own serialization, and needs no closer look.
	if strings.HasPrefix(rawURL, "http") {
		if u, err := weburl.Parse(rawURL); err == nil && u.Href() == rawURL && isSpecial(u.Scheme()) {
			n, err := u.NetURL()
			return n, wrapped(rawURL, err)
		}
	}

	text := cleanUp(rawURL)
	scheme, rest, hasColon := strings.Cut(text, ":")
	firstSegment := text[:indexAnyOrEnd(text, `/\?#`)]
	switch {
	case hasColon && isSpecial(scheme):
		u, err := parseSpecial(rawURL, rest)
		return u, wrapped(rawURL, err)
	case strings.Contains(firstSegment, ":"):
		// Another scheme, or what net/url refuses, such as "127.0.0.1:8080".
		u, err := url.Parse(rawURL)
		if err != nil {
			return nil, sanitized(rawURL, err, url.Parse)
		}
		return u, nil
	}
	u, err := parseReference(rawURL, text)
	return u, wrapped(rawURL, err)
}

// Resolve resolves ref against base as a browser does, whatever their schemes.
// base must be absolute, or nil for none. The error is an [*Error].
func Resolve(base *URL, ref string) (*URL, error) {
	var from *weburl.URL
	if base != nil {
		var err error
		if from, err = weburl.FromNetURL(base); err != nil {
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

// parseSpecial parses a URL whose cleaned-up text after the scheme is rest.
func parseSpecial(rawURL, rest string) (*URL, error) {
	u, err := weburl.Parse(rawURL)
	if err != nil {
		return nil, err
	}
	authority, tail := cutAuthority(rest)
	n, err := withWrittenPort(u, authority)
	if err == nil && n.Host != "" && (tail == "" || tail[0] == '?' || tail[0] == '#') {
		n.Path = ""
	}
	return n, err
}

// withWrittenPort converts u, and puts back a default port that authority has.
func withWrittenPort(u *weburl.URL, authority string) (*URL, error) {
	n, err := u.NetURL()
	beforeDigits := strings.TrimRight(authority, "0123456789")
	if port, ok := u.EffectivePort(); err == nil && ok && u.Port() == "" && beforeDigits != authority && strings.HasSuffix(beforeDigits, ":") {
		n.Host += ":" + strconv.Itoa(int(port))
	}
	return n, err
}

var httpsPage = weburl.MustParse("https://page.invalid/")

// parseReference parses a reference without a scheme; text is it cleaned up.
func parseReference(rawURL, text string) (*URL, error) {
	u, err := httpsPage.Parse(rawURL)
	if err != nil {
		return nil, err
	}
	authority := ""
	if len(text)-len(strings.TrimLeft(text, `/\`)) >= 2 {
		authority, text = cutAuthority(text)
	}
	n, err := withWrittenPort(u, authority)
	if err != nil {
		return nil, err
	}
	if authority == "" {
		n.Host = ""
	}

	// The path is taken as written, since the page's has resolved it.
	segments := strings.Split(strings.ReplaceAll(text[:indexAnyOrEnd(text, "?#")], `\`, "/"), "/")
	for i, segment := range segments {
		// ResolveReference knows a dot segment only if it is not encoded.
		if len(segment) <= len("%2e%2e") {
			if decoded := weburl.PercentDecode(segment, weburl.KeepPlus); decoded == "." || decoded == ".." {
				segments[i] = decoded
			}
		}
	}
	n.Scheme, n.RawPath = "", ""
	if !neturl.SetPath(n, strings.Join(segments, "/")) {
		return nil, &weburl.Error{Cause: weburl.ErrNetURLPath, Offset: -1, Fatal: true}
	}
	return n, nil
}

var tabsAndNewlines = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// cleanUp removes the whitespace that a browser ignores.
func cleanUp(s string) string {
	if s = strings.TrimFunc(s, func(r rune) bool { return r <= ' ' }); strings.ContainsAny(s, "\t\n\r") {
		return tabsAndNewlines.Replace(s)
	}
	return s
}

func isSpecial(scheme string) bool {
	for _, special := range [...]string{"https", "http", "wss", "ws", "ftp", "file"} {
		// Equal lengths keep Unicode's case folding out of it.
		if len(scheme) == len(special) && strings.EqualFold(scheme, special) {
			return true
		}
	}
	return false
}

// cutAuthority skips the slashes that s starts with, and cuts after the authority.
func cutAuthority(s string) (authority, tail string) {
	s = strings.TrimLeft(s, `/\`)
	end := indexAnyOrEnd(s, `/\?#`)
	return s[:end], s[end:]
}

func indexAnyOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}
