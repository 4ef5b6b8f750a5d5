package bench

import (
	"net/url"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	dropin "github.com/weburl/weburl/net/url"
	"github.com/valyala/fasthttp"
)

func BenchmarkParse(b *testing.B) {
	for _, name := range []string{"sites", "pages", "files", "unicode"} {
		b.Run(name, func(b *testing.B) { parseAndSerialize(b, lines(b, name+".txt")) })
	}
}

// These two are not inlined because Go then inlines nothing in their closures,
// which would move each URL to the heap.

//go:noinline
func serializeWithStd(inputs []string) func() {
	return func() {
		for _, input := range inputs {
			if u, err := url.Parse(input); err == nil {
				sink += len(u.String())
			}
		}
	}
}

//go:noinline
func serializeWithWeburl(inputs []string) func() {
	return func() {
		for _, input := range inputs {
			if u, err := weburl.Parse(input); err == nil {
				sink += len(u.Href())
			}
		}
	}
}

func parseAndSerialize(b *testing.B, inputs []string) {
	withFasthttp := func() {
		var u fasthttp.URI
		var buffer []byte
		for _, input := range inputs {
			buffer = append(buffer[:0], input...)
			if u.Parse(nil, buffer) == nil {
				sink += len(u.FullURI())
			}
		}
	}
	compare(b, len(inputs), serializeWithStd(inputs),
		contender{"weburl", serializeWithWeburl(inputs)},
		contender{"fasthttp", withFasthttp})
}

var (
	keptNetURL *url.URL
	keptWebURL *weburl.URL
	keptText   string
)

// BenchmarkLinks resolves each link against its parsed page, and serializes it.
func BenchmarkLinks(b *testing.B) {
	type pageLink struct {
		ref string
		std *url.URL
		web *weburl.URL
	}
	var links []pageLink
	for _, line := range lines(b, "links.tsv") {
		page, ref, _ := strings.Cut(line, "\t")
		std, err := url.Parse(page)
		if err != nil {
			b.Fatal(err)
		}
		links = append(links, pageLink{ref, std, weburl.MustParse(page)})
	}
	compare(b, len(links), func() {
		for _, l := range links {
			if u, err := l.std.Parse(l.ref); err == nil {
				sink += len(u.String())
			}
		}
	}, contender{"weburl", func() {
		for _, l := range links {
			if u, err := l.web.Parse(l.ref); err == nil {
				sink += len(u.Href())
			}
		}
	}}, contender{"drop-in", func() {
		for _, l := range links {
			if u, err := dropin.Resolve(l.std, l.ref); err == nil {
				sink += len(u.String())
			}
		}
	}})
}
