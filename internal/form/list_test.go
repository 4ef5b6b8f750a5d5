package form

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestMendingANameKeepsItsFingerprint(t *testing.T) {
	names := []string{""}
	for i := 0; len(names[i]) < 5; i++ {
		for _, c := range []string{"a", "\xFF", "\xC3", "\xA9"} {
			names = append(names, names[i]+c)
		}
	}
	for _, name := range names {
		expect.Equal(t, name, fingerprintOf(ValidUTF8(name)), fingerprintOf(name))
	}
}

func TestFingerprintsTellNumberedNamesApart(t *testing.T) {
	seen := map[byte]bool{}
	for i := range 100 {
		seen[fingerprintOf("field_"+strconv.Itoa(100+i))] = true
	}
	expect.Equal(t, "distinct fingerprints", 100, len(seen))
}

// Each kind of table must give what a scan of the text gives, also to a copy that was left behind.
func TestTablesAgreeWithAScan(t *testing.T) {
	names := []string{"", "a", "a b", "é", "a\xFFb", "a\uFFFDb", "\xC3", "absent", "n1", "n2", "n3"}
	written := []string{"", "=1", "a", "%61=2", "a+b=%FF", "é=3", "a%FFb=4", "%C3=5", "n1=" + strings.Repeat("x", 400)}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		var pairs []string
		for range 10 + round%60 {
			pairs = append(pairs, written[random.IntN(len(written))])
		}
		if round == 1 {
			pairs = append(pairs, strings.Repeat("z&", maxDecodedPairs))
		}
		var l List
		if round%4 > 0 {
			l.Init(strings.Join(pairs, "&"))
		}
		copies := []List{l}
		for range 6 {
			name := names[random.IntN(len(names))]
			if random.IntN(4) == 0 {
				l.Set(name, "set")
			} else {
				l.Append(name, strings.Repeat("y", random.IntN(800)))
			}
			copies = append(copies, l)
		}
		for range 200 {
			l, name := &copies[random.IntN(len(copies))], names[random.IntN(len(names))]
			want := scanValues(l.Query(), name)
			value, ok := l.Lookup(name)
			isRight := slices.Equal(want, l.Values(name)) && l.Len() == Count(l.Query()) &&
				ok == (want != nil) && l.Has(name) == ok && (!ok || value == want[0])
			if !isRight {
				t.Fatalf("%q in %q: got %q, %v and %q, with %d pairs", name, l.Query(), value, ok, l.Values(name), l.Len())
			}
		}
	}
}

func TestEditsBetweenSearchesBuildNoTable(t *testing.T) {
	var l List
	for i := range 1000 {
		l.Append("name"+strconv.Itoa(i), "v")
	}
	l.Sort()
	const edits = 100
	bytes := expect.BytesAllocated(func() {
		for i := range edits {
			name := "name" + strconv.Itoa(i)
			value, _ := l.Lookup(name)
			l.Set(name, value+"x")
		}
	})
	if most := edits * 2 * len(l.text); bytes > most {
		t.Errorf("the edits took %d bytes, and copying the text takes under %d", bytes, most)
	}
}

func TestATableIsAFewTimesItsText(t *testing.T) {
	var l List
	l.Init(strings.Repeat("a&", 1<<19))
	search := func(times int) int {
		return expect.BytesAllocated(func() {
			for range times {
				l.Lookup("b")
			}
		})
	}
	if bytes := search(2); bytes > 10_000 {
		t.Errorf("two searches took %d bytes", bytes)
	}
	if bytes := search(patientScans); bytes > 6*len(l.text) || l.index.fixed.names == nil {
		t.Errorf("more searches took %d bytes, and must build a table", bytes)
	}
}

func TestSetRespellsTheOtherPairs(t *testing.T) {
	var l List
	l.Init("%61=~&&b=1&c&b=2")
	l.Set("b", "3")
	expect.Equal(t, "text", "a=%7E&b=3&c=", l.String())
}

func TestTheFilterKnowsOnlyAListBuiltFromNothing(t *testing.T) {
	var built, parsed List
	parsed.Init("a=1")
	built.Append("b", "")
	parsed.Append("b", "")
	got := []bool{built.isKnownToLack("a"), built.isKnownToLack("b"), parsed.isKnownToLack("a")}
	expect.Equal(t, "known to lack", []bool{true, false, false}, got)
}

// Find rules a pair out by one byte before it decodes the name.
func TestFindAgreesWithDecoding(t *testing.T) {
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		for _, piece := range []string{"a", "+", " ", "=", "%", "%61", "%3D"} {
			texts = append(texts, texts[i]+piece)
		}
	}
	for _, pair := range texts[1:] {
		raw, _ := cut(pair)
		for _, name := range texts[:min(len(texts), 400)] {
			if start, _ := NameOf(name, AsText).Find(pair, 0); (start == 0) != (Decode(raw, AsText) == name) {
				t.Fatalf("%q in %q: got %d", name, pair, start)
			}
		}
	}
}

func TestPairsThatTheWriterCannotTakeInOnePiece(t *testing.T) {
	long := strings.Repeat("n", 1000)
	for want, pair := range map[string][2]string{
		long + "=":    {long, ""},
		"a=" + long:   {"a", long},
		"%EF%BF%BD=a": {"\xFF", "a"},
		"a=%EF%BF%BD": {"a", "\xFF"},
	} {
		var l List
		l.Append(pair[0], pair[1])
		expect.Equal(t, "text", want, l.String())
	}
}

func TestOnlyAnEmptyQueryLosesItsMark(t *testing.T) {
	var inURL, alone List
	inURL.InitInURL("a:?", len("a:"))
	inURL.Delete("b")
	alone.Init("b&")
	alone.Sort()
	expect.Equal(t, "texts", []string{"a:", "b="}, []string{inURL.URL(), alone.String()})
}
