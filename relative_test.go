package weburl

import (
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestMakeRelative(t *testing.T) {
	base := MustParse("https://example.org/docs/guide/page?q#f")
	for _, want := range []string{
		"page?q", "#g", "page?r", "page", "./", "other?q", "./a:b", ".//a", "sub/a#f", "../api", "../../", "../../img/a",
		"https://other.example/", "http://example.org/", "https://u@example.org/",
	} {
		target, _ := base.Parse(want)
		expect.Equal(t, target.Href(), want, base.MakeRelative(target))
	}
	expect.Equal(t, "drives", "/D:/a", MustParse("file:///C:/a").MakeRelative(MustParse("file:///D:/a")))
	expect.Equal(t, "opaque paths", "mailto:b", MustParse("mailto:a").MakeRelative(MustParse("mailto:b")))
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
		expect.Equal(t, input, want, MustParse(input).RootRelative())
	}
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
		expect.Equal(t, c.input, c.want, got.orZero().href)
		expect.Equal(t, c.input, c.want != "", ok)
	}
}
