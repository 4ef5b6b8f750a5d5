package weburl_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	std "net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/net/url"
)

// These tests are here, and not beside the drop-in, to share the invariant checker.

func TestDropInAgreesOnTheHost(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 20_000 {
		checkDropIn(t, weburl.RandomText(random), []string{"https://base.example/a/b?q", "http://u:p@base.example:443"}[i%2])
	}
}

func FuzzDropIn(f *testing.F) {
	weburl.AddInputsAndBases(f)
	f.Fuzz(checkDropIn)
}

var schemeAndSlashes = regexp.MustCompile(`^([a-z][a-z0-9+.-]*):([/\\]{2})?`)

func checkDropIn(t *testing.T, ref, baseText string) {
	base, err := weburl.Parse(baseText)
	stdBase, stdErr := url.Parse(baseText)
	if err != nil || stdErr != nil || base.Scheme() != "http" && base.Scheme() != "https" {
		return
	}
	want, wantErr := weburl.ParseChecked(t, ref, base)
	agree := func(how string, got *url.URL) {
		t.Helper()
		again, err := std.Parse(got.String())
		if wantErr != nil || err != nil || again.Host != got.Host || got.Hostname() != strings.Trim(want.Hostname(), "[]") {
			t.Fatalf("%s of %q against %q gives %q, %v; want %v, %v", how, ref, base, got, err, want, wantErr)
		}
		if back, err := weburl.FromNetURL(got); err != nil || back.Host() != want.Host() {
			t.Fatalf("%s of %q against %q gives %q; want the port of %q", how, ref, base, got, want)
		}
	}

	cleaned := strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(strings.TrimFunc(ref, func(r rune) bool { return r <= ' ' }))
	match := schemeAndSlashes.FindStringSubmatch(strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, cleaned))
	got, err := url.Parse(ref)
	if match != nil && !strings.Contains(" http https ws wss ftp ", " "+match[1]+" ") {
		if theirs, theirErr := std.Parse(ref); (err == nil) != (theirErr == nil) || err == nil && got.String() != theirs.String() {
			t.Fatalf("%q gives %v, %v; net/url gives %v, %v", ref, got, err, theirs, theirErr)
		}
		return
	}

	if resolved, err := url.Resolve(stdBase, ref); err == nil {
		agree("Resolve", resolved)
	} else if wantErr == nil && !errors.Is(err, weburl.ErrNetURLHost) {
		t.Fatalf("Resolve of %q against %q: %v", ref, base, err)
	}
	switch {
	case match != nil && match[1] == base.Scheme() && match[2] == "":
		// "https:a" is relative only to an https base, which Parse is not given.
	case err == nil:
		again, err := std.Parse(got.String())
		if err != nil {
			t.Fatal(err)
		}
		agree("ResolveReference", stdBase.ResolveReference(got))
		agree("String, then ResolveReference", stdBase.ResolveReference(again))
	case wantErr == nil && !errors.Is(err, weburl.ErrNetURLHost):
		if _, theirErr := std.Parse(ref); match != nil || theirErr == nil || !strings.Contains(cleaned, ":") {
			t.Fatalf("%q: %v", ref, err)
		}
	}
}

// FuzzSecrets puts a marked password, with anything in its middle, after any username and before any host.
func FuzzSecrets(f *testing.F) {
	starts := []string{"https://", "postgres://", "//", " HT\tTP:\\", "", "file://", "blob:https://", "jdbc:mysql://"}
	for start := range starts {
		for _, middle := range []string{"", "/", "?", "#", "@", "%", " ", ":", "[", "\\", "&", "'", "=//"} {
			f.Add(uint8(start), "ser", middle, "host/path")
			f.Add(uint8(start), `.name\#:@example.org`, middle, "host:x/@")
		}
	}
	f.Fuzz(func(t *testing.T, start uint8, user, middle, after string) {
		const mark = "s3cr3t"
		if strings.Contains(strings.ToLower(user+middle+after), mark[:3]) || readsAsAnotherURL.MatchString(middle) {
			return
		}
		input := starts[int(start)%len(starts)] + "x" + weburl.PercentEncode(user, weburl.RFC3986Set) + "_:" + mark + middle + mark + "@" + after
		_, dropInErr := url.Parse(input)
		_, requestErr := url.ParseRequestURI(input)
		_, resolveErr := url.Resolve(nil, input)
		u, err := weburl.Parse(input)
		shown := fmt.Sprintf("%v %#[1]v %v %#[2]v %v %v", dropInErr, requestErr, resolveErr, err)
		// In a sentence, a space or a quote may end a URL.
		if !strings.ContainsFunc(middle, func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"'`", r) }) {
			shown += weburl.MaskSecrets(input)
		}
		if err == nil {
			shown += fmt.Sprintf("%s %v %+v", u.Redacted(), u.LogValue(), u)
		}
		if err == nil && strings.Count(u.Password(), mark) == 2 {
			shown += u.Display() + u.Origin().String()
		}
		if strings.Contains(shown, mark) {
			t.Fatalf("%q leaks: %s", input, shown)
		}
	})
}

// No finder can tell these passwords from a sound URL: "a:b://c@h" has the scheme b,
// and "a://u:p@h.example/?to=c@h" has an address in its query.
var readsAsAnotherURL = regexp.MustCompile(`(?is)(:|%(25)*3A)\s*([/\\]|%(25)*(2F|5C))|@.*/.*\?.*=`)
