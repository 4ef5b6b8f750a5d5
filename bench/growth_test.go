package bench

import (
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/dataurl"
	"github.com/weburl/weburl/net/url"
	"github.com/weburl/weburl/urlpattern"
)

// A shape prepares hostile input of about size bytes, and returns the work to time.
type shape func(size int) func()

func fill(piece string, size int) string { return strings.Repeat(piece, size/len(piece)) }

// on makes a shape from a run of one piece between two texts.
func on(work func(string), before, piece, after string) shape {
	return func(size int) func() {
		input := before + fill(piece, size) + after
		return func() { work(input) }
	}
}

func parse(input string) { keptWebURL, _ = weburl.Parse(input) }

func validate(input string) {
	for range weburl.Validate(input, nil) {
		sink++
	}
}

func dropIn(input string) { keptNetURL, _ = url.Parse(input) }

func withParams(work func(*weburl.SearchParams)) func(string) {
	return func(query string) {
		params, _ := weburl.ParseSearchParams(query)
		work(params)
	}
}

func readAll(params *weburl.SearchParams) {
	for range params.All() {
		sink++
	}
}

func withURL(work func(*weburl.URL)) func(string) {
	return func(input string) { work(weburl.MustParse(input)) }
}

func mask(text string) { sink += len(weburl.MaskSecrets(text)) }

// inErrors quotes text as net/url's errors do, so many times over.
func inErrors(text string, depth int) string {
	for range depth {
		text = "parse " + strconv.Quote(text)
	}
	return text
}

func execPattern(path string) func(string) {
	pattern := compileRoute(path)
	return withURL(func(u *weburl.URL) { pattern.Exec(u) })
}

// onNames makes a shape that does the work once for each name of a list.
func onNames(work func(*weburl.SearchParams, string)) shape {
	return func(size int) func() {
		names := make([]string, size/len("1000000&"))
		for i := range names {
			names[i] = strconv.Itoa(1_000_000 + i)
		}
		query := strings.Join(names, "&")
		return func() {
			params, _ := weburl.ParseSearchParams(query)
			for _, name := range names {
				work(params, name)
			}
		}
	}
}

var shapes = []struct {
	name  string
	shape shape
}{
	{"at-signs", on(parse, "https://", "@", "h")},
	{"colons", on(parse, "https://", ":", "")},
	{"brackets", on(parse, "https://", "[", "")},
	{"colons-and-at-signs", on(parse, "a://", "a:[@", "h")},
	{"leading-slashes", on(parse, "https:", "/", "h")},
	{"slashes", on(parse, "https://h", "/", "")},
	{"backslashes", on(parse, "https://h", `\`, "")},
	{"dot-dot", on(parse, "https://h/", "a/../", "")},
	{"dot", on(parse, "https://h/", "a/./", "")},
	{"percent-path", on(parse, "https://h", "/%", "")},
	{"percent-host", on(parse, "https://", "%", "")},
	{"spaces", on(parse, "https://h/", "a ", "")},
	{"tabs", on(parse, "https://h/", "\t", "a")},
	{"digits-host", on(parse, "https://", "0", "")},
	{"digits-port", on(parse, "https://h:", "0", "")},
	{"labels", on(parse, "https://", "A.", "")},
	{"unicode-labels", on(parse, "https://", "é.", "")},
	{"punycode-labels", on(parse, "https://é", ".xn--9ca", "")},
	{"marks", on(parse, "https://a", "\u0301\u0323", "")},
	{"marks-in-labels", on(parse, "https://", "a"+fill("\u0301\u0323", 500)+".", "")},
	{"U+3316", on(parse, "https://", "\u3316", "")},
	{"U+3316-in-labels", on(parse, "https://", fill("\u3316", 126)+".", "")},
	{"long-base", func(size int) func() {
		base, ref := weburl.MustParse("https://h"+fill("/a", size)), "b/"+fill("../", size)
		return func() { keptWebURL, _ = base.Parse(ref) }
	}},
	{"ampersands", on(withParams(readAll), "", "&", "")},
	{"pairs", on(withParams(readAll), "", "%FF=+&", "")},
	{"get", on(withParams(func(p *weburl.SearchParams) { sink += len(p.Get("\uFFFDa")) }), "", "%FF&", "")},
	{"delete", on(withParams(func(p *weburl.SearchParams) { p.Delete("a") }), "", "a&b&", "")},
	{"sort", func(size int) func() {
		var query strings.Builder
		for i := 0; query.Len() < size; i++ {
			query.WriteString(strconv.Itoa(i*7919%100003) + "&")
		}
		return func() { withParams((*weburl.SearchParams).Sort)(query.String()) }
	}},
	{"append", func(size int) func() {
		return func() {
			params := weburl.MustParse("https://h/").SearchParams()
			for range size / len("a=b&") {
				params.Append("a", "b")
			}
		}
	}},
	{"validate-units", on(validate, "https://h/", "<", "")},
	{"validate-tabs", on(validate, "https://", "@\t", "h")},
	{"drop-in", on(dropIn, "", `%2e\|`, "")},
	{"drop-in-error", on(dropIn, "https://h:x?", "token=@&", "")},
	{"display", on(func(s string) { sink += len(weburl.MustParse(s).Display()) }, "https://h/", "%C3%A9%", "")},
	{"get-each", onNames(func(p *weburl.SearchParams, name string) { sink += len(p.Get(name)) + p.Len() })},
	{"get-all-each", onNames(func(p *weburl.SearchParams, name string) { sink += len(p.GetAll(name)) })},
	{"set-each", onNames(func(p *weburl.SearchParams, name string) { p.Set(name+"'", "") })},
	{"delete-func", on(withParams(func(p *weburl.SearchParams) {
		p.DeleteFunc(func(name, _ string) bool { return name == "a" })
	}), "", "a=%7e&b=&", "")},
	{"secrets-nested", on(mask, "https://h/?", "a=b://u:p%2540h/%3Fkey%253D", "")},
	{"secrets-layers", on(mask, "a=%", "25", "3D")},
	{"secrets-colons", on(mask, "", "a:", "")},
	{"secrets-at-signs", on(mask, "a://u:1/", "@", "")},
	{"secrets-quotes", on(mask, "", "key=' ", "")},
	{"secrets-urls", on(mask, "", "a://b/", "@")},
	{"secrets-words", on(mask, "", "a://b:c ", "@")},
	{"secrets-users", on(mask, "?", "=a:b", "")},
	{"secrets-names", on(mask, "", "key= ", "")},
	{"secrets-spaces", on(mask, "key", " =", "")},
	{"secrets-strings", on(mask, "", `"=" `, "")},
	{"secrets-escapes", on(mask, `key\`, "x5c", "")},
	{"secrets-rereads", on(mask, `\x5cx5cx5cx5cx5cx5cx5cx5cn a:`, "b/", "@")},
	{"secrets-nested-errors", on(func(s string) { mask(inErrors(s, 8)) }, "a:", "b/", "@")},
	{"secrets-both", on(func(s string) { mask(inErrors(s, 8)) }, `\x5cx5cn a:`, "b/", "@")},
	{"secrets-errors", on(mask, "", `parse "a://b:c" "c" `, "")},
	{"secrets-codes", on(mask, "", "code=", "")},
	{"secrets-slashes", on(mask, "", " /", "")},
	{"display-nested", on(withURL(func(u *weburl.URL) { sink += len(u.Display()) }), "a:", "b://u@", "")},
	{"normalized", on(withURL(func(u *weburl.URL) { keptWebURL = u.Normalized() }), "https://h/", "%7e%2f%%34", "")},
	{"rebase", on(withURL(func(u *weburl.URL) { keptWebURL, _ = u.Rebase(u, u) }), "https://h", "/%61", "")},
	{"sort-pairs", on(withURL(func(u *weburl.URL) { u.SortQueryPairs() }), "https://h/?", "b=1&%61&", "")},
	{"join", on(func(s string) { keptWebURL, _ = weburl.MustParse("https://h/").Join(s) }, "", "..a/%2e.b\\", "")},
	{"reference", on(func(s string) { new(weburl.Reference(s)).SetQueryPair("a", "") }, "?", "a&\tb &", "")},
	{"address", on(func(s string) { keptWebURL, _ = weburl.ParseAddress(s, "https") }, "", "a:@", "h")},
	{"data-parameters", on(withURL(func(u *weburl.URL) { dataurl.Parse(u) }), "data:a/b", `;c="d";e`, ",")},
	{"data-spaces", on(withURL(func(u *weburl.URL) { dataurl.Parse(u) }), "data:;base64,", "YQ %0A", "")},
	{"rule-names", on(applyManyNames, "https://h/7?", "N.x[a][b]=1&", "")},
	{"rule-brackets", on(applyManyNames, "https://h/7?n1", "[a]", "")},
	{"pattern-backtracking", on(execPattern("/x:a+y/z"), "https://h/x", "a", "")},
	{"pattern-wildcards", on(execPattern("/*a*a*a*b"), "https://h/", "a", "")},
	{"pattern-regexp", on(execPattern("/((?:a*)*b)"), "https://h/", "a", "")},
	{
		"json",
		on(withParams(func(p *weburl.SearchParams) { weburl.SearchParamsFromJSON(p.GroupedJSON()) }), "", "a=b&", ""),
	},
}

// BenchmarkGrowth reports how many times longer 1 MB takes than 100 KB, and the
// bytes allocated for each byte of the 1 MB.
func BenchmarkGrowth(b *testing.B) {
	const size = 1_000_000
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			small, large := s.shape(size/10), s.shape(size)
			// Ten small runs make as much garbage as a large one, so both pay for collecting it.
			tenSmall := func() {
				for range 10 {
					small()
				}
			}
			smallTime, largeTime := time.Hour, time.Hour
			for b.Loop() {
				smallTime, largeTime = min(smallTime, timed(tenSmall)), min(largeTime, timed(large))
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			large()
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(largeTime), "ns/op")
			b.ReportMetric(10*float64(largeTime)/float64(smallTime), "x-100KB")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/size, "B/byte")
		})
	}
}

var manyNamesFrom = compileRoute("/:id")

// manyNames is a rule whose template sets 500 pairs.
var manyNames = sync.OnceValue(func() *urlpattern.Rule {
	template := "/?"
	for i := range 500 {
		template += "n" + strconv.Itoa(i) + "[a][b]=1&"
	}
	rule, err := urlpattern.NewRule(manyNamesFrom, template)
	if err != nil {
		panic(err)
	}
	return rule
})

func applyManyNames(text string) {
	m, _ := manyNamesFrom.Exec(weburl.MustParse(text))
	keptWebURL, _ = manyNames().Apply(m)
}
