package form

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
)

// Text is "spelled" if it is exactly what the serializer writes for its pairs.
// "a=b+c&d=" is. "a=b%20c", "d", "e=~" and "f=&&g=" are not.

// marks adds up to two masks of 32 bits, with a bit for each byte. The low one has
// "=" and the high one "&". Any other byte that is not written as it is, such as
// "%", is in both.
var marks = func() *scan.EightPlaces {
	var places scan.EightPlaces
	for k := range places {
		for c := range places[k] {
			if c != '+' && !ascii.KeptByForm.Has(byte(c)) {
				places[k][c] = (1 | 1<<32) << k
			}
		}
		places[k]['='], places[k]['&'] = 1<<k, 1<<32<<k
	}
	return &places
}()

// marksOfTail sums the marks of fewer than 32 bytes.
func marksOfTail(s string) (sum uint64) {
	places, k := marks, 0
	for ; len(s)-k >= 8; k += 8 {
		sum |= places.Sum(s[k:k+8]) << (k & 31)
	}
	for ; k < len(s); k++ {
		sum |= places[0][s[k]] << (k & 31)
	}
	return sum
}

// spelledLength returns len(query) if it is all spelled. Otherwise it returns 0, or
// the index of a "&" up to which it is.
//
// In spelled text "=" and "&" take turns. Then subtracting one mask from the other
// sets the bits from each "=" up to its "&", and those bits change nowhere else:
//
//	text          a = 1 2 & b = 3
//	equals        0 1 0 0 0 0 1 0      the lowest bit is on the left
//	ampersands    0 0 0 0 1 0 0 0
//	inValue       0 1 1 1 0 0 1 1
func spelledLength(query string) int {
	places := marks
	var carry uint32 // 1 if the last block ended in a value
	checked := 0     // the escapes before this are needed ones
	for start := 0; start < len(query); start += 32 {
		var sum uint64
		if start+32 <= len(query) {
			block := query[start : start+32]
			sum = places.Sum(block) | places.Sum(block[8:])<<8 | places.Sum(block[16:])<<16 | places.Sum(block[24:])<<24
		} else {
			sum = marksOfTail(query[start:])
		}
		others := uint32(sum) & uint32(sum>>32)
		equals, ampersands := uint32(sum)^others, uint32(sum>>32)^others
		inValue := ampersands - equals - carry
		if changes := inValue ^ (inValue<<1 | carry); changes != equals|ampersands || inValue&changes != equals {
			return max(0, strings.LastIndexByte(query[:start], '&'))
		}
		for ; others != 0; others &= others - 1 {
			if i := start + bits.TrailingZeros32(others); i >= checked {
				checked = i + neededEscapeLength(query, i)
				if checked == i {
					return max(0, strings.LastIndexByte(query[:i], '&'))
				}
			}
		}
		carry = inValue >> 31
	}
	if carry == 0 {
		return max(0, strings.LastIndexByte(query, '&'))
	}
	return len(query)
}

// neededEscapeLength returns the length of the escapes of the character at s[i],
// or 0 unless the serializer writes them so: it must need them, they must be in
// upper case, and they must be UTF-8.
func neededEscapeLength(s string, i int) int {
	first := upperEscapeAt(s, i)
	switch {
	case first == ' ' || ascii.KeptByForm.Has(first):
		return 0
	case first < utf8.RuneSelf:
		return len("%00")
	}
	second := upperEscapeAt(s, i+3)
	if 0xC2 <= first && first <= 0xDF && second&0xC0 == 0x80 {
		return len("%C3%A9")
	}
	if _, n := utf8.DecodeRune([]byte{first, second, upperEscapeAt(s, i+6), upperEscapeAt(s, i+9)}); n > 1 {
		return n * len("%00")
	}
	return 0
}

// upperEscapeAt decodes the escape at s[i]. Unless there is one, in upper case, it
// returns 0xFF, which UTF-8 never has.
func upperEscapeAt(s string, i int) byte {
	if i+2 >= len(s) || s[i] != '%' {
		return 0xFF
	}
	return byte(min(upperHexValues[s[i+1]]<<4|upperHexValues[s[i+2]], 0xFF))
}

var upperHexValues = func() (table [256]uint) {
	for c := range table {
		table[c] = 0xFF
	}
	for value, c := range []byte("0123456789ABCDEF") {
		table[c] = uint(value)
	}
	return table
}()
