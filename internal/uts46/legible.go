package uts46

import (
	"slices"
	"strings"
)

// blanks are the letters and marks that UTS #46 allows though they draw nothing.
var blanks = []rune{0x2D7F, 0x1107F, 0x13441, 0x13442, 0x16FE4}

// IsLegible reports whether r is a visible letter, digit or mark that is not
// written right to left, and stands for nothing else. Unlike package unicode,
// it gives one answer on every Go version.
func IsLegible(r rune) bool {
	if e := entry(r); e&mappedBit != 0 {
		text := mapping(e)
		return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !IsLegible(r) })
	}
	f := flagsOf(r)
	return f&(alphanumeric|mark) != 0 && f&(bidiR|bidiAN) == 0 && !slices.Contains(blanks, r)
}

// IsMark reports whether r, or what it maps to, starts with a combining mark.
func IsMark(r rune) bool {
	if e := entry(r); e&mappedBit != 0 {
		return strings.IndexFunc(mapping(e), IsMark) == 0
	}
	return flagsOf(r)&mark != 0
}
