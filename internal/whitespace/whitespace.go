// Package whitespace removes what the URL parser never sees: controls and
// spaces around its input, and tabs and newlines anywhere in it.
package whitespace

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// Clean returns s as the parser sees it.
func Clean(s string) string { return RemoveTabs(TrimEnd(TrimStart(s))) }

// TrimStart removes leading controls and spaces.
func TrimStart(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

// TrimEnd removes trailing controls and spaces.
func TrimEnd(s string) string {
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// IsTab reports whether c is a tab or a newline, which URLs treat alike.
func IsTab(c byte) bool { return c == '\t' || c == '\n' || c == '\r' }

// HasTab reports whether s has a tab or a newline.
func HasTab(s string) bool { return mayHaveTab(s) && strings.ContainsAny(s, "\t\n\r") }

// RemoveTabs removes every tab and newline.
func RemoveTabs(s string) string {
	if !mayHaveTab(s) {
		return s
	}
	kept := make([]byte, 0, 256) // with a constant size, this stays on the stack
	kept = slices.Grow(kept, len(s))
	done := 0
	for i, c := range []byte(s) {
		if c <= '\r' && IsTab(c) { // the first test spares most bytes the second
			kept = append(kept, s[done:i]...)
			done = i + 1
		}
	}
	return string(append(kept, s[done:]...))
}

// mayHaveTab reports whether s has a byte up to "\r". Subtracting from eight
// bytes at once sets the top bit of such a byte.
func mayHaveTab(s string) bool {
	if len(s) < 8 {
		for i := range len(s) {
			if s[i] <= '\r' {
				return true
			}
		}
		return false
	}
	below := func(w uint64) uint64 { return (w - ('\r'+1)*ascii.Ones) &^ w }
	found := below(ascii.Word(s[len(s)-8:]))
	for ; len(s) > 8; s = s[8:] {
		found |= below(ascii.Word(s))
	}
	return found&ascii.TopBits != 0
}

// A Cursor maps positions in cleaned text back to offsets in the original.
type Cursor struct {
	original string
	offset   int // in the original
	position int // the same place in the cleaned text
}

// NewCursor returns a cursor for cleaned text that begins at original[start].
func NewCursor(original string, start int) Cursor {
	return Cursor{original: original, offset: start}
}

// Locate returns the offset in the original of a position. It takes time in
// proportion to the distance moved.
func (c *Cursor) Locate(position int) int {
	for c.position > position {
		c.offset--
		if !IsTab(c.original[c.offset]) {
			c.position--
		}
	}
	for ; c.offset < len(c.original); c.offset++ {
		if !IsTab(c.original[c.offset]) {
			if c.position == position {
				break
			}
			c.position++
		}
	}
	return c.offset
}
