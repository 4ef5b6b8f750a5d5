package weburl

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"iter"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

// A pairHolder is a *URL or a *Reference.
type pairHolder interface {
	QueryPair(name string) (string, bool)
	QueryPairs() iter.Seq2[string, string]
	AppendQueryPair(name, value string) error
	SetQueryPair(name, value string) error
	DeleteQueryPair(name string) error
	DeleteQueryPairsFunc(del func(name, value string) bool) error
	SortQueryPairs() error
}

var pairEdits = map[string]func(pairHolder) error{
	"append": func(h pairHolder) error { return h.AppendQueryPair("a", "b c") },
	"set":    func(h pairHolder) error { return h.SetQueryPair("a", "2") },
	"delete": func(h pairHolder) error { return h.DeleteQueryPair("a") },
	"sort":   func(h pairHolder) error { return h.SortQueryPairs() },
	"filter": func(h pairHolder) error {
		return h.DeleteQueryPairsFunc(func(_, value string) bool { return value == "1" })
	},
}

func TestEditsOfAReference(t *testing.T) {
	for _, c := range []struct{ link, edit, want Reference }{
		{"/s?tags=x;y&a=1", "set", "/s?tags=x;y&a=2"},
		{`HTTP:\\Ü/../100%?é=%ff+'&a=1#?a=1`, "set", `HTTP:\\Ü/../100%?é=%ff+'&a=2#?a=1`},
		{"", "set", "?a=2"},
		{"#top?a=1", "set", "?a=2#top?a=1"},
		{" p\t \n", "append", " p?a=b%20c\t \n"},
		{"p?x=1 ", "append", "p?x=1&a=b%20c "},
		{"p?x=1 #f ", "append", "p?x=1 &a=b%20c#f "},
		{"p?b&\ta\n=1#\t", "sort", "p?a=1&b#\t"},
		{"p?\tb=2", "delete", "p?\tb=2"},
		{"p?", "delete", "p?"},
		{"#top", "delete", "#top"},
		{"", "sort", ""},
		{"p?a=1#f", "delete", "p#f"},
		{"p\t?a=1", "filter", "p\t"},
		{"a:?a=1", "delete", "a:"},
		{"data:a ?a=1#f", "delete", "data:a #f"},

		{"?a=1", "delete", "?"},
		{" ?a=1#f", "filter", " ?#f"},
		{"?&", "sort", "?"},
		{"Ht\ttps:?a=1", "delete", "Ht\ttps:?"},
		{"data:a ?a=1", "delete", "data:a ?"},
		{"p\x00\t?a=1 ", "delete", "p\x00\t? "},
		{"p?x=2 &a=1", "delete", "p?x=2%20"},
		{"p?x=\x01&a\n", "sort", "p?a&x=%01\n"},
		{"p?x=2 &a=1#", "delete", "p?x=2 #"},
	} {
		link := c.link
		expect.Equal(t, "error", nil, pairEdits[string(c.edit)](&link))
		expect.Equal(t, string(c.edit+" in "+c.link), c.want, link)
	}
}

func TestReferencesOnRandomText(t *testing.T) {
	random := rand.New(rand.NewPCG(40, 4))
	g := generator{random}
	for range 10_000 {
		link := g.pick(",,,p,/,//h,http:,https:,file:,data:a,https://g") +
			g.repeat(8, "?,?,&,&,a,a=1,b=1,=,#, ,\t,\n,\x00,%,%61,+,',é,\xFF,/,..")
		checkReference(t, link, g.pick("https://h/a,https://h/a?a=1&z#f,file:///a?z,x://h/a?z,x:a?z"))
		checkReference(t, randomText(random), randomText(random))
	}
}

func FuzzReference(f *testing.F) {
	addInputsAndBases(f)
	f.Fuzz(checkReference)
}

// checkReference holds that resolving an edited link equals editing the resolved link.
func checkReference(t *testing.T, text, baseText string) {
	base, _ := Parse(baseText)
	resolved, err := base.Parse(text)
	if err != nil {
		return
	}
	beforeFragment, _, _ := strings.Cut(text, "#")
	if !strings.Contains(beforeFragment, "?") {
		if base != nil && base.HasOpaquePath() && !CanParse(text) {
			return // such a base takes no query from a link
		}
		resolved.SetSearch("") // the link cannot see the query that it takes from its base
	}
	link := Reference(text)
	if want, got := bytePairs(resolved), bytePairs(&link); !slices.Equal(want, got) {
		t.Fatalf("%q has the pairs %q, and %v has %q", text, got, resolved, want)
	}

	for name, edit := range pairEdits {
		want, edited := *resolved, link
		if err := errors.Join(edit(&want), edit(&edited)); err != nil {
			t.Fatal(err)
		}
		if edited == link && want == *resolved {
			continue
		}
		got, _ := base.Parse(string(edited))
		if _, hasQuery := want.Query(); !hasQuery && got != nil && got.Search() == "" && needsItsMark(edited, base) {
			got.SetSearch("")
		}
		if !want.Equal(got) {
			t.Fatalf("%s in %q gives %q, which on %v is %v and not %v", name, text, edited, base, got, want)
		}
	}
}

// needsItsMark reports whether a link, without its first "?", would on some base differ by more than that.
func needsItsMark(link Reference, base *URL) bool {
	pages := strings.Fields("http://h?z https://h?z file:///?z ws://h?z wss://h?z ftp://h?z")
	for _, page := range append(pages, base.orZero().href) {
		base, _ := Parse(page)
		with, _ := base.Parse(string(link))
		without, _ := base.Parse(strings.Replace(string(link), "?", "", 1))
		if with.SetSearch("") == nil && !with.Equal(without) {
			return true
		}
	}
	return false
}

// bytePairs lists each name with its value, and with the first value of that name.
func bytePairs(h pairHolder) (pairs [][3]string) {
	for name, value := range h.QueryPairs() {
		first, _ := h.QueryPair(name)
		pairs = append(pairs, [3]string{name, value, first})
	}
	return pairs
}

func TestAnEditChangesNoOtherByteOfARealLink(t *testing.T) {
	links := 0
	for line := range strings.Lines(string(shareddata.Read(t, "corpus/links.tsv"))) {
		page, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		checkReference(t, text, page)

		link := Reference(text)
		expect.Equal(t, "error", nil, link.SetQueryPair("added", "2"))
		before, after, _ := strings.Cut(string(link), "added=2")
		if text != before+after && text != before[:len(before)-len("&")]+after {
			t.Errorf("%q becomes %q", text, link)
		}
		for name := range Reference(text).QueryPairs() {
			set, deleted := Reference(text), Reference(text)
			expect.Equal(t, "error", nil, errors.Join(set.SetQueryPair(name, "2"), deleted.DeleteQueryPair(name)))
			want := otherBytes(text, name)
			if !slices.Equal(want, otherBytes(string(set), name)) || !slices.Equal(want, otherBytes(string(deleted), name)) {
				t.Errorf("for the name %q, %q becomes %q and %q", name, text, set, deleted)
			}
		}
		links++
	}
	shareddata.AtLeast(t, 19_195, links)
}

// otherBytes lists all of a link as it is written, but for its separators and the pairs with a name.
func otherBytes(link, name string) []string {
	trimmed := strings.TrimRight(link, " ")
	rest, fragment, hasFragment := strings.Cut(trimmed, "#")
	head, query, _ := strings.Cut(rest, "?")
	pieces := []string{head, strconv.FormatBool(hasFragment), fragment, link[len(trimmed):]}
	for pair := range strings.SplitSeq(query, "&") {
		written, _, _ := strings.Cut(pair, "=")
		if pair != "" && PercentDecode(written, PlusIsSpace) != name {
			pieces = append(pieces, pair)
		}
	}
	return pieces
}

func TestIsLocal(t *testing.T) {
	for _, link := range []Reference{
		"/", "/a b?c=https://o#//", "a", "../a", "?a", "#a", "./a:b", "/.//o", "/%5Co", "/é",
	} {
		expect.Equal(t, string(link), true, link.IsLocal())
	}
	for _, link := range []Reference{
		"", "//o", "https://o", "https:o", "javascript:a", `/\o`, `/./\o`, `/#/../\o`,
		"/\t/o", "/a\x7F", "/\u0085", " //o", "/a ",
	} {
		expect.Equal(t, string(link), false, link.IsLocal())
	}
}

func TestALocalLinkStaysOnItsOrigin(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(40, 5))}
	local := 0
	for range 30_000 {
		link := Reference(g.repeat(6, "/,/,/,.,..,o,o,\\,?,#,:,@,http:,https:,%2F,%5C,%2e,%, ,\t,\n,\x00,／,\u00A0"))
		if !link.IsLocal() {
			continue
		}
		local++
		page := MustParse(g.pick("http://h,https://h") + g.pick("/,/a/b,//o/a,/%2Fo/,/%5Co/a?q"))
		w := httptest.NewRecorder()
		http.Redirect(w, httptest.NewRequest("POST", page.Href(), nil), string(link), http.StatusSeeOther)
		for _, sent := range []string{string(link), w.Header().Get("Location")} {
			target, err := page.Parse(sent)
			if err != nil || target.Scheme() != page.Scheme() || target.Host() != page.Host() {
				t.Fatalf("on %v, %q is sent as %q, which leads to %v", page, link, sent, target)
			}
		}
	}
	if local < 5000 {
		t.Errorf("only %d links were local", local)
	}
}

func TestRefusedEditsOfAReference(t *testing.T) {
	long := Reference("?a=1&" + strings.Repeat("b", MaxLength))
	for name, edit := range pairEdits {
		expectCause(t, name+" in nil", ErrZeroURL, edit((*Reference)(nil)))
		link := long
		expectCause(t, name+" in a long link", ErrTooLong, edit(&link))
		expect.Equal(t, "unchanged", true, link == long)
	}
	link := "?a=" + long[len("?a=1&"):]
	expectCause(t, "a long link with a short result", ErrTooLong, link.DeleteQueryPair("a"))
	link = long[:MaxLength]
	expectCause(t, "a long result", ErrTooLong, link.SetQueryPair("a", "12"))
	expect.Equal(t, "unchanged", true, link == long[:MaxLength])
	link = "?a"
	expectCause(t, "a long value", ErrTooLong, link.SetQueryPair("a", string(long)))
	expect.Equal(t, "unchanged", "?a", link)
}

func TestAReferenceIsStoredAsItsText(t *testing.T) {
	type page struct{ Next Reference }
	want := page{` ..\a?b=%#`}
	stored, _ := json.Marshal(want)
	expect.Equal(t, "JSON", `{"Next":" ..\\a?b=%#"}`, string(stored))

	var fromJSON, fromGob page
	var buffer bytes.Buffer
	err := errors.Join(
		json.Unmarshal(stored, &fromJSON),
		gob.NewEncoder(&buffer).Encode(want),
		gob.NewDecoder(&buffer).Decode(&fromGob),
	)
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "read back", []page{want, want}, []page{fromJSON, fromGob})
}
