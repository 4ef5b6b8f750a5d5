package uts46

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/idna"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/shareddata"
)

const refused = "(refused)"

func toASCII(domain string) string {
	text, _, err := AppendASCII(nil, domain, math.MaxInt)
	if err != nil {
		return refused
	}
	return string(text)
}

func toUnicode(domain string) string {
	text, err := ToUnicode(domain, math.MaxInt)
	if err != nil {
		return refused
	}
	return text
}

func TestToASCII(t *testing.T) {
	for domain, want := range map[string]string{
		"Bücher.example":        "xn--bcher-kva.example",
		"bu\u0308cher。example":  "xn--bcher-kva.example",
		"ẞ.com":                 "xn--zca.com",
		"ｅｘ\u00ADample":         "example",
		"\u1112\u1161\u11AB":    "xn--6q8b",
		"a\u0301\u0323":         "xn--lsa752l",
		"é..xn--bcher-kva.":     "xn--9ca..xn--bcher-kva.",
		"क्\u200Dष":             "xn--11b2ezcw70k",
		"ب\u200Cب":              "xn--ngba799q",
		"אב.com":                "xn--4dbc.com",
		"אב.1com":               refused,
		"aℵb.com":               refused,
		"ب\u200C1":              refused,
		"ب\u200Cبa\u200Cb":      refused,
		"a\u200Db":              refused,
		"\u0301a":               refused,
		"a\xFF":                 refused,
		"a\U0010FFFF":           refused,
		"xn--é-":                refused,
		"é.xn--":                refused,
		"é.xn--ab-":             refused,
		"é.xn--8c9bk9h":         refused, // surrogates
		"é.xn--8i7caa":          refused, // mapped code points
		"é.xn--e-xbb":           refused, // not NFC
		"é.xn--99999999999999a": refused,
		"é.xn--a_b":             refused,
	} {
		if diff := cmp.Diff(want, toASCII(domain)); diff != "" {
			t.Errorf("%+q (-want +got):\n%s", domain, diff)
		}
	}
}

func TestLimits(t *testing.T) {
	longest := strings.Repeat("é", MaxLabelLength)
	for _, c := range []struct {
		domain string
		limit  int
		want   error
	}{
		{longest, 1000, nil},
		{strings.Repeat("e\u0301", MaxLabelLength), 1000, nil},
		{toASCII(longest), 1000, nil},
		{strings.Repeat("ａ", 5000), 5000, nil},
		{longest + "é", 1000, ErrLabelTooLong},
		{toASCII(longest) + "a", 1000, ErrLabelTooLong},
		{strings.Repeat("㌖", 1000), 1000, ErrLabelTooLong},
		{"xn--" + strings.Repeat("a", 5000), 1000, ErrLabelTooLong},
		{strings.Repeat("é.", 200), 1000, ErrTooLong},
	} {
		if _, _, err := AppendASCII(nil, c.domain, c.limit); !errors.Is(err, c.want) {
			t.Errorf("%.20q, %d bytes: got %v, want %v", c.domain, len(c.domain), err, c.want)
		}
	}
}

// rows returns the semicolon-separated fields of each line of a Unicode test file.
func rows(t *testing.T, name string) (rows [][]string) {
	for line := range strings.Lines(string(shareddata.Read(t, name))) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Split(line, ";"); len(fields) > 1 {
			for i := range fields {
				fields[i] = strings.Trim(fields[i], " \t")
			}
			rows = append(rows, fields)
		}
	}
	return rows
}

func hexRune(digits string) rune {
	n, _ := strconv.ParseInt(digits, 16, 32)
	return rune(n)
}

func TestIdnaTestV2(t *testing.T) {
	escape := regexp.MustCompile(`\\u[0-9A-F]{4}|\\x\{[0-9A-F]+\}`)
	text := func(field, blank string) string {
		if field == "" {
			return blank
		}
		if field == `""` {
			return ""
		}
		return escape.ReplaceAllStringFunc(field, func(s string) string { return string(hexRune(strings.Trim(s[2:], "{}"))) })
	}
	codes := func(status string) []string { return regexp.MustCompile(`\w+`).FindAllString(status, -1) }
	lax := func(result, status string) string {
		for _, code := range codes(status) {
			if !slices.Contains([]string{"A4_1", "A4_2", "X4_2", "V2", "V3", "U1"}, code) {
				return refused
			}
		}
		return result
	}
	type results struct {
		Unicode, ASCII string
		Strict         bool
	}
	cases := rows(t, "unicode/IdnaTestV2.txt")
	for _, row := range cases {
		source := text(row[0], "")
		unicode := text(row[1], source)
		status := text(row[4], row[2])
		want := results{lax(unicode, row[2]), lax(text(row[3], unicode), status), len(codes(status)) == 0}
		if diff := cmp.Diff(want, results{toUnicode(source), toASCII(source), IsStrictlyValid(source)}); diff != "" {
			t.Errorf("%+q (-want +got):\n%s", source, diff)
		}
	}
	shareddata.AtLeast(t, 6391, len(cases))
}

func TestNormalizationTest(t *testing.T) {
	checked := 0
	for _, row := range rows(t, "unicode/NormalizationTest.txt") {
		var columns [5][]rune
		for i := range columns {
			for field := range strings.FieldsSeq(row[i]) {
				columns[i] = append(columns[i], hexRune(field))
			}
		}
		// The second column is the NFC of the first three, and the fourth of the rest.
		for i, result := range []int{1, 1, 1, 3, 3} {
			source, want := columns[i], columns[result]
			if slices.ContainsFunc(source, func(r rune) bool { return flagsOf(r) == 0 }) {
				continue
			}
			checked++
			if got := nfc(source); !slices.Equal(want, got) {
				t.Errorf("%U (-want +got):\n%s", source, cmp.Diff(want, got))
			}
			if !slices.Equal(source, want) && (unionOfFlags(source)&unstable == 0 || isSurelyNFC(source)) {
				t.Errorf("%U is not NFC, but the quick check passes it", source)
			}
		}
	}
	shareddata.AtLeast(t, 81_003, checked)
}

func TestTablesAreCurrent(t *testing.T) {
	generated := filepath.Join(t.TempDir(), "tables.go")
	output, err := exec.Command("go", "run", "./gen", shareddata.Path(t, "unicode"), generated).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	want, err := os.ReadFile(generated)
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("tables.go")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(want, got) {
		t.Error("tables.go is not what ./gen writes")
	}
}

func FuzzPunycode(f *testing.F) {
	for _, seed := range []string{"bücher", "é", "-é-", "例え1テスト", "a\U0010FFFF\u0080", strings.Repeat("яñ😀", 80)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		label := []rune(strings.ReplaceAll(text, ".", ""))
		if len(label) > MaxLabelLength || ascii.Valid(string(label)) || hasPunycodePrefix(label) {
			return
		}
		want, err := idna.Punycode.ToASCII(string(label))
		if err != nil {
			return // it refuses U+FFFD
		}
		if diff := cmp.Diff(want, string(appendPunycode(nil, label))); diff != "" {
			t.Errorf("%+q (-want +got):\n%s", label, diff)
		}
	})
}
