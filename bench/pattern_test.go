package bench

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/urlpattern"
)

// A route is one line of routes.txt, with a request that it matches.
type route struct {
	path, forMux string
	names        []string
	pattern      *urlpattern.Pattern
	request      *http.Request
	url          *weburl.URL
}

type router struct {
	routes []route
	mux    *http.ServeMux
	list   *urlpattern.List
}

func compileRoute(path string) *urlpattern.Pattern {
	pattern, err := urlpattern.CompileParts(urlpattern.Parts{urlpattern.Pathname: path}, nil)
	if err != nil {
		panic(err)
	}
	return pattern
}

func newRouter(paths []string) router {
	name := regexp.MustCompile(`:(\w+)`)
	r := router{mux: http.NewServeMux()}
	var patterns []*urlpattern.Pattern
	for _, path := range paths {
		address := "https://api.example.org" + name.ReplaceAllString(path, "my-$1")
		pattern := compileRoute(path)
		r.routes = append(r.routes, route{
			path, name.ReplaceAllString(path, "{$1}"), pattern.GroupNames(urlpattern.Pathname), pattern,
			httptest.NewRequest("GET", address, nil), weburl.MustParse(address),
		})
		r.mux.Handle(r.routes[len(patterns)].forMux, http.NotFoundHandler())
		patterns = append(patterns, pattern)
	}
	r.list = urlpattern.NewList(patterns...)
	return r
}

func (r router) lookUpInMux(target route) {
	_, pattern := r.mux.Handler(target.request)
	sink += len(pattern)
}

// lookUp also reads every group.
func (r router) lookUp(target route) {
	i, m, _ := r.list.First(target.url)
	for _, name := range r.routes[i].names {
		value, _ := m.Group(urlpattern.Pathname, name)
		sink += len(value)
	}
}

// BenchmarkPattern compares with http.ServeMux in place of net/url.
func BenchmarkPattern(b *testing.B) {
	paths := lines(b, "routes.txt")
	small := newRouter(paths)
	var origins []*urlpattern.Pattern
	for _, text := range []string{"https://*.example.org/repos/:owner/:repo/*", "http{s}?://{:tenant.}?example.org/:first/:rest*"} {
		pattern, _ := urlpattern.Compile(text, nil)
		origins = append(origins, pattern)
	}
	test := func(pattern *urlpattern.Pattern, u *weburl.URL) {
		if pattern.Test(u) {
			sink++
		}
	}
	runJobs(b, small.routes, []job[route]{
		{"First", small.lookUpInMux, small.lookUp},
		{"Test-route", small.lookUpInMux, func(r route) { test(r.pattern, r.url) }},
		{"Test-wildcards", small.lookUpInMux, func(r route) { test(origins[0], r.url) }},
		{"Test-modifiers", small.lookUpInMux, func(r route) { test(origins[1], r.url) }},
	})

	register := func() {
		mux := http.NewServeMux()
		for _, r := range small.routes {
			mux.Handle(r.forMux, http.NotFoundHandler())
		}
	}
	compare(b, len(paths), register, contender{"CompileParts", each(paths, func(path string) { compileRoute(path) })},
		contender{"Compile", each(small.routes, func(r route) { urlpattern.Compile("https://api.example.org"+r.path, nil) })})

	// Here the baseline is our own look-up among a tenth as many routes.
	var many []string
	for i := range 10 * len(paths) {
		many = append(many, strings.Replace(paths[i%len(paths)], "/", "/v"+strconv.Itoa(i/len(paths))+"/", 1))
	}
	large := newRouter(many)
	tenTimes := func() {
		for range 10 {
			each(small.routes, small.lookUp)()
		}
	}
	compare(b, len(many), tenTimes, contender{"First-of-ten-times-as-many", each(large.routes, large.lookUp)})
}
