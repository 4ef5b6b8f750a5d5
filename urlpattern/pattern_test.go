package urlpattern

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

func TestErrors(t *testing.T) {
	for pattern, want := range map[string]string{
		"https://h/:a([^/]+)":    `in a class, write \/ to match a / (pathname at byte 15)`,
		"https://h/?a=([a-z-])":  `in a class, write \- to match a - (search at byte 18)`,
		`https://(a\-b).example`: `write - without the backslash (hostname at byte 10)`,
		"https://h/:a/:a":        "two groups have the same name (pathname at byte 13)",
		"https://h/(a(b))":       `inside a regexp group, write (?: to open a group, or \( to match a ( (pathname at byte 12)`,
		"https://h/c++":          `this + cannot stand here; write \+ to match one (pathname at byte 11)`,
		"https://u:1@h:99999":    "the port is above 65535 (port at byte 14)",
		"https://h.example{/*}?": "the path cannot start inside braces; write /* after the host, which also matches a URL with no path (hostname at byte 19)",
		"https://h:8{/a}?":       "the path cannot start inside braces; write /* after the host, which also matches a URL with no path (port at byte 14)",
		"*.example.org":          "the pattern has no protocol, and there is no base; start it with https:// to match a host (protocol)",
		"/books":                 "the pattern has no protocol, and there is no base; start it with *://*:* to match a path on any origin (protocol)",
	} {
		_, err := Compile(pattern, nil)
		expect.Equal(t, pattern, "urlpattern: "+want, fmt.Sprint(err))
		expect.Equal(t, pattern+" is unsupported", false, errors.Is(err, errors.ErrUnsupported))
	}
	_, err := Compile("x/([^/])", &Options{Base: weburl.MustParse("https://h/long/base/")})
	failure, _ := errors.AsType[*Error](err)
	expect.Equal(t, "offset with a base", 5, failure.Offset)
	if _, err := CompileParts(Parts{9: ""}, nil); err == nil {
		t.Error("a ninth component is accepted")
	}
}

func TestUnsupported(t *testing.T) {
	for pathname, feature := range map[string]string{
		"/(a(?<x>b))/:id":                 "write (?:",
		"/((?:ab?){999})":                 "instructions",
		`/:a(b\1)`:                        "backreference",
		`/((?<x>a)\k<x>)`:                 "backreference",
		"/(a{1001})":                      "count",
		strings.Repeat("/*", maxGroups+1): "groups",
		strings.Repeat("a", maxLength+1):  "bytes",
	} {
		_, err := CompileParts(Parts{Pathname: pathname}, nil)
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), feature) {
			t.Errorf("%.20s: got %v, want it to name the %s", pathname, err, feature)
		}
	}
	_, err := Compile("*", &Options{Base: weburl.MustParse("https://h/" + strings.Repeat("a/", maxLength))})
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a path that a base makes too long: got %v", err)
	}
	cases := map[string]bool{
		"192.168.*":      true,
		"{10.:a}":        true,
		":a{1}":          true,
		"0x7f.1":         false,
		"192.0.2.1{.}?":  false,
		`(192\.168\..*)`: false,
	}
	for hostname, refused := range cases {
		_, err := CompileParts(Parts{Hostname: hostname}, nil)
		expect.Equal(t, hostname, []bool{refused, refused}, []bool{err != nil, errors.Is(err, errors.ErrUnsupported)})
	}
	regexpGroupCases := map[string]bool{`https://h/(\d)`: true, "(https?)://h": true, "https://h/:a/(.*)": false}
	for pattern, refused := range regexpGroupCases {
		_, err := Compile(pattern, &Options{NoRegexpGroups: true})
		expect.Equal(t, pattern, refused, errors.Is(err, errors.ErrUnsupported))
	}
}

func TestADotThatTheStandardDrops(t *testing.T) {
	for pathname, isRefused := range map[string]bool{
		"/.(env|git)": true, "/.*": true, "/a/..:b": true, "/%2E*": true, "{/.:a}": true, "/{.}*x/{.}:a": true,
		"{/:a/.}:b": true, "/.{env}?": true, `/a\\.*`: true, "/.\t*": true,
		"/.{/:g}?-x": true, "/.{/a}*{/b}?:c": true, "/x{a/.}+": true, "/x{:a/.}*/b": true,

		"/{.*}": false, "/{.(env|git)}": false, "/..{/}?": false, "/./*": false, "/a/.": false, "/...*": false,
		"/a.*": false, "/:a.*": false, "/.a*": false, "/.{/:g}?/x": false, "/.{/:g}+-x": false, "{/a/.}+": false,
	} {
		_, err := CompileParts(Parts{Pathname: pathname}, nil)
		expect.Equal(t, pathname, isRefused, errors.Is(err, errors.ErrUnsupported))
		_, err = Compile("https://h/"+pathname, nil)
		expect.Equal(t, pathname+" in a string", isRefused, err != nil)
		stored := []byte("https://h/" + pathname)
		expect.Equal(t, pathname+" in a config", isRefused, new(Pattern).UnmarshalText(stored) != nil)
		expect.Equal(t, pathname+" in gob", isRefused, new(Pattern).UnmarshalBinary(stored) != nil)
	}
	err := new(Pattern).UnmarshalText([]byte("/.*"))
	expect.Equal(t, fmt.Sprint(err), true, regexp.MustCompile(`write /\* .* /\{\.\*\}.*at byte 2`).MatchString(fmt.Sprint(err)))
	dotFiles := mustUnmarshal(t, "/{.(env|git)}")
	expect.Equal(t, "the advice",
		[]bool{true, false},
		[]bool{dotFiles.Test(weburl.MustParse("https://h/.env")), dotFiles.Test(weburl.MustParse("https://h/env"))})
	_, err = Compile(`data\:a/.*`, nil)
	expect.Equal(t, "an opaque path has no segments", nil, err)
}

func TestWhatIsMarshalledLoads(t *testing.T) {
	random := rand.New(rand.NewPCG(42, 1))
	pathnames := []string{`/{}?\.(a|b).json`}
	for range 10_000 {
		const pieces = `/ / . . \. %2e a {}? {/}? {.}? {/.}* {/:v}? {.:v} :v * (a|b)`
		pathnames = append(pathnames, "/"+randomText(random, 6, pieces))
	}
	loaded := 0
	for _, pathname := range pathnames {
		p, err := CompileParts(Parts{Pathname: pathname}, nil)
		if err != nil {
			continue
		}
		text, err := p.MarshalText()
		if err != nil && strings.HasPrefix(p.Part(Pathname), "{") {
			continue // in a string, a path cannot start inside braces
		}
		if _, stringErr := Compile(p.String(), nil); err != nil || stringErr != nil {
			t.Fatalf("%q gives the string %q: %v, %v", pathname, p, err, stringErr)
		}
		again := mustUnmarshal(t, string(text))
		for range 5 {
			parts := Parts{Pathname: "/" + randomText(random, 4, "/ . a b")}
			_, want := p.ExecParts(parts, nil)
			_, got := again.ExecParts(parts, nil)
			expect.Equal(t, pathname+" on "+parts[Pathname], want, got)
		}
		loaded++
	}
	if loaded < 5000 {
		t.Errorf("only %d patterns were loaded", loaded)
	}
}

func TestADefaultPortIsANumber(t *testing.T) {
	for pattern, want := range map[string]string{
		"http://h:080/": "", "wss://h:000443/": "", "http://h:0443/": "443", "http://h:0/": "0", "x://h:080/": "80",
	} {
		expect.Equal(t, pattern, want, MustCompile(pattern, nil).Part(Port))
	}
	expect.Equal(t, "a match", true, MustCompile("http://h:080/", nil).Test(weburl.MustParse("http://h/")))
}

func TestEqualValuesCannotBeCompared(t *testing.T) {
	for _, kind := range []reflect.Type{reflect.TypeFor[Pattern](), reflect.TypeFor[Rule]()} {
		expect.Equal(t, "== compiles on "+kind.String(), false, kind.Comparable())
	}
}

func TestGob(t *testing.T) {
	type config struct {
		Value, Zero  Pattern
		Pointer, Nil *Pattern
	}
	var stored bytes.Buffer
	given := config{Value: *MustCompile("https://h/:id", nil), Pointer: mustUnmarshal(t, "/a/*")}
	var got config
	expect.Equal(t, "encoding", nil, gob.NewEncoder(&stored).Encode(given))
	expect.Equal(t, "decoding", nil, gob.NewDecoder(&stored).Decode(&got))
	expect.Equal(t, "patterns", "{https://h/:id  *://*:*/a/* <nil>}", fmt.Sprint(got))
	expect.Equal(t, "a match", true, got.Value.Test(weburl.MustParse("https://h/7")))
}

// Plain backtracking would not finish these.
func TestHostilePatterns(t *testing.T) {
	letters := strings.Repeat("a", 20_000)
	pathnames := []string{
		"/x:a+y/z", "/x:a*:b*:c*:d*:e*y", "/x*a*a*a*a*a*y", "/x{a}*{a}*{a}*y", "/x((?:a*)*)y", "/x{a:b}+y",
	}
	for _, pathname := range pathnames {
		p := MustCompile("https://h"+pathname, nil)
		expect.Equal(t, pathname, false, p.Test(weburl.MustParse("https://h/x"+letters)))
		_, ok := p.Exec(weburl.MustParse("https://h/x" + letters + strings.TrimLeft(pathname[len(pathname)-3:], "*+ae})")))
		expect.Equal(t, pathname+" with its ending", true, ok)
	}
}

func TestDecoded(t *testing.T) {
	p := MustCompile(`https://:sub.example/:first/:rest*\?q=:q`, nil)
	m, _ := p.Exec(weburl.MustParse("https://bücher.example/a%2F+é..?q=..+%26"))
	want := map[string]string{"sub": "bücher", "first": "a/+é..", "q": ".. &"}
	for name, c := range map[string]Component{"sub": Hostname, "first": Pathname, "q": Search} {
		value, err := m.Decoded(c, name)
		expect.Equal(t, name, want[name], value)
		expect.Equal(t, name, nil, err)
	}
	withPassword, _ := p.Exec(weburl.MustParse("https://u:pw@a.example/b?q=1"))
	expect.Equal(t, "printed", "https://xxxxx@a.example/b?q=1", fmt.Sprintf("%+v", withPassword))
	_, err := m.Decoded(Pathname, "rest")
	expect.Equal(t, "unmatched", true, errors.Is(err, ErrUnmatched))
	for _, path := range []string{"..%2Fadmin", "a%2F%2e%2E", "a%5C..%5Cb", "..;a"} {
		m, _ := p.Exec(weburl.MustParse("https://a.example/" + path + "?q=1"))
		value, err := m.Decoded(Pathname, "first")
		expect.Equal(t, path, true, value == "" && errors.Is(err, ErrDotSegment))
	}
}

func TestGenerate(t *testing.T) {
	const refused = "(refused)"
	for _, c := range []struct {
		component            Component
		pattern, value, want string
	}{
		{Pathname, "/a/:v", `%2e%2e ?#\`, "/a/%252e%252e%20%3F%23%5C"},
		{Pathname, "/u/:v{/}?", "a", "/u/a"},
		{Pathname, "/u/:v", "a+b:c", "/u/a%2Bb:c"},
		{Pathname, "/:other?{/}?", "", "/"},
		{Pathname, "/u/:v{s}?", "a", refused},
		{Pathname, "/a/:v", "a/b", refused},
		{Pathname, "/a/:v", "..", refused},
		{Pathname, "*", "/a ", "/a%20"},
		{Pathname, "/a/:v", ".", refused},
		{Pathname, "/a/.:v", ".", refused},
		{Pathname, "/a/:v", "", refused},
		{Pathname, "/:v+/:other?", "a/b c", "/a/b%20c"},
		{Pathname, "/:v+", "a/../b", refused},
		{Pathname, "/:v(.*)", "/other.example", refused},
		{Pathname, `/:v(\d+)`, "12", "/12"},
		{Pathname, `/:v(\d+)`, "x", refused},
		{Pathname, "/:v{.:other}?", "a.b", refused},
		{Search, "q=:v&n=1", "a&b=c+'", "q=a%26b%3Dc%2B%27&n=1"},
		{Username, ":v", "a:b@", "a%3Ab%40"},
		{Hostname, ":v.example", "é", "xn--9ca.example"},
		{Hostname, ":v.example", "a.b", refused},
		{Hostname, ":v.example", "other/", refused},
		{Hostname, ":v.example", "a@b", refused},
		{Hostname, ":v", "0x7f", refused},
		{Port, ":v", "80/", refused},
		{Protocol, ":v", "a:b", refused},
	} {
		p, _ := CompileParts(Parts{c.component: c.pattern}, nil)
		got, err := p.Generate(c.component, map[string]string{"v": c.value, "0": c.value})
		if err != nil {
			got = refused
		}
		expect.Equal(t, c.pattern+" with "+c.value, c.want, got)
	}
}

func TestOnlyASegmentEscapesAPlus(t *testing.T) {
	for pattern, want := range map[string]string{"s3://b/:v": "/%2B1", `tel\::v`: "+1"} {
		got, err := MustCompile(pattern, nil).Generate(Pathname, map[string]string{"v": "+1"})
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, pattern, want, got)
	}
}

// The manual names these as regexps that do not carry over from Go.
func TestGosRegexps(t *testing.T) {
	for _, group := range []string{"([^/]+)", "([a-z-]+)", "((?i)a)", `(\pL)`} {
		_, err := Compile("https://h/"+group, nil)
		expect.Equal(t, group+" is refused", true, err != nil)
	}
	p := MustCompile("https://h/([[:alpha:]])", nil)
	expect.Equal(t, "a class of its own characters",
		[]bool{true, false},
		[]bool{p.Test(weburl.MustParse("https://h/:")), p.Test(weburl.MustParse("https://h/b"))})
}

func TestLookaround(t *testing.T) {
	p := MustCompile(`https://h/:page((?!api|_next\/static).*(?<!\.json))`, nil)
	long := strings.Repeat("a", 200_000) // more than one block of the table
	cases := map[string]bool{
		"about":        true,
		"ap":           true,
		long:           true,
		"api/a":        false,
		"_next/static": false,
		long + ".json": false,
	}
	for path, want := range cases {
		m, ok := p.Exec(weburl.MustParse("https://h/" + path))
		page, _ := m.Group(Pathname, "page")
		expect.Equal(t, path, []bool{want, want}, []bool{ok, page == path})
	}
}

func TestLogs(t *testing.T) {
	folded := MustCompile("https://h/reset/:token", &Options{IgnoreCase: true})
	m, _ := folded.Exec(weburl.MustParse("https://u:pw@h/RESET/abc?key=abc&q=1"))
	fromParts, _ := MustCompile("*://*:*/a", nil).ExecParts(Parts{Pathname: "/a", Search: "key=abc"}, nil)
	var log strings.Builder
	logger := slog.New(slog.NewJSONHandler(&log, nil))
	logger.Info("", "a", m, "b", fromParts, "c", MustCompile(`db://u\:pw@h/:db\?key=abc`, nil), "d", Pattern{})
	_, got, _ := strings.Cut(log.String(), `"msg":"",`)
	expect.Equal(t, "log", `"a":{"url":"https://xxxxx@h/RESET/xxxxx?key=xxxxx&q=1","pattern":"https://h/reset/:token (ignoring case)"},`+
		`"b":{"url":"/a?key=xxxxx","pattern":"*://*:*/a"},"c":"db://xxxxx\\:xxxxx@h/:db\\?key=xxxxx","d":""}`+"\n", got)
}

func TestEveryVerbOfFmt(t *testing.T) {
	const exact, masked = `db://app\:hunter2@h/*`, `db://xxxxx\:xxxxx@h/*`
	p := MustCompile(exact, nil)
	m, _ := p.Exec(weburl.MustParse("db://app:hunter2@h/a"))
	expect.Equal(t, "exact verbs", exact+" "+exact, fmt.Sprintf("%v %s", p, *p))
	expect.Equal(t, "%+v", "{P:"+masked+"}", fmt.Sprintf("%+v", struct{ P Pattern }{*p}))
	expect.Equal(t, "%#v", `"db://app:xxxxx@h/a"`, fmt.Sprintf("%#v", m))
	expect.Equal(t, "nil and zero", `<nil> "" ""`, fmt.Sprintf("%+v %#v %#v", (*Pattern)(nil), Pattern{}, Match{}))
	for _, verb := range strings.Fields("%+v %#v %d %t %e %c %U") {
		printed := fmt.Sprintf(verb+verb+verb+verb, p, *p, m, []*Match{&m})
		expect.Equal(t, printed, false, strings.Contains(printed, "hunter2"))
	}
}

func TestText(t *testing.T) {
	var config struct {
		Value, Zero Pattern
		Pointers    []*Pattern
	}
	const stored = `{"Value":"https://*.example.org/:id","Zero":"","Pointers":["a://b",null]}`
	expect.Equal(t, "error", nil, json.Unmarshal([]byte(stored), &config))
	text, err := json.Marshal(config)
	expect.Equal(t, "text", stored+"<nil>", string(text)+fmt.Sprint(err))
	if json.Unmarshal([]byte(`{"Value":"https://h/("}`), &config) == nil ||
		!config.Value.Test(weburl.MustParse("https://a.example.org/1")) {
		t.Error("bad text is accepted, or changes the pattern")
	}

	for want, parts := range map[string]Parts{
		`*://*\:*/books/:id`: {Pathname: "/books/:id"},
		`https://u\:*@h/\?q=:q#`: {
			Protocol: "https",
			Username: "u",
			Hostname: "h",
			Port:     "",
			Pathname: "/",
			Search:   "q=:q",
			Hash:     "",
		},
		"no string gives this pattern": {Pathname: "no-slash"},
	} {
		p, _ := CompileParts(parts, nil)
		if text, err := p.MarshalText(); string(text) != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: got %q, %v; want %q", parts, text, err, want)
		}
	}
	folded, _ := Compile("https://h/a", &Options{IgnoreCase: true})
	if _, err := folded.MarshalText(); err == nil {
		t.Error("IgnoreCase is dropped")
	}
}

func TestNilAndZero(t *testing.T) {
	u, all := weburl.MustParse("https://h/"), MustCompile("*://*:*", nil)
	for _, p := range []*Pattern{nil, {}} {
		m, ok := p.Exec(u)
		_, partsOK := p.ExecParts(nil, nil)
		_, grouped := m.Group(Pathname, "0")
		_, err := p.Generate(Pathname, nil)
		_, ruleErr := NewRule(p, "/")
		expect.Equal(t, "results",
			make([]bool, 7),
			[]bool{ruleErr == nil, p.Test(u), ok, partsOK, grouped, p.HasRegexpGroups(), err == nil})
		expect.Equal(t, "texts", "", p.Part(Pathname)+m.Input(Pathname)+all.Part(9))
		index, _, _ := NewList(p, all).First(u)
		expect.Equal(t, "index", 1, index)
	}
	for _, l := range []*List{nil, {}, NewList()} {
		index, _, ok := l.First(u)
		expect.Equal(t, "empty list", "-1 false", fmt.Sprint(index, ok))
	}
	_, _, ok := NewList(all).First(nil)
	expect.Equal(t, "no URL", make([]bool, 3), []bool{ok, all.Test(nil), all.Test(new(weburl.URL))})
}

func TestConcurrentUse(t *testing.T) {
	list := NewList(MustCompile("https://h/:a*:b*:c*!", nil), MustCompile("https://h/:id", nil))
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			id := strings.Repeat("a", 100+i)
			_, m, _ := list.First(weburl.MustParse("https://h/" + id))
			got, _ := m.Group(Pathname, "id")
			expect.Equal(t, "id", id, got)
		})
	}
	group.Wait()
}

func TestTestDoesNotAllocate(t *testing.T) {
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("instrumentation changes what is allocated")
	}
	u := weburl.MustParse("https://a.example.org/a/b.c/" + strings.Repeat("d/", 500) + "e?q=1")
	patterns := []string{
		"http{s}?://*.example.org/a/:b.:c/*", "https://*/:rest+", "https://*/*/x", `https://*/:a/:b?\?q=*`,
		`https://*/((?!api|a\/c).*)`, `https://*/:a(\w+)/*`,
	}
	for _, pattern := range patterns {
		p := MustCompile(pattern, nil)
		expect.Equal(t, pattern, 0, testing.AllocsPerRun(100, func() { p.Test(u) }))
	}
}

func TestAPathAsText(t *testing.T) {
	p := mustUnmarshal(t, "/books/:id")
	expect.Equal(t, "matches", true, p.Test(weburl.MustParse("ws://u@h:8/books/7?q")))
	text, err := p.MarshalText()
	expect.Equal(t, "text", "*://*:*/books/:id<nil>", string(text)+fmt.Sprint(err))
	fault, _ := errors.AsType[*Error](p.UnmarshalText([]byte("/:a/:a")))
	expect.Equal(t, "offset", 4, fault.Offset)
}

// Each row of the manual's table of traps has a URL on which two patterns differ.
func TestTheManualsTraps(t *testing.T) {
	page, err := os.ReadFile("../docs/urlpattern.md")
	if err != nil {
		t.Fatal(err)
	}
	row := regexp.MustCompile("(?m)^\\| `(.*)` \\| (matches|misses) `([^`]*)`[^|]* \\| `(.*)` \\|$")
	rows := row.FindAllStringSubmatch(string(page), -1)
	expect.Equal(t, "rows",
		strings.Count(string(page), "| matches `")+strings.Count(string(page), "| misses `"),
		len(rows))
	shareddata.AtLeast(t, 8, len(rows))
	for _, r := range rows {
		trap, trapMatches, input, safe := r[1], r[2] == "matches", r[3], r[4]
		u, _ := weburl.MustParse("https://example.org/").Parse(input)
		expect.Equal(t, trap+" on "+input, trapMatches, mustUnmarshal(t, trap).Test(u))
		expect.Equal(t, safe+" on "+input, !trapMatches, mustUnmarshal(t, safe).Test(u))
	}
}

// These are the manual's safe forms that a row of its table does not show in full.
func TestSafeForms(t *testing.T) {
	for pattern, inputs := range map[string]map[string]bool{
		"/api{/*}?":                        {"/api": true, "/api/": true, "/api/users/": true, "/apiv2": false},
		"https://{*.}?example.org":         {"/": true, "//a.b.example.org": true},
		"https://example.org{.}?":          {"/": true},
		`https://\:@example.org`:           {"/a": true, "//u@example.org": false, "//:p@example.org": false},
		`https://example.org/\?#`:          {"/": true, "/a": false, "/?a": false, "/#a": false},
		`https://\:@example.org/\?#`:       {"/": true, "//u@example.org": false, "/?a": false},
		"myapp://([Cc]allback)":            {"myapp://callback": true},
		"/admin":                           {"/%61dmin": true},
		"/~a%2F":                           {"/%7ea%2f": true},
		"/a|b":                             {"/a|b": true, "/a%7Cb": false},
		`/a(\||%7C)b`:                      {"/a|b": true, "/a%7cb": true},
		"/%7Ea":                            {"/%7Ea": false},
		"/{:name}é":                        {"/aé": true},
		`https://(192\.168\.\d+\.\d+)/a/b`: {"//192.168.0.1/a/b": true},
	} {
		for input, want := range inputs {
			u, _ := weburl.MustParse("https://example.org/").Parse(input)
			expect.Equal(t, pattern+" on "+input, want, mustUnmarshal(t, pattern).Test(u.Normalized()))
		}
	}
}

// The manual states the most memory that a pattern can hold. This tries the costliest pieces, alone and in pairs.
func TestMemoryOfAPattern(t *testing.T) {
	const most = 500_000 // bytes for one component
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	longLookbehind := "((?<=(?:" + strings.Repeat("a", 128) + "){950}))" // each repeat has its own mirrored text
	worst := 0
	for _, head := range []string{"", longLookbehind} {
		for _, unit := range []string{"{a}?", "{éééééé}?", "é", "\t{}?", "{\t}?", "{/*}+", `((?:(?:\b)*){999})`, "((?=a))"} {
			var pattern *Pattern
			before := live()
			for n := (maxLength - len(head)) / len(unit); n > 0 && pattern == nil; n = n * 9 / 10 {
				pattern, _ = CompileParts(Parts{Hash: head + strings.Repeat(unit, n)}, &Options{IgnoreCase: true})
			}
			worst = max(worst, live()-before)
			runtime.KeepAlive(pattern)
		}
	}
	t.Logf("%d bytes", worst)
	if worst > most {
		t.Errorf("the manual says %d", most)
	}
}
