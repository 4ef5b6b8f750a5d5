package charset

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

var casesFile = flag.String("cases", "../testdata/charset.jsonl",
	"a `file` of cases in the format that testdata/README.md gives")

func mustLookup(t *testing.T, label string) *Encoding {
	t.Helper()
	e, err := Lookup(label)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func expectHref(t *testing.T, label, input string, base *weburl.URL, want string) {
	t.Helper()
	got := ""
	if u, err := mustLookup(t, label).Parse(input, base); err == nil {
		got = u.Href()
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s: %+.80q (-want +got):\n%s", label, input, diff)
	}
}

func TestAnEncodingPrintsItsName(t *testing.T) {
	for label, want := range map[string]string{"SJIS": "shift_jis", "latin1": "windows-1252", "UTF-16": "utf-8"} {
		e := mustLookup(t, label)
		expect.Equal(t, label, want+" "+want, fmt.Sprintf("%v %+v", e, *e))
		expect.Equal(t, label+" looked up by its name", want, mustLookup(t, e.String()).String())
	}
	expect.Equal(t, "zero and nil", "utf-8 <nil>", fmt.Sprint(Encoding{}, (*Encoding)(nil)))
}

func TestCases(t *testing.T) {
	file, err := os.Open(*casesFile)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	count := 0
	for decoder := json.NewDecoder(file); decoder.More(); count++ {
		var c struct {
			Input, Base, Encoding string
			Want                  struct{ Href string }
		}
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		base, _ := weburl.Parse(c.Base)
		expectHref(t, c.Encoding, c.Input, base, c.Want.Href)
	}
	if count == 0 {
		t.Error("no case ran")
	}
	t.Logf("%d cases", count)
}

func TestWPT(t *testing.T) {
	type wptCase struct {
		Input  string
		Output map[string]string
	}
	cases := shareddata.Objects[wptCase](t, shareddata.Read(t, "wpt/percent-encoding.json"))
	shareddata.AtLeast(t, 7, len(cases))
	for _, c := range cases {
		for label, want := range c.Output {
			expectHref(t, label, "https://h/?"+c.Input+"#"+c.Input, nil, "https://h/?"+want+"#"+c.Output["utf-8"])
		}
	}
}

func TestEveryLabel(t *testing.T) {
	type group struct {
		Encodings []struct {
			Name   string
			Labels []string
		}
	}
	labels := 0
	for _, g := range shareddata.Objects[group](t, shareddata.Read(t, "spec/encodings.json")) {
		for _, e := range g.Encodings {
			want := strings.ToLower(e.Name)
			if strings.HasPrefix(want, "utf-") || want == "replacement" {
				want = ""
			}
			labels += len(e.Labels)
			for _, label := range e.Labels {
				if diff := cmp.Diff(want, mustLookup(t, " "+strings.ToUpper(label)+"\n").name); diff != "" {
					t.Errorf("%s (-want +got):\n%s", label, diff)
				}
			}
		}
	}
	shareddata.AtLeast(t, 228, labels)
}

func TestUnknownLabel(t *testing.T) {
	for _, label := range []string{"\u212Aoi8-r", "\u00A0koi8-r", "\vkoi8-r", "", "utf-7", strings.Repeat("\x1B", 1000)} {
		_, err := Lookup(label)
		if !errors.Is(err, ErrUnknownLabel) || len(err.Error()) > 250 || strings.Contains(err.Error(), "\x1B") {
			t.Errorf("%.20q: got %v", label, err)
		}
	}
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	expectHref(t, "windows-1252", "https://h/?\xE9é", nil, "https://h/?%E9%E9")
	expectHref(t, "iso-2022-jp", "https://h/?あ\xFF", nil, "https://h/?%1B$B$%22%1B(B%FF")
}

func TestUTF16MeansUTF8(t *testing.T) {
	for _, label := range []string{"utf-16", "UTF-16BE", "iso-2022-kr"} {
		expectHref(t, label, "https://h/?é", nil, "https://h/?%C3%A9")
	}
}

func TestTooLong(t *testing.T) {
	// Each character is 6 bytes as escaped UTF-8, and 13 as an escaped reference.
	input := "https://h/?" + strings.Repeat("я", weburl.MaxLength/13+1)
	if _, err := mustLookup(t, "latin1").Parse(input, nil); !errors.Is(err, weburl.ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

func TestDecodedListTooLong(t *testing.T) {
	// Each byte is a euro sign, which takes 9 bytes in the list.
	_, err := mustLookup(t, "latin1").ParseSearchParams(strings.Repeat("\x80", weburl.MaxLength/9+1))
	if !errors.Is(err, weburl.ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFirstUseOfGBK(b *testing.B) {
	for b.Loop() {
		gb18030Index(true)
	}
}

func TestSerialize(t *testing.T) {
	var params weburl.SearchParams
	params.Append("a b", "é&=+")
	params.Append("表", "¥😀")
	for label, want := range map[string]string{
		"windows-1252": "a+b=%E9%26%3D%2B&%26%2334920%3B=%A5%26%23128512%3B",
		"shift_jis":    "a+b=%26%23233%3B%26%3D%2B&%95%5C=%5C%26%23128512%3B",
		"iso-2022-jp":  "a+b=%26%23233%3B%26%3D%2B&%1B%24BI%3D%1B%28B=%1B%28J%5C%26%23128512%3B%1B%28B",
		"utf-16":       "a+b=%C3%A9%26%3D%2B&%E8%A1%A8=%C2%A5%F0%9F%98%80",
	} {
		if diff := cmp.Diff(want, mustLookup(t, label).Serialize(&params)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", label, diff)
		}
	}
}

func decoded(t *testing.T, e *Encoding, bytes string) string {
	params, err := e.ParseSearchParams("?a=" + weburl.PercentEncode(bytes, weburl.FormSet))
	if err != nil {
		t.Fatal(err)
	}
	return params.Get("a")
}

func TestParseSearchParams(t *testing.T) {
	for _, c := range [][3]string{
		{"windows-1252", "Jos\xE9 \x80\x81", "José €\u0081"},
		{"utf-8", "\xC3\xA9\xE9", "é\uFFFD"},
		{"shift_jis", "\x95\\&\xF9\xFC", "表&\uE757"},
		{"iso-2022-jp", "\x1B(J\\~", "¥‾"},
		{"shift_jis", "\x82\\", "\uFFFD\\"},
		{"gbk", "\x81<\x810", "\uFFFD<\uFFFD"},
		{"iso-2022-jp", "\x1B(I1\x1B$B\x1B(Ba\x1B(\x0E", "ｱ\uFFFDa\uFFFD(\uFFFD"},
		{"big5", "\x88\x62\x81<\x81\xFF", "Ê\u0304\uFFFD<\uFFFD"},
		{"euc-jp", "\x8F\xB0\xA1\x8F\xB0<\x8E\xB1", "丂\uFFFD<ｱ"},
		{"euc-kr", "\xB0\xA1\xB0[", "가\uFFFD["},
		{"gb18030", "\x81\x30\x81<\xA3\xA0", "\uFFFD0\uFFFD<\u3000"},
		{"iso-8859-8-i", "\xE0\x80", "א\u0080"},
		{"iso-2022-jp", "\x1B$B$\"\x1B(Ba", "あa"},
		{"gbk", "\xB1\xED\xA6\xD9\x80\x94\x39\xFC\x36\xB1", "表\uFE10€😀\uFFFD"},
	} {
		if diff := cmp.Diff(c[2], decoded(t, mustLookup(t, c[0]), c[1])); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c[0], diff)
		}
	}
}

// x/text has an older edition, so each two-byte code is checked against the standard's index.
func TestDecodingGB18030(t *testing.T) {
	e, checked := mustLookup(t, "gb18030"), 0
	for line := range strings.Lines(string(shareddata.Read(t, "spec/index-gb18030.txt"))) {
		var pointer int
		var want rune
		if _, err := fmt.Sscanf(line, "%d\t%v", &pointer, &want); err != nil {
			continue
		}
		code := []byte{byte(0x81 + pointer/190), byte(0x40 + pointer%190)}
		if code[1] >= 0x7F {
			code[1]++
		}
		checked++
		if got := decoded(t, e, string(code)); got != string(want) {
			t.Errorf("%X gives %+q, want %+q", code, got, want)
		}
	}
	if checked != 126*190 {
		t.Errorf("%d codes were checked", checked)
	}
}

func TestSerializeTakesLittleMoreThanItsResult(t *testing.T) {
	const size = 500_000
	params, _ := weburl.ParseSearchParams(strings.Repeat("\xFF", size))
	for _, label := range []string{"latin1", "big5"} {
		e := mustLookup(t, label)
		e.Serialize(params.Clone()) // this builds the index
		var text string
		bytes := expect.BytesAllocated(func() { text = e.Serialize(params) })
		expect.Equal(t, label, true, text == strings.Repeat("%26%2365533%3B", size)+"=")
		if bytes > 3*len(text) {
			t.Errorf("%s: %d bytes for a result of %d", label, bytes, len(text))
		}
	}
}

func TestANilListIsEmpty(t *testing.T) {
	for _, label := range []string{"utf-8", "latin1"} {
		encoding, _ := Lookup(label)
		expect.Equal(t, label, "", encoding.Serialize(nil))
	}
}
