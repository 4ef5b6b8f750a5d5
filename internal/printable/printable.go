// Package printable escapes what a terminal would obey or hide, so that text
// from a URL stays text, and one line stays one line.
package printable

import (
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

// next returns the first character of s, and whether it can be shown as it is.
func next(s string) (r rune, size int, shown bool) {
	r, size = utf8.DecodeRuneInString(s)
	return r, size, unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1)
}

// plainLength returns how much of s needs no closer look.
func plainLength(s string) int { return ascii.KeptInQuotes.Span(s, 0) }

// Append appends s with escapes as Go source has them. A backslash stays as it is.
func Append(dst []byte, s string) []byte {
	for {
		n := plainLength(s)
		dst = append(dst, s[:n]...)
		s = s[n:]
		if s == "" {
			return dst
		}
		_, size, shown := next(s)
		if shown {
			dst = append(dst, s[:size]...)
		} else {
			quoted := strconv.AppendQuoteToASCII(make([]byte, 0, 16), s[:size])
			dst = append(dst, quoted[1:len(quoted)-1]...)
		}
		s = s[size:]
	}
}

// String returns what [Append] appends.
func String(s string) string { return string(Append(nil, s)) }

// AppendJSON appends s as a JSON string. encoding/json would leave DEL, the C1
// controls and the bidi controls as they are.
func AppendJSON(dst []byte, s string) []byte {
	dst = append(dst, '"')
	dst = AppendJSONContent(dst, s)
	return append(dst, '"')
}

// AppendJSONContent is [AppendJSON] without the quotes.
func AppendJSONContent(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	for {
		n := plainLength(s)
		dst = append(dst, s[:n]...)
		s = s[n:]
		if s == "" {
			return dst
		}
		r, size, shown := next(s)
		switch {
		case r < utf8.RuneSelf && shortEscapes[r] != 0:
			dst = append(dst, '\\', shortEscapes[r])
		case shown:
			dst = append(dst, s[:size]...)
		default:
			for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), r) {
				dst = append(dst, '\\', 'u', hex[unit>>12], hex[unit>>8&0xF], hex[unit>>4&0xF], hex[unit&0xF])
			}
		}
		s = s[size:]
	}
}

var shortEscapes = [utf8.RuneSelf]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// JSONLength returns the length of what [AppendJSON] appends.
func JSONLength(s string) (n int) {
	const pieceSize = 64
	buffer := make([]byte, 0, pieceSize*len(`\u0000`))
	for s != "" {
		piece := Piece(s, pieceSize)
		n += len(AppendJSONContent(buffer, piece))
		s = s[len(piece):]
	}
	return n + len(`""`)
}

// Piece returns the start of s, up to most bytes, without cutting a character in two.
func Piece(s string, most int) string {
	if len(s) <= most {
		return s
	}
	for end := most; end > max(0, most-utf8.UTFMax); end-- {
		if utf8.RuneStart(s[end]) {
			return s[:end]
		}
	}
	return s[:most]
}

// Shorten returns s, or its first bytes and "..." if it has more than most.
func Shorten(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return Piece(s, most) + "..."
}
