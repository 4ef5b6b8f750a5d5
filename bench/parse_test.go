package bench

import (
	"net/url"
	"strings"
	"testing"

	nlnwa "github.com/nlnwa/whatwg-url/url"
	"github.com/weburl/weburl"
	dropin "github.com/weburl/weburl/net/url"
	"github.com/valyala/fasthttp"
)

func BenchmarkParse(b *testing.B) {
	for _, name := range []string{"sites", "pages", "files", "unicode"} {
		b.Run(name, func(b *testing.B) { parseAndSerialize(b, lines(b, name+".txt")) })
	}
}

// BenchmarkUntidy rewrites each site's address in one everyday way.
func BenchmarkUntidy(b *testing.B) {
	for _, variant := range []struct {
		name string
		make func(host, path string) string
	}{
		{"no-slash", func(host, _ string) string { return host }},
		{"upper-case", func(host, path string) string { return strings.ToUpper(host) + "/" + path }},
		{"port", func(host, path string) string { return host + ":8080/" + path }},
		{"default-port", func(host, path string) string { return host + ":443/" + path }},
		{"escape", func(host, path string) string { return host + "/a%20b/" + path }},
		{"space", func(host, path string) string { return host + "/a b/" + path }},
		{"digit-first", func(host, path string) string { return "4" + host + "/" + path }},
		{"ipv4", func(_, path string) string { return "192.0.2.17/" + path }},
		{"dots", func(host, path string) string { return host + "/a/../" + path }},
	} {
		b.Run(variant.name, func(b *testing.B) {
			var inputs []string
			for _, site := range lines(b, "sites.txt") {
				_, rest, _ := strings.Cut(site, "//")
				host, path, _ := strings.Cut(rest, "/")
				inputs = append(inputs, "https://"+variant.make(host, path))
			}
			parseAndSerialize(b, inputs)
		})
	}
}

func parseAndSerialize(b *testing.B, inputs []string) {
	compare(b, len(inputs), func() {
		for _, input := range inputs {
			if u, err := url.Parse(input); err == nil {
				sink += len(u.String())
			}
		}
	}, contender{"weburl", func() {
		for _, input := range inputs {
			if u, err := weburl.Parse(input); err == nil {
				sink += len(u.Href())
			}
		}
	}}, contender{"nlnwa", func() {
		for _, input := range inputs {
			if u, err := nlnwa.Parse(input); err == nil {
				sink += len(u.Href(false))
			}
		}
	}}, contender{"fasthttp", func() {
		var u fasthttp.URI
		var buffer []byte
		for _, input := range inputs {
			if buffer = append(buffer[:0], input...); u.Parse(nil, buffer) == nil {
				sink += len(u.FullURI())
			}
		}
	}})
}

var (
	keptNetURL *url.URL
	keptWebURL *weburl.URL
)

// BenchmarkKept parses to a URL on the heap, and does not serialize it.
func BenchmarkKept(b *testing.B) {
	inputs := lines(b, "pages.txt")
	compare(b, len(inputs), func() {
		for _, input := range inputs {
			keptNetURL, _ = url.Parse(input)
		}
	}, contender{"weburl", func() {
		for _, input := range inputs {
			keptWebURL, _ = weburl.Parse(input)
		}
	}})
}

// BenchmarkLinks resolves each link against its parsed page, and serializes it.
func BenchmarkLinks(b *testing.B) {
	type link struct {
		ref   string
		std   *url.URL
		web   *weburl.URL
		nlnwa *nlnwa.Url
	}
	var links []link
	for _, line := range lines(b, "links.tsv") {
		page, ref, _ := strings.Cut(line, "\t")
		std, err := url.Parse(page)
		if err != nil {
			b.Fatal(err)
		}
		peer, err := nlnwa.Parse(page)
		if err != nil {
			b.Fatal(err)
		}
		links = append(links, link{ref, std, weburl.MustParse(page), peer})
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
	}}, contender{"nlnwa", func() {
		for _, l := range links {
			if u, err := l.nlnwa.Parse(l.ref); err == nil {
				sink += len(u.Href(false))
			}
		}
	}})
}

// BenchmarkDropIn compares the two Parse functions.
func BenchmarkDropIn(b *testing.B) {
	inputs := lines(b, "pages.txt")
	with := func(parse func(string) (*url.URL, error)) func() {
		return func() {
			for _, input := range inputs {
				keptNetURL, _ = parse(input)
			}
		}
	}
	compare(b, len(inputs), with(url.Parse), contender{"weburl", with(dropin.Parse)})
}
