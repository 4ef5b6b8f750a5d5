package bench

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/url"
	"testing"

	"github.com/PuerkitoBio/purell"
	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/dataurl"
	"github.com/weburl/weburl/urlpattern"
	"go.yaml.in/yaml/v3"
)

// BenchmarkNormalized compares with purell's safe flags in place of net/url.
func BenchmarkNormalized(b *testing.B) {
	scratch := new(url.URL)
	runJobs(b, pages(b), []job[page]{{"weburl", func(p page) {
		*scratch = *p.std
		sink += len(purell.NormalizeURL(scratch, purell.FlagsSafe))
	}, func(p page) {
		sink += len(p.web.Normalized().Href())
	}}})
}

// BenchmarkDataURL compares with encoding/base64 alone, on a body of 1 MB.
func BenchmarkDataURL(b *testing.B) {
	body := make([]byte, 1_000_000)
	rand.NewChaCha8([32]byte{}).Read(body)
	u, err := dataurl.New("image/png", body)
	if err != nil {
		b.Fatal(err)
	}
	encoded := base64.StdEncoding.EncodeToString(body)
	compare(b, 1, func() { base64.StdEncoding.DecodeString(encoded) },
		contender{"from-a-URL", func() { dataurl.Parse(u) }},
		contender{"from-text", func() { dataurl.Parse(weburl.MustParse(u.Href())) }})
}

func TestYAML(t *testing.T) {
	var config struct {
		URL, NoURL         weburl.URL          `yaml:",omitempty"`
		Params, NoParams   weburl.SearchParams `yaml:",omitempty"`
		Origin, NoOrigin   weburl.Origin       `yaml:",omitempty"`
		Host, NoHost       weburl.Host         `yaml:",omitempty"`
		Pattern, NoPattern urlpattern.Pattern  `yaml:",omitempty"`
	}
	const stored = "url: https://u:p@h/a?b#c\nparams: a=b+c\norigin: https://h:8\nhost: example.org\npattern: https://*.h/:id\n"
	if err := yaml.Unmarshal([]byte(stored), &config); err != nil {
		t.Fatal(err)
	}
	text, err := yaml.Marshal(config)
	if diff := cmp.Diff(stored+"<nil>", string(text)+fmt.Sprint(err)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
