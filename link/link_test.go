package link

import (
	"math/rand/v2"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

var (
	withoutMarks = strings.NewReplacer("⸠", "", "⸡", "")
	markedLink   = regexp.MustCompile("⸠[^⸡]*⸡")
)

// checkMarked holds that Find gives exactly the links between ⸠ and ⸡ that have a scheme.
func checkMarked(t *testing.T, line string) {
	t.Helper()
	want := markedLink.ReplaceAllStringFunc(line, func(link string) string {
		if strings.Contains(link, "://") {
			return link
		}
		return withoutMarks.Replace(link)
	})
	text := withoutMarks.Replace(line)
	got, done := "", 0
	for l := range Find(text) {
		got += text[done:l.Start] + "⸠" + text[l.Start:l.End] + "⸡"
		done = l.End
	}
	expect.Equal(t, text, want, got+text[done:])
	checkLinks(t, text)
}

func checkFile(t *testing.T, content []byte, least int) {
	ran := 0
	for line := range strings.Lines(string(content)) {
		line = strings.TrimRight(line, "\r\n")
		if line != "" && line[0] != '#' {
			checkMarked(t, line)
			ran++
		}
	}
	shareddata.AtLeast(t, least, ran)
}

func TestUnicodesCases(t *testing.T) {
	checkFile(t, shareddata.Read(t, "unicode/LinkDetectionTest.txt"), 345)
}

func TestSharedCases(t *testing.T) { checkFile(t, shareddata.Read(t, "cases/links.txt"), 55) }

func TestOwnCases(t *testing.T) {
	content, err := os.ReadFile("../testdata/links.txt")
	if err != nil {
		t.Fatal(err)
	}
	checkFile(t, content, 30)
}

// These would be invisible, or too long, in the file of cases.
func TestHiddenCharactersAndLimits(t *testing.T) {
	name := strings.Repeat("a.", 126) + "a"
	for _, line := range []string{
		"⸠http://h/a⸡\xFFb", "⸠http://h/a⸡\uFFFDb", "⸠http://h/a⸡\u2066b", "⸠http://h/a⸡\u200Fb",
		"⸠http://h/a⸡\u00A0b", "⸠http://h/a⸡\x00b", "http://a.b\u00ADc", "http://a.b\u200B\u2060.c",
		"http://a.b.\u00ADc", "http://a.b\u202Ec", "⸠http://a.b⸡\u200E. c", "http://a.b\u200Dc",
		"⸠http://u\u0308.example⸡", "⸠http://U\u0308.example⸡", "http://a\uFE0F.example",
		"http://İ.example", "⸠http://a.b⸡\U0010FFFF",

		"⸠http://" + name + "⸡", "http://a" + name, "⸠http://" + strings.Repeat("é.", 126) + "é⸡",
		"⸠http://h/" + strings.Repeat("(", maxOpen) + "⸡(a",
	} {
		checkMarked(t, line)
	}
}

func TestALinkOverMaxLength(t *testing.T) {
	text := "http://h/" + strings.Repeat("\U00020000", weburl.MaxLength/12+1) + "/http://a ws://b"
	links := slices.Collect(Find(text))
	expect.Equal(t, "links", 1, len(links))
	expect.Equal(t, "the one after it", "ws://b/", links[0].URL.Href())
}

func TestLeavingTheLoop(t *testing.T) {
	links := Find("http://a http://b")
	for l := range links {
		expect.Equal(t, "first", "http://a/", l.URL.Href())
		break
	}
	expect.Equal(t, "a second loop", 2, len(slices.Collect(links)))
}

func TestRandomText(t *testing.T) {
	pieces := strings.Fields(`http:// https:// WS:// ftp :// a B.example 1 0x7f . - _ : :80 @ / ? # ( ) [ ] [::1] " ' | %41 \ 例 。 é ſ ｅ İ xn--9ca`)
	pieces = append(pieces, " ", "\u00AD", "\u0301", "\t", "\xFF")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := pieces[random.IntN(3)]
		for range random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		checkLinks(t, text)
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"a https://Bücher.example:8/(b)c). ws://[0::1]", "http://例子。测试/", "ftp://1.2.3.4./"} {
		f.Add(seed)
	}
	f.Fuzz(checkLinks)
}

var writtenHost = regexp.MustCompile(`^(?i:https?|wss?|ftp)://(\[[^\]]*\]|[^:/?#]*)`)

// checkLinks holds that links do not overlap, that each parses to its URL, and that its
// scheme and host are the ones that are written.
func checkLinks(t *testing.T, text string) {
	done := 0
	for l := range Find(text) {
		written := text[l.Start:l.End]
		u, _ := weburl.Parse(written)
		parts := writtenHost.FindStringSubmatch(written)
		if l.Start < done ||
			!l.URL.Equal(u) ||
			parts == nil ||
			u.Username()+u.Password() != "" ||
			!isHost(parts[1], u.ParsedHost()) {
			t.Fatalf("%q has the link %q at %d, which leads to %v", text, written, l.Start, l.URL)
		}
		done = l.End
	}
}

func isHost(written string, host weburl.Host) bool {
	if want, isIP := host.Addr(); isIP {
		got, _ := netip.ParseAddr(strings.Trim(written, "[]."))
		return got == want
	}
	labels := strings.Split(strings.ReplaceAll(written, "。", "."), ".")
	inASCII, inUnicode := strings.Split(host.String(), "."), strings.Split(host.Unicode(), ".")
	for i, label := range labels {
		label = norm.NFC.String(strings.ToLower(label))
		if i >= len(inASCII) || label != inASCII[i] && !strings.EqualFold(label, norm.NFC.String(inUnicode[i])) {
			return false
		}
	}
	return len(labels) == len(inASCII)
}
