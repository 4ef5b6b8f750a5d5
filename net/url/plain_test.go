package url

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl/internal/expect"
)

// checkPlain holds that the quick way gives the long way's fields, and reports whether it took the text.
func checkPlain(t *testing.T, text string) (isPlain bool) {
	quick := parsePlain(text)
	if quick == nil {
		return false
	}
	long, err := parseByRule(text)
	if diff := cmp.Diff(long, quick, cmp.AllowUnexported(Userinfo{})); diff != "" {
		t.Fatalf("%q, with the error %v (-long +quick):\n%s", text, err, diff)
	}
	return true
}

var everydayText = []string{
	"https://example.org/a?b#c", "https://Example.org:8443", "ftp://h/", "//cdn.example/a.js", "http://192.0.2.1/",
	"img/logo.png", "../a", "#top", "?page=2", "", "/a%20b", "/Go_(game)", "/a%2Fb", "/wiki/Москва?q=東京", "#!/a%20b",
	"postgres://app:s3cret@db:5432/shop?sslmode=require", "redis://:p%40ss@cache", "ssh://git@h/a.git",
	"http://[::1]:8080/", "https://u:123@h/", "file:///etc/hosts", "s3://1/a", "mailto:a@example.org?subject=b",
	"HTTPS://example.org/", "Db://h", "https://h/My Files/a|b\\{c}?q=two words", "a b.pdf", "mailto:a@b?subject=c d",
}

func TestEverydayTextIsPlain(t *testing.T) {
	for _, text := range everydayText {
		if !checkPlain(t, text) {
			t.Errorf("%q goes the long way", text)
		}
	}
}

func TestTheQuickWayAgreesWithTheLongWay(t *testing.T) {
	starts := []string{"", "", "/", "//", "https://", "https://h/", "ftp://", "ws:", "db://", "db://u:", "Db://", "file://", "a:"}
	pieces := strings.Fields(`/ / // a a B 1 0x . : :80 @ ? # % %2F %2f %20 %41 %3A %2A %c3 %C3%A9 %25 * ( ' ! [ ] é | \ " = ~ +`)
	pieces = append(pieces, " ", "\t", "\x7F", "\xFF", "[::1]", "[::1", "[1.1.1.1]", "[::1%25a]")
	random := rand.New(rand.NewPCG(33, 1))
	plain := 0
	for range 100_000 {
		text := starts[random.IntN(len(starts))]
		for range random.IntN(7) {
			text += pieces[random.IntN(len(pieces))]
		}
		if checkPlain(t, text) {
			plain++
		}
	}
	if plain < 20_000 {
		t.Errorf("only %d texts were plain", plain)
	}
}

func TestEveryByteInEveryPart(t *testing.T) {
	const hex = "0123456789ABCDEF"
	for c := range 256 {
		for _, piece := range []string{string([]byte{byte(c)}), "%" + hex[c>>4:][:1] + hex[c&15:][:1]} {
			for _, form := range []string{"_", "a_://h", "a:_", "//_@h", "//u:_@h", "//_", "db://_", "/_", "/_%2F", "?_", "#_"} {
				checkPlain(t, strings.Replace(form, "_", piece, 1))
			}
		}
	}
}

func FuzzPlain(f *testing.F) {
	for _, text := range everydayText {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkPlain(t, text) })
}

// net/url hides this check on every Go but 1.26.0, so it is asked directly.
func TestCheckAuthority(t *testing.T) {
	for authority, want := range map[string]error{
		`//a\[::1]`: InvalidHostError(`\`), `//a\@h`: InvalidHostError(`\`), "//a[::1]": errTextBeforeBracket,
		"//[::1]:8": nil, "//u[@[::1]": nil, "": nil,
	} {
		expect.Equal(t, authority, want, checkAuthority(authority))
	}
}
