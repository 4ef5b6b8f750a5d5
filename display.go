package weburl

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/uts46"
)

// Display returns the URL for people to read: without credentials, with its
// domain in Unicode, and with escapes decoded where they spell letters, digits
// or marks beyond ASCII. All else stays encoded: delimiters and their
// look-alikes, spaces, controls, invisible characters, and right-to-left text,
// which could trade places with the host on screen.
//
// It does not detect a domain that looks like another.
// https://url.spec.whatwg.org/#url-rendering
func (u *URL) Display() string {
	var b strings.Builder
	b.WriteString(u.Protocol())
	rest := u.href[b.Len():]
	if u.hasHost() {
		b.WriteString("//")
		b.WriteString(u.ParsedHost().Unicode())
		rest = u.href[int(u.hostStart)+len(u.Hostname()):]
	}
	// A mark could change how a delimiter looks, so it must follow a letter.
	for afterLetter := false; rest != ""; {
		r, size := leadingEscapedRune(rest)
		if size > 0 && uts46.IsLegible(r) && (afterLetter || !uts46.IsMark(r)) {
			b.WriteRune(r)
			afterLetter = true
		} else {
			size = 1
			if percent.IsEscape(rest, 0) {
				size = len("%00")
			}
			b.WriteString(rest[:size])
			afterLetter = ascii.IsAlpha(rest[0])
		}
		rest = rest[size:]
	}
	return b.String()
}

// leadingEscapedRune decodes the non-ASCII code point whose escapes start s.
// size is their length, or 0 if there is none.
func leadingEscapedRune(s string) (r rune, size int) {
	var decoded [utf8.UTFMax]byte
	for n, i := 0, 0; n < len(decoded) && percent.IsEscape(s, i); n++ {
		decoded[n], i = percent.DecodeAt(s, i)
	}
	r, n := utf8.DecodeRune(decoded[:])
	if n == 1 {
		return 0, 0
	}
	return r, n * len("%00")
}
