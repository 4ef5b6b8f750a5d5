package esregexp

import (
	"bufio"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

var casesFile = flag.String("cases", "../../testdata/regexps.jsonl",
	"a `file` of cases in the format that testdata/README.md gives")

func compile(source string, ignoreCase bool) (*Program, *Error) {
	root, _, err := Parse(source, ignoreCase, 0)
	if err != nil {
		return nil, err
	}
	return Compile(root)
}

// unsupportedFeature finds a backreference or a count above 1,000, which are all that may be refused.
var unsupportedFeature = regexp.MustCompile(`^(?:[^\\]|\\.)*(?:\\[1-9k]|[{,](?:100[1-9]|10[1-9]\d|1[1-9]\d\d|[2-9]\d{3}|\d{5,})[,}])`)

func TestCases(t *testing.T) {
	file, err := os.Open(*casesFile)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	ran, unsupported := 0, 0
	for lines := bufio.NewScanner(file); lines.Scan(); ran++ {
		var c struct {
			Source, Flags string
			Want          map[string][]*string
		}
		if err := shareddata.DecodeStrictly(lines.Bytes(), &c); err != nil {
			t.Fatal(err)
		}
		re, err := compile(c.Source, c.Flags == "i")
		isUnsupported := err != nil && err.Unsupported
		switch {
		case (c.Want == nil) != (err != nil && !isUnsupported):
			t.Errorf("%s: got error %v", lines.Text(), err)
		case c.Want != nil && isUnsupported != unsupportedFeature.MatchString(c.Source):
			t.Errorf("/%s/ is refused for a feature that it lacks, or the other way round: %v", c.Source, err)
		case isUnsupported:
			unsupported++
		case err == nil:
			for text, want := range c.Want {
				if diff := cmp.Diff(want, groupsOf(re, text, len(want))); diff != "" {
					t.Errorf("/%s/%s on %q (-want +got):\n%s", c.Source, c.Flags, text, diff)
				}
			}
		}
	}
	if ran == unsupported {
		t.Error("no case ran")
	}
	t.Logf("%d cases, %d of them unsupported", ran, unsupported)
}

func groupsOf(re *Program, text string, n int) []*string {
	spans := make([]int32, 2*n)
	if !re.Match(text, spans) {
		return nil
	}
	groups := make([]*string, n)
	for i := range groups {
		if spans[2*i] >= 0 {
			groups[i] = new(text[spans[2*i]:spans[2*i+1]])
		}
	}
	return groups
}

func TestSharedSnippets(t *testing.T) {
	var kinds map[string][]string
	if err := json.Unmarshal(shareddata.Read(t, "cases/regexps.json"), &kinds); err != nil {
		t.Fatal(err)
	}
	shareddata.AtLeast(t, 122, len(slices.Concat(slices.Collect(maps.Values(kinds))...)))
	for kind, snippets := range kinds {
		for _, snippet := range snippets {
			_, err := compile(snippet, false)
			valid := kind != "both_refuse" && kind != "only_go_accepts"
			isUnsupported := err != nil && err.Unsupported
			if valid != (err == nil || isUnsupported) || valid && isUnsupported != unsupportedFeature.MatchString(snippet) {
				t.Errorf("%s, %s: got error %v", kind, snippet, err)
			}
		}
	}
}

func TestSize(t *testing.T) {
	for source, fits := range map[string]bool{
		"a{1001}": false, "(?:a{1000}b){1000}": false, strings.Repeat("a|", 2000): false, strings.Repeat("(?=a)", 100): false,
		"(?:(?:(?:){1000}){1000}){1000}": false, strings.Repeat("(?:a?", 40) + strings.Repeat("b?)+", 40): false,

		"[0-9a-f]{64}":                true,
		`[^\/]{1,255}`:                true,
		strings.Repeat("en-GB|", 400): true,
		strings.Repeat("a{1000}", 30): true,
		strings.Repeat("(?:a", 40) + strings.Repeat("b)+", 40):   true,
		strings.Repeat("(?:a?", 40) + strings.Repeat("b?)*", 40): true,
		strings.Repeat("a", 8000):                                true,
		strings.Repeat("(?:", 2000) + strings.Repeat(")", 2000):  true,
	} {
		if _, err := compile(source, false); fits != (err == nil) || !fits && !err.Unsupported {
			t.Errorf("%.30s: got error %v", source, err)
		}
	}
}

func TestStringsFoldSimply(t *testing.T) {
	for source, want := range map[string]bool{
		`[\q{a\u0130}]`:         false,
		`[\q{a\u0131}]`:         false,
		`[\q{AI}]`:              true,
		`[\q{ai}--\q{a\u0130}]`: true,
		`[\q{ai}--\q{Ai}]`:      false,
	} {
		p, _ := compile(source, true)
		expect.Equal(t, source, []bool{want, want}, []bool{p.Match("ai", nil), p.Match("AI", nil)})
	}
	p, _ := compile(`[\q{\u017F\u212A}&&\q{sK}]`, true)
	expect.Equal(t, "a long s and a Kelvin sign", true, p.Match("Sk", nil))
}

func TestCompilingTakesLittleMemory(t *testing.T) {
	var texts, namedGroups []string
	for i := range 1300 {
		texts = append(texts, strconv.FormatInt(int64(100+i), 36))
		namedGroups = append(namedGroups, "(?<a"+texts[i]+">)")
	}
	nested := func(open, inner, close string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(close, depth)
	}
	letters := strings.Repeat("a", 8000)
	for _, source := range []string{
		nested("[", `\q{`+strings.Join(texts, "|")+"}", "]", 2000),
		nested("[a", `\q{`+strings.Join(texts, "|")+"}", "]", 1300),
		nested("(?:", strings.Join(namedGroups[:500], ""), ")", 1000),
		"(?:(?:" + letters + "){1000}){7}",
		"(?<=(?:(?:" + letters + "){1000}){7})",
		`[\q{` + letters + "}]",
		"(?<" + letters + ">)",
		strings.Repeat(`\p{sc=Zzzz}`, 700),
	} {
		if bytes := expect.BytesAllocated(func() { compile(source, false) }); bytes > 4<<20 {
			t.Errorf("%.30s takes %d bytes", source, bytes)
		}
	}
}

func TestBacktrackerGivesUpBeforeItGoesDeep(t *testing.T) {
	p, _ := compile("(?:ab|ac)*", false) // each iteration leaves a choice open
	for iterations, givesUp := range map[int]bool{maxDepth / 2: false, 2 * maxDepth: true} {
		text := strings.Repeat("ab", iterations)
		b := backtracker{text: text, budget: 1 << 30}
		b.from(p, p.entry, 0, 0, 0)
		expect.Equal(t, "gives up", givesUp, b.budget < 0)
		expect.Equal(t, "matches all the same", true, p.Match(text, nil))
	}
}
