package urlpattern

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

func mustUnmarshal(t testing.TB, text string) *Pattern {
	t.Helper()
	p := new(Pattern)
	if err := p.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return p
}

// rewrite applies a rule to a URL, or to a link on https://h/. The URL must match.
func rewrite(t *testing.T, from, to, input string) (*weburl.URL, error) {
	t.Helper()
	pattern := mustUnmarshal(t, from)
	rule, err := NewRule(pattern, to)
	u, _ := weburl.MustParse("https://h/").Parse(input)
	m, ok := pattern.Exec(u)
	if err != nil || !ok {
		t.Fatalf("%s to %s on %.50s: match %v, error %v", from, to, input, ok, err)
	}
	return rule.Apply(m)
}

func TestApply(t *testing.T) {
	for _, c := range []struct{ from, to, input, want string }{
		// Values keep their spelling in their own component.
		{"/p/:slug/:id", "/posts/{slug}-{id}/{id}", "/p/my-post/42", "/posts/my-post-42/42"},
		{"/a/*", "/é {0}", "/a/b%2fc;d|", "/%C3%A9%20b%2fc;d|"},
		{"https://:sub(.*).h", "http://{sub}.g:8/{0}", "https://a.xn--9ca.h/b", "http://a.xn--9ca.g:8/b"},
		{"x://h/*", "https://g/{0}", `x://h/a\b?'`, "https://g/a%5Cb?%27"},
		{"/:slot0x", "/slot0x/SLOT1X/{slot0x}", "/a", "/slot0x/SLOT1X/a"},
		{"/:id", "/v1/{id}:cancel?$filter=a", "/7", "/v1/7:cancel?$filter=a"},

		// Elsewhere they are data.
		{"/s/:q", "/find?q={q}?", "/s/a&b+c?x=1", "/find?q=a%26b%2Bc"},
		{"/s/*", "/find?q={0}", "/s/..%2f/%23", "/find?q=..%2F%2F%23"},
		{"/spec/:p*", "/app#/{p}", "/spec/a/b%2Fc", "/app#/a/b%2Fc"},
		{"/spec*", "/app#/{0}?a=1", "/spec/a&b", "/app#/a%26b?a=1"},
		{"https://:shop.h", "/{shop}?s={shop}", "https://é.h/", "https://xn--9ca.h/%C3%A9?s=%C3%A9"},
		{"x://:host", "https://g/{host}", "x://a;b%2Fc+", "https://g/a%3Bb%252Fc%2B"},
		{"/t/:t", "https://{t}.example.org", "/t/%41cme_1-a", "https://acme_1-a.example.org/"},
		{"/t/:t", "https://é.{t}.example.org/$splat", "/t/a", "https://xn--9ca.a.example.org/$splat"},
		{"/:a?/x", "/y/{a}/z", "/x", "/y/z"},
		{"/t/:t", "https://{t}.example.org", "/t/a.b", "(refused)"},
		{"/t/:t", "https://{t}.example.org", "/t/a@b", "(refused)"},
		{"/t/:t", "https://{t}.example.org", "/t/é", "(refused)"},
		{"/t/*", "https://{0}.example.org", "/t/", "(refused)"},
		{"https://:sub(.*)h", "https://{sub}.g", "/", "(refused)"},
		{"x://:sub", "https://{sub}.g", "x://%41", "(refused)"},
		{"x://:sub", "https://{sub}.g", "x://%2F", "(refused)"},

		// Slashes.
		{"/api{/*}?", "/v2/{0}", "/api", "/v2"},
		{"/api{/*}?", "/v2/{0}", "/api/", "/v2/"},
		{"/api{/*}?", "/v2/{0}", "/api/a/", "/v2/a/"},
		{"/api{/*}?", "/{0}", "/api", "/"},
		{"/api{/*}?", "https://g/{0}", "/api", "https://g/"},
		{"/:a?/:b?/x", "/{a}/{b}/y/{a}z/z{b}", "/x", "/y/z/z"},
		{"/pre/*", "/{0}", "/pre//x.example/a", "/x.example/a"},
		{"/pre*", "https://g/a/{0}/b{0}", "/pre//c", "https://g/a/c/b//c"},
		{"/pre/*", "/{0}/x.example", "/pre/", "/x.example"},
		{"/ext", "https://other.example", "/ext", "https://other.example/"},
		{"/ext", "myapp://Callback", "/ext?a", "myapp://Callback?a"},

		{"/old/*", "/new/{0}/", "/old/a/", "/new/a/"},
		{"/old/*", "/new/{0}/", "/old/", "/new/"},
		{"/old/*", "/new/{0}/b/{0}/c#/{0}/d/{0}/", "/old/a/", "/new/a/b/a/c#/a/d/a/"},
		{"/old/*", "/new/{0}/", "/old/a//b", "/new/a//b/"},
		{"/:a?/:b?/x", "/y/{a}{b}/z", "/x", "/y/z"},
		{"/:a(.*)-{:b}?", "/{a}/{b}", "/c/-", "/c/"},
		{"/:a", "https://g//x//{a}//y", "/b", "https://g//x//b//y"},
		{"/:a", "/{a}", "file:///b", "file:///b"},

		// A value's stray "%" makes no escape with what follows it.
		{"/p/:a", "/r/{a}feed", "/p/x%2", "/r/x%252feed"},
		{"/a:x", "/v2/{x}2e{x}2e", "/a%", "/v2/%252e%252e"},
		{"/:a/:b", "/{a}{b}f", "/%/2", "/%252f"},
		{"/:a/:b", "/{a}{b}", "/%2/f", "/%252f"},
		{"https://:sub.h/:a", "/{a}{sub}", "https://f.h/%2", "https://f.h/%252f"},
		{"/:a", "/{a}x{a}2/{a}", "/%", "/%x%2/%"},

		// Text that only resembles a mistake.
		{"/:a/:b", "/find?q={a}+{b}", "/c/d", "/find?q=c+d"},
		{"/(.+)", "http://u:1@[::1]:1/12:30/1:01/{0}", "/a", "http://u:1@[::1]:1/12:30/1:01/a"},
		{"/:id", "/{id}:identify/a:1", "/7", "/7:identify/a:1"},
		{"/:id", "/a?b=/../{id}#/../", "/7", "/a?b=/../7#/../"},
		{"/:id", "https://SLOT0X.g/{id}", "/7", "https://slot0x.g/7"},

		// Paths that could climb, or that the parser would resolve.
		{"/api{/*}?", "/v2/{0}", "/api/..%2Fadmin", "(climbs)"},
		{"/api/*", "/v2/{0}", "/api/..;/admin", "(climbs)"},
		{"/a:x", "/v2/.{x}/b", "/a.", "(climbs)"},
		{"/a:x", "/v2/{x}/b", "/a.", "(refused)"},

		// Queries, fragments and credentials.
		{"/p/:id", "/product/{id}?ref=short", "/p/7?%72ef=x&b=%7e", "/product/7?ref=short&b=%7e"},
		{"/p", "/q?a+b=1&flag", "/p?a%20b=2&flag=3&", "/q?a+b=1&flag"},
		{"/p/:n?", "/q?n={n}", "/p?n=1", "/q?n="},
		{"/p", "/q", "/p?a&&b#c", "/q?a&&b#c"},
		{"/p", "/q", "/p?#", "/q?#"},
		{"/p", "/q?", "/p?a#b", "/q#b"},
		{"/p", "/q?#c", "/p?a#b", "/q#c"},
		{"/p", "/q", "ws://u:p@g:8/p", "ws://g:8/q"},
		{"/p", "https://v:w@g", "https://u:p@h/p", "https://v:w@g/"},
		{"/p", "/q", "file:///p", "file:///q"},
		{"*:*", "/q", "a:b", "(refused)"},
	} {
		u, err := rewrite(t, c.from, c.to, c.input)
		got := "(refused)"
		if errors.Is(err, ErrDotSegment) {
			got = "(climbs)"
		} else if err == nil {
			got = strings.TrimPrefix(u.Href(), "https://h")
		}
		expect.Equal(t, c.from+" to "+c.to+" on "+c.input, c.want, got)
	}
}

func TestNewRuleRefuses(t *testing.T) {
	const from = `https://{:opt.}?:sub.:both/:id/:both/*\?q=:q`
	for to, want := range map[string]string{
		"/{di}":                "no group of this name (pathname at byte 1)",
		"https://g/{di}":       "(pathname at byte 10)",
		"/a://{di}":            "(pathname at byte 5)",
		"a{di}":                "(pathname at byte 1)",
		"/{}":                  "no group of this name",
		"/?a={q}":              "no group of this name (search at byte 4)",
		"/#{both}":             "rename one (hash at byte 2)",
		"/{1}":                 "the only number",
		"/{id":                 "not closed",
		"/id}":                 "closes nothing",
		"/:id":                 "write {id} in place of :id",
		"https://:sub.g":       "write {sub} in place of :sub (hostname at byte 8)",
		"/$id":                 "write {id} in place of $id",
		"/blog/:splat":         "write {0}",
		"/$1":                  "{0} for an unnamed one",
		"/${id}":               "without the $",
		"/*":                   "write {0}",
		`/a\b`:                 "backslash",
		"/100%":                "%25",
		"/%2{id}":              "%25",
		"/.\t./a":              "control character",
		"/a/../b":              `".."`,
		"/{id}/%2E. ":          `".."`,
		"":                     "starts with",
		"a/b":                  "starts with",
		"//g/a":                "starts with",
		"backend:8080/a":       "starts with",
		"https:///g":           "starts with",
		"https://g:{id}/":      "the port is not a number",
		"{id}://g":             "scheme",
		"https://{id}@g":       "credentials",
		"https://u:{id}@g":     "credentials",
		"https://g.org{0}":     "last label",
		"https://g.{sub}.":     "last label",
		"https://g.{sub}../":   "last label",
		"https://{opt}.g":      "optional group cannot stand in a host (hostname at byte 8)",
		"https://{id}é.g":      "plain ASCII",
		"https://%73lot0x.g/a": "plain ASCII",
		"/?{id}=1":             "not its name",
		"/?a=1&{id}":           "not its name",

		"/" + strings.Repeat("a", maxLength): "bytes",
	} {
		rule, err := NewRule(MustCompile(from, nil), to)
		if _, ok := err.(*Error); !ok || rule != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", to, err, want)
		}
	}
	cases := map[string]string{"/(en|fr)/docs/*": "several unnamed groups", "https://*.h/a": "the only number"}
	for from, want := range cases {
		if _, err := NewRule(mustUnmarshal(t, from), "/{0}"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", from, err, want)
		}
	}
}

func TestAdviceOnOtherToolsTemplates(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"/a/:path*", "/b/:path*", "write {path} in place of :path* (pathname at byte 3)"},
		{"/a/:path+", "/b/:path+/c", "write {path} in place of :path+ (pathname at byte 3)"},
		{"/a/:id?", "/b/:id?", "write {id} in place of :id? (pathname at byte 3)"},
		{"/a/:id?", "/b/:id?c=1", "write {id} in place of :id (pathname at byte 3)"},
		{"/a/:id", "/b?c=:id+d", "write {id} in place of :id (search at byte 5)"},
		{"/a/:path*", "/b/{path}*", "write {path} without the *, or %2A to have that character (pathname at byte 9)"},
		{"/a/:path+", "/b/{path}+", "write {path} without the +, or %2B to have that character (pathname at byte 9)"},
		{"/a/:path*", "/b/*", "write {name} for a group of the pattern, or %2A to have a star (pathname at byte 3)"},
		{"/(.+)", "/blog/:1", "{0} for an unnamed one, or %3A to have a colon (pathname at byte 6)"},
		{"/(.+)", "https://g:8/:0", "(pathname at byte 12)"},
		{"/(a)/(b)", "/?u=https://g&c=:2", "(search at byte 16)"},
		{"/r/:os/:arch", "/kb_:os_{arch}.tgz", "write {os} in place of :os (pathname at byte 4)"},
		{"/r/:os/:os_name", "/$os_name_1", "write {os_name} in place of $os_name (pathname at byte 1)"},
		{"/r/*", "/:splat_1", "write {0} in place of :splat (pathname at byte 1)"},
		{"/a", "a/b", "or else with one slash (at byte 0)"},
		{"", "/a", "the pattern is nil or zero"},
	} {
		_, err := NewRule(mustUnmarshal(t, c.from), c.to)
		if !strings.HasSuffix(fmt.Sprint(err), c.want) {
			t.Errorf("%s to %s: got %v, want %q", c.from, c.to, err, c.want)
		}
	}
}

// Decoding the result gives the template's text around the decoded values, with single slashes.
func TestValuesAndTheTemplateStayApart(t *testing.T) {
	random := rand.New(rand.NewPCG(35, 1))
	from := MustCompile("https://h/x:a(.*)-:b(.*)", nil)
	for range 5000 {
		a, b := randomText(random, 3, "% 4 a / x %41"), randomText(random, 3, "% 4 a / x %41")
		between, after := randomText(random, 2, "4 a / x"), randomText(random, 2, "4 a / x")
		if strings.Contains(a+" "+b+" "+between+" "+after, "//") {
			continue
		}
		rule, _ := NewRule(from, "https://g/{a}"+between+"{b}"+after)
		m, _ := from.Exec(weburl.MustParse("https://h/x" + a + "-" + b))
		u, err := rule.Apply(m)
		if err != nil {
			t.Fatal(err)
		}
		decode := func(s string) string { return weburl.PercentDecode(s, weburl.KeepPlus) }
		want := regexp.MustCompile("/+").ReplaceAllString("/"+decode(a)+between+decode(b)+after, "/")
		expect.Equal(t, fmt.Sprint([]string{a, between, b, after}), want, decode(u.Pathname()))
	}
}

func TestApplyNamesTheFault(t *testing.T) {
	_, err := rewrite(t, "/:t", "https://{t}.g", "/a.b")
	expect.Equal(t, "error", "urlpattern: the value of {t} is not one ASCII label (hostname)", fmt.Sprint(err))
}

func TestRuleAsAValue(t *testing.T) {
	pattern := mustUnmarshal(t, "/:id")
	rule, _ := NewRule(pattern, "https://u:hunter2@g/{id}")
	m, _ := pattern.ExecParts(Parts{Pathname: "/7", Search: "a", Hash: "b"}, nil)
	other, _ := mustUnmarshal(t, "/:id").ExecParts(Parts{Pathname: "/7"}, nil)

	copied := *rule
	expect.Equal(t, "a new pattern in the old place", nil, pattern.UnmarshalText([]byte("/other")))
	expect.Equal(t, "a copy", "https://u:hunter2@g/7?a#b <nil>", fmt.Sprint(copied.Apply(m)))
	expect.Equal(t, "printed", false, strings.Contains(fmt.Sprintf("%v %+v %#v", rule, rule, copied), "hunter2"))
	for name, apply := range map[string]func() (*weburl.URL, error){
		"nil":               func() (*weburl.URL, error) { return (*Rule)(nil).Apply(m) },
		"zero":              func() (*weburl.URL, error) { return new(Rule).Apply(Match{}) },
		"no match":          func() (*weburl.URL, error) { return rule.Apply(Match{}) },
		"another pattern's": func() (*weburl.URL, error) { return rule.Apply(other) },
	} {
		if u, err := apply(); err == nil {
			t.Errorf("%s: got %v", name, u)
		}
	}
}

func TestPlaceholdersCannotMultiplyWithoutBound(t *testing.T) {
	var err error
	bytes := expect.BytesAllocated(func() {
		_, err = rewrite(t, "/*", strings.Repeat("/{0}", 200), "/"+strings.Repeat("a", 8<<20))
	})
	if !errors.Is(err, weburl.ErrTooLong) || bytes > 16*weburl.MaxLength {
		t.Errorf("got %v after allocating %d bytes", err, bytes)
	}
}

const hostileValues = `a A / // . .. %2e %2F %5C \ ; @ : & = + %26 %23 %3F % %2 é ' evil.example ref=x`

func TestRulesOnHostileValues(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	applied := 0
	for range 10_000 {
		applied += checkRules(
			t,
			randomText(random, 2, hostileValues),
			randomText(random, 4, hostileValues),
			randomText(random, 3, hostileValues),
		)
	}
	if applied < 10_000 {
		t.Errorf("only %d rewrites succeeded, so little was checked", applied)
	}
}

func FuzzRule(f *testing.F) {
	f.Add("acme", "group%2Fproject/a", "ref=1&a=%26")
	f.Fuzz(func(t *testing.T, name, rest, query string) { checkRules(t, name, rest, query) })
}

var hostileFrom = MustCompile(`*://h/x:name([^\/]*)/y*`, nil)

// checkRules holds each rule's promises, as net/url and package path read its result. It
// returns how many of the rules gave one.
func checkRules(t *testing.T, name, rest, query string) (applied int) {
	for _, protocol := range []string{"https", "x"} {
		request, _ := weburl.Parse(protocol + "://user:pw@h/x" + name + "/y" + rest + "?" + query)
		m, ok := hostileFrom.Exec(request)
		if !ok {
			continue
		}
		for _, c := range []struct{ to, origin, prefix string }{
			{"/{0}?ref={name}", protocol + "://h", "/"},
			{"/{name}/{0}?ref=1", protocol + "://h", "/"},
			{"/v2/{name}{0}/end?ref={0}#{0}", protocol + "://h", "/v2/"},
			{"https://g/v2/.{name}/{0}.?ref=a{0}", "https://g", "/v2/"},
			{"https://{name}.g:8/v2/{0}?ref", `https://[a-z0-9_-]+\.g:8`, "/v2/"},
		} {
			rule, _ := NewRule(hostileFrom, c.to)
			u, err := rule.Apply(m)
			if err != nil {
				continue
			}
			applied++
			if why := brokenPromise(request, u, c.origin, c.prefix); why != "" {
				t.Fatalf("%s takes %v to %v: %s", c.to, request, u, why)
			}
		}
	}
	return applied
}

func brokenPromise(request, result *weburl.URL, origin, prefix string) string {
	n, _ := result.NetURL()
	// This backend decodes once, takes a backslash for a slash, and drops path parameters.
	served := regexp.MustCompile(`;[^/]*`).ReplaceAllString(strings.ReplaceAll(n.Path, `\`, "/"), "")
	allowed := request.SearchParams().Values()
	allowed["ref"] = nil
	got := result.SearchParams().Values()
	switch {
	case !regexp.MustCompile("^" + origin + "$").MatchString((&url.URL{Scheme: n.Scheme, Host: n.Host}).String()):
		return "another origin"
	case n.User != nil:
		return "credentials"
	case strings.HasPrefix(result.Pathname(), "//"):
		return "a path that reads as a host"
	case !strings.HasPrefix(path.Clean("/root"+served)+"/", "/root"+prefix):
		return "a path outside the prefix"
	case len(got["ref"]) != 1:
		return "the template's pair is not the only one of its name"
	}
	for name := range got {
		if _, ok := allowed[name]; !ok {
			return "a new pair " + name
		}
	}
	return ""
}

func TestTheManualsRules(t *testing.T) {
	page, err := os.ReadFile("../docs/urlpattern.md")
	if err != nil {
		t.Fatal(err)
	}
	fourCells := regexp.MustCompile("(?m)^\\| `(.*)` \\| `(.*)` \\| `(.*)` \\| `(.*)` \\|$")
	rows := fourCells.FindAllStringSubmatch(string(page), -1)
	expect.Equal(t, "rows", 5, len(rows))
	for _, row := range rows {
		u, err := rewrite(t, row[1], row[2], row[3])
		expect.Equal(t, row[0], row[4]+" <nil>", strings.TrimPrefix(fmt.Sprint(u, err), "https://h"))
	}
}

// Each pattern is one that the manual gives for another platform's rule.
func TestTheManualsPorts(t *testing.T) {
	page, err := os.ReadFile("../docs/urlpattern.md")
	if err != nil {
		t.Fatal(err)
	}
	for pattern, paths := range map[string]map[string]bool{
		"/about{/}?":        {"/about": true, "/about/": true, "/about/a": false},
		"/blog{/*}?":        {"/blog": true, "/blog/": true, "/blog/a/": true, "/blogs": false},
		"/about/:path*{/}?": {"/about": true, "/about/": true, "/about/a/b": true, "/about/a/b/": true},
		"/about":            {"/about": true, "/about/": false},
		"/blog/:post{/}?":   {"/blog/a": true, "/blog/a/": true, "/blog/a/b": false},
		"/blog/*":           {"/blog/a": true, "/blog/a/b/": true, "/blogs": false},
		"/(a|b){/}?":        {"/a": true, "/b/": true, "/a,b": false},
	} {
		cell := "| `" + strings.ReplaceAll(pattern, "|", `\|`) + "` |\n"
		expect.Equal(t, pattern+" is in the manual", true, strings.Contains(strings.ReplaceAll(string(page), "\r", ""), cell))
		for path, want := range paths {
			expect.Equal(t, pattern+" on "+path, want, mustUnmarshal(t, pattern).Test(weburl.MustParse("https://h"+path)))
		}
	}
}
