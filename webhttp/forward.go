package webhttp

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/traversal"
)

// These are faults of the gateway, not of its client.
var (
	errNotHTTP   = errors.New("webhttp: a request can be forwarded only to an http or https URL")
	errOwnOrigin = errors.New("webhttp: a request cannot be forwarded to its own origin; " +
		"give the target a backend's scheme and host")
)

var errClimbs = errors.New("webhttp: the target's path could climb once a backend decodes it")

// Forward sends the request on to target, and copies the response to w. Pass the same
// public origin that you passed to [RequestURL].
//
// The backend is asked for the whole of target but its fragment, and for nothing of the
// request's own URL. In the query, a ";" goes out as "%3B" and a stray "%" as "%25", so that
// every backend reads the pairs that target has. net/url skips a pair with either. So check
// a request's pairs on the URL from RequestURL, and not on r.URL.Query(), which misses those.
//
// The target's credentials become the Authorization header. X-Forwarded-For is the address
// of the peer, and X-Forwarded-Host and X-Forwarded-Proto are those of RequestURL(r, public).
// What the client sent for those three is removed, even if it is spelled as X_Forwarded_For.
//
// A redirect to the backend's own address is led back through the gateway. If the request
// for "/docs/a" went to "http://b/v2/a", the Location "http://b/v2/c" becomes "/docs/c" on the
// public origin. A Location that is relative, or is not under "http://b/v2", stays as it is.
//
// The answer is 400 if RequestURL refuses the request or would refuse the target's
// query, or if the target's path could climb once it is decoded, as "/v2/..%2Fadmin" could.
// It is also 400, for [ErrAmbiguous], if r.Form has been filled and the target has a pair
// that net/url skips, since a handler that read the form has not seen that pair.
//
// It is the proxy's error, by default a log line and 502, unless target is an http or
// https URL of another origin than the request's. The request's origin is this very
// server, or any host that the client cares to name.
//
// Forward has always answered when it returns, so its error is only for the log. It says
// why the request was refused or the proxy failed, and its text holds no secret. If the
// response breaks off midway, the proxy aborts the handler, as any ReverseProxy does.
//
// proxy holds the settings, such as a Transport or an ErrorHandler. It may be nil, it is
// not changed, and any number of goroutines may share it. Its Rewrite and its ModifyResponse
// run after ours. It must have no Director, so do not make it with NewSingleHostReverseProxy.
func Forward(w http.ResponseWriter, r *http.Request, public weburl.Origin, target *weburl.URL,
	proxy *httputil.ReverseProxy) error {
	f := &forwarding{settings: cmp.Or(proxy, &defaultSettings), hasPublicOrigin: !public.IsZero()}
	source, err := RequestURL(r, public)
	if errors.Is(err, errPublicOrigin) {
		f.fail(w, r, err)
		return f.failure
	}
	if err != nil {
		return answerBadRequest(w, err)
	}
	f.backend, err = backendURL(source, target)
	if err != nil {
		f.fail(w, r, err)
		return f.failure
	}
	if err := settleTarget(f.backend, r); err != nil {
		return answerBadRequest(w, err)
	}

	f.source, f.target = *source, *target
	own := *f.settings
	own.Rewrite = f.rewrite
	own.ModifyResponse = f.modifyResponse
	own.ErrorHandler = f.fail
	own.ServeHTTP(w, r)
	return f.failure
}

var defaultSettings httputil.ReverseProxy

// A forwarding is one call of [Forward]. Its methods are the proxy's hooks, and each calls the caller's.
type forwarding struct {
	settings        *httputil.ReverseProxy
	hasPublicOrigin bool
	source, target  weburl.URL
	backend         *url.URL // target, as it is sent
	failure         error
}

// backendURL converts target, if a request for source may be forwarded there.
func backendURL(source, target *weburl.URL) (*url.URL, error) {
	backend, err := target.NetURL()
	switch {
	case err != nil:
		return nil, fmt.Errorf("webhttp: the target of Forward: %w", err)
	case !isHTTP(backend.Scheme):
		return nil, errNotHTTP
	case target.Origin().SameOrigin(source.Origin()):
		return nil, errOwnOrigin
	}
	return backend, nil
}

// settleTarget leaves a backend's URL with only one reading, or else says why it cannot.
func settleTarget(backend *url.URL, r *http.Request) error {
	if traversal.CanClimb(backend.Path) {
		return errClimbs
	}
	if err := checkQuery(backend.RawQuery); err != nil {
		return err
	}
	if !hasSkippedPair(backend.RawQuery) {
		return nil
	}
	if r.Form != nil {
		return errUnseenPair
	}
	backend.RawQuery = escapeSkippedPairs(backend.RawQuery)
	return nil
}

func (f *forwarding) rewrite(p *httputil.ProxyRequest) {
	aimAt(p.Out, f.backend)
	setForwarded(p.Out.Header, p.In.RemoteAddr, &f.source)
	if f.settings.Rewrite != nil {
		f.settings.Rewrite(p)
	}
}

// aimAt makes out a request for the backend's URL, which it takes over.
func aimAt(out *http.Request, backend *url.URL) {
	// A client turns credentials into a header, but a proxy calls its transport without one.
	if user := backend.User; user != nil {
		password, _ := user.Password()
		out.SetBasicAuth(user.Username(), password)
	}
	backend.User = nil
	backend.Fragment, backend.RawFragment = "", ""
	out.URL = backend
	out.Host = "" // the Host header then comes from the URL
}

// These names are in canonical form already, which Header.Set would check at some cost.
const (
	forwardedFor   = "X-Forwarded-For"
	forwardedHost  = "X-Forwarded-Host"
	forwardedProto = "X-Forwarded-Proto"
)

// setForwarded tells the backend who asked, and for which origin, in place of the client's own claims.
func setForwarded(header http.Header, peer string, source *weburl.URL) {
	for name := range header {
		if passesFor(name, forwardedFor) || passesFor(name, forwardedHost) || passesFor(name, forwardedProto) {
			delete(header, name)
		}
	}
	if ip, _, err := net.SplitHostPort(peer); err == nil {
		header[forwardedFor] = []string{ip}
	}
	header[forwardedHost] = []string{source.Host()}
	header[forwardedProto] = []string{source.Scheme()}
}

// passesFor reports whether a CGI-style server may take a header's name for ours. Such a
// server ignores letter case, and writes "-" as "_". Some do that to every symbol.
func passesFor(name, ours string) bool {
	if len(name) != len(ours) {
		return false
	}
	for i, c := range []byte(name) {
		if !ascii.Alphanumeric.Has(c) {
			c = '-'
		}
		if ascii.ToLower(c) != ascii.ToLower(ours[i]) {
			return false
		}
	}
	return true
}

func (f *forwarding) modifyResponse(response *http.Response) error {
	locations := response.Header["Location"]
	for i, location := range locations {
		locations[i] = f.publicLocation(location)
	}
	if f.settings.ModifyResponse != nil {
		return f.settings.ModifyResponse(response)
	}
	return nil
}

func answerBadRequest(w http.ResponseWriter, reason error) error {
	http.Error(w, http.StatusText(http.StatusBadRequest), http.StatusBadRequest)
	return reason
}

// fail records an error, and reports it as the proxy reports a backend that it cannot reach.
func (f *forwarding) fail(w http.ResponseWriter, r *http.Request, err error) {
	f.failure = maskedError{err}
	if f.settings.ErrorHandler != nil {
		f.settings.ErrorHandler(w, r, err)
		return
	}
	cmp.Or(f.settings.ErrorLog, log.Default()).Print("http: proxy error: ", f.failure)
	w.WriteHeader(http.StatusBadGateway)
}

// A maskedError hides the secrets in another. A transport or a hook may quote the target, and so may the backend.
type maskedError struct{ err error }

func (e maskedError) Error() string { return weburl.MaskSecrets(e.err.Error()) }
func (e maskedError) Unwrap() error { return e.err }
