package charset

import (
	"maps"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// The pointers of four-byte codes.
// https://encoding.spec.whatwg.org/#index-gb18030-ranges-pointer
const (
	lastBMPPointer            = 39419
	firstSupplementaryPointer = 189000
)

// movedIn2022 maps characters to the private-use code points that stood for them
// until GB18030-2022. Both encode to the same two bytes.
var movedIn2022 = map[rune]rune{
	0xFE10: 0xE78D, 0xFE12: 0xE78E, 0xFE11: 0xE78F, 0xFE13: 0xE790, 0xFE14: 0xE791, 0xFE15: 0xE792,
	0xFE16: 0xE793, 0xFE17: 0xE794, 0xFE18: 0xE795, 0xFE19: 0xE796, 0x9FB4: 0xE81E, 0x9FB5: 0xE826,
	0x9FB6: 0xE82B, 0x9FB7: 0xE82C, 0x9FB8: 0xE832, 0x9FB9: 0xE843, 0x9FBA: 0xE854, 0x9FBB: 0xE864,
}

func fourByteCode(pointer int) string {
	return string([]byte{byte(0x81 + pointer/12600), byte('0' + pointer/1260%10), byte(0x81 + pointer/10%126), byte('0' + pointer%10)})
}

// gb18030Index covers the Basic Multilingual Plane. x/text has the 2000 edition
// without its two-byte private use, so that and the later changes are added.
// https://encoding.spec.whatwg.org/#gb18030-encoder
func gb18030Index(isGBK bool) index {
	x, decoder := index{}, simplifiedchinese.GB18030.NewDecoder()
	twoBytes := twoByteCodes(span{0x81, 0xFE}, span{0x40, 0x7E}, span{0x80, 0xFE})
	x.add(decoder, twoBytes)
	for pointer := range lastBMPPointer + 1 {
		x.add(decoder, []string{fourByteCode(pointer)})
	}
	x[0xFFFD] = "\x84\x31\xA4\x37" // decode takes this one for an error
	x.addPrivateUse(decoder, twoBytes)

	x[0x1E3F], x[0xE7C7] = x[0xE7C7], x[0x1E3F] // swapped in 2005
	for r, private := range movedIn2022 {
		x[r] = x[private]
	}
	delete(x, 0xE5E5) // its code is read as U+3000
	if isGBK {
		maps.DeleteFunc(x, func(_ rune, code string) bool { return len(code) > 2 })
		x['€'] = "\x80"
	}
	return x
}

// addPrivateUse deals out the private-use code points that have no code yet, in
// order: first to the three user-defined areas, then to the codes still unused.
func (x index) addPrivateUse(decoder *encoding.Decoder, twoBytes []string) {
	next, dealt := rune(0xE000), map[string]bool{}
	deal := func(codes ...string) {
		for _, code := range codes {
			for x[next] != "" {
				next++
			}
			x[next], dealt[code] = code, true
		}
	}
	deal(twoByteCodes(span{0xAA, 0xAF}, span{0xA1, 0xFE})...)
	deal(twoByteCodes(span{0xF8, 0xFE}, span{0xA1, 0xFE})...)
	deal(twoByteCodes(span{0xA1, 0xA7}, span{0x40, 0x7E}, span{0x80, 0xA0})...)
	for _, code := range twoBytes {
		if _, used := decode(decoder, code); !used && !dealt[code] {
			deal(code)
		}
	}
}
