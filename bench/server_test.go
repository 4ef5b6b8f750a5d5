package bench

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/webhttp"
)

// An exchange is a request for a real link, with the same path and query on a backend.
type exchange struct {
	request      *http.Request
	own, backend *weburl.URL
}

func exchanges(b *testing.B) (all []exchange) {
	for _, line := range lines(b, "pages.txt") {
		u, err := weburl.Parse(line)
		if err != nil || !strings.HasPrefix(u.Scheme(), "http") {
			continue
		}
		if _, err := url.Parse(u.Href()); err != nil {
			continue
		}
		r := httptest.NewRequest("GET", u.WithoutFragment().Href(), nil)
		r.RequestURI = u.Pathname() + u.Search()
		r.Header.Set("User-Agent", "bench")
		r.Header.Set("Accept", "*/*")
		all = append(all, exchange{r, u, weburl.MustParse("http://backend:8080" + r.RequestURI)})
	}
	return all
}

// A discarder is a ResponseWriter that keeps nothing.
type discarder struct{ header http.Header }

func (d discarder) Header() http.Header       { return d.header }
func (discarder) Write(p []byte) (int, error) { return len(p), nil }
func (discarder) WriteHeader(int)             {}

// noBackend answers every request without dialling.
type noBackend struct{}

func (noBackend) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(strings.NewReader("ok"))}, nil
}

// oneBuffer spares both proxies a buffer of 32 KB for each response, which would hide the difference between them.
type oneBuffer []byte

func (b oneBuffer) Get() []byte { return b }
func (oneBuffer) Put([]byte)    {}

// BenchmarkServer compares Forward with a ReverseProxy that calls only SetURL,
// Redirect with http.Redirect, and RequestURL with the parse that a server does for each request.
func BenchmarkServer(b *testing.B) {
	all := exchanges(b)
	w := discarder{http.Header{}}
	each := func(work func(e exchange)) func() {
		return func() {
			for _, e := range all {
				clear(w.header)
				work(e)
			}
		}
	}
	public := weburl.MustParse("https://public.example").Origin()

	backend := &url.URL{Scheme: "http", Host: "backend:8080"}
	for _, c := range []struct {
		name string
		pool httputil.BufferPool
	}{{"forward", nil}, {"forward-with-pool", make(oneBuffer, 32<<10)}} {
		settings := &httputil.ReverseProxy{Transport: noBackend{}, BufferPool: c.pool}
		stock := *settings
		stock.Rewrite = func(p *httputil.ProxyRequest) { p.SetURL(backend) }
		compare(b, len(all), each(func(e exchange) { stock.ServeHTTP(w, e.request) }),
			contender{c.name, each(func(e exchange) { webhttp.Forward(w, e.request, public, e.backend, settings) })})
	}

	compare(b, len(all), each(func(e exchange) { http.Redirect(w, e.request, e.own.RootRelative(), http.StatusFound) }),
		contender{"redirect", each(func(e exchange) { webhttp.Redirect(w, e.request, e.own, http.StatusFound) })})
	compare(b, len(all), each(func(e exchange) { http.Redirect(w, e.request, e.backend.Href(), http.StatusFound) }),
		contender{"redirect-away", each(func(e exchange) { webhttp.Redirect(w, e.request, e.backend, http.StatusFound) })})

	compare(b, len(all), each(func(e exchange) { keptNetURL, _ = url.ParseRequestURI(e.request.RequestURI) }),
		contender{"request-url", each(func(e exchange) {
			if u, err := webhttp.RequestURL(e.request, public); err == nil {
				sink += len(u.Href())
			}
		})})
}
