package charset

import (
	"strings"
	"unicode/utf8"
)

// iso2022jp is the mode that the last escape sequence chose.
// https://encoding.spec.whatwg.org/#iso-2022-jp-encoder
type iso2022jp uint8

const (
	asciiMode iso2022jp = iota
	romanMode           // ASCII, with "¥" and "‾" in place of "\" and "~"
	jis0208Mode
	katakanaMode // only the decoder enters this mode
)

var escapeSequences = [...]string{asciiMode: "\x1B(B", romanMode: "\x1B(J", jis0208Mode: "\x1B$B"}

// eucJPBits are all that tells a code of JIS X 0208 in EUC-JP from the same code here.
const eucJPBits = 0x8080

const firstHalfWidth, lastHalfWidth = '\uFF61', '\uFF9F'

// fullWidth stands in for the half-width katakana, which the encoding lacks.
var fullWidth = []rune("。「」、・ヲァィゥェォャュョッー" +
	"アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜")

// to changes the mode, and appends the escape sequence for that if one is needed.
func (mode *iso2022jp) to(dst []byte, next iso2022jp) []byte {
	if *mode != next {
		*mode = next
		dst = append(dst, escapeSequences[next]...)
	}
	return dst
}

// appendRune appends r, or else returns the code point to report as missing.
func (mode *iso2022jp) appendRune(dst []byte, r rune, eucJP *index) (_ []byte, missing rune, ok bool) {
	if firstHalfWidth <= r && r <= lastHalfWidth {
		r = fullWidth[r-firstHalfWidth]
	}
	switch c := eucJP.codes[r]; {
	case r == '¥':
		return append(mode.to(dst, romanMode), '\\'), 0, true
	case r == '‾':
		return append(mode.to(dst, romanMode), '~'), 0, true
	case c != 0:
		return (c &^ eucJPBits).appendTo(mode.to(dst, jis0208Mode)), 0, true
	}

	if *mode == jis0208Mode || r == '\\' || r == '~' {
		dst = mode.to(dst, asciiMode)
	}
	switch {
	case r == 0x0E || r == 0x0F || r == 0x1B: // these would change a decoder's mode
		return dst, utf8.RuneError, false
	case r < utf8.RuneSelf:
		return append(dst, byte(r)), 0, true
	}
	return dst, r, false
}

var modesByEscape = map[string]iso2022jp{
	"\x1B(B": asciiMode,
	"\x1B(J": romanMode,
	"\x1B(I": katakanaMode,
	"\x1B$@": jis0208Mode,
	"\x1B$B": jis0208Mode,
}

// https://encoding.spec.whatwg.org/#iso-2022-jp-decoder
func decodeISO2022JP(bytes string, eucJP *index) string {
	var text strings.Builder
	text.Grow(2 * len(bytes))
	mode, afterEscape := asciiMode, false
	for bytes != "" {
		next, isEscape := asciiMode, false
		if bytes[0] == 0x1B {
			next, isEscape = modesByEscape[bytes[:min(3, len(bytes))]]
		}
		if isEscape {
			if afterEscape {
				text.WriteRune(utf8.RuneError) // two in a row could hide text from a filter
			}
			mode, bytes = next, bytes[3:]
		} else {
			r, size := mode.decodeRune(bytes, eucJP)
			text.WriteRune(r)
			bytes = bytes[size:]
		}
		afterEscape = isEscape
	}
	return text.String()
}

// decodeRune reads a character that starts no escape sequence.
func (mode iso2022jp) decodeRune(s string, eucJP *index) (r rune, size int) {
	isGraphic := func(b byte) bool { return 0x21 <= b && b <= 0x7E }
	switch b := s[0]; {
	case mode == jis0208Mode:
		if !isGraphic(b) || len(s) == 1 || s[1] == 0x1B {
			return utf8.RuneError, 1
		}
		r, ok := eucJP.runes[code(b)<<8|code(s[1])|eucJPBits]
		if ok && isGraphic(s[1]) {
			return r, 2
		}
		return utf8.RuneError, 2
	case mode == katakanaMode && 0x21 <= b && b <= 0x5F:
		return firstHalfWidth + rune(b-0x21), 1
	case mode == katakanaMode, b >= utf8.RuneSelf, b == 0x0E, b == 0x0F, b == 0x1B:
		return utf8.RuneError, 1
	case mode == romanMode && b == '\\':
		return '¥', 1
	case mode == romanMode && b == '~':
		return '‾', 1
	}
	return rune(s[0]), 1
}
