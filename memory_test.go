package weburl

import (
	"runtime"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

// expectLittleKept fails if results of a few bytes, each made from 100 KB, hold on to a tenth of that.
func expectLittleKept[T any](t *testing.T, what string, result func() T) {
	t.Helper()
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	results, before := make([]T, 50), live()
	for i := range results {
		results[i] = result()
	}
	if each := (live() - before) / len(results); each > 10_000 {
		t.Errorf("%s: each result keeps %d bytes", what, each)
	}
	runtime.KeepAlive(results)
}

func TestEditsKeepLittle(t *testing.T) {
	big := strings.Repeat("x", 100_000)
	isBig := func(name, _ string) bool { return name == "big" }
	listEdits := map[string]func(*SearchParams){
		"Set":         func(p *SearchParams) { p.Set("big", "") },
		"Delete":      func(p *SearchParams) { p.Delete("big") },
		"DeleteValue": func(p *SearchParams) { p.DeleteValue("big", big) },
		"DeleteFunc":  func(p *SearchParams) { p.DeleteFunc(isBig) },
	}
	edits := map[string]func(*URL){
		"DeleteQueryPair":      func(u *URL) { u.DeleteQueryPair("big") },
		"DeleteQueryPairsFunc": func(u *URL) { u.DeleteQueryPairsFunc(isBig) },
		"SetQueryPair":         func(u *URL) { u.SetQueryPair("big", "") },
		"SetSearch":            func(u *URL) { u.SetSearch("") },
	}
	for name, edit := range listEdits {
		edits["tied "+name] = func(u *URL) { edit(u.SearchParams()) }
	}
	for _, before := range []string{"big=", "a=1&big="} {
		for name, edit := range listEdits {
			expectLittleKept(t, name, func() *SearchParams {
				p := mustParams(t, before+big)
				edit(p)
				return p
			})
		}
		for name, edit := range edits {
			expectLittleKept(t, name, func() *URL {
				u := MustParse("https://h/?" + before + big)
				edit(u)
				return u
			})
		}
	}
	for setter, input := range map[string]string{
		"username": "a://%s@h",
		"password": "a://u:%s@h",
		"host":     "a://%s/",
		"pathname": "a://h/%s",
		"hash":     "a://h#%s",
		"protocol": "%s://h",
	} {
		for _, value := range []string{"b", "B/../c", ""} {
			if setters[setter](MustParse(strings.Replace(input, "%s", "x", 1)), value) == nil {
				expectLittleKept(t, setter+" = "+value, func() *URL {
					u := MustParse(strings.Replace(input, "%s", big, 1))
					setters[setter](u, value)
					return u
				})
			}
		}
	}
}

func TestIndexIsInStepWithThePairs(t *testing.T) {
	query := "a" + strings.Repeat("&", 100_000) + "b"
	expectLittleKept(t, "Len", func() *SearchParams {
		p := mustParams(t, query)
		for range 3 {
			expect.Equal(t, "Len", 2, p.Len())
		}
		return p
	})
}
