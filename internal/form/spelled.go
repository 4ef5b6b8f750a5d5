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
//
// Every edit of a list must respell all its pairs, and most are spelled already. This
// file sees that 32 bytes at a time, which makes edits up to a third quicker than a loop
// over the bytes would. It turns each block into masks with one bit for each byte:
//
//	text          a = 1 2 & b = % 2 F
//	equals        0 1 0 0 0 0 1 0 0 0      the lowest bit is on the left
//	ampersands    0 0 0 0 1 0 0 0 0 0
//	others        0 0 0 0 0 0 0 1 0 0      bytes that are never written as they are
//
// The block is spelled if "=" and "&" take turns, and each of the others is the "%" of an
// escape that the serializer would write.

const blockSize = 32

// marks has two bits for each byte at each place: one in the low half of a word for "=",
// and one in the high half for "&". Each of the others has both. So the sum over a block
// holds all three masks.
var marks = func() *scan.EightPlaces {
	var places scan.EightPlaces
	for k := range places {
		low := uint64(1) << k
		high := low << blockSize
		for c := range places[k] {
			if c != '+' && !ascii.KeptByForm.Has(byte(c)) {
				places[k][c] = low | high
			}
		}
		places[k]['='] = low
		places[k]['&'] = high
	}
	return &places
}()

// marksOfTail sums the marks of less than a block.
func marksOfTail(s string) (sum uint64) {
	places, k := marks, 0
	// k is less than blockSize already, but saying so spares each shift a check.
	for ; len(s)-k >= 8; k += 8 {
		sum |= places.Sum(s[k:k+8]) << (k & (blockSize - 1))
	}
	for ; k < len(s); k++ {
		sum |= places[0][s[k]] << (k & (blockSize - 1))
	}
	return sum
}

// masksOf takes the sum of a block's marks apart.
func masksOf(sum uint64) (equals, ampersands, others uint32) {
	low, high := uint32(sum), uint32(sum>>blockSize)
	others = low & high
	return low ^ others, high ^ others, others
}

// takeTurns reports whether "=" and "&" take turns in a block. startsInValue and
// endsInValue are 1 if an "=" came last, and 0 if a "&" did or neither has come.
//
// If they do, subtracting one mask from the other sets the bits from each "=" up to its
// "&". So the result changes at exactly the delimiters, and turns on at each "=":
//
//	text          a = 1 2 & b = 3
//	inValue       0 1 1 1 0 0 1 1
//	changes       0 1 0 0 1 0 1 0
func takeTurns(equals, ampersands, startsInValue uint32) (endsInValue uint32, ok bool) {
	inValue := ampersands - equals - startsInValue
	changes := inValue ^ (inValue<<1 | startsInValue)
	return inValue >> (blockSize - 1), changes == equals|ampersands && inValue&changes == equals
}

// spelledLength returns len(query) if it is all spelled. Otherwise it returns 0, or
// the index of a "&" up to which it is.
func spelledLength(query string) int {
	places := marks
	var inValue uint32
	checked := 0 // the escapes before this are needed ones
	for start := 0; start < len(query); start += blockSize {
		var sum uint64
		if start+blockSize <= len(query) {
			block := query[start : start+blockSize]
			sum = places.Sum(block) | places.Sum(block[8:])<<8 | places.Sum(block[16:])<<16 | places.Sum(block[24:])<<24
		} else {
			sum = marksOfTail(query[start:])
		}
		equals, ampersands, others := masksOf(sum)

		var ok bool
		inValue, ok = takeTurns(equals, ampersands, inValue)
		if !ok {
			return lastPairEnd(query[:start])
		}
		// Each turn clears the lowest bit that is left.
		for ; others != 0; others &= others - 1 {
			i := start + bits.TrailingZeros32(others)
			if i < checked {
				continue // this escape is part of a character that has passed
			}
			length := neededEscapeLength(query, i)
			if length == 0 {
				return lastPairEnd(query[:i])
			}
			checked = i + length
		}
	}
	if inValue == 0 { // the last pair has no "="
		return lastPairEnd(query)
	}
	return len(query)
}

// lastPairEnd returns where the last "&" of text is, or 0.
func lastPairEnd(text string) int { return max(0, strings.LastIndexByte(text, '&')) }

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
	if 0xC2 <= first && first <= 0xDF && !utf8.RuneStart(second) { // two bytes, which is the commonest length
		return len("%C3%A9")
	}
	_, size := utf8.DecodeRune([]byte{first, second, upperEscapeAt(s, i+6), upperEscapeAt(s, i+9)})
	if size == 1 {
		return 0
	}
	return size * len("%00")
}

// upperEscapeAt decodes the escape at s[i]. Unless there is one, in upper case, it
// returns 0xFF, which UTF-8 never has.
func upperEscapeAt(s string, i int) byte {
	if i+2 >= len(s) || s[i] != '%' {
		return 0xFF
	}
	return byte(min(upperHexValues[s[i+1]]<<4|upperHexValues[s[i+2]], 0xFF))
}

// upperHexValues has 0xFF for any byte that is not a hex digit in upper case.
var upperHexValues = func() (table [256]uint) {
	for c := range table {
		table[c] = 0xFF
	}
	for value, c := range []byte("0123456789ABCDEF") {
		table[c] = uint(value)
	}
	return table
}()
