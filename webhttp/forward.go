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
	"github.com/weburl/weburl/internal/traversal"
)

// These are faults of the gateway, not of its client.
var (
	errNotHTTP   = errors.New("webhttp: a request can be forwarded only to an http or https URL")
	errOwnOrigin = errors.New("webhttp: a request cannot be forwarded to its own origin; " +
		"give the target a backend's scheme and host")
)

// Forward sends the request on to target, and copies the response to w. Pass the same
// public origin that you passed to [RequestURL].
//
// The backend is asked for the whole of target, and for nothing of the request's own URL.
// Only the fragment is left out, and the pairs that net/url skips for a ";" or a stray
// "%", since servers disagree about those. The target's credentials become the
// Authorization header. X-Forwarded-For is the address of the peer, and X-Forwarded-Host
// and X-Forwarded-Proto are those of RequestURL(r, public), whatever the client sent.
//
// The answer is 400 if RequestURL refuses the request or would refuse the target's
// query, or if the target's path could climb once it is decoded, as "/v2/..%2Fadmin" could.
//
// It is the proxy's error, by default a log line and 502, unless target is an http or
// https URL of another origin than the request's. The request's origin is this very
// server, or any host that the client cares to name.
//
// proxy holds the settings, such as a Transport or an ErrorHandler. It may be nil, it is
// not changed, and any number of goroutines may share it. Its Rewrite runs last. It must
// have no Director, so do not make it with NewSingleHostReverseProxy.
func Forward(w http.ResponseWriter, r *http.Request, public weburl.Origin, target *weburl.URL,
	proxy *httputil.ReverseProxy) {
	var own httputil.ReverseProxy
	if proxy != nil {
		own = *proxy
	}
	source, err := RequestURL(r, public)
	if errors.Is(err, errPublicOrigin) {
		failAsProxy(w, r, &own, err)
		return
	}
	if err != nil {
		answerBadRequest(w)
		return
	}
	backend, err := backendURL(source, target)
	if err != nil {
		failAsProxy(w, r, &own, err)
		return
	}
	if checkQuery(backend.RawQuery) != nil || traversal.CanClimb(backend.Path) {
		answerBadRequest(w)
		return
	}

	callersRewrite := own.Rewrite
	own.Rewrite = func(p *httputil.ProxyRequest) {
		aimAt(p.Out, backend)
		setForwarded(p.Out.Header, r.RemoteAddr, source)
		if callersRewrite != nil {
			callersRewrite(p)
		}
	}
	own.ServeHTTP(w, r)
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

// aimAt makes out a request for the backend's URL, which it takes over.
func aimAt(out *http.Request, backend *url.URL) {
	// A client turns credentials into a header, but a proxy calls its transport without one.
	if user := backend.User; user != nil {
		password, _ := user.Password()
		out.SetBasicAuth(user.Username(), password)
	}
	backend.User = nil
	backend.RawQuery = withoutSkippedPairs(backend.RawQuery)
	backend.Fragment, backend.RawFragment = "", ""
	out.URL = backend
	out.Host = "" // the Host header then comes from the URL
}

// setForwarded tells the backend who asked, and for which origin. The proxy has removed the client's own claims.
func setForwarded(header http.Header, peer string, source *weburl.URL) {
	// These names are in canonical form already, which Set would check at some cost.
	if ip, _, err := net.SplitHostPort(peer); err == nil {
		header["X-Forwarded-For"] = []string{ip}
	}
	header["X-Forwarded-Host"] = []string{source.Host()}
	header["X-Forwarded-Proto"] = []string{source.Scheme()}
}

func answerBadRequest(w http.ResponseWriter) {
	http.Error(w, http.StatusText(http.StatusBadRequest), http.StatusBadRequest)
}

// failAsProxy reports an error as the proxy reports a backend that it cannot reach.
func failAsProxy(w http.ResponseWriter, r *http.Request, proxy *httputil.ReverseProxy, err error) {
	if proxy.ErrorHandler != nil {
		proxy.ErrorHandler(w, r, err)
		return
	}
	cmp.Or(proxy.ErrorLog, log.Default()).Print(err)
	w.WriteHeader(http.StatusBadGateway)
}
