package weburl

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestParseHost(t *testing.T) {
	type view struct {
		Kind                HostKind
		Text, Unicode, Addr string
	}
	viewOf := func(host Host, err error) view {
		if err != nil {
			t.Fatal(err)
		}
		v := view{Kind: host.Kind(), Text: host.String(), Unicode: host.Unicode()}
		if addr, ok := host.Addr(); ok {
			v.Addr = addr.String()
		}
		return v
	}
	for input, want := range map[string]view{
		"EXAMPLE%2Eorg":       {DomainHost, "example.org", "example.org", ""},
		"Faß.example":         {DomainHost, "xn--fa-hia.example", "faß.example", ""},
		"xn--8i7caa.xn--9ca":  {DomainHost, "xn--8i7caa.xn--9ca", "xn--8i7caa.xn--9ca", ""},
		"localhost":           {DomainHost, "localhost", "localhost", ""},
		"0xffffffff":          {IPv4Host, "255.255.255.255", "255.255.255.255", "255.255.255.255"},
		"[0::ffff:192.0.2.1]": {IPv6Host, "[::ffff:c000:201]", "[::ffff:c000:201]", "::ffff:192.0.2.1"},
	} {
		expect.Equal(t, input, want, viewOf(ParseHost(input)))
	}
	for input, want := range map[string]view{
		"":        {Kind: EmptyHost},
		"Faß":     {OpaqueHost, "Fa%C3%9F", "Fa%C3%9F", ""},
		"xn--9ca": {OpaqueHost, "xn--9ca", "xn--9ca", ""},
		"0x":      {OpaqueHost, "0x", "0x", ""},
		"[0::1]":  {IPv6Host, "[::1]", "[::1]", "::1"},
	} {
		expect.Equal(t, input, want, viewOf(ParseOpaqueHost(input)))
	}
	for input, want := range map[string]Cause{
		"": ErrHostMissing, "h:80": ErrDomainToASCII, "a\tb": ErrDomainToASCII, "::1": ErrDomainToASCII,
		"a.09": ErrIPv4NonNumericPart, "[::1]:80": ErrIPv6Unclosed,
	} {
		expectCause(t, input, want, errorOf(ParseHost(input)))
	}
}

func TestDialing(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:p@Example.org/": "example.org:443", "ws://[::1]/": "[::1]:80", "ftp://0x7f.1": "127.0.0.1:21",
		"http://h:0": "h:0", "redis://cache:6379": "cache:6379",
	} {
		got, err := MustParse(input).DialAddress()
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, input, want, got)
	}
	cases := map[string]Cause{
		"redis://cache": ErrPortMissing,
		"file://h/":     ErrPortMissing,
		"file:///a":     ErrHostMissing,
		"a:b":           ErrHostMissing,
	}
	for input, want := range cases {
		expectCause(t, input, want, errorOf(MustParse(input).DialAddress()))
	}
	username, password := MustParse("https://a%40b+:p:%2F%FF%@h/").Credentials()
	expect.Equal(t, "credentials", []string{"a@b+", "p:/\xFF%"}, []string{username, password})
}

func TestDisplay(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pw@shop.example/p?code=SUMMER": "https://shop.example/p?code=SUMMER",
		"ftp://h/?token=a":                        "ftp://h/?token=a",
		"db://u:pw@h/?password=a":                 "db://h/?password=xxxxx",
		"file:///a?token=a":                       "file:///a?token=xxxxx",

		"https://bank.example:pw@xn--bcher-kva.example:8/%C3%89t%c3%a9?q=%E8%A1%A8#%D1%8F": "https://bücher.example:8/Été?q=表#я",

		"https://h/e%CC%81/%CC%B8/%CD%80/%2F%CC%81":              "https://h/e\u0301/%CC%B8/%CD%80/%2F%CC%81", // marks
		"https://h/%2F%3F%23%25%41%20%0A%7F%":                    "",                                          // ASCII
		"https://h/%C2%85%C2%A0%C2%AD%E2%80%8B%E2%80%8D":         "",                                          // controls and spaces
		"https://h/a%E3%85%A4a%EF%B8%8F%F0%93%91%81":             "",                                          // invisible letters and marks
		"https://h/%E2%80%AE%E2%81%A6%D7%90%D9%A1%E2%84%B5":      "",                                          // bidi
		"https://h/%EF%BC%8F%E2%88%95%E2%84%80%F0%9F%94%92":      "",                                          // look-alikes
		"https://h/%FF%C3%E8%A1%ED%A0%80":                        "",                                          // not UTF-8
		"a://%C3%A9/":                                            "",
		"a:/.//b":                                                "",
		"blob:https://u:p@h/id":                                  "blob:https://xxxxx@h/id",
		"jdbc:mysql://u:p@h/db":                                  "jdbc:mysql://u:xxxxx@h/db",
		"root:pw@tcp(db)/app":                                    "root:xxxxx@tcp(db)/app",
		"https://h/?u=https://o.example&email=a@b.example":       "",
		"jdbc:db://h:1;user=a@b;password=pw":                     "jdbc:db://h:1;user=a@b;password=xxxxx",
		"https://h.example:8/@a?next=https://u:p@g/":             "https://h.example:8/@a?next=https://u:p@g/",
		MustParse("https://a\u2044b.a\u2800b.a\u0337.é/").Href(): "https://xn--ab-c6t.xn--ab-10y.xn--a-0eb.é/",
		"https://xn--4dbc.example/":                              "https://אב.example/",
		"mailto:%C3%A9@h":                                        "mailto:é@h",
	} {
		if want == "" {
			want = input
		}
		expect.Equal(t, input, want, MustParse(input).Display())
	}
}

func TestDialAddressOfAnOpaqueHost(t *testing.T) {
	cases := map[string]string{"redis://bücher.example:6379": "xn--bcher-kva.example:6379", "redis://Cache:1": "Cache:1"}
	for input, want := range cases {
		got, err := MustParse(input).DialAddress()
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, input, want, got)
	}
	expectCause(t, "a socket's path", ErrDomainToASCII, errorOf(MustParse("db://%2Fvar%2Frun:1").DialAddress()))
}

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		host, domain string
		want         bool
	}{
		{"https://example.org", "https://example.org", true},
		{"https://a.b.EXAMPLE.org.:8", "ws://example.org", true},
		{"https://a.bücher.example", "https://xn--bcher-kva.example.", true},
		{"redis://Cache.Example", "https://example", true},
		{"https://a.cache.example", "redis://Cache.Example.", true},
		{"https://0x7f.1", "https://127.0.0.1", true},
		{"https://[::ffff:192.0.2.1]", "redis://192.0.2.1", true},
		{"https://192.0.2.1", "https://[::ffff:c000:201]", true},
		{"redis://[0::1]", "https://[::1]", true},

		{"https://notexample.org", "https://example.org", false},
		{"https://example.org", "https://a.example.org", false},
		{"https://example.org.evil.test", "https://example.org", false},
		{"https://example.org..", "https://example.org", false},
		{"https://a.example.org", "https://*.example.org", false},
		{"https://example.org.", "https://.", false},
		{"https://[::192.0.2.1]", "https://192.0.2.1", false},
		{"redis://192.0.2.1", "redis://2.1", false},
		{"redis://010.0.0.1", "redis://010.0.0.1", false},
		{"redis://a.192.0.2.1", "redis://192.0.2.1", false},
		{"postgres://evil.test,a.example.org", "https://example.org", false},
		{"db://evil.test%2F.example.org", "https://example.org", false},
		{"db://a,b", "db://a,b", false},
		{"file:///", "file:///", false},
		{"https://h.", "file:///", false},
		{"a:b", "a:b", false},
		{"https://192.0.2.1", "a:b", false},
	} {
		got := MustParse(c.host).ParsedHost().Within(MustParse(c.domain).ParsedHost())
		expect.Equal(t, c.host+" within "+c.domain, c.want, got)
	}
}

// labelsOf gives the labels of a name, an address as one label, and nil for a host that is neither.
func labelsOf(h Host) []string {
	if addr, err := netip.ParseAddr(strings.Trim(h.text, "[]")); err == nil {
		return []string{"address " + addr.Unmap().String()}
	}
	asDomain, _ := ParseHost(h.text)
	if asDomain.kind != DomainHost || (h.kind == OpaqueHost && !plainName.MatchString(h.text)) {
		return nil
	}
	return strings.Split(strings.TrimSuffix(asDomain.text, "."), ".")
}

func TestWithinComparesLabels(t *testing.T) {
	random := rand.New(rand.NewPCG(40, 2))
	g := generator{random}
	randomHost := func() Host {
		text := g.repeat(3, "a.,a.,A.,b.,a,.,*.,;,%61,é.,_-.,1.") + g.pick("a,a,b.,A,1,1.2.3,1.2.3.4,0x1,")
		if random.IntN(10) == 0 {
			text = g.pick("[::1],[::ffff:1.2.3.4],[::1.2.3.4]")
		}
		parse := []func(string) (Host, error){ParseHost, ParseOpaqueHost}[random.IntN(2)]
		host, _ := parse(text)
		return host
	}
	within := 0
	for range 50_000 {
		host, domain := randomHost(), randomHost()
		own, last := labelsOf(host), labelsOf(domain)
		want := last != nil && len(own) >= len(last) && slices.Equal(own[len(own)-len(last):], last)
		if host.Within(domain) != want {
			t.Fatalf("%v %q within %v %q must be %v", host.kind, host, domain.kind, domain, want)
		}
		if want {
			within++
		}
	}
	if within < 500 {
		t.Errorf("only %d hosts were within their domain", within)
	}
}
