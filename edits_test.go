package weburl

import (
	"fmt"
	"maps"
	"testing"
)

// An editCase expects either a new serialization, or a refusal with a cause.
type editCase struct {
	input string
	edit  func(*URL) error
	want  string
}

func runEdits(t *testing.T, cases []editCase) {
	t.Helper()
	for _, c := range cases {
		u := MustParse(c.input)
		if err := editChecked(t, u, "", func() error { return c.edit(u) }); err != nil {
			expectCause(t, c.input, Cause(c.want), err)
		} else {
			expect(t, c.input, c.want, u.Href())
		}
	}
}

func TestAppendPath(t *testing.T) {
	add := func(segments ...string) func(*URL) error {
		return func(u *URL) error { return u.AppendPath(segments...) }
	}
	runEdits(t, []editCase{
		{"https://h/?q#f", add("100%", "a/b"), "https://h/100%25/a%2Fb?q#f"},
		{"https://h/v1/", add(`\?#`, "%2e%2e", "..;", "\t\xFF"), "https://h/v1/%5C%3F%23/%252e%252e/..%3B/%09%FF"},
		{"https://h/v1", add("a:b@c"), "https://h/v1/a:b@c"},
		{"https://h/v1/", add(), "https://h/v1/"},
		{"file:///", add("C|"), "file:///C%7C"},
		{"a://h", add("b"), "a://h/b"},
		{"a:/.//", add("b"), "a:/.//b"},
		{"https://h/v1?q", add("users", ""), string(ErrInvalidSegment)},
		{"https://h/v1/", add(""), string(ErrInvalidSegment)},
		{"https://h/v1?q", func(u *URL) error { return u.SetPathname(u.Pathname() + "/") }, "https://h/v1/?q"},
		{"https://h/", add("", "a"), string(ErrInvalidSegment)},
		{"https://h/", add("a", "."), string(ErrInvalidSegment)},
		{"https://h/", add("a", ".."), string(ErrInvalidSegment)},
		{"mailto:a", add("b"), string(ErrOpaquePath)},
	})
}

func TestQueryPairs(t *testing.T) {
	expect(t, "bytes",
		map[string]string{"caf\xE9": "a b", "caf\xE8": "%"},
		maps.Collect(MustParse("a:?caf%E9=a+b&&caf%E8=%").QueryPairs()))
	for name, want := range map[string]string{"a b": "\xFF true", "\xE9": " true", "\uFFFD": " false", "a": " false"} {
		value, ok := MustParse("a:?%E9&a+b=%FF&a%20b=2#a=1").QueryPair(name)
		expect(t, name, want, fmt.Sprint(value, " ", ok))
	}
	deleteWhere := func(del func(name, value string) bool) func(*URL) error {
		return func(u *URL) error { return u.DeleteQueryPairsFunc(del) }
	}
	const signed = "https://h/?x=%ff~+&&%61=1&bare&a=2&sig=a%2fb=#f"
	runEdits(t, []editCase{
		{
			signed,
			func(u *URL) error { return u.SetQueryPair("a", "b c&\xFF") },
			"https://h/?x=%ff~+&&%61=b%20c%26%FF&bare&sig=a%2fb=#f",
		},
		{
			signed,
			func(u *URL) error { return u.SetQueryPair("bare", "") },
			"https://h/?x=%ff~+&&%61=1&bare=&a=2&sig=a%2fb=#f",
		},
		{
			signed,
			func(u *URL) error { return u.SetQueryPair("", "+") },
			"https://h/?x=%ff~+&&%61=1&bare&a=2&sig=a%2fb=&=%2B#f",
		},
		{signed, func(u *URL) error { return u.DeleteQueryPair("a") }, "https://h/?x=%ff~+&&bare&sig=a%2fb=#f"},
		{signed, func(u *URL) error { return u.DeleteQueryPair("absent") }, signed},
		{"https://h/??a&%FF=1&%FE=2&b+c", func(u *URL) error { return u.DeleteQueryPair("\xFF") }, "https://h/??a&%FE=2&b+c"},
		{"https://h/?b+c#f", func(u *URL) error { return u.DeleteQueryPair("b c") }, "https://h/#f"},
		{"https://h/#f", func(u *URL) error { return u.AppendQueryPair("a=", "'") }, "https://h/?a%3D=%27#f"},
		{signed, (*URL).SortQueryPairs, "https://h/?%61=1&a=2&bare&sig=a%2fb=&x=%ff~+#f"},
		{
			"https://h/?%FF&%EF%AC%83&%F0%9F%98%80&%E9&%E8",
			(*URL).SortQueryPairs,
			"https://h/?%E8&%E9&%F0%9F%98%80&%FF&%EF%AC%83",
		},
		{
			signed,
			deleteWhere(func(name, value string) bool { return value == "\xFF~ " || name == "a" }),
			"https://h/?&bare&sig=a%2fb=#f",
		},
		{signed, deleteWhere(func(_, _ string) bool { return false }), signed},
		{"https://h/?a&b#f", deleteWhere(func(_, _ string) bool { return true }), "https://h/#f"},
		{"https://h/?a&", func(u *URL) error { return u.AppendQueryPair("a", "1") }, "https://h/?a&a=1"},
	})
}

func TestChangeScheme(t *testing.T) {
	to := func(scheme string) func(*URL) error { return func(u *URL) error { return u.ChangeScheme(scheme) } }
	runEdits(t, []editCase{
		{"git+https://u:p@Example.org:443?'#f", to("https"), "https://u:p@example.org/?%27#f"},
		{`a://h/b\..\c`, to("HTTP:"), "http://h/b%5C..%5Cc"},
		{"https://h:8/a", to("git+https"), "git+https://h:8/a"},
		{"a:/b", to("file"), "file:///b"},
		{"a:b", to("c"), "c:b"},
		{"a:/other.example/", to("https"), string(ErrSchemeChange)},
		{"file:///other.example/", to("https"), string(ErrSchemeChange)},
		{"mailto:a@other.example", to("https"), string(ErrSchemeChange)},
		{"a://h.1/", to("https"), string(ErrIPv4NonNumericPart)},
		{"a://h:1/", to("file"), string(ErrDomainToASCII)},
		{"a://h/", to("https://other.example/#"), string(ErrSchemeInvalid)},
	})
}

func TestMakeRelative(t *testing.T) {
	base := MustParse("https://example.org/docs/guide/page?q#f")
	for _, want := range []string{
		"page?q", "#g", "page?r", "page", "./", "other?q", "./a:b", ".//a", "sub/a#f", "../api", "../../", "../../img/a",
		"https://other.example/", "http://example.org/", "https://u@example.org/",
	} {
		target, _ := base.Parse(want)
		expect(t, target.Href(), want, base.MakeRelative(target))
	}
	expect(t, "drives", "/D:/a", MustParse("file:///C:/a").MakeRelative(MustParse("file:///D:/a")))
	expect(t, "opaque paths", "mailto:b", MustParse("mailto:a").MakeRelative(MustParse("mailto:b")))
}

func TestRootRelative(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:p@h:8/a?q#f":         "/a?q#f",
		"https://h/?#":                  "/?#",
		"https://h//other.example":      "/.//other.example",
		"a://h?q":                       "/?q",
		`a://h/\other.example`:          "/%5Cother.example",
		`https://h/#/../\other.example`: "/#/../%5Cother.example",
		`https://h/?\#/../\`:            `/?\#/../\`,
		"blob:https://h/id":             "",
	} {
		expect(t, input, want, MustParse(input).RootRelative())
	}
}

func TestDialAddressOfAnOpaqueHost(t *testing.T) {
	cases := map[string]string{"redis://bücher.example:6379": "xn--bcher-kva.example:6379", "redis://Cache:1": "Cache:1"}
	for input, want := range cases {
		got, err := MustParse(input).DialAddress()
		expect(t, "error", nil, err)
		expect(t, input, want, got)
	}
	expectCause(t, "a socket's path", ErrDomainToASCII, errorOf(MustParse("db://%2Fvar%2Frun:1").DialAddress()))
}

func TestReplaceSegments(t *testing.T) {
	replace := func(i, j int, segments ...string) func(*URL) error {
		return func(u *URL) error { return u.ReplaceSegments(i, j, segments...) }
	}
	const input = "https://h/a;v=1/%62/c/?q"
	runEdits(t, []editCase{
		{input, replace(2, 3, "x/y", "z"), "https://h/a;v=1/%62/x%2Fy/z/?q"},
		{input, replace(0, 0, "v2"), "https://h/v2/a;v=1/%62/c/?q"},
		{input, replace(3, 4), "https://h/a;v=1/%62/c?q"},
		{input, replace(1, 4, ""), "https://h/a;v=1/?q"},
		{input, replace(0, 4), "https://h/?q"},
		{"a:/b//c", replace(0, 1), "a:/.//c"},
		{"file:///a/C|/b", replace(0, 1), "file:///C%7C/b"},
		{input, replace(1, 2, ""), string(ErrInvalidSegment)},
		{input, replace(1, 2, ".."), string(ErrInvalidSegment)},
		{input, replace(4, 5), string(ErrSegmentRange)},
		{input, replace(2, 1), string(ErrSegmentRange)},
		{input, replace(-1, 1), string(ErrSegmentRange)},
		{"mailto:a/b", replace(0, 1), string(ErrOpaquePath)},
	})
}

func TestRebase(t *testing.T) {
	for _, c := range []struct{ input, from, to, want string }{
		{
			"https://u@h/api/a;v=1,2/%2f/?q=%ff#f", "https://h/api", "http://p:w@g:8/v2/?x#y",
			"http://p:w@g:8/v2/a;v=1,2/%2f/?q=%ff#f",
		},
		{"https://h/%61pi//a?#", "https://h/api/", "http://g", "http://g//a?#"},
		{"https://h/api", "https://h/api", "http://g/v2", "http://g/v2"},
		{"https://h/api/", "https://h/api", "http://g/v2", "http://g/v2/"},
		{"https://h/a", "https://h/", "a://g", "a://g/a"},
		{`a://h/a\b?'`, "a://h", "http://g/v2", "http://g/v2/a%5Cb?%27"},
		{"https://h/group%2Fproject/..a/a../...;", "https://h", "http://g/v2", "http://g/v2/group%2Fproject/..a/a../...;"},
		{`a://h/..\b`, "a://h", "http://g/v2", ""},
		{"https://h/..%2Fadmin", "https://h", "http://g/v2", ""},
		{"https://h/a%5c%2e.", "https://h", "http://g/v2", ""},
		{"https://h/..;a=1/admin", "https://h", "http://g/v2", ""},
		{"https://h/..%3B/admin", "https://h", "http://g/v2", ""},
		{"https://h/C|/a", "https://h", "file:///", "file:///C%7C/a"},
		{"https://h/apiv2", "https://h/api", "http://g", ""},
		{"https://h/api%2Fa", "https://h/api/a", "http://g", ""},
		{"https://h/", "https://h/api", "http://g", ""},
		{"http://h/api", "https://h/api", "http://g", ""},
		{"https://h:8/api", "https://h/api", "http://g", ""},
		{"a:b", "a:b", "http://g", ""},
		{"https://h/", "https://h/", "a:b", ""},
		{"https://h/", "https://h/", "", ""},
	} {
		to, _ := Parse(c.to)
		got, ok := MustParse(c.input).Rebase(MustParse(c.from), to)
		expect(t, c.input, c.want, got.orZero().href)
		expect(t, c.input, c.want != "", ok)
	}
}

func TestNormalized(t *testing.T) {
	for input, want := range map[string]string{
		"https://%75:%3a@h/%7e%2f%c3%a9/%2e%2ea?%41=%2b+%26#%5f%ff": "https://u:%3A@h/~%2F%C3%A9/..a?A=%2B+%26#_%FF",
		"a://%48/%%34%31/%4%31/%%7e/%":                              "a://H/%%341/%4%31/%~/%",
		"file:///c%3a/a?q":                                          "file:///C:/a?q",
		"file:///%63|":                                              "file:///C:",
		"file:///c:a":                                               "file:///c:a",
		"file://h/%41|":                                             "file://h/A%7C",
		"file://h/c:/":                                              "file://h/c:/",
		"https://www.h/c:/index.html?b&a#":                          "https://www.h/c:/index.html?b&a#",
	} {
		expect(t, input, want, MustParse(input).Normalized().Href())
		checkNormalized(t, input, "")
	}
}

func TestParseAddress(t *testing.T) {
	for input, want := range map[string]string{
		" Example.org/x":        "https://example.org/x",
		"localhost:8080":        "https://localhost:8080/",
		"h:80?q":                "https://h:80/?q",
		"[::1]:80":              "https://[::1]:80/",
		"u:p@h":                 "https://u:p@h/",
		"u@h:22/a":              "https://u@h:22/a",
		"u@[::1]":               "https://u@[::1]/",
		"//h/x":                 "https://h/x",
		"192.0.2.1:8":           "https://192.0.2.1:8/",
		"h/?next=http://g":      "https://h/?next=http://g",
		"bücher.example":        "https://xn--bcher-kva.example/",
		"mailto:a@b":            "mailto:a@b",
		"tel:911":               "tel:911",
		"HTTP://h":              "http://h/",
		"http:h":                "http://h/",
		"about:blank":           "about:blank",
		"com.example.app:/done": "com.example.app:/done",
		"fd00::5":               "https://[fd00::5]/",
		"::1/x":                 "https://[::1]/x",
		"u:p@2001:db8::1":       "https://u:p@[2001:db8::1]/",
		"localhost//x":          "https://localhost//x",
	} {
		u, err := ParseAddress(input, "https")
		expect(t, input, nil, err)
		expect(t, input, want, u.orZero().href)
	}
	for input, want := range map[string]Cause{
		"":                   ErrHostMissing,
		"/x":                 ErrHostMissing,
		"?q":                 ErrHostMissing,
		"../x":               ErrHostMissing,
		"///x":               ErrHostMissing,
		"two words":          ErrHostMissing,
		"8080":               ErrHostMissing,
		":8080":              ErrHostMissing,
		`C:\a`:               ErrHostMissing,
		"git@h:org/repo.git": ErrSCPAddress,
		"git@h:/srv/repo":    ErrSCPAddress,
		"example.org:http":   ErrPortInvalid,
		"h:99999":            ErrPortOutOfRange,
		"fd00::5:99999":      ErrIPv6InvalidCodePoint,
		"fe80::1%eth0":       ErrIPv6InvalidCodePoint,
		"http//a.test/x":     ErrSchemeInvalid,
		"htps;//a.test":      ErrSchemeInvalid,
		"https/a.test":       ErrSchemeInvalid,
	} {
		expectCause(t, input, want, errorOf(ParseAddress(input, "https")))
	}
	expect[error](t, "offset", &Error{ErrPortInvalid, 7, true}, errorOf(ParseAddress(" //h\t:8x", "ws")))
	expectCause(t, "default", ErrSchemeInvalid, errorOf(ParseAddress("h", "https://g/")))
}
