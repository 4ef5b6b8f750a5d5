package uts46

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

// blanks are the letters and marks that UTS #46 allows though they draw nothing.
var blanks = []rune{0x2D7F, 0x1107F, 0x13441, 0x13442, 0x16FE4}

// delimiterLike are the letters and marks that pass for one of a URL's delimiters, or
// that strike a slash through the letter before.
var delimiterLike = []rune{
	0x01C0, 0x01C3, 0x0294, 0x02D0, 0x0337, 0x0338, 0x20E5, 0x20EB, 0x2CC7, 0x3033, 0xA4F8, 0xA4FD, 0xA78F,
}

// IsLetterlike reports whether r, a code point of a valid domain, is a visible
// letter, digit or mark that does not pass for a delimiter.
func IsLetterlike(r rune) bool {
	return flagsOf(r)&(alphanumeric|mark) != 0 && !IsDeceptive(r)
}

// IsDeceptive reports whether r, or what it maps to, draws nothing or passes for a delimiter.
func IsDeceptive(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	if e := entry(r); e&mappedBit != 0 {
		return strings.ContainsFunc(mapping(e), IsDeceptive)
	}
	return slices.Contains(blanks, r) || slices.Contains(delimiterLike, r)
}

// IsLegible reports whether r is a visible letter, digit or mark that is not
// written right to left, and stands for nothing else. Unlike package unicode,
// it gives one answer on every Go version.
func IsLegible(r rune) bool {
	if e := entry(r); e&mappedBit != 0 {
		text := mapping(e)
		return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !IsLegible(r) })
	}
	return IsLetterlike(r) && flagsOf(r)&(bidiR|bidiAN) == 0
}

// IsMark reports whether r, or what it maps to, starts with a combining mark.
func IsMark(r rune) bool {
	if e := entry(r); e&mappedBit != 0 {
		return strings.IndexFunc(mapping(e), IsMark) == 0
	}
	return flagsOf(r)&mark != 0
}

// IsAsWritten reports whether a name differs from the host that the parser made of it only
// in letter case, NFC and Punycode. It is false for "0x7f.1", and for a name with full-width letters.
func IsAsWritten(name, host string) bool {
	if ascii.Valid(name) {
		return strings.EqualFold(name, host)
	}
	// Beyond mapping, the parser only puts a label in NFC and in Punycode.
	return keepsLetters(name)
}

// keepsLetters reports whether mapping a domain changes nothing in it but letter case. It
// is false if a code point would be dropped, or would become another: a full-width "ｅ", say.
func keepsLetters(domain string) bool {
	for _, r := range domain {
		e := entry(r)
		if e&mappedBit == 0 {
			continue
		}
		mapped, size := utf8.DecodeRuneInString(mapping(e))
		isOneRune := size > 0 && size == len(mapping(e))
		if !isOneRune || unicode.ToLower(mapped) != unicode.ToLower(r) {
			return false
		}
	}
	return true
}
