package bench

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
)

// BenchmarkJoin joins an endpoint to each real URL, and serializes the result.
func BenchmarkJoin(b *testing.B) {
	var jobs []job[page]
	for _, c := range []struct{ name, endpoint string }{
		{"path", "/v1/orders/42"},
		{"escapes", "projects/team%2Fapp/files/café menu.pdf"},
		{"path-1k", strings.Repeat("/archive/2026", 80)},
	} {
		jobs = append(jobs, job[page]{
			c.name,
			func(p page) { keptText = p.std.JoinPath(c.endpoint).String() },
			func(p page) {
				u, _ := p.web.Join(c.endpoint)
				keptText = u.String()
			},
		})
	}
	runJobs(b, pages(b), jobs)
}

// BenchmarkReference sets a pair in each real link as it is written, and asks whether the link is local.
func BenchmarkReference(b *testing.B) {
	var links []string
	for _, line := range lines(b, "links.tsv") {
		_, link, _ := strings.Cut(line, "\t")
		links = append(links, link)
	}
	set := job[string]{"SetQueryPair", func(s string) {
		if u, err := url.Parse(s); err == nil {
			onValues(func(v url.Values) { v.Set("page", "2") })(u)
			keptText = u.String()
		}
	}, func(s string) {
		link := weburl.Reference(s)
		link.SetQueryPair("page", "2")
		keptText = string(link)
	}}
	isLocal := job[string]{"IsLocal", parseWithStd, func(s string) {
		if weburl.Reference(s).IsLocal() {
			sink++
		}
	}}
	runJobs(b, links, []job[string]{set, isLocal})

	set.name = "SetQueryPair-with-queries"
	runJobs(b, slices.DeleteFunc(links, func(s string) bool { return !strings.Contains(s, "?") }), []job[string]{set})
}

// BenchmarkWithin tests each real URL's host, beside the same test on net/url's Hostname.
func BenchmarkWithin(b *testing.B) {
	domain := weburl.MustParse("https://wikipedia.org").ParsedHost()
	runJobs(b, pages(b), []job[page]{{"domain", func(p page) {
		if host := strings.ToLower(p.std.Hostname()); host == "wikipedia.org" || strings.HasSuffix(host, ".wikipedia.org") {
			sink++
		}
	}, func(p page) {
		if p.web.ParsedHost().Within(domain) {
			sink++
		}
	}}})
}
