package scan

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// PlainPathEnd returns where the path at s[i:] stops being plain: at a byte that
// may need another spelling, or at a dot segment.
func PlainPathEnd(s string, i int) int {
	for i < len(s) && ascii.PlainPath.Has(s[i]) && !mayStartDotSegment(s[i:]) {
		_, i = HostAndPath(s, i) // the scan moves on, for only a slash makes a "." or "%" a stop
	}
	return i
}

// mayStartDotSegment is true of every dot segment, wherever the path ends.
func mayStartDotSegment(s string) bool {
	if s[0] != '.' && s[0] != '%' {
		return false
	}
	n, dots := LeadingDots(s)
	return dots > 0 && (n == len(s) || s[n] == '/' || !ascii.PlainPath.Has(s[n]))
}

// LeadingDots counts up to two dots at the start of s, each written "." or
// "%2e", and returns their length too.
// https://url.spec.whatwg.org/#single-dot-path-segment
func LeadingDots(s string) (n, dots int) {
	for ; dots < 2 && n < len(s); dots++ {
		switch {
		case s[n] == '.':
			n++
		case s[n] == '%' && n+2 < len(s) && s[n+1] == '2' && s[n+2]|0x20 == 'e':
			n += len("%2e")
		default:
			return n, dots
		}
	}
	return n, dots
}

// HasDotSegment reports whether a path that only "/" divides has a "." or ".." segment, in any spelling.
func HasDotSegment(path string) bool {
	for segment := range strings.SplitSeq(path, "/") {
		if n, dots := LeadingDots(segment); dots > 0 && n == len(segment) {
			return true
		}
	}
	return false
}

// PathGuard returns what must stand before a path that has no host before it. That is "/." if
// the path starts with "//", which would otherwise be read as a host, and else nothing.
func PathGuard(path string) string {
	if strings.HasPrefix(path, "//") {
		return "/."
	}
	return ""
}
