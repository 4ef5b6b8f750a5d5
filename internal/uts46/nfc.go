package uts46

import (
	"cmp"
	"slices"
)

// composite is a code point that NFC makes from two others.
type composite struct{ whole, first, second rune }

// Hangul syllables compose by arithmetic.
const (
	firstSyllable, syllables = 0xAC00, 11172
	firstInitial, initials   = 0x1100, 19
	firstVowel, vowels       = 0x1161, 21
	noFinal, finals          = 0x11A7, 28
)

// maxDecomposition is the most code points that NFC merges into one.
const maxDecomposition = 4

// isSurelyNFC is the quick check: it may say false of text that is NFC.
// https://www.unicode.org/reports/tr15/#Detecting_Normalization_Forms
func isSurelyNFC(text []rune) bool {
	var previousClass uint8
	for _, r := range text {
		p := propertyOf(r)
		isOutOfOrder := p.combiningClass != 0 && p.combiningClass < previousClass
		if isOutOfOrder || p.flags&merges != 0 {
			return false
		}
		previousClass = p.combiningClass
	}
	return true
}

// nfc returns the Normalization Form C of text, whose code points are valid.
// https://www.unicode.org/reports/tr15/
func nfc(text []rune) []rune {
	parts := make([]rune, 0, len(text)+maxDecomposition)
	for _, r := range text {
		parts = appendDecomposed(parts, r)
	}
	sortMarks(parts)

	composed := parts[:0]
	starter := -1 // the index of the last code point that is no combining mark
	var previousClass uint8
	for _, r := range parts {
		class := propertyOf(r).combiningClass
		// r can join the starter if it is next to it, or if the marks between are of a lower class.
		isUnblocked := starter == len(composed)-1 || previousClass < class
		if starter >= 0 && isUnblocked {
			if whole, ok := compose(composed[starter], r); ok {
				composed[starter] = whole
				continue
			}
		}
		if class == 0 {
			starter = len(composed)
		}
		previousClass = class
		composed = append(composed, r)
	}
	return composed
}

// appendDecomposed leaves Hangul syllables whole: they would only compose again.
func appendDecomposed(parts []rune, r rune) []rune {
	i, ok := slices.BinarySearchFunc(compositesByWhole[:], r, func(c composite, r rune) int {
		return cmp.Compare(c.whole, r)
	})
	if !ok {
		return append(parts, r)
	}
	c := compositesByWhole[i]
	return appendDecomposed(appendDecomposed(parts, c.first), c.second)
}

// sortMarks puts each run of combining marks in canonical order.
func sortMarks(text []rune) {
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && propertyOf(text[end]).combiningClass != 0 {
			end++
		}
		slices.SortStableFunc(text[start:end], func(a, b rune) int {
			return cmp.Compare(propertyOf(a).combiningClass, propertyOf(b).combiningClass)
		})
		start = end
	}
}

// compose returns the code point that NFC makes of two, if there is one.
func compose(first, second rune) (whole rune, ok bool) {
	within := func(r, start, count rune) bool { return start <= r && r < start+count }
	if within(first, firstInitial, initials) && within(second, firstVowel, vowels) {
		initial, vowel := first-firstInitial, second-firstVowel
		return firstSyllable + (initial*vowels+vowel)*finals, true
	}
	lacksFinal := within(first, firstSyllable, syllables) && (first-firstSyllable)%finals == 0
	if lacksFinal && within(second, noFinal+1, finals-1) {
		return first + second - noFinal, true
	}

	byParts := func(a, b composite) int {
		return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second))
	}
	i, ok := slices.BinarySearchFunc(compositesByParts[:], composite{first: first, second: second}, byParts)
	if !ok {
		return 0, false
	}
	return compositesByParts[i].whole, true
}
