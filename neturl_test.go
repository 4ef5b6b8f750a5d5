package weburl

import (
	"net/url"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestNetURL(t *testing.T) {
	for input, want := range map[string]string{
		"https://h/x|/..%2F..%2Fadmin":   "https://h/x%7C/..%2F..%2Fadmin",
		"https://h/100%/%%32%65?%|#%#|":  "https://h/100%25/%25%32%65?%|#%25%23%7C",
		"https://u%3A:%zz@[::1]:8/(a)?":  "https://u%3A:%25zz@[::1]:8/(a)?",
		"https://token@h/caf%C3%A9#a%20": "https://token@h/caf%C3%A9#a%20",
		"https://h/#":                    "https://h/",
		"file:///C:/a":                   "file:///C:/a",
		`a:/b\c`:                         "a:/b%5Cc",
		"mailto:a b%?c":                  "mailto:a b%?c",
	} {
		n, err := MustParse(input).NetURL()
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, input, want, n.String())
		// Its fields are those that net/url itself would have filled in.
		parsed, _ := url.Parse(want)
		expect.Equal(t, input, parsed.User.String(), n.User.String())
		parsed.User, n.User = nil, nil
		expect.Equal(t, input, parsed, n)
	}
	for input, want := range map[string]Cause{
		"https://a{b}/":  ErrNetURLHost,
		`https://a"b/`:   ErrNetURLHost,
		"a://%2Fsocket/": ErrNetURLHost,
		"a:/.//b":        ErrNetURLPath,
	} {
		expectCause(t, input, want, errorOf(MustParse(input).NetURL()))
	}
}

func TestNetURLWithNeitherHostNorPath(t *testing.T) {
	for _, input := range []string{"itms-services://?action=x", "x://", "x://#f"} {
		n, err := MustParse(input).NetURL()
		expect.Equal(t, "error", nil, err)
		back, err := FromNetURL(n)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, input, []string{input, input}, []string{n.String(), back.Href()})
	}
}

func TestFromNetURL(t *testing.T) {
	for want, n := range map[string]*url.URL{
		"https://u:p%2F@xn--9ca.example/a%3Fb%5C?q#f": {
			Scheme:   "HTTPS",
			User:     url.UserPassword("u", "p/"),
			Host:     "É.example:443",
			Path:     `a?b\`,
			RawQuery: "q",
			Fragment: "f",
		},
		"http://h/a%2Fb?c%23d%0A%20": {
			Scheme:   "http",
			Host:     "h",
			Path:     "/a/b",
			RawPath:  "/a%2Fb",
			RawQuery: "c#d\n ",
		},
		"mailto:a%3Fb%23c%09": {Scheme: "mailto", Opaque: "a?b#c\t"},
		"http://h/%C3%A9%2F..%7B|%3F%5C#%C3%A9%2F": {
			Scheme:      "http",
			Host:        "h",
			Path:        `/é/..{|?\`,
			RawPath:     `/é%2F..{|?\`,
			Fragment:    "é/",
			RawFragment: "é%2F",
		},
		"http://h/new": {Scheme: "http", Host: "h", Path: "/new", RawPath: "/st%61le"},
		"file:///a":    {Scheme: "file", Path: "/a"},
	} {
		u, err := FromNetURL(n)
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, "href", want, u.Href())
	}
	for n, want := range map[*url.URL]Cause{
		nil:                                      ErrMissingScheme,
		{Host: "h", Path: "/"}:                   ErrMissingScheme,
		{Scheme: "http", Path: "/p"}:             ErrHostMissing,
		{Scheme: "http", Opaque: "p"}:            ErrHostMissing,
		{Scheme: "a", Path: "p"}:                 ErrHostMissing,
		{Scheme: "http", Host: "h", Opaque: "g"}: ErrNetURLHost,
		{Scheme: "http://g/#", Host: "h"}:        ErrSchemeInvalid,
		{Scheme: "http", Host: "g/@h"}:           ErrDomainToASCII,
	} {
		expectCause(t, string(want), want, errorOf(FromNetURL(n)))
	}
}
