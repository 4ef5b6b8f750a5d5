package ascii

import (
	"encoding/binary"
	"strings"
)

// IsAlpha reports whether c is an ASCII letter.
func IsAlpha(c byte) bool { return (c|0x20)-'a' < 26 }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// DigitsEnd returns where the decimal digits at s[i] end, which is i if there are none.
func DigitsEnd(s string, i int) int {
	for IsDigit(At(s, i)) {
		i++
	}
	return i
}

// AllDigits reports whether s has nothing but decimal digits. It may be empty.
func AllDigits(s string) bool { return DigitsEnd(s, 0) == len(s) }

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return c-'A' < 26 }

// ToLower lowers an ASCII capital, and leaves any other byte alone.
func ToLower(c byte) byte {
	wide := uint32(c) // the compiler avoids a branch only for wider types
	if wide-'A' < 26 {
		wide |= 0x20
	}
	return byte(wide)
}

// AppendLower appends s, which must be ASCII, in lower case.
func AppendLower(dst []byte, s string) []byte {
	for ; len(s) >= 8; s = s[8:] {
		// A capital is a byte that overflows into its top bit from "A" on, but not from "Z" on.
		w := Word(s)
		capitals := (w + (0x80-'A')*Ones) &^ (w + (0x7F-'Z')*Ones) & TopBits
		dst = binary.LittleEndian.AppendUint64(dst, w|capitals>>2)
	}
	for i := range len(s) {
		dst = append(dst, ToLower(s[i]))
	}
	return dst
}

// NotHex is the entry of HexValues for any other byte. It has every bit set.
const NotHex = 0xFF

// HexValues holds the value of each hex digit.
var HexValues = func() (table [256]byte) {
	for c := range table {
		table[c] = NotHex
	}
	for value := range byte(16) {
		table["0123456789abcdef"[value]], table["0123456789ABCDEF"[value]] = value, value
	}
	return table
}()

// Valid reports whether s is all ASCII.
func Valid(s string) bool {
	var all uint64
	for ; len(s) >= 8; s = s[8:] {
		all |= Word(s)
	}
	for i := range len(s) {
		all |= uint64(s[i])
	}
	return all&TopBits == 0
}

// At returns s[i], or 0 outside s.
func At(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

// IndexOrEnd returns the index of the first c in s, or len(s).
func IndexOrEnd(s string, c byte) int {
	return int(min(uint(strings.IndexByte(s, c)), uint(len(s))))
}

// These repeat a bit in each byte of a [Word].
const (
	Ones    = 0x0101010101010101
	TopBits = 0x80 * Ones
)

// Word returns the first eight bytes of s, with the first as the lowest.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// IsPlainName reports whether s is labels of letters, digits, "-" and "_", with single dots
// between them and perhaps one at the end. Every program reads such a text as one host.
func IsPlainName(s string) bool {
	hasPlainBytes := KeptByRFC3986.HasAll(s) && strings.IndexByte(s, '~') < 0
	return hasPlainBytes && s != "" && s[0] != '.' && !strings.Contains(s, "..")
}
