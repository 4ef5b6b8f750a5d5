package weburl

import (
	"fmt"
	"maps"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestAnEditInsideDeleteQueryPairsFuncIsLost(t *testing.T) {
	u := MustParse("https://h/a?x&y#f")
	err := u.DeleteQueryPairsFunc(func(name, _ string) bool { return u.SetHref("a:b") == nil && name == "x" })
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "URL", *MustParse("https://h/a?y#f"), *u)
}

func TestQueryPairs(t *testing.T) {
	expect.Equal(t, "bytes",
		map[string]string{"caf\xE9": "a b", "caf\xE8": "%"},
		maps.Collect(MustParse("a:?caf%E9=a+b&&caf%E8=%").QueryPairs()))
	for name, want := range map[string]string{"a b": "\xFF true", "\xE9": " true", "\uFFFD": " false", "a": " false"} {
		value, ok := MustParse("a:?%E9&a+b=%FF&a%20b=2#a=1").QueryPair(name)
		expect.Equal(t, name, want, fmt.Sprint(value, " ", ok))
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
		{"https://h/p?", func(u *URL) error { return u.DeleteQueryPair("a") }, "https://h/p?"},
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
