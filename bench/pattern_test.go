package bench

import (
	"math/rand/v2"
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
	texts := []string{"https://*.example.org/repos/:owner/:repo/*", "http{s}?://{:tenant.}?example.org/:first/:rest*"}
	for _, text := range texts {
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

	withRegexps := make([]*urlpattern.Pattern, len(paths))
	for i, path := range paths {
		withRegexps[i] = compileRoute(regexp.MustCompile(`:\w+`).ReplaceAllString(path, `$0([\w\-]+)`))
	}
	strict := router{routes: small.routes, list: urlpattern.NewList(withRegexps...)}
	compare(b, len(paths),
		each(small.routes, small.lookUp),
		contender{"First-with-regexps", each(small.routes, strict.lookUp)})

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

// BenchmarkPatternRegexp compares with the test of "/books/:id".
func BenchmarkPatternRegexp(b *testing.B) {
	var urls []*weburl.URL
	for i := range 1000 {
		urls = append(urls, weburl.MustParse("https://example.org/books/"+strconv.Itoa(i*7919)))
	}
	test := func(path string) func() {
		pattern := compileRoute(path)
		return each(urls, func(u *weburl.URL) {
			if pattern.Test(u) {
				sink++
			}
		})
	}
	compare(b, len(urls),
		test("/books/:id"),
		contender{"digits", test(`/books/:id(\d+)`)},
		contender{"lookahead", test("/((?!api|_next/static).*)")})
}

// BenchmarkPatternList compares lists of 3,000 patterns with as many plain routes.
func BenchmarkPatternList(b *testing.B) {
	const size = 3000
	lookUps := func(pattern, address string) func() {
		var patterns []*urlpattern.Pattern
		var urls []*weburl.URL
		for i := range size {
			name := "name" + strconv.Itoa(i)
			patterns = append(patterns, urlpattern.MustCompile(strings.Replace(pattern, "NAME", name, 1), nil))
			urls = append(urls, weburl.MustParse(strings.Replace(address, "NAME", name, 1)))
		}
		list := urlpattern.NewList(patterns...)
		return each(urls, func(u *weburl.URL) {
			index, _, _ := list.First(u)
			sink += index
		})
	}
	compare(b, size, lookUps("*://*:*/NAME/:id", "https://h/NAME/7"),
		contender{"optional-labels", lookUps("https://{www.}?NAME.example{.}?/*", "https://www.NAME.example/a")},
		contender{"any-suffix", lookUps("https://NAME.*/*", "https://NAME.co.example/a")},
		contender{"optional-language", lookUps("*://*:*/:lang(en|fr)?/NAME/:id", "https://h/fr/NAME/7")},
		contender{"optional-version", lookUps("*://*:*/{v3/}?NAME/:id", "https://h/v3/NAME/7")},
		contender{"any-prefix", lookUps("*://*:*/*/NAME", "https://h/a/b/NAME")})
}

// BenchmarkPatternWorst repeats each costly piece as often as compiles, and reports the time for each byte of a long URL.
func BenchmarkPatternWorst(b *testing.B) {
	const size = 200_000
	random, letters := rand.New(rand.NewPCG(1, 2)), make([]byte, size)
	for i := range letters {
		letters[i] = "ab"[random.IntN(2)]
	}
	run := func(name, piece, text string) {
		u := weburl.MustParse("https://h/" + text)
		var pattern *urlpattern.Pattern
		for n := 1000; pattern == nil; n-- {
			// The first group makes the backtracker give up, and the last lets the match succeed.
			path := "/(.*.*c|.*)((?:" + piece + "){" + strconv.Itoa(n) + "})(.*)"
			pattern, _ = urlpattern.CompileParts(urlpattern.Parts{urlpattern.Pathname: path}, nil)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				pattern.Exec(u)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/size, "ns/byte")
		})
	}
	pieces := []string{".{0,999}", "a?", ".", "(?:a|b)", "(?:ab|ba)?", "(?:a.)*", `(?:\B.)`, "(?:(?<!ab).)", "(?i:ab)?"}
	for _, piece := range pieces {
		run(piece, piece, string(letters))
	}
	// A long text is compared in full only where it matches.
	for _, length := range []int{63, 127} {
		run("text-of-"+strconv.Itoa(length), strings.Repeat("a", length), strings.Repeat("a", size))
	}
}

// BenchmarkRule matches and rewrites, beside regexp's ReplaceAllString on the path and query.
func BenchmarkRule(b *testing.B) {
	for _, c := range []struct{ name, from, to, expression, replacement, path string }{
		{
			"prefix", "/api{/*}?", "http://backend:8080/v2/{0}", `^/api(?:/(.*))?$`,
			"http://backend:8080/v2/$1", "/api/users/N/orders?page=2",
		},
		{"groups", "/p/:slug/:id", "/posts/{slug}-{id}", `^/p/([^/]+)/([^/]+)$`, "/posts/$1-$2", "/p/my-post/N"},
		{"query", "/s/:q", "/find?q={q}", `^/s/([^/?]+)(?:\?(.*))?$`, "/find?q=$1&$2", "/s/wordN?page=2&sort=new"},
		{"host", "/t/:t/*", "https://{t}.example.org/{0}", `^/t/([^/]+)/(.*)$`, "https://$1.example.org/$2", "/t/shopN/cart"},
		{"long", "/api{/*}?", "/v2/{0}", `^/api(?:/(.*))?$`, "/v2/$1", "/api/N" + strings.Repeat("/segment", 500)},
	} {
		var urls []*weburl.URL
		for i := range 1000 {
			urls = append(urls, weburl.MustParse("https://example.org"+strings.Replace(c.path, "N", strconv.Itoa(i*7919), 1)))
		}
		pattern, expression := compileRoute(c.from), regexp.MustCompile(c.expression)
		rule, err := urlpattern.NewRule(pattern, c.to)
		if err != nil {
			b.Fatal(err)
		}
		replace := func(u *weburl.URL) {
			keptText = expression.ReplaceAllString(u.Href()[len("https://example.org"):], c.replacement)
		}
		runJobs(b, urls, []job[*weburl.URL]{{c.name, replace, func(u *weburl.URL) {
			m, _ := pattern.Exec(u)
			if keptWebURL, err = rule.Apply(m); err != nil {
				b.Fatal(err)
			}
		}}})
	}
}

// BenchmarkPatternListWorst compares First with a loop, on lists and URLs that lead through the trees in many ways.
func BenchmarkPatternListWorst(b *testing.B) {
	slashes := strings.Repeat("/", 4000)
	for _, c := range []struct {
		name, pattern, address string
		copies                 int
	}{
		{"slashes", "https://{a.}?{:b.}?*/{a/}?{:b/}?*" + slashes + "xN", "https://a.a.h/" + slashes + slashes, 2},
		{"segments", "https://h/*/a/a/a/a/a/a/a/a/N", "https://h" + strings.Repeat("/a", 4000), 200},
		{"labels", "wss://*.a.a.a.a.a.N.h", "https://" + strings.Repeat("a.", 4000) + "h", 200},
	} {
		var patterns []*urlpattern.Pattern
		for i := range c.copies {
			patterns = append(patterns, urlpattern.MustCompile(strings.Replace(c.pattern, "N", "n"+strconv.Itoa(i), 1), nil))
		}
		list, u := urlpattern.NewList(patterns...), weburl.MustParse(c.address)
		loop := each(patterns, func(p *urlpattern.Pattern) { p.Exec(u) })
		compare(b, 1, loop, contender{c.name, func() { list.First(u) }})
	}
}
