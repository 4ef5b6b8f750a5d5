package webhttp

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// errPublicOrigin is the caller's fault, not the client's.
var errPublicOrigin = errors.New("webhttp: the public origin must be a web server's, such as https://example.org")

// The errors of [RequestURL] for a bad request. Each calls for the status 400.
var (
	ErrTarget    = errors.New("webhttp: the request is not for a path or an http URL, as * and CONNECT are not")
	ErrHost      = errors.New("webhttp: the request's Host is missing, or is not a host with an optional port")
	ErrAmbiguous = errors.New("webhttp: net/http and a browser would read the request's URL differently")
)

// RequestURL returns the URL that an incoming request is for.
//
// With the zero Origin, the host is the request's, which the client chooses, and
// the scheme is https if the connection has TLS. Behind a proxy, or to trust no
// client, pass the origin that the public sees. An opaque origin is an error, and so is
// an app's, such as "capacitor://localhost". Forwarded headers are never read.
//
// The path and query are those of r.RequestURI, whatever a handler has since stripped
// from r.URL. A request from CGI or [http.NewRequest] has no RequestURI, so its r.URL
// is read as it stands, scheme included. "%2F" stays, and a backslash or "#" is encoded,
// as net/http takes them for ordinary characters.
//
// The URL has the segments that [http.ServeMux] routes by, and its QueryPairs have the
// same values for each name in r.URL.Query(). Where that cannot be, the error is
// [ErrAmbiguous]. No browser sends the first of these cases, and the others are rare:
//
//   - a "." or ".." segment, however it is spelled;
//   - "%2F" in a path that also has a byte which net/url would escape, such as "|";
//   - a name that is both in a pair that net/url skips, for a ";" or a stray "%", and in
//     one that it keeps;
//   - more than 10,000 pairs, of which net/url reads none.
func RequestURL(r *http.Request, public weburl.Origin) (*weburl.URL, error) {
	if !public.IsZero() && !scheme.Of(public.Scheme()).IsNetwork() {
		return nil, errPublicOrigin
	}
	target, ok := requestTarget(r)
	if !ok {
		return nil, ErrTarget
	}
	origin, err := requestOrigin(r, public)
	if err != nil {
		return nil, err
	}

	question := ascii.IndexOrEnd(target, '?')
	path := percent.Encode(cmp.Or(target[:question], "/"), ascii.KeptInRawPath)
	query := percent.Encode(target[question:], ascii.KeptByQuery)
	u, err := weburl.Parse(origin + path + query)
	switch {
	case errors.Is(err, weburl.ErrTooLong):
		return nil, err
	case err != nil: // only the host can be at fault
		return nil, fmt.Errorf("%w: %w", ErrHost, errors.Unwrap(err))
	case u.Pathname() != path: // the path is encoded already, so the parser had only dots to change
		return nil, errDotSegment
	case losesEncodedSlash(rawPath(r, target[:question])):
		return nil, errEncodedSlash
	}
	if err := checkQuery(strings.TrimPrefix(query, "?")); err != nil {
		return nil, err
	}
	return u, nil
}

// requestOrigin returns the text before the path. The parser has yet to judge its host.
func requestOrigin(r *http.Request, public weburl.Origin) (string, error) {
	name, host := schemeAndHost(r)
	if !isHTTP(name) {
		return "", ErrTarget
	}
	if strings.ContainsFunc(host, isNotInHost) {
		return "", ErrHost
	}
	switch {
	case !public.IsZero():
		return public.String(), nil
	case host == "":
		return "", ErrHost
	}
	return name + "://" + host, nil
}

// isNotInHost is true of what the parser would drop, or start another part at. It refuses all else itself.
func isNotInHost(r rune) bool {
	return r <= ' ' || r == '/' || r == '\\' || r == '?' || r == '#' || r == '@'
}

// rawPath returns the path as net/url was given it. That is the target's, unless no server
// made the request: requestTarget has then escaped some of its bytes.
func rawPath(r *http.Request, targetPath string) string {
	if r.RequestURI == "" && neturl.HasRawPath(r.URL) {
		return r.URL.RawPath
	}
	return targetPath
}

// schemeAndHost returns what the request itself says of its origin.
func schemeAndHost(r *http.Request) (name, host string) {
	name = "http"
	if r.TLS != nil {
		name = "https"
	}
	if r.RequestURI == "" { // no server made this request
		return cmp.Or(r.URL.Scheme, name), cmp.Or(r.Host, r.URL.Host)
	}
	return name, r.Host
}

// requestTarget returns the path and query. The path is empty or starts with a slash.
func requestTarget(r *http.Request) (target string, ok bool) {
	if r == nil || r.Method == http.MethodConnect {
		return "", false
	}
	target = r.RequestURI
	if target == "" && r.URL != nil && r.URL.Opaque == "" { // no server made this request
		u := *r.URL
		u.Scheme, u.User, u.Host, u.Fragment = "http", nil, "h", ""
		target = neturl.String(&u)
	}
	if strings.HasPrefix(target, "/") {
		return target, true
	}
	// In the absolute form, net/http has already put the host in r.Host.
	name, rest, _ := strings.Cut(target, "://")
	hostEnd := min(ascii.IndexOrEnd(rest, '/'), ascii.IndexOrEnd(rest, '?'))
	return rest[hostEnd:], isHTTP(name) && rest != ""
}

func isHTTP(name string) bool {
	kind := scheme.Of(name)
	return kind == scheme.HTTP || kind == scheme.HTTPS
}
