package weburl

import "testing"

func TestAppendPath(t *testing.T) {
	add := func(segments ...string) func(*URL) error {
		return func(u *URL) error { return u.AppendPath(segments...) }
	}
	runEdits(t, []editCase{
		{"https://h/?q#f", add("100%", "a/b"), "https://h/100%25/a%2Fb?q#f"},
		{"https://h/v1/", add(`\?#`, "%2e%2e", "..;", "\t\xFF"), "https://h/v1/%5C%3F%23/%252e%252e/..%3B/%09%FF"},
		{"https://h/v+1", add("a+b"), "https://h/v+1/a%2Bb"},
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

func TestReplaceSegments(t *testing.T) {
	replace := func(i, j int, segments ...string) func(*URL) error {
		return func(u *URL) error { return u.ReplaceSegments(i, j, segments...) }
	}
	const input = "https://h/a;v=1/%62/c/?q"
	runEdits(t, []editCase{
		{input, replace(2, 3, "x/y", "z"), "https://h/a;v=1/%62/x%2Fy/z/?q"},
		{input, replace(1, 4, "a+b"), "https://h/a;v=1/a%2Bb?q"},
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
