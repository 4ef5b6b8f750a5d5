package weburl

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestJoin(t *testing.T) {
	for _, c := range []struct{ base, endpoint, want string }{
		{"https://h/api", "/v1/users", "https://h/api/v1/users"},
		{"https://h/api/", "/v1/users", "https://h/api/v1/users"},
		{"https://h/api", "v1/users/?x=1", "https://h/api/v1/users/?x=1"},
		{"https://h/api", "projects/g%2Fp", "https://h/api/projects/g%2Fp"},
		{"https://h/api", "m:generate", "https://h/api/m:generate"},
		{"https://h/api", "", "https://h/api"},
		{"https://h/api/", "", "https://h/api/"},
		{"https://h/api", "/", "https://h/api/"},
		{"https://h/api//", "/a//b", "https://h/api//a//b"},
		{"https://h", `\\o\.a/ é+%/..b `, "https://h/%5C%5Co%5C.a/%20%C3%A9+%/..b%20"},
		{"https://h", "a/http://o/?/../'#/../ `", "https://h/a/http://o/?/../%27#/../%20%60"},
		{"https://u:p@h:8/?k=1#f", "a", "https://u:p@h:8/a?k=1#f"},
		{"https://h/?k=1#f", "?k=2#g", "https://h/?k=1&k=2#g"},
		{"https://h/?k=1&#f", "?x#", "https://h/?k=1&x#"},
		{"https://h/?k", "a?", "https://h/a?k"},
		{"https://h/?", "?x", "https://h/?x"},
		{"https://h/", "a?", "https://h/a?"},
		{"a://h", "", "a://h"},
		{"a://h", `b\c?'`, "a://h/b%5Cc?'"},
		{"a:/.//", "b", "a:/.//b"},
		{"file:///", "C|/a|", "file:///C%7C/a|"},
		{"file:///a", "C|", "file:///a/C|"},

		{"https://h/api", "./a", "invalid-endpoint"},
		{"https://h/api", "a/%2E", "invalid-endpoint"},
		{"https://h/api", "a/../b", "invalid-endpoint"},
		{"https://h/api", "..%2Fa", "invalid-endpoint"},
		{"https://h/api", `a\..\..`, "invalid-endpoint"},
		{"https://h/api", "..;/a", "invalid-endpoint"},
		{"https://h/api", "//o/x", "invalid-endpoint"},
		{"https://h/api", "HTTPS://h/api/x", "invalid-endpoint"},
		{"https://h/api", "a\tb", "invalid-endpoint"},
		{"https://h/api", "a?b\n", "invalid-endpoint"},
		{"mailto:a@b", "", "opaque-path"},
		{"", "a", "zero-URL"},
	} {
		base, _ := Parse(c.base)
		joined, err := base.Join(c.endpoint)
		cause, _ := errors.AsType[Cause](err)
		expect.Equal(t, c.endpoint+" on "+c.base, c.want, string(cause)+joined.orZero().href)
		checkJoin(t, c.endpoint, c.base)
	}
	expectCause(t, "a zero base", ErrZeroURL, errorOf(new(URL).Join("a")))
}

func TestJoinOnRandomText(t *testing.T) {
	random := rand.New(rand.NewPCG(40, 3))
	g := generator{random}
	for range 20_000 {
		endpoint := g.repeat(6, "/,/,a,a,.,..,%2e,%2F,%5c,\\,;,?,&,x=1,#,:,C|,%, ,\x00,\t,é,'")
		checkJoin(t, endpoint, randomText(random))
		checkJoin(t, endpoint, g.pick("https://h,a://h,a:,file://,file://h")+g.repeat(4, "/,/,b,%2F,C:,?k=1,&,#"))
	}
}

func FuzzJoin(f *testing.F) {
	addInputsAndBases(f)
	f.Fuzz(checkJoin)
}

// checkJoin holds that a joined URL parses back, is under its base, and has all that the base and the endpoint had.
func checkJoin(t *testing.T, endpoint, baseText string) {
	base, _ := Parse(baseText)
	before := base.orZero()
	joined, err := base.Join(endpoint)
	if base.orZero() != before {
		t.Fatalf("%q changes its base %q", endpoint, baseText)
	}
	if err != nil {
		return
	}
	checkURL(t, joined)
	if _, isUnder := joined.Rebase(base, base); !isUnder {
		t.Fatalf("%q on %v gives %v, which is not under it", endpoint, base, joined)
	}

	rest, fragment, hasFragment := strings.Cut(endpoint, "#")
	path, query, _ := strings.Cut(rest, "?")
	wantPath := PercentDecode(base.Pathname(), KeepPlus)
	if path != "" {
		wantPath = PercentDecode(strings.TrimSuffix(base.Pathname(), "/")+"/"+strings.TrimPrefix(path, "/"), KeepPlus)
	}
	if !hasFragment {
		fragment, _ = base.Fragment()
	}
	wantPairs := append(pairsOf(base.SearchParams()), referencePairs(query)...)
	gotFragment, _ := joined.Fragment()
	isWhole := PercentDecode(joined.Pathname(), KeepPlus) == wantPath &&
		slices.Equal(pairsOf(joined.SearchParams()), wantPairs) &&
		PercentDecode(gotFragment, KeepPlus) == PercentDecode(fragment, KeepPlus)
	if !isWhole {
		t.Fatalf("%q on %v gives %v", endpoint, base, joined)
	}
}
