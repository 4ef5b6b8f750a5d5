package weburl

import (
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func mustParams(t testing.TB, query string) *SearchParams {
	t.Helper()
	params, err := ParseSearchParams(query)
	if err != nil {
		t.Fatal(err)
	}
	return params
}

func TestFormRoundTrip(t *testing.T) {
	pairs := [][2]string{{"q", "a b+c"}, {"tag", "x"}, {"tag", "y"}, {"word", "café"}}
	var params SearchParams
	for _, pair := range pairs {
		params.Append(pair[0], pair[1])
	}
	expect.Equal(t, "text", "q=a+b%2Bc&tag=x&tag=y&word=caf%C3%A9", params.String())
	expect.Equal(t, "pairs", pairs, pairsOf(mustParams(t, params.String())))
}

func TestFormParser(t *testing.T) {
	for query, want := range map[string][][2]string{
		"":                     {},
		"?":                    {},
		"??a":                  {{"?a", ""}},
		"&&a&&=&b==c;d&":       {{"a", ""}, {"", ""}, {"b", "=c;d"}},
		"q=1%2B1&%=%4&%zz=%25": {{"q", "1+1"}, {"%", "%4"}, {"%zz", "%"}},
		"%F0%9F%98=%FF%FF":     {{"\uFFFD", "\uFFFD\uFFFD"}},
		"\xF0\x9F\x98=\xC3%A9": {{"\uFFFD", "é"}},
		"%ED%A0%80=%EF%BB%BF":  {{"\uFFFD\uFFFD\uFFFD", "\uFEFF"}},
	} {
		params := mustParams(t, query)
		expect.Equal(t, query, want, pairsOf(params))
		expect.Equal(t, "Len of "+query, len(want), params.Len())
	}
}

func TestParamsReading(t *testing.T) {
	const query = "ab=0&a=1&%61=2&a+b=3&a%3D=4&bare&=5&%FF=6&%EF%BF%BD=7&a%26=8"
	cases := []*SearchParams{mustParams(t, query), MustParse("https://h/?" + query + "#a=9").SearchParams()}
	for _, params := range cases {
		for name, want := range map[string][]string{
			"a": {"1", "2"}, "a b": {"3"}, "a=": {"4"}, "bare": {""}, "": {"5"}, "a&": {"8"},
			"\uFFFD": {"6", "7"}, "\xFE": {"6", "7"},
			"a+b": nil, "%61": nil, "a=1": nil, "bar": nil, "bare&": nil, "baree": nil,
		} {
			expect.Equal(t, "GetAll "+name, want, params.GetAll(name))
			expect.Equal(t, "Has "+name, want != nil, params.Has(name))
			value, ok := params.Lookup(name)
			expect.Equal(t, "Lookup "+name, want != nil, ok)
			expect.Equal(t, "Get "+name, value, params.Get(name))
			expect.Equal(t, "first "+name, append(want, "")[0], value)
		}
		expect.Equal(t, "HasValue", []bool{true, false}, []bool{params.HasValue("a", "2"), params.HasValue("a", "3")})
	}
}

// Long lists have a table of pairs, which must answer as a scan of the text does.
func TestLongListsAgainstTheReference(t *testing.T) {
	pieces := []string{
		"a", "b+c", "+", "%2B", "%", "é", "\xFF", "%FF", "=", "=", "&", "&", "&n", "long-name",
		strings.Repeat("x+", 300),
	}
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 300 {
		query, kinds := "", pieces[random.IntN(len(pieces)-4):]
		for range round {
			query += kinds[random.IntN(len(kinds)-min(1, random.IntN(10)))] + "+"[:random.IntN(2)]
		}
		want, params := referencePairs(query), mustParams(t, query)
		expect.Equal(t, query, want, pairsOf(params))
		values := map[string][]string{}
		for _, pair := range want {
			values[pair[0]] = append(values[pair[0]], pair[1])
		}
		for name, want := range values {
			asked := strings.ReplaceAll(name, "\uFFFD", "\xFE")
			if got := params.GetAll(asked); !slices.Equal(want, got) || params.Get(asked) != want[0] {
				t.Fatalf("%q in %q: got %q, want %q", asked, query, got, want)
			}
		}
		expect.Equal(t, "Len of "+query, len(want), params.Len())
	}
}

func TestParamsEdits(t *testing.T) {
	for _, c := range []struct {
		query string
		edit  func(*SearchParams)
		want  string
	}{
		{"tag=a&tag=b&q=a+b", func(p *SearchParams) { p.Set("tag", "c") }, "tag=c&q=a+b"},
		{
			"n=" + strings.Repeat("x", 29) + "=a=",
			func(p *SearchParams) { p.Delete("b") },
			"n=" + strings.Repeat("x", 29) + "%3Da%3D",
		},
		{"a=~", func(p *SearchParams) { p.Set("b", "\xFF") }, "a=%7E&b=%EF%BF%BD"},
		{"", func(p *SearchParams) { p.Append("a", "x&admin=1") }, "a=x%26admin%3D1"},
		{"", func(p *SearchParams) { p.Append("", "") }, "="},
		{"a=1&b&a=2", func(p *SearchParams) { p.Delete("a") }, "b="},
		{"a=1&b&a=2", func(p *SearchParams) { p.DeleteValue("a", "2") }, "a=1&b="},
		{"a=1", func(p *SearchParams) { p.Delete("a") }, ""},
		{"a=1", func(p *SearchParams) { p.Delete("a"); p.Append("b", "2") }, "b=2"},
		{"b=2&ab&a=9&b=1&a=0", (*SearchParams).Sort, "a=9&a=0&ab=&b=2&b=1"},
		{"\uFB03&😀&\uD7FB", (*SearchParams).Sort, "%ED%9F%BB=&%F0%9F%98%80=&%EF%AC%83="},
	} {
		params := mustParams(t, c.query)
		c.edit(params)
		expect.Equal(t, c.query, c.want, params.String())

		u := MustParse("https://h/?" + c.query + "#f")
		c.edit(u.SearchParams())
		checkURL(t, u)
		expect.Equal(t, c.query, strings.TrimSuffix("https://h/?"+c.want, "?")+"#f", u.Href())
	}
}

func TestTiedParamsFollowTheURL(t *testing.T) {
	u := MustParse("https://h/?a=1")
	first, second := u.SearchParams(), u.SearchParams()
	first.Append("b", "2")
	second.Append("c", "3")
	first.Append("d", "4")
	expect.Equal(t, "two handles", "https://h/?a=1&b=2&c=3&d=4", u.Href())

	u.SetSearch("x=~")
	expect.Equal(t, "after SetSearch", "x=%7E", first.String())
	expect.Equal(t, "reading changes nothing", "?x=~", u.Search())
	*u = *MustParse("ws://other/#f")
	first.Append("e", "5")
	expect.Equal(t, "after assignment", "ws://other/?e=5#f", u.Href())
}

func TestCopiesAreIndependent(t *testing.T) {
	u := MustParse("https://h/")
	params := u.SearchParams()
	params.Append("a", "1")
	v, clone := *u, params.Clone()
	v.SearchParams().Append("copy", "")
	clone.Append("clone", "")
	params.Append("b", "2")
	expect.Equal(t, "texts", []string{"?a=1&b=2", "?a=1&copy=", "a=1&clone="}, []string{u.Search(), v.Search(), clone.String()})

	byValue := *clone
	byValue.Append("x", "")
	clone.Append("y", "")
	expect.Equal(t, "lists", []string{"a=1&clone=&x=", "a=1&clone=&y="}, []string{byValue.String(), clone.String()})
}

func TestAllIsASnapshot(t *testing.T) {
	params := mustParams(t, "a&b")
	for name := range params.All() {
		params.Delete("b")
		params.Append(name+name, "")
	}
	expect.Equal(t, "list", "a=&aa=&bb=", params.String())
}

func TestSetSearchParams(t *testing.T) {
	u, params := MustParse("https://h/?old#f"), mustParams(t, "??a=b c")
	expect.Equal(t, "error", nil, u.SetSearchParams(params))
	params.Append("later", "")
	expect.Equal(t, "installed", "https://h/?%3Fa=b+c#f", u.Href())
	expect.Equal(t, "error", nil, u.SetSearchParams(nil))
	expect.Equal(t, "removed", "https://h/#f", u.Href())
}

func TestConcurrentReads(t *testing.T) {
	u := MustParse("https://example.org/a/b?q=1%2B1#f")
	params, before := u.SearchParams(), *u
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			for range 100 {
				link, _ := u.Parse(strconv.Itoa(i))
				link.SearchParams().Append("own", "")
				expect.Equal(t, "reads", []string{"1+1", "q=1%2B1", "https://example.org"},
					[]string{u.SearchParams().Get("q"), params.String(), u.Origin().String()})
			}
		})
	}
	group.Wait()
	expect.Equal(t, "URL", before, *u)
}

func TestCopiesInGoroutines(t *testing.T) {
	for _, size := range []int{1, 60, 100} {
		var base SearchParams
		for i := range size {
			base.Append("name"+strconv.Itoa(i), "value")
		}
		before := base.String()
		var group sync.WaitGroup
		for i := range 8 {
			group.Go(func() {
				q, own := base, "own"+strconv.Itoa(i)
				for range 20 {
					q.Append(own, "")
					expect.Equal(t, "reads", []bool{true, false, true}, []bool{q.Has(own), base.Has(own), base.Has("name0")})
				}
				expect.Equal(t, "copy", before+strings.Repeat("&"+own+"=", 20), q.String())
			})
		}
		group.Wait()
		expect.Equal(t, "base", before, base.String())
	}
}

// Random edits to lists, and to copies taken along the way, are compared with plain slices.
func TestListsAgainstAModel(t *testing.T) {
	type modelled struct {
		params SearchParams
		pairs  [][2]string
	}
	random := rand.New(rand.NewPCG(5, 6))
	text := func() string {
		numbered := "n" + strconv.Itoa(random.IntN(80))
		texts := []string{"", "a", "a b", "=&", "é", "\uFFFD", "~%", strings.Repeat("long/", 30), numbered}
		return texts[min(len(texts)-1, random.IntN(20))] // mostly the last, so that a list gains many names
	}
	for round := range 60 {
		query := strings.Repeat("%61=%7e&&%FF&n1=a%20b&", round%20)
		lists := []*modelled{
			{*mustParams(t, query), referencePairs(query)},
			{*MustParse("https://h/?" + query + "#f"[:round%3]).SearchParams(), referencePairs(query)},
		}
		for range 300 {
			m, name, value := lists[random.IntN(len(lists))], text(), text()
			named := func(pair [2]string) bool { return pair[0] == name }
			first := slices.IndexFunc(m.pairs, named)
			switch action := random.IntN(20); {
			case action == 0 && m.params.url == nil:
				lists = append(lists, &modelled{m.params, slices.Clone(m.pairs)})
			case action == 1:
				m.params.Delete(name)
				m.pairs = slices.DeleteFunc(m.pairs, named)
			case action == 2:
				m.params.DeleteFunc(func(_, v string) bool { return v == value })
				m.pairs = slices.DeleteFunc(m.pairs, func(pair [2]string) bool { return pair[1] == value })
			case action < 6 && first >= 0:
				m.params.Set(name, value)
				m.pairs = slices.Insert(slices.DeleteFunc(m.pairs, named), first, [2]string{name, value})
			case action < 12:
				m.params.Append(name, value)
				m.pairs = append(m.pairs, [2]string{name, value})
			default:
				var values []string
				for _, pair := range m.pairs {
					if named(pair) {
						values = append(values, pair[1])
					}
				}
				if got := m.params.GetAll(name); !slices.Equal(values, got) || m.params.Has(name) != (first >= 0) {
					t.Fatalf("%q in %v: GetAll gives %q, and Has %v", name, m.params, got, m.params.Has(name))
				}
				got, ok := m.params.Lookup(name)
				if ok != (first >= 0) || ok && got != m.pairs[first][1] || m.params.Len() != len(m.pairs) {
					t.Fatalf("%q in %v: got %q, %v, and Len %d", name, m.params, got, ok, m.params.Len())
				}
			}
		}
		for _, m := range lists {
			expect.Equal(t, "text", referenceSerialization(m.pairs), m.params.String())
		}
	}
}

func TestValues(t *testing.T) {
	values := url.Values{"b": {"2", "1"}, "a c": {""}, "none": nil}
	params := SearchParamsFromValues(values)
	expect.Equal(t, "text", "a+c=&b=2&b=1", params.String())
	delete(values, "none")
	expect.Equal(t, "values", values, params.Values())
}

// Decoding the value again for each search would allocate far more than the list's length.
func TestALongValueIsDecodedOnce(t *testing.T) {
	const length = 34_000
	appended := mustParams(t, "a="+strings.Repeat("+", length))
	appended.Append("a", "")
	lists := map[string]*SearchParams{
		"many pairs": mustParams(t, "a="+strings.Repeat("+", length)+strings.Repeat("&a", 17_000)),
		"appended":   appended,
	}
	for name, list := range lists {
		for range 20 { // these searches pay for the index
			list.Has("b")
		}
		expect.Equal(t, name+": allocations of Has", 0, testing.AllocsPerRun(1, func() { list.Has("a") }))
		expect.Equal(t, name, true, list.Get("a") == strings.Repeat(" ", length))
		expect.Equal(t, name+": allocations of Get", 0, testing.AllocsPerRun(10, func() { list.Get("a") }))
	}
}

func TestLongValuesAreReadAtOnce(t *testing.T) {
	query := ""
	for length := 250; length < 260; length++ {
		query += strconv.Itoa(length) + "=" + strings.Repeat("+", length-len("250=")) + "&"
	}
	list := mustParams(t, query+strings.Repeat("a&", 17_000))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 100 {
				length := 250 + i%10
				expect.Equal(t, "value", strings.Repeat(" ", length-len("250=")), list.Get(strconv.Itoa(length)))
			}
		})
	}
	group.Wait()
}

func TestTheListSeesTheQueryWithoutItsTabs(t *testing.T) {
	u := MustParse("https://h/")
	params := u.SearchParams()
	expect.Equal(t, "error", nil, u.SetSearch("a\tb=1"))
	expect.Equal(t, "pairs", [][2]string{{"ab", "1"}}, pairsOf(params))
}
