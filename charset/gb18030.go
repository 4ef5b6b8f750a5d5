package charset

import (
	"cmp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// The pointers of four-byte codes.
// https://encoding.spec.whatwg.org/#index-gb18030-ranges-pointer
const (
	lastBMPPointer            = 39419
	firstSupplementaryPointer = 189000
	lastSupplementaryPointer  = 1237575
)

// movedIn2022 maps characters to the private-use code points that stood for them
// until GB18030-2022. Both encode to the same two bytes.
var movedIn2022 = map[rune]rune{
	0xFE10: 0xE78D, 0xFE12: 0xE78E, 0xFE11: 0xE78F, 0xFE13: 0xE790, 0xFE14: 0xE791, 0xFE15: 0xE792,
	0xFE16: 0xE793, 0xFE17: 0xE794, 0xFE18: 0xE795, 0xFE19: 0xE796, 0x9FB4: 0xE81E, 0x9FB5: 0xE826,
	0x9FB6: 0xE82B, 0x9FB7: 0xE82C, 0x9FB8: 0xE832, 0x9FB9: 0xE843, 0x9FBA: 0xE854, 0x9FBB: 0xE864,
}

// fourByteCode writes a pointer as four digits, which count in tens and in 126s by turns.
func fourByteCode(pointer int) code {
	first := code(0x81 + pointer/(10*126*10))
	second := code('0' + pointer/(126*10)%10)
	third := code(0x81 + pointer/10%126)
	fourth := code('0' + pointer%10)
	return first<<24 | second<<16 | third<<8 | fourth
}

// gb18030Index has the codes of one and two bytes. x/text has the 2000 edition
// without its two-byte private use, so that and the later changes are added.
// https://encoding.spec.whatwg.org/#gb18030-encoder
func gb18030Index(isGBK bool) *index {
	b := newBuilder(simplifiedchinese.GB18030, 126*190)
	twoBytes := b.twoByteCodes(span{0x81, 0xFE}, span{0x40, 0x7E}, span{0x80, 0xFE})
	b.add(twoBytes...)
	b.addPrivateUse(twoBytes)

	swapped := b.codes[swappedIn2005]
	delete(b.codes, swappedIn2005)
	b.put(swapped, 'ḿ')
	for r, private := range movedIn2022 {
		b.put(b.codes[private], r)
	}
	delete(b.codes, 0xE5E5) // its code is read as U+3000
	b.runes[0xA3A0] = '\u3000'
	b.runes[0x80] = '€'
	if isGBK {
		b.codes['€'] = 0x80
	}
	return b.index
}

// swappedIn2005 gave its two bytes to "ḿ", and took that letter's four.
const swappedIn2005, swappedPointer = 0xE7C7, 7457

// ranges has the code point of each four-byte pointer in the Basic Multilingual Plane.
// They rise, in the 2000 edition. https://encoding.spec.whatwg.org/#index-gb18030-ranges
var ranges = sync.OnceValue(func() []rune {
	b := newBuilder(simplifiedchinese.GB18030, 0)
	runes := make([]rune, lastBMPPointer+1)
	for pointer := range runes {
		runes[pointer] = cmp.Or(b.read(fourByteCode(pointer)), utf8.RuneError)
	}
	return runes
})

// https://encoding.spec.whatwg.org/#index-gb18030-ranges-code-point
func fourByteRune(pointer int) rune {
	switch {
	case pointer == swappedPointer:
		return swappedIn2005
	case pointer <= lastBMPPointer:
		return ranges()[pointer]
	case firstSupplementaryPointer <= pointer && pointer <= lastSupplementaryPointer:
		return rune(pointer-firstSupplementaryPointer) + 0x10000
	}
	return utf8.RuneError
}

// https://encoding.spec.whatwg.org/#index-gb18030-ranges-pointer
func fourBytePointer(r rune) (pointer int, ok bool) {
	switch {
	case r == swappedIn2005:
		return swappedPointer, true
	case r > 0xFFFF:
		return firstSupplementaryPointer + int(r-0x10000), true
	}
	return slices.BinarySearch(ranges(), r)
}

// addPrivateUse deals out the private-use code points that have no code yet, in
// order: first to the three user-defined areas, then to the codes still unused.
func (b *builder) addPrivateUse(twoBytes []code) {
	isTaken := func(r rune) bool {
		_, hasFourBytes := slices.BinarySearch(ranges(), r)
		return hasFourBytes || b.codes[r] != 0
	}
	next := rune(firstPrivateUse)
	deal := func(codes ...code) {
		for _, c := range codes {
			for isTaken(next) {
				next++
			}
			b.put(c, next)
		}
	}
	deal(b.twoByteCodes(span{0xAA, 0xAF}, span{0xA1, 0xFE})...)
	deal(b.twoByteCodes(span{0xF8, 0xFE}, span{0xA1, 0xFE})...)
	deal(b.twoByteCodes(span{0xA1, 0xA7}, span{0x40, 0x7E}, span{0x80, 0xA0})...)
	for _, c := range twoBytes {
		if b.runes[c] == 0 {
			deal(c)
		}
	}
}

// decodeFourBytes reads the code at the start of s, whose second byte is a digit.
// After a malformed one, only the lead is consumed. https://encoding.spec.whatwg.org/#gb18030-decoder
func (x *index) decodeFourBytes(s string) (r rune, size int) {
	switch {
	case len(s) > 2 && !x.isLead[s[2]], len(s) > 3 && !ascii.IsDigit(s[3]):
		return utf8.RuneError, 1
	case len(s) < 4:
		return utf8.RuneError, len(s)
	}
	pointer := int(s[0] - 0x81)
	pointer = pointer*10 + int(s[1]-'0')
	pointer = pointer*126 + int(s[2]-0x81)
	pointer = pointer*10 + int(s[3]-'0')
	return fourByteRune(pointer), 4
}
