// Package webhttp joins package weburl to net/http: it finds the URL of an
// incoming request, sends a request for a URL, and follows redirects as a browser
// does. It is separate so that package weburl does not link net/http.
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
	ErrTarget = errors.New("webhttp: the request is not for a path or an http URL, as * and CONNECT are not")
	ErrHost   = errors.New("webhttp: the request's Host is missing, or is not a host with an optional port")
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
// is read as it stands, scheme included. Dot segments are resolved, "%2F" stays, and
// a backslash or "#" is encoded, as net/http takes them for ordinary characters.
func RequestURL(r *http.Request, public weburl.Origin) (*weburl.URL, error) {
	if !public.IsZero() && !scheme.Of(public.Scheme()).IsNetwork() {
		return nil, errPublicOrigin
	}
	target, ok := requestTarget(r)
	if !ok {
		return nil, ErrTarget
	}
	name, host := schemeAndHost(r)
	if !isHTTP(name) {
		return nil, ErrTarget
	}
	// The parser refuses all else, but would drop these or start another part at them.
	if strings.ContainsFunc(host, func(r rune) bool { return r <= ' ' }) || strings.ContainsAny(host, `/\?#@`) {
		return nil, ErrHost
	}
	origin := public.String()
	if public.IsZero() {
		if host == "" {
			return nil, ErrHost
		}
		origin = name + "://" + host
	}

	question := ascii.IndexOrEnd(target, '?')
	path := percent.Encode(target[:question], ascii.KeptInRawPath)
	query := percent.Encode(target[question:], ascii.KeptByQuery)
	u, err := weburl.Parse(origin + path + query)
	if err != nil && !errors.Is(err, weburl.ErrTooLong) { // only the host can be at fault
		return nil, fmt.Errorf("%w: %w", ErrHost, errors.Unwrap(err))
	}
	return u, err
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
