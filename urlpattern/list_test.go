package urlpattern

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

func TestAListIsInStepWithItsPatterns(t *testing.T) {
	const optionalParts = "https://{a.}?{b.}?{c.}?{d.}?h/x{/a}?{/b}?{/c}?{/d}?/"
	for _, text := range []string{optionalParts, optionalParts + strings.Repeat("e/", 4000)} {
		p := MustCompile(text, nil)
		if bytes := expect.BytesAllocated(func() { NewList(p) }); bytes > 8000+16*len(text) {
			t.Errorf("a pattern of %d bytes takes %d", len(text), bytes)
		}
	}
}

// Where the trees do not help, or cannot hold all of a pattern, the answer is still a loop's.
func TestListsBeyondTheirBounds(t *testing.T) {
	deep := strings.Repeat("/a", 2*maxDepth)
	lines := strings.Join([]string{
		"https://h" + deep + "/b", "https://h" + deep + "/c", "https://h" + deep[:2*maxDepth-2],
		"https://h" + deep[:2*maxDepth], "https://{a.}?{b.}?{c.}?h/x{/a}?{/b}?{/c}?/d", "https://h/*/y",
		"https://h/*/z",
	}, "\n")
	for _, input := range []string{
		"h" + deep + "/c", "h" + deep, "h" + deep[:2*maxDepth-2], "h" + deep[:2*maxDepth], "c.h/x/c/d",
		"a.b.c.h/x/a/b/c/d", "h/x/d", "h" + strings.Repeat("/a", 1000) + "/y",
		"h" + strings.Repeat("/a", 1000) + "/Z", "h/" + strings.Repeat("a", 10_000) + "/y",
	} {
		checkList(t, lines, "https://"+input)
	}
}

func TestALookUpGivesUpOnTheTrees(t *testing.T) {
	var patterns []*Pattern
	for i := range 100 {
		patterns = append(patterns, mustUnmarshal(t, "/*/"+strconv.Itoa(i)+"/*"))
	}
	list := NewList(patterns...)
	numbers := ""
	for i := range maxLeaves + 1 {
		numbers += "/" + strconv.Itoa(i)
	}
	for path, want := range map[string]int{
		"/a/7/b":                            1,
		strings.Repeat("/a", 1000) + "/7/b": len(patterns), // too many steps
		"/" + strings.Repeat("a", 100_000) + "/7/b": len(patterns), // too many bytes
		"/a" + numbers + "/b":                       len(patterns), // too many leaves
	} {
		sets := list.candidates(nil, weburl.MustParse("https://h"+path))
		expect.Equal(t, path, want, len(slices.Concat(sets...)))
	}
}
