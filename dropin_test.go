package weburl_test

import (
	"errors"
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
