package site_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/site"
)

func ExampleRegistrableDomain() {
	host := weburl.MustParse("https://shop.example.co.uk/").ParsedHost()
	fmt.Println(site.PublicSuffix(host))
	fmt.Println(site.RegistrableDomain(host))
	// Output:
	// co.uk true
	// example.co.uk true
}

func ExampleSameSite() {
	shop := weburl.MustParse("https://shop.example.org/").Origin()
	for _, other := range []string{"https://www.example.org:8443", "http://shop.example.org", "https://example.com"} {
		fmt.Println(site.SameSite(shop, weburl.MustParse(other).Origin()))
	}
	// Output:
	// true
	// false
	// false
}

func TestSuffixAndDomain(t *testing.T) {
	for input, want := range map[string][2]string{
		// The hosts of the standard's table.
		"com":                 {"com", ""},
		"example.com":         {"com", "example.com"},
		"www.example.com":     {"com", "example.com"},
		"sub.www.example.com": {"com", "example.com"},
		"EXAMPLE.COM":         {"com", "example.com"},
		"example.com.":        {"com.", "example.com."},
		"github.io":           {"github.io", ""},
		"whatwg.github.io":    {"github.io", "whatwg.github.io"},
		"إختبار":              {"xn--kgbechtv", ""},
		"example.إختبار":      {"xn--kgbechtv", "example.xn--kgbechtv"},
		"sub.example.إختبار":  {"xn--kgbechtv", "example.xn--kgbechtv"},

		"[2001:0db8:85a3:0000:0000:8a2e:0370:7334]": {},

		"192.0.2.1":     {},
		"co.uk.":        {"co.uk.", ""},
		"a.b.ck":        {"b.ck", "a.b.ck"},
		"a.www.ck":      {"ck", "www.ck"},
		"a..com":        {"com", ""},
		".example.com":  {},
		"example.com..": {},
		".":             {},
	} {
		host, err := weburl.ParseHost(input)
		if err != nil {
			t.Fatal(err)
		}
		suffix, hasSuffix := site.PublicSuffix(host)
		domain, hasDomain := site.RegistrableDomain(host)
		diff := cmp.Diff(want, [2]string{suffix, domain})
		if diff != "" || hasSuffix != (suffix != "") || hasDomain != (domain != "") {
			t.Errorf("%s: %v, %v (-want +got):\n%s", input, hasSuffix, hasDomain, diff)
		}
	}
}

func TestSameSite(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"https://a.example.com:8", "https://b.example.com", true},
		{"https://192.0.2.1", "https://192.0.2.1:8", true},
		{"https://localhost", "blob:https://localhost/id", true},
		{"https://example.com", "http://example.com", false},
		{"https://example.com", "https://example.com.", false},
		{"https://a.github.io", "https://b.github.io", false},
		{"https://192.0.2.1", "https://198.51.2.1", false},
		{"file://example.com/", "file://example.com/", false},
	} {
		if got := site.SameSite(weburl.MustParse(c.a).Origin(), weburl.MustParse(c.b).Origin()); got != c.want {
			t.Errorf("%s and %s: got %v", c.a, c.b, got)
		}
	}
}

func TestICANN(t *testing.T) {
	for input, want := range map[string][2]string{
		"alice.github.io.":                       {"io.", "github.io."},
		"a.b.compute.amazonaws.com":              {"com", "amazonaws.com"},
		"a.example.co.uk":                        {"co.uk", "example.co.uk"},
		"x.s3.dualstack.us-east-1.amazonaws.com": {"com", "amazonaws.com"},
		"a.city.kawasaki.jp":                     {"kawasaki.jp", "city.kawasaki.jp"},
		"a.b.unlisted":                           {"unlisted", "b.unlisted"},
		"a.b.ck":                                 {"b.ck", "a.b.ck"},
		"co.uk":                                  {"co.uk", ""},
		".example.com":                           {},
		"192.0.2.1":                              {},
	} {
		host, _ := weburl.ParseHost(input)
		var got [2]string
		got[0], _ = site.ICANNSuffix(host)
		got[1], _ = site.ICANNDomain(host)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", input, diff)
		}
	}
}

// An app's host is no domain, so it has no registrable domain to share.
func TestSameSiteForApps(t *testing.T) {
	app, _ := weburl.ParseOrigin("app://a.example.org")
	for text, want := range map[string]bool{
		"app://a.example.org:8": true,
		"app://b.example.org":   false,
		"other://a.example.org": false,
		"https://a.example.org": false,
		"null":                  false,
	} {
		other, err := weburl.ParseOrigin(text)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, text, []bool{want, want}, []bool{site.SameSite(app, other), site.SameSite(other, app)})
	}
}
