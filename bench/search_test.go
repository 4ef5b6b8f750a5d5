package bench

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/net/url"
	"github.com/weburl/weburl/urlpattern"
)

var (
	searchUnits = flag.Int("units", 20, "how many random repeats BenchmarkGrowthSearch tries for each entry point")
	searchSeed  = flag.Uint64("seed", 1, "the seed of those repeats")
)

// A hostile text is a head, a unit of one to three pieces that is repeated, and a tail.
var (
	hostileHeads = []string{
		"", "https://example.org/?q=%40", "https://", "https://u:p@h/", "x://h:1/", "data:", "a:", "//", "?", "key=",
		`parse "x://a:b`, `parse "x://a:b@h" `, "https://h.example/#", strings.Repeat(" ", 2000), `{"a":"`, `a="b=\"`,
	}
	hostilePieces = []string{
		"ws:", "a:", "://", "a://", "https://", "b:x", "/", `\`, "@", "%40", "%25", "%3D", "%", "=", "key=", "key", ":", "?",
		"#", "&", ";", ",", " ", "\t", `"`, "'", "`", `\"`, "{", "}", "%22", "[", "]", "(", ")", ".", "-", "a", "1", "é", "例",
		`parse "`, `\\`, `\n`, `\u0026`, `" "`, `="`, `":"`, "\n@", "code=", "&amp;", "|", "\u00AD", "。", "http://0x1/", "http://h/",
	}
	hostileTails = []string{"", "@", "@h", `"`, "=", " a@b", `"}`, `\""`}
)

var anyURL = urlpattern.MustCompile("*://*:*", nil)

func ifParsed(work func(*weburl.URL)) func(string) {
	return func(text string) {
		if u, err := weburl.Parse(text); err == nil {
			work(u)
		}
	}
}

// lookUpEachName asks for every name of a list, in which the text is one long first pair, and then more pairs.
func lookUpEachName(text string, isAppended bool) {
	params, _ := weburl.ParseSearchParams("a=" + strings.ReplaceAll(text, "&", "+") + "&" + text + fill("&a", len(text)))
	if isAppended {
		params.Append("b", "")
	}
	for name := range params.All() {
		if params.Has(name) {
			sink += len(params.Get(name))
		}
	}
}

// searchedEntryPoints are the calls that search a stranger's text for secrets, links or names. The
// command's diagnostics use the same searches as MaskSecrets and the drop-in's errors.
var searchedEntryPoints = []struct {
	name string
	work func(string)
}{
	{"MaskSecrets", mask},
	{"Redacted", ifParsed(func(u *weburl.URL) { sink += len(u.Redacted()) })},
	{"Display", ifParsed(func(u *weburl.URL) { sink += len(u.Display()) })},
	{"SearchParams", withParams(func(p *weburl.SearchParams) { sink += len(p.LogValue().String()) })},
	{"drop-in", func(text string) { dropIn(text + "\x00") }},
	{"ParseRequestURI", func(text string) { keptNetURL, _ = url.ParseRequestURI(text) }},
	{"Resolve", func(text string) { keptNetURL, _ = url.Resolve(nil, text) }},
	{"Find", findLinks},
	{"look-ups", func(text string) { lookUpEachName(text, false) }},
	{"look-ups-after-Append", func(text string) { lookUpEachName(text, true) }},
	{"Match", ifParsed(func(u *weburl.URL) {
		m, _ := anyURL.Exec(u)
		sink += len(m.String())
	})},
}

// BenchmarkGrowthSearch looks for text on which the cost grows faster than the length, as
// a list of shapes can miss that. It reports the most that ten times the text was seen to
// cost, and logs that text.
func BenchmarkGrowthSearch(b *testing.B) {
	for _, entry := range searchedEntryPoints {
		b.Run(entry.name, func(b *testing.B) {
			worst, worstText := 0.0, ""
			for b.Loop() {
				random := rand.New(rand.NewPCG(*searchSeed, 0))
				pick := func(choices []string) string { return choices[random.IntN(len(choices))] }
				for range *searchUnits {
					head, unit, tail := pick(hostileHeads), "", pick(hostileTails)
					for range 1 + random.IntN(3) {
						unit += pick(hostilePieces)
					}
					if growth := growthOf(on(entry.work, head, unit, tail), worst); growth > worst {
						worst = growth
						worstText = fmt.Sprintf("%.30q + many %q + %q", head, unit, tail)
					}
				}
			}
			b.ReportMetric(worst, "x-tenth")
			b.Log(worstText)
		})
	}
}

// growthOf returns how many times as long 100 KB takes as 10 KB. A pause can inflate one
// timing, so it measures again for as long as the result would be a record.
func growthOf(s shape, record float64) (growth float64) {
	const size, tries = 100_000, 8
	small, large := s(size/10), s(size)
	smallTime, largeTime := time.Hour, time.Hour
	for range tries {
		smallTime = min(smallTime, timed(func() {
			for range 10 {
				small()
			}
		}))
		largeTime = min(largeTime, timed(large))
		growth = 10 * float64(largeTime) / float64(smallTime)
		if growth <= record {
			break
		}
	}
	return growth
}
