package weburl

import "testing"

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
		{"https://h/", add("a", ""), string(ErrInvalidSegment)},
		{"https://h/", add("a", "."), string(ErrInvalidSegment)},
		{"https://h/", add("a", ".."), string(ErrInvalidSegment)},
		{"mailto:a", add("b"), string(ErrOpaquePath)},
	})
}

func TestQueryPairs(t *testing.T) {
	const signed = "https://h/?x=%ff~+&&%61=1&bare&a=2&sig=a%2fb=#f"
	runEdits(t, []editCase{
		{signed, func(u *URL) error { return u.SetQueryPair("a", "b c&\xFF") }, "https://h/?x=%ff~+&&%61=b%20c%26%FF&bare&sig=a%2fb=#f"},
		{signed, func(u *URL) error { return u.SetQueryPair("bare", "") }, "https://h/?x=%ff~+&&%61=1&bare=&a=2&sig=a%2fb=#f"},
		{signed, func(u *URL) error { return u.SetQueryPair("", "+") }, "https://h/?x=%ff~+&&%61=1&bare&a=2&sig=a%2fb=&=%2B#f"},
		{signed, func(u *URL) error { return u.DeleteQueryPair("a") }, "https://h/?x=%ff~+&&bare&sig=a%2fb=#f"},
		{signed, func(u *URL) error { return u.DeleteQueryPair("absent") }, signed},
		{"https://h/??a&%FF=1&%FE=2&b+c", func(u *URL) error { return u.DeleteQueryPair("\xFF") }, "https://h/??a&%FE=2&b+c"},
		{"https://h/?b+c#f", func(u *URL) error { return u.DeleteQueryPair("b c") }, "https://h/#f"},
		{"https://h/#f", func(u *URL) error { return u.AppendQueryPair("a=", "'") }, "https://h/?a%3D=%27#f"},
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
		"", "#g", "?r", "page", "./", "other?q", "./a:b", ".//a", "sub/a#f", "../api", "/", "/img/a", "//other.example/", "http://example.org/",
	} {
		target, _ := base.Parse(want)
		expect(t, target.Href(), want, base.MakeRelative(target))
	}
	expect(t, "drives", "/D:/a", MustParse("file:///C:/a").MakeRelative(MustParse("file:///D:/a")))
	expect(t, "opaque paths", "mailto:b", MustParse("mailto:a").MakeRelative(MustParse("mailto:b")))
}
