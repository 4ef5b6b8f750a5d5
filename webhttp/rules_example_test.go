package webhttp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/urlpattern"
	"github.com/weburl/weburl/webhttp"
)

const rulesFile = `[
	{"from": "/docs/faq{/}?", "to": "/docs/faq", "redirect": 301},
	{"from": "/old{/*}?",     "to": "/docs/{0}", "redirect": 301},
	{"from": "/p/:id",        "to": "http://backend/product?id={id}"},
	{"from": "/docs{/*}?",    "to": "http://backend/v2/{0}"}
]`

// A route redirects if it has a status to do so with, and otherwise forwards.
type route struct {
	From     *urlpattern.Pattern
	To       string
	Redirect int
	rule     *urlpattern.Rule
}

type router struct {
	public weburl.Origin
	routes []route
}

// newRouter checks every rule, so that a mistake in one stops the server from starting.
func newRouter(public weburl.Origin, file string) (*router, error) {
	var routes []route
	err := json.Unmarshal([]byte(file), &routes)
	if err != nil {
		return nil, err
	}
	for i, route := range routes {
		routes[i].rule, err = urlpattern.NewRule(route.From, route.To)
		if err == nil {
			err = route.checkAction(public)
		}
		if err != nil {
			return nil, fmt.Errorf("route %d: %w", i, err)
		}
	}
	return &router{public, routes}, nil
}

func (r route) checkAction(public weburl.Origin) error {
	switch r.Redirect {
	case 301, 302, 303, 307, 308:
		return nil
	case 0:
		to, err := weburl.Parse(r.To)
		if err != nil || (to.Scheme() != "http" && to.Scheme() != "https") || to.Origin().SameOrigin(public) {
			return errors.New(`a route that forwards needs a backend's http or https URL in "to"`)
		}
		return nil
	}
	return errors.New(`"redirect" must be 301, 302, 303, 307 or 308`)
}

func (h *router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	asked, err := webhttp.RequestURL(r, h.public)
	if err != nil {
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}
	// With the path normalized, "/%6Fld" matches "/old". The query keeps its own spelling.
	u := asked.Normalized()
	if err := u.SetSearch(asked.Search()); err != nil {
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}

	for _, route := range h.routes {
		match, ok := route.From.Exec(u)
		if !ok {
			continue
		}
		target, err := route.rule.Apply(match)
		switch {
		case err != nil:
			http.Error(w, "bad request", http.StatusBadRequest)
		case route.Redirect == 0:
			if err := webhttp.Forward(w, r, h.public, target, nil); err != nil {
				slog.Warn("not forwarded", "url", asked.Redacted(), "err", err) // the client has its answer
			}
		case target.WithoutFragment().Normalized().Equal(u.Normalized()):
			continue // the client would ask for the same URL again
		default:
			webhttp.Redirect(w, r, target, route.Redirect)
		}
		return
	}
	http.NotFound(w, r)
}

func Example_rules() {
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, "backend got ", r.RequestURI)
	}))
	defer backend.Close()
	public := weburl.MustParse("https://example.org").Origin()
	handler, err := newRouter(public, strings.ReplaceAll(rulesFile, "http://backend", backend.URL))
	if err != nil {
		log.Fatal(err)
	}

	for _, path := range []string{"/%6Fld/a", "/docs/faq/", "/docs/faq?sig=%7e", "/p/7?id=8&x=1;id=9", "/docs/..%2Fa"} {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequest("GET", "https://example.org"+path, nil))
		fmt.Println(w.Code, w.Header().Get("Location")+strings.TrimSpace(w.Body.String()))
	}
	// Output:
	// 301 /docs/a
	// 301 /docs/faq
	// 200 backend got /v2/faq?sig=%7e
	// 200 backend got /product?id=7&x=1%3Bid=9
	// 400 bad request
}
