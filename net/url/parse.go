package url

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// Parse parses a URL or a relative reference. What it does depends on the scheme:
//
//   - http, https, ws, wss and ftp are read by the URL Standard. An absent path
//     and an explicit default port stay as they were written.
//   - Any other scheme gives exactly net/url's result. That includes file, to
//     which Go tools give their own meanings, as in "file:app.db".
//   - Without a scheme, the reference is read as on an https page, so
//     "/\other.example" has that Host. Its dot segments are kept.
//
// The error is an [*Error].
func Parse(rawURL string) (*URL, error) {
	if kind, n := scheme.CommonPrefix(rawURL); kind.IsNetwork() {
		u, err := parseWebURL(rawURL, kind, rawURL[n:])
		return u, wrapped(rawURL, err)
	}
	text := whitespace.Clean(rawURL)
	name, _, hasColon := strings.Cut(text[:ascii.SpecialAuthority.ShortSpan(text, 0)], ":")
	if !hasColon {
		u, err := parseReference(rawURL, text)
		return u, wrapped(rawURL, err)
	}
	if kind := scheme.Of(name); kind.IsNetwork() {
		u, err := parseWebURL(rawURL, kind, text[len(name)+len(":"):])
		return u, wrapped(rawURL, err)
	}
	// Another scheme, or what net/url refuses, such as "127.0.0.1:8080".
	u, err := url.Parse(rawURL)
	if err != nil {
		return nil, sanitized(rawURL, err, url.Parse)
	}
	return u, nil
}

// Resolve resolves ref against base by the URL Standard, whatever their schemes.
// base must be absolute, or nil for none. The error is an [*Error].
func Resolve(base *URL, ref string) (*URL, error) {
	var from *weburl.URL
	// Nothing of an absolute base matters to a link that has its own scheme and host.
	if _, n := scheme.CommonPrefix(ref); base != nil && (n == 0 || !base.IsAbs()) {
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

// parseWebURL parses a URL whose text after the scheme is rest.
func parseWebURL(rawURL string, kind scheme.Kind, rest string) (*URL, error) {
	// A host alone needs only the host parser, and no path to add and then remove.
	if strings.IndexByte(rest, '/') < 0 && ascii.KeptInNetURLHost.HasAll(rest) {
		if host, err := weburl.ParseHost(rest); err == nil {
			return &URL{Scheme: kind.Name(), Host: host.String()}, nil
		}
	}
	u, err := weburl.Parse(rawURL)
	if err != nil {
		return nil, err
	}
	n, err := u.NetURL()
	if err != nil || u.Href() == rawURL {
		return n, err
	}
	authority, tail := cutAuthority(whitespace.Clean(rest))
	restoreDefaultPort(n, u, authority)
	if tail == "" || tail[0] == '?' || tail[0] == '#' {
		n.Path = ""
	}
	return n, nil
}

// restoreDefaultPort gives n, which was made from u, a default port that authority has.
func restoreDefaultPort(n *URL, u *weburl.URL, authority string) {
	digits := authority[strings.LastIndexByte(authority, ':')+1:]
	if u.Port() == "" && digits != authority && digits != "" && strings.Trim(digits, "0123456789") == "" {
		port, _ := u.EffectivePort()
		n.Host += ":" + strconv.Itoa(int(port))
	}
}

var httpsPage = weburl.MustParse("https://page.invalid/")

// parseReference parses a reference without a scheme; text is it cleaned up.
// Only an authority goes through the parser, which would resolve the path.
func parseReference(rawURL, text string) (*URL, error) {
	if len(rawURL) > weburl.MaxLength {
		return nil, &weburl.Error{Cause: weburl.ErrTooLong, Offset: -1, Fatal: true}
	}
	var n *URL
	if isSlash(ascii.At(text, 0)) && isSlash(ascii.At(text, 1)) {
		u, err := httpsPage.Parse(rawURL)
		if err == nil {
			n, err = u.NetURL()
		}
		if err != nil {
			return nil, err
		}
		var authority string
		authority, text = cutAuthority(text)
		restoreDefaultPort(n, u, authority)
		n.Scheme = ""
	} else {
		n = new(URL)
	}

	hash := ascii.IndexOrEnd(text, '#')
	question := ascii.IndexOrEnd(text[:hash], '?')
	if question < hash {
		n.RawQuery = percent.Encode(text[question+1:hash], ascii.KeptBySpecialQuery)
		n.ForceQuery = n.RawQuery == ""
	}
	if hash < len(text) {
		neturl.SetFragment(n, text[hash+1:])
	}
	if path := text[:question]; ascii.KeptByNetURL.HasAll(path) {
		n.Path, n.RawPath = path, ""
	} else if !neturl.SetPath(n, withPlainDots(strings.ReplaceAll(path, `\`, "/"))) {
		return nil, &weburl.Error{Cause: weburl.ErrNetURLPath, Offset: -1, Fatal: true}
	}
	return n, nil
}

// withPlainDots decodes dot segments, since ResolveReference knows no encoded one.
func withPlainDots(path string) string {
	if !strings.Contains(path, "%2e") && !strings.Contains(path, "%2E") {
		return path
	}
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if n, dots := scan.LeadingDots(segment); n == len(segment) {
			segments[i] = ".."[:dots]
		}
	}
	return strings.Join(segments, "/")
}

func isSlash(c byte) bool { return c == '/' || c == '\\' }

// cutAuthority skips the slashes that s starts with, and cuts after the authority.
func cutAuthority(s string) (authority, tail string) {
	s = strings.TrimLeft(s, `/\`)
	end := ascii.SpecialAuthority.Span(s, 0)
	return s[:end], s[end:]
}
