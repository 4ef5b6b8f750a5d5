package weburl

import "strings"

// The parser never sees controls and spaces around its input, or any tab or newline.

func trimLeadingSpace(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

func trimTrailingSpace(s string) string {
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

func isTabOrNewline(c byte) bool { return c == '\t' || c == '\n' || c == '\r' }

func removeTabsAndNewlines(s string) string {
	if !strings.Contains(s, "\t") && !strings.Contains(s, "\n") && !strings.Contains(s, "\r") {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for i := range len(s) {
		if !isTabOrNewline(s[i]) {
			b.WriteByte(s[i])
		}
	}
	return b.String()
}

// A cursor maps positions in the input that the parser sees, which has no tabs
// or newlines, back to the original.
type cursor struct {
	original string
	at       int // in original
	position int // the same place in the parser's input
}

// seek returns the offset in the original of a position. It takes time in
// proportion to the distance moved.
func (c *cursor) seek(position int) int {
	for c.position > position {
		if c.at--; !isTabOrNewline(c.original[c.at]) {
			c.position--
		}
	}
	for ; c.at < len(c.original); c.at++ {
		if !isTabOrNewline(c.original[c.at]) {
			if c.position == position {
				break
			}
			c.position++
		}
	}
	return c.at
}
