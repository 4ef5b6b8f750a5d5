package url_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
	"github.com/weburl/weburl/net/url"
)

func TestAResultWithoutAHostNamesNone(t *testing.T) {
	page := weburl.MustParse("wss://page.test/") // its scheme is none of those below, so "https:a" is not relative
	withoutHost := 0
	var try func(before string, left int)
	try = func(before string, left int) {
		text := before + "evil.example"
		if u, err := url.Parse(text); err == nil && u.Host == "" {
			withoutHost++
			for _, link := range []string{text, u.String()} {
				if target, err := page.Parse(link); err == nil && target.Host() != page.Host() {
					t.Fatalf("%q has no host, but %q leads to %v", text, link, target)
				}
			}
		}
		if left == 0 {
			return
		}
		for _, piece := range []string{"/", `\`, ":", "@", "%2F", "."} {
			try(before+piece, left-1)
		}
	}
	try("", 7)
	try("https:", 5)
	if withoutHost < 100_000 {
		t.Errorf("only %d texts gave no host", withoutHost)
	}
}

// Go 1.28 drops two of these slashes each time that it prints the URL.
func TestWhatIsPrintedReadsBack(t *testing.T) {
	for slashes := range 9 {
		for _, rest := range []string{"", " ", "h:99999", "[::1%25en0]/"} {
			text := strings.Repeat("/", slashes) + rest
			u, err := url.Parse(text)
			if err != nil {
				continue
			}
			again, err := url.Parse(u.String())
			if err != nil || again.Host != u.Host || again.String() != u.String() {
				t.Errorf("%q prints as %q, which gives %#v, %v", text, u, again, err)
			}
		}
	}
}

func TestDisguisedHosts(t *testing.T) {
	for written, usual := range map[string]string{
		"ａpi.example": "api.example", "%EF%BD%81pi.example": "api.example", "a\u00ADpi.example": "api.example",
		"api。example": "api.example", "ﬁ.example": "fi.example", "ſ.example": "s.example", "ｂücher.test": "xn--bcher-kva.test",
		"10.0.0.010": "10.0.0.8", "0x7f.1": "127.0.0.1", "127.0.0.1.": "127.0.0.1", "0": "0.0.0.0", "１.1.1.1": "1.1.1.1",
	} {
		for _, form := range []string{"https://%s", "WS://u:p@%s:8/a?b", "//%s/100%%"} {
			text := fmt.Sprintf(form, written)
			_, err := url.Parse(text)
			expect.Equal(t, fmt.Sprint(err), true, strings.HasSuffix(fmt.Sprint(err), "write it as "+usual))
			_, err = url.JoinPath(text, "a")
			expect.Equal(t, "JoinPath refuses "+text, true, err != nil)
		}
		resolved, _ := url.Resolve(nil, "https://"+written)
		expect.Equal(t, "Resolve", usual, resolved.Host)
		other, _ := url.Parse("redis://" + written)
		expect.Equal(t, "another scheme", weburl.PercentDecode(written, weburl.KeepPlus), other.Host)
	}
}

func TestNoRealHostIsInDisguise(t *testing.T) {
	ran := 0
	for _, name := range []string{"corpus/sites.txt", "corpus/pages.txt", "corpus/unicode.txt"} {
		for line := range strings.Lines(string(shareddata.Read(t, name))) {
			ran++
			if _, err := url.Parse(strings.TrimSpace(line)); strings.Contains(fmt.Sprint(err), "respell") {
				t.Error(err)
			}
		}
	}
	shareddata.AtLeast(t, 30_000, ran)
}
