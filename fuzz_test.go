package weburl

import (
	"bufio"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/secret"
)

// seedCases returns the project's own cases, which seed the fuzz targets.
func seedCases(f testing.TB) (cases []testCase) {
	file, err := os.Open("testdata/cases.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		c := testCase{Base: new("")}
		if err := json.Unmarshal(lines.Bytes(), &c); err != nil {
			f.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func addInputsAndBases(f *testing.F) {
	for _, c := range seedCases(f) {
		f.Add(c.Input, *c.Base)
	}
}

var pieces = []string{
	"https://", "http://", "http:", "https:", "file://", "ws:", "a:", "/", "/", "/", "//", `\`, ".",
	".", "..", "%2e", "%2F", "%", "?", "#", "@", ":", ":443", ":80", ":8080", "example.org",
	"EXAMPLE.org", "localhost", "abcdefghijklmno", "h", "1", "0x1", "192.0.2.1", "[::1]", "C|", "C:",
	" ", "\t", "\n", "é", "{", "'", "|", "\xFF",
}

// randomText strings together the pieces that URLs trip over.
func randomText(random *rand.Rand) string {
	text := ""
	if random.IntN(2) == 0 {
		text = pieces[random.IntN(3)]
	}
	for range random.IntN(9) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func TestRandomInputs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		input, base := randomText(random), randomText(random)
		checkParse(t, input, base)
		checkMakeRelative(t, input, base)
		checkNormalized(t, input, "")
		checkRebase(t, input+"/"+randomText(random), input, base)
	}
}

func TestManyDotSegments(t *testing.T) {
	u, _ := parseChecked(t, "https://h/"+strings.Repeat("a/./", 50)+strings.Repeat("../", 49), nil)
	expect.Equal(t, "path", "/a/", u.Pathname())
}

// The scan works in blocks of sixteen, so each delicate piece is tried at every distance from both ends.
func TestEveryAlignment(t *testing.T) {
	for before := range 40 {
		for after := range 20 {
			for _, piece := range []string{"/./", "/..", "/%2E/", "/.a", "/", "?", "#", " ", "A", ":1/", "@", ".1/", "{"} {
				checkParse(t, "http://"+strings.Repeat("g", before)+piece+strings.Repeat("h", after), "")
				checkParse(t, strings.Repeat("g", before)+piece+strings.Repeat("h", after), "https://h/a/b")
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	addInputsAndBases(f)
	f.Fuzz(checkParse)
}

func checkParse(t *testing.T, input, baseText string) {
	base, _ := Parse(baseText)
	u, err := parseChecked(t, input, base)
	// A tab changes no result, but sends all input the slow way.
	if again, _ := base.Parse(strings.Join(strings.Split(input, ""), "\t")); !again.Equal(u) {
		t.Fatalf("%q against %v gives %v, but with tabs %v", input, base, u, again)
	}
	if err != nil {
		return
	}
	if strings.Count(u.Display(), secret.Mask) > strings.Count(u.href[u.hostStart:], secret.Mask) {
		return
	}
	anonymous := *u
	anonymous.SetUsername("")
	anonymous.SetPassword("")
	if shown, err := Parse(u.Display()); err != nil || !strings.EqualFold(shown.href, anonymous.href) {
		t.Fatalf("%q is displayed as %q, which is %v", u, u.Display(), shown)
	}
}

func FuzzEdits(f *testing.F) {
	names := append(slices.Sorted(maps.Keys(setters)), "params.append", "params.set", "params.delete", "params.sort",
		"AppendPath", "ChangeScheme", "AppendQueryPair", "SetQueryPair", "DeleteQueryPair")
	// A script has a step on each line: a letter that picks the edit, then its arguments.
	for _, c := range seedCases(f) {
		script := ""
		for _, step := range c.Steps {
			script += string(rune('A'+slices.Index(names, step[0]))) + strings.Join(step[1:], ",") + "\n"
		}
		if script != "" {
			f.Add(c.Input, script)
		}
	}
	f.Add("git+https://h/a\\b?x=%FF&y", "Oa/b\nPhttps\nQn,v w\nRx,%\nSy\nKa,b\n")
	f.Fuzz(func(t *testing.T, input, script string) {
		u, err := Parse(input)
		if err != nil {
			return
		}
		params := u.SearchParams()
		for line := range strings.SplitSeq(script, "\n") {
			if line != "" {
				first, second, _ := strings.Cut(line[1:], ",")
				checkEdit(t, u, params, names[int(line[0]-'A')%len(names)], first, second)
			}
		}
	})
}

func checkEdit(t *testing.T, u *URL, params *SearchParams, name, first, second string) {
	before := *u
	var err error
	if edit := map[string]func() error{
		"AppendPath":      func() error { return u.AppendPath(first) },
		"ChangeScheme":    func() error { return u.ChangeScheme(first) },
		"AppendQueryPair": func() error { return u.AppendQueryPair(first, second) },
		"SetQueryPair":    func() error { return u.SetQueryPair(first, second) },
		"DeleteQueryPair": func() error { return u.DeleteQueryPair(first) },
	}[name]; edit != nil {
		err = editChecked(t, u, name, edit)
	} else {
		err = applyStep(t, u, params, []string{name, first, second})
	}
	expect.Equal(t, "the old handle", pairsOf(u.SearchParams()), pairsOf(params))

	if !slices.Contains([]string{"href", "host", "hostname", "ChangeScheme"}, name) && u.Hostname() != before.Hostname() {
		t.Fatalf("%s(%q) moved %q to %q", name, first, &before, u)
	}
	switch segments := slices.Collect(u.Segments()); {
	case err != nil:
	case name == "AppendPath":
		expect.Equal(t, "last segment", first, segments[len(segments)-1])
	case name == "AppendQueryPair" || name == "SetQueryPair":
		expect.Equal(t, "has the pair", true, params.HasValue(first, second))
	}
}

func FuzzForm(f *testing.F) {
	f.Add("a=%2F%C3%A9%F0%9F%98%80+&b=%C3&c=%2f&d=%20&e=%41&f==&g=%ED%A0%80", "b", "")
	f.Add("b=1&a=%F0%9F%98&&a+b=c=d&%61&\uFFFD=\xFF&😀", "a", "x y")
	f.Add("?%FF=1&%FE=2&=&long+name%20here=a+long+value%2C+with+escapes%", "\xFE", "")
	f.Fuzz(func(t *testing.T, query, name, value string) {
		params := mustParams(t, query)
		pairs := referencePairs(strings.TrimPrefix(query, "?"))
		expect.Equal(t, "pairs", pairs, pairsOf(params))
		expect.Equal(t, "serialization", referenceSerialization(pairs), params.String())

		added := [2]string{referenceUTF8(name), referenceUTF8(value)}
		params.Append(name, value)
		pairs = append(pairs, added)
		var values []string
		for _, pair := range pairs {
			if pair[0] == added[0] {
				values = append(values, pair[1])
			}
		}
		expect.Equal(t, "GetAll before the edit", values[:len(values)-1], append([]string{}, mustParams(t, query).GetAll(name)...))
		expect.Equal(t, "GetAll", values, params.GetAll(name))

		params.Sort()
		slices.SortStableFunc(pairs, func(a, b [2]string) int {
			return slices.Compare(utf16.Encode([]rune(a[0])), utf16.Encode([]rune(b[0])))
		})
		expect.Equal(t, "sorted", pairs, pairsOf(params))
		params.Set(name, value)
		expect.Equal(t, "after Set", added[1:], params.GetAll(name))
		params.Delete(name)
		expect.Equal(t, "after Delete",
			slices.DeleteFunc(pairs, func(pair [2]string) bool { return pair[0] == added[0] }),
			pairsOf(params))
	})
}

func FuzzPercent(f *testing.F) {
	f.Add("a b+%41%zz%C3%A9é\xFF%" + strings.Repeat("%25 long text", 30))
	f.Add("%E2%82%AC")
	f.Fuzz(func(t *testing.T, text string) {
		for set := range EncodeSet(len(keptBy)) {
			encoded := PercentEncode(text, set)
			if !ascii.Valid(encoded) || set <= RFC3986Set && PercentDecode(encoded, set == FormSet) != text {
				t.Fatalf("set %d encodes %q as %q", set, text, encoded)
			}
		}
		want, wantErr := url.QueryUnescape(text)
		got, err := PercentDecodeStrict(text, PlusIsSpace)
		if (err == nil) != (wantErr == nil && utf8.ValidString(want)) || err == nil && got != want {
			t.Fatalf("%q decodes to %q, %v", text, got, err)
		}
	})
}

func FuzzDomain(f *testing.F) {
	seeds := []string{
		"Bücher.example", "xn--bcher-kva.é", "אב.1a", "क्\u200Dष", "a\u0301\u0323。㌖", "%31.0x1",
		"[::1.2.3.4]", "\u1112\u1161\u11AB",
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		host, err := ParseHost(input)
		if err != nil {
			return
		}
		for _, text := range []string{input, host.String(), host.Unicode()} {
			u, err := parseChecked(t, "https://"+text+"/", nil)
			if err != nil || u.ParsedHost() != host {
				t.Fatalf("%q is the host %q, but %q gives %v, %v", input, host, text, u, err)
			}
		}
		if _, ok := host.Addr(); ok != (host.Kind() != DomainHost) {
			t.Fatalf("%q: Addr disagrees with Kind", host)
		}
	})
}

func FuzzNetURL(f *testing.F) {
	f.Add("http://h/{a}|é%2F..%2F..%2Fb#é%2F", "")
	addInputsAndBases(f)
	f.Fuzz(func(t *testing.T, input, _ string) {
		if n, err := url.Parse(input); err == nil {
			if u, err := FromNetURL(n); err == nil {
				checkURL(t, u)
				expect.Equal(t, "a host from nowhere", false, n.Host == "" && u.Host() != "")
				// The two split alike unless there is a backslash, or a space to trim.
				if direct, err := Parse(input); err == nil && n.Host != "" && !strings.ContainsAny(input, `\ `) {
					expect.Equal(t, "segments of "+input, slices.Collect(direct.Segments()), slices.Collect(u.Segments()))
				}
			}
		}
		parseChecked(t, input, nil) // which checks the other direction
	})
}

func FuzzFilePath(f *testing.F) {
	seeds := []string{
		"/a%#?\\\n\xFF/", "/C|/../a", "/[id]^`{}.ts", `C:\a b\..\c`, `\\server\share\a`, `\\?\UNC\é\s`,
		"file://h/a%5Cb", "file:///C%3A/a",
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		for _, style := range []PathStyle{POSIXPath, WindowsPath} {
			if u, err := Parse(name); err == nil {
				if name, err := u.FilePath(style); err == nil && (strings.Contains(name, "\x00") || resolveDots(name) != name) {
					t.Fatalf("%q has the path %q", u, name)
				}
			}
			u, err := FromFilePath(name, style)
			if err != nil {
				continue
			}
			checkURL(t, u)
			for problem := range Validate(u.href, nil) {
				if problem.Offset >= int(u.pathStart) {
					t.Fatalf("%q gives %q: %v", name, u, problem)
				}
			}
			back, err := u.FilePath(style)
			if again, _ := FromFilePath(back, style); err != nil || !u.Equal(again) ||
				style == POSIXPath && path.Clean(back) != path.Clean(name) {
				t.Fatalf("%q gives %q, and then %q, %v", name, u, back, err)
			}
		}
	})
}

func FuzzMakeRelative(f *testing.F) {
	addInputsAndBases(f)
	f.Fuzz(checkMakeRelative)
}

func checkMakeRelative(t *testing.T, input, baseText string) {
	base, _ := Parse(baseText)
	target, err := base.Parse(input)
	if base == nil || err != nil {
		return
	}
	ref := base.MakeRelative(target)
	if resolved, _ := parseChecked(t, ref, base); !target.Equal(resolved) {
		t.Fatalf("from %q to %q: %q leads to %v", base, target, ref, resolved)
	}
	// The same link works between the two pages in a mirror.
	mirrored := func(u *URL) *URL { return MustParse("https://mirror.example/copy" + u.href[u.pathStart:]) }
	if base.kind().IsNetwork() && base.href[:base.pathStart] == target.href[:target.pathStart] {
		if resolved, _ := mirrored(base).Parse(ref); !mirrored(target).Equal(resolved) {
			t.Fatalf("from %q to %q: in a mirror %q leads to %v", base, target, ref, resolved)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a":[1e3,null,true],"b\n":"\ud83d","a":"é","c":[]}`)
	f.Add(`{"a":{"b":[[]]}}`)
	f.Add("https://h/?a=1&b&a=%0A%22#f")
	f.Fuzz(func(t *testing.T, text string) {
		params, err := SearchParamsFromJSON([]byte(text))
		if err == nil && !json.Valid([]byte(text)) {
			t.Fatalf("%q is not JSON", text)
		}
		if errors.Is(err, ErrJSONNotObject) && json.Valid([]byte(text)) && strings.TrimSpace(text)[0] == '{' {
			t.Fatalf("%q is a JSON object: %v", text, err)
		}
		if err != nil {
			params, _ = FindSearchParams(text)
		}
		back, err := SearchParamsFromJSON(params.GroupedJSON())
		if err != nil {
			t.Fatal(err)
		}
		// Grouping keeps the order of each name's values, as sorting does.
		params.Sort()
		back.Sort()
		expect.Equal(t, text, params.String(), back.String())
	})
}

func FuzzNormalized(f *testing.F) {
	addInputsAndBases(f)
	f.Fuzz(checkNormalized)
}

func checkNormalized(t *testing.T, input, _ string) {
	u, err := Parse(input)
	if err != nil {
		return
	}
	normal := u.Normalized()
	checkURL(t, normal)
	expect.Equal(t, "parsed back", normal, MustParse(normal.href))
	expect.Equal(t, "a second time", normal, normal.Normalized())
	data := func(u *URL) []string {
		username, password := u.Credentials()
		all := append(slices.Collect(u.Segments()), username, password, PercentDecode(u.Hash(), KeepPlus))
		for name, value := range u.QueryPairs() {
			all = append(all, name, value)
		}
		if u.Scheme() == "file" && isDriveLetter(all[0]) {
			all[0] = strings.ToUpper(all[0][:1]) + ":"
		}
		return all
	}
	expect.Equal(t, input, data(u), data(normal))
}

func FuzzRebase(f *testing.F) {
	f.Add(`a://h/b/..\c/?'#`, "a://h/%62/", "file:///C:/d")
	f.Fuzz(checkRebase)
}

func checkRebase(t *testing.T, input, fromText, toText string) {
	u, _ := Parse(input)
	from, _ := Parse(fromText)
	to, _ := Parse(toText)
	moved, ok := u.Rebase(from, to)
	if !ok {
		return
	}
	checkURL(t, moved)
	// A backend that decodes, takes backslashes for slashes and drops parameters stays under to.
	served := func(u *URL) string {
		decoded := strings.ReplaceAll(PercentDecode(u.Pathname(), KeepPlus), `\`, "/")
		return strings.TrimSuffix(path.Clean("/"+regexp.MustCompile(`;[^/]*`).ReplaceAllString(decoded, "")), "/") + "/"
	}
	if !strings.HasPrefix(served(moved), served(to)) {
		t.Fatalf("%v from %v to %v gives %v, which climbs", u, from, to, moved)
	}
	back, ok := moved.Rebase(to, from)
	trimmed := func(u *URL) string {
		return strings.TrimRight(strings.Join(slices.Collect(u.Segments()), "\x00"), "\x00")
	}
	if !ok || trimmed(back) != trimmed(u) || moved.Hash() != u.Hash() {
		t.Fatalf("%v from %v to %v gives %v, and back %v", u, from, to, moved, back)
	}
}

func FuzzParseAddress(f *testing.F) {
	addInputsAndBases(f)
	f.Fuzz(func(t *testing.T, input, _ string) {
		u, err := ParseAddress(input, "https")
		if failure, ok := err.(*Error); ok {
			expect.Equal(t, "offset in range", true, -1 <= failure.Offset && failure.Offset <= len(input))
			return
		}
		checkURL(t, u)
		if direct, _ := Parse(input); !u.Equal(direct) && u.Scheme() != "https" {
			t.Fatalf("%q gives %v, which has neither its own scheme nor the default", input, u)
		}
	})
}

// The first scan sees the tab, so what it found must not outlast the tab's removal.
func TestATabAtEveryPlace(t *testing.T) {
	base := MustParse("https://h/a/b")
	inputs := []string{
		"https://u:p@h:443/a/%2e%2E/.%2e/b/.?q'#f", "file://localhost/C|/%2e/..", "a://h/%2e/b",
		"//0x1/%2e", "c/%2e%2e", "a:b ?c",
	}
	for _, input := range inputs {
		want, _ := base.Parse(input)
		for i := range len(input) {
			got, _ := parseChecked(t, input[:i]+"\t"+input[i:], base)
			expect.Equal(t, input, want, got)
		}
	}
}
