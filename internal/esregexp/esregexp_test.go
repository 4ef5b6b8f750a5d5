package esregexp

import (
	"bufio"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl/internal/shareddata"
)

var casesFile = flag.String("cases", "../../testdata/regexps.jsonl", "a `file` of cases in the format that testdata/README.md gives")

func compile(source string, ignoreCase bool) (*Program, *Error) {
	root, _, err := Parse(source, ignoreCase, 0)
	if err != nil {
		return nil, err
	}
	return Compile(root)
}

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
		if (c.Want == nil) != (err != nil && !err.Unsupported) {
			t.Errorf("%s: got error %v", lines.Text(), err)
		} else if err != nil && err.Unsupported {
			unsupported++
		} else if err == nil {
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
			if valid != (err == nil || err.Unsupported) || err != nil && err.Unsupported && kind != "only_ecmascript_accepts" {
				t.Errorf("%s, %s: got error %v", kind, snippet, err)
			}
		}
	}
}

func TestSize(t *testing.T) {
	for source, fits := range map[string]bool{
		"a{1001}": false, "(?:a{1000}b){1000}": false, strings.Repeat("a|", 2000): false, strings.Repeat("(?=a)", 100): false,
		"(?:(?:(?:){1000}){1000}){1000}": false, strings.Repeat("(?:a?", 40) + strings.Repeat("b?)+", 40): false,

		"[0-9a-f]{64}": true, `[^\/]{1,255}`: true, strings.Repeat("en-GB|", 400): true, strings.Repeat("a{1000}", 30): true,
		strings.Repeat("(?:a", 40) + strings.Repeat("b)+", 40): true, strings.Repeat("(?:a?", 40) + strings.Repeat("b?)*", 40): true,
		strings.Repeat("a", 8000): true, strings.Repeat("(?:", 2000) + strings.Repeat(")", 2000): true,
	} {
		if _, err := compile(source, false); fits != (err == nil) || !fits && !err.Unsupported {
			t.Errorf("%.30s: got error %v", source, err)
		}
	}
}
