package weburl

import (
	"reflect"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

var sink int

var filler = strings.Repeat("abcdefghi/", 500)

var canonicalURLs = []string{
	"https://example.org/", "http://example.org:8080/a/.b/%2Fc?d=e#f", "https://u:p@192.0.2.1/|", "wss://[2001:db8::1]:8/",
	"ftp://xn--bcher-kva.example/", "file:///C:/a", "file://host/a", "mailto:a@example.org", "a://H:1", "a:/.//b",
	"https://example.org/" + filler, "data:," + filler,
}

var untidyURLs = []string{
	"https://example.org", "https://example.org?q", "HTTPS://EXAMPLE.org:443/a/../b",
	"https://4chan.example:0080/a b?c d#e f", `https:\\example.org\a\.\b`, " https://0x7F.1 ",
	"https://u:@[0::1]", "https://a;b:c@d@1", "https://ex%41mple.org/", "file:C|/a",
	"file://localhost/a", "A:b ?c", "https://example.org/" + filler + "../{}?" + filler + " x",
	"https://h/" + strings.Repeat("a/b/../", 7),
}

func TestSize(t *testing.T) {
	if size := reflect.TypeFor[URL]().Size(); size > 32 {
		t.Errorf("a URL is %d bytes", size)
	}
}

func TestParseAllocs(t *testing.T) {
	for want, inputs := range [][]string{canonicalURLs, untidyURLs} {
		for _, input := range inputs {
			expect.Allocations(t, input, float64(want), func() {
				u, _ := Parse(input)
				sink += len(u.Href())
			})
			expect.Allocations(t, "CanParse of "+input, 0, func() { CanParse(input) })
		}
	}
}

func TestResolveAllocs(t *testing.T) {
	for _, page := range []string{"https://example.org/a/b?q", "file:///C:/a/b?q", "a://h/b/c?q"} {
		base := MustParse(page)
		for _, ref := range []string{"c", "../c", "c/../../d e", "/c", "//G/c", "?r", "#f", `\c`, filler + "'?'"} {
			expect.Allocations(t, ref+" against "+page, 1, func() {
				u, _ := base.Parse(ref)
				sink += len(u.Href())
			})
			expect.Allocations(t, "CanParse of "+ref, 0, func() { base.CanParse(ref) })
		}
	}
}

func TestGetterAllocs(t *testing.T) {
	u := MustParse("https://u:p@example.org:8/a?x=%20&%6E=1&%C3%A9=2&q=plain#f")
	anonymous := MustParse("https://example.org:8/")
	expect.Allocations(t, "getters", 0, func() {
		for _, part := range []string{
			u.Href(), u.String(), u.Protocol(), u.Scheme(), u.Username(), u.Password(), u.Host(),
			u.Hostname(), u.Port(), u.Pathname(), u.Search(), u.Hash(), u.ParsedHost().String(),
			u.WithoutFragment().Href(), anonymous.Normalized().Href(), u.Origin().Scheme(),
			anonymous.Origin().String(), u.SearchParams().Get("q"), u.SearchParams().Get("n"),
			u.SearchParams().Get("é"),
		} {
			sink += len(part)
		}
	})
}

func TestLoopAllocs(t *testing.T) {
	u := MustParse("https://example.org/a/b/c?d=e&f=g")
	expect.Allocations(t, "Segments", 0, func() {
		for segment := range u.Segments() {
			sink += len(segment)
		}
	})
	expect.Allocations(t, "QueryPairs", 0, func() {
		for name, value := range u.QueryPairs() {
			sink += len(name) + len(value)
		}
	})
}

func TestGetLeavesTheURLOnTheStack(t *testing.T) {
	expect.Allocations(t, "Parse and Get", 0, func() {
		u, _ := Parse("https://h/?q=1")
		sink += len(u.SearchParams().Get("q"))
	})
}

func TestSetterAllocs(t *testing.T) {
	original := MustParse("https://u:p@example.org:80/a?q#f")
	u := new(URL)
	for name, values := range map[string][]string{
		"href":     {"HTTP://h"},
		"protocol": {"wss", "HTTP:"},
		"username": {"a b", ""},
		"password": {"a b", ""},
		"host":     {"g", "G:443", "1:09"},
		"hostname": {"[0::1]"},
		"port":     {"9", ""},
		"pathname": {"/b", "c d/../e", filler + " "},
		"search":   {"?r", "r s", ""},
		"hash":     {"#g", "g h"},
	} {
		set := setters[name]
		for _, value := range values {
			expect.Allocations(t, name+" = "+value, 1, func() {
				*u = *original
				set(u, value)
			})
		}
	}
}

func TestRepeatedAppendDoesNotCopy(t *testing.T) {
	for _, params := range []*SearchParams{{}, MustParse("https://h/?a=~").SearchParams()} {
		// AllocsPerRun rounds its average down, so the occasional growth is not counted.
		expect.Allocations(t, "Append", 0, func() { params.Append("name", "a value") })
	}
}

func TestAllocsOfJoinReferenceAndWithin(t *testing.T) {
	base := MustParse("https://api.example.org/v1?key=k")
	expect.Allocations(t, "Join", 1, func() {
		u, _ := base.Join("/users/7#top")
		sink += len(u.Href())
	})
	expect.Allocations(t, "an edit of a Reference", 1, func() {
		link := Reference("../list?page=1&sort=new#top")
		link.SetQueryPair("page", "2")
		for name := range link.QueryPairs() {
			sink += len(name)
		}
	})
	domain, opaque := MustParse("https://example.org.").ParsedHost(), MustParse("redis://Cache.Example.org").ParsedHost()
	expect.Allocations(t, "Within", 0, func() {
		if !base.ParsedHost().Within(domain) || !opaque.Within(domain) || domain.Within(Host{}) {
			t.Error("wrong result")
		}
	})
}

func TestWhatChangesNothingCopiesNothing(t *testing.T) {
	u := MustParse("https://example.org/a#f")
	for _, step := range [][2]string{
		{"protocol", "https"}, {"username", ""}, {"password", ""}, {"host", "example.org"}, {"port", ""},
		{"pathname", "/a"}, {"search", ""},
	} {
		expect.Allocations(t, step[0], 0, func() { setters[step[0]](u, step[1]) })
	}
	expect.Allocations(t, "the empty link", 0, func() {
		page, _ := u.Parse("")
		sink += len(page.Href())
	})
	expect.Equal(t, "URL", "https://example.org/a#f", u.Href())
}
