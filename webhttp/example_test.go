package webhttp_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/webhttp"
)

// A gateway passes what is under /api on to a backend. One call is both the
// check and the rewrite, so the two cannot disagree.
func ExampleForward() {
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprintln(w, "backend got", r.RequestURI)
	}))
	defer backend.Close()

	from, to := weburl.MustParse("https://example.org/api"), weburl.MustParse(backend.URL+"/v2")
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		u, err := webhttp.RequestURL(r, from.Origin())
		if err != nil {
			http.Error(w, "bad request", http.StatusBadRequest)
			return
		}
		target, ok := u.Rebase(from, to)
		if !ok {
			http.NotFound(w, r)
			return
		}
		if err := webhttp.Forward(w, r, from.Origin(), target, nil); err != nil {
			slog.Warn("not forwarded", "url", u.Redacted(), "err", err) // the client has its answer
		}
	}))
	defer gateway.Close()

	paths := []string{
		"/api/files/a%2Fb;v=1?q=1", "/api/?a=1;admin=1&b=2", "/apiv2", "/api/%2e%2e/admin",
		"/api/..%2Fadmin",
	}
	for _, path := range paths {
		response, err := http.Get(gateway.URL + path)
		if err != nil {
			log.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		fmt.Print(string(body))
	}
	// Output:
	// backend got /v2/files/a%2Fb;v=1?q=1
	// backend got /v2/?a=1%3Badmin=1&b=2
	// 404 page not found
	// bad request
	// 404 page not found
}

func ExampleTransport() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/100%" {
			w.Header().Set("Location", `\docs\50%off`)
			w.WriteHeader(http.StatusFound)
		}
	}))
	defer server.Close()

	request, err := webhttp.NewRequest(context.Background(), "GET", weburl.MustParse(server.URL+"/100%"), nil)
	if err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: webhttp.Transport(nil)}
	response, err := client.Do(request)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	fmt.Println(response.Request.URL.Path)
	// Output: /docs/50%off
}
