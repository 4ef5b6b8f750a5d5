package uts46

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// appendPunycode appends "xn--" and the Punycode of a valid label.
func appendPunycode(dst []byte, label []rune) []byte {
	// Only overflow fails here, and MaxLabelLength rules that out.
	encoded, _ := idna.Punycode.ToASCII(string(label))
	return append(dst, encoded...)
}

// decodePunycode decodes an ASCII label that starts with "xn--".
func decodePunycode(label []rune) ([]rune, error) {
	// No code point takes more than eight digits.
	if len(label) > 8*MaxLabelLength {
		return nil, ErrLabelTooLong
	}
	text, err := idna.Punycode.ToUnicode(string(label))
	decoded := []rune(text)
	if err != nil || !slices.ContainsFunc(decoded, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return nil, ErrInvalid
	}
	return decoded, nil
}
