package charset

import "unicode/utf8"

// iso2022jp is the mode that the last escape sequence chose.
// https://encoding.spec.whatwg.org/#iso-2022-jp-encoder
type iso2022jp uint8

const (
	asciiMode iso2022jp = iota
	romanMode           // ASCII, with "¥" and "‾" in place of "\" and "~"
	jis0208Mode
)

var escapeSequences = [...]string{asciiMode: "\x1B(B", romanMode: "\x1B(J", jis0208Mode: "\x1B$B"}

const firstHalfWidth, lastHalfWidth = '\uFF61', '\uFF9F'

// fullWidth stands in for the half-width katakana, which the encoding lacks.
var fullWidth = []rune("。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜")

func (mode *iso2022jp) to(dst []byte, next iso2022jp) []byte {
	if *mode != next {
		*mode, dst = next, append(dst, escapeSequences[next]...)
	}
	return dst
}

// appendRune appends r, or else returns the code point to report as missing.
func (mode *iso2022jp) appendRune(dst []byte, r rune, jis0208 index) (_ []byte, missing rune, ok bool) {
	if firstHalfWidth <= r && r <= lastHalfWidth {
		r = fullWidth[r-firstHalfWidth]
	}
	switch code := jis0208[r]; {
	case r == '¥':
		return append(mode.to(dst, romanMode), '\\'), 0, true
	case r == '‾':
		return append(mode.to(dst, romanMode), '~'), 0, true
	case code != "":
		return append(mode.to(dst, jis0208Mode), code[0]&0x7F, code[1]&0x7F), 0, true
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
