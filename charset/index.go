package charset

import (
	"math/bits"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
)

// A code is a character's bytes in an encoding, with the last as the lowest.
type code uint32

func (c code) appendTo(dst []byte) []byte {
	size := (bits.Len32(uint32(c)) + 7) / 8
	for i := size - 1; i >= 0; i-- {
		dst = append(dst, byte(c>>(8*i)))
	}
	return dst
}

// An index maps between an encoding's codes and code points, leaving out ASCII.
//
// x/text reads a well-formed code nearly as the Encoding Standard does. So an index
// is made by decoding each code alone, in the order of the standard's pointers.
// https://encoding.spec.whatwg.org/#indexes
type index struct {
	runes  map[code]rune
	codes  map[rune]code // the first code that the encoder may write for each character
	isLead [256]bool
}

var indexes sync.Map // of each name's func() *index

// indexFor returns a function that builds an encoding's index on its first call.
func indexFor(name string, source encoding.Encoding) func() *index {
	build, _ := indexes.LoadOrStore(name, sync.OnceValue(func() *index { return buildIndex(name, source) }))
	return build.(func() *index)
}

func buildIndex(name string, source encoding.Encoding) *index {
	switch name {
	case "gbk", "gb18030":
		return gb18030Index(name == "gbk")
	case "iso-2022-jp":
		return indexFor("euc-jp", japanese.EUCJP)()
	}
	b := newBuilder(source, 0)
	switch name {
	case "big5":
		b.addBig5()
	case "euc-kr":
		b.add(b.twoByteCodes(span{0x81, 0xFE}, span{0x41, 0xFE})...)
	case "euc-jp":
		b.addEUCJP()
	case "shift_jis":
		b.addShiftJIS()
	default:
		b.addSingleBytes()
	}
	return b.index
}

type builder struct {
	*index
	decoder *encoding.Decoder
	buffer  [16]byte
}

func newBuilder(source encoding.Encoding, size int) *builder {
	x := &index{runes: make(map[code]rune, size), codes: make(map[rune]code, size)}
	return &builder{index: x, decoder: source.NewDecoder()}
}

// A span is a range of bytes, with both ends.
type span struct{ first, last code }

// twoByteCodes lists codes in order, and notes their leads.
func (b *builder) twoByteCodes(leads span, trails ...span) (codes []code) {
	for lead := leads.first; lead <= leads.last; lead++ {
		b.isLead[lead] = true
		for _, span := range trails {
			for trail := span.first; trail <= span.last; trail++ {
				codes = append(codes, lead<<8|trail)
			}
		}
	}
	return codes
}

// read returns the one code point that x/text has for c, or 0.
func (b *builder) read(c code) rune {
	encoded := c.appendTo(b.buffer[:0])
	text := b.buffer[4:] // a code has at most four bytes
	n, _, err := b.decoder.Transform(text, encoded, true)
	r, size := utf8.DecodeRune(text[:n])
	if err != nil || r == utf8.RuneError || size != n {
		return 0
	}
	return r
}

func (b *builder) put(c code, r rune) {
	b.runes[c] = r
	if b.codes[r] == 0 {
		b.codes[r] = c
	}
}

func (b *builder) add(codes ...code) {
	for _, c := range codes {
		if r := b.read(c); r != 0 {
			b.put(c, r)
		}
	}
}

// addUnwritten adds codes that are read, but never written.
func (b *builder) addUnwritten(codes ...code) {
	for _, c := range codes {
		if r := b.read(c); r != 0 {
			b.runes[c] = r
		}
	}
}

func (b *builder) addSingleBytes() {
	for c := code(0x80); c <= 0xFF; c++ {
		b.add(c)
		if b.runes[c] == 0 && c < 0xA0 {
			b.put(c, rune(c)) // x/text leaves out the C1 controls
		}
	}
}

// https://encoding.spec.whatwg.org/#euc-jp
func (b *builder) addEUCJP() {
	jis0208 := b.twoByteCodes(span{0xA1, 0xFE}, span{0xA1, 0xFE})
	b.add(jis0208...)
	b.add(b.twoByteCodes(span{0x8E, 0x8E}, span{0xA1, 0xDF})...)
	b.isLead[jis0212Lead] = true
	for _, c := range jis0208 {
		b.addUnwritten(jis0212Lead<<16 | c)
	}
	b.addJapaneseStandIns()
}

// jis0212Lead starts EUC-JP's codes of three bytes.
const jis0212Lead = 0x8F

// addJapaneseStandIns adds three characters that are written as their look-alikes.
func (b *builder) addJapaneseStandIns() {
	b.codes['¥'] = '\\'
	b.codes['‾'] = '~'
	b.codes['−'] = b.codes['－']
}

// https://encoding.spec.whatwg.org/#shift_jis
func (b *builder) addShiftJIS() {
	led := func(first, last code) []code {
		return b.twoByteCodes(span{first, last}, span{0x40, 0x7E}, span{0x80, 0xFC})
	}
	b.add(led(0x81, 0x9F)...)
	b.add(led(0xE0, 0xEC)...)
	b.addUnwritten(led(0xED, 0xEF)...) // these repeat later codes
	for i, userDefined := range led(0xF0, 0xF9) {
		b.runes[userDefined] = firstPrivateUse + rune(i)
	}
	b.add(led(0xFA, 0xFC)...)
	for r := firstHalfWidth; r <= lastHalfWidth; r++ {
		b.put(code(r-firstHalfWidth+0xA1), r)
	}
	b.put(0x80, 0x80)
	b.addJapaneseStandIns()
}

const firstPrivateUse = 0xE000

// https://encoding.spec.whatwg.org/#index-big5-pointer
func (b *builder) addBig5() {
	hongKong := b.twoByteCodes(span{0x81, 0xA0}, span{0x40, 0x7E}, span{0xA1, 0xFE})
	b.addUnwritten(hongKong...)
	// A mark from big5Marks follows each of these letters.
	b.runes[0x8862], b.runes[0x8864] = 'Ê', 'Ê'
	b.runes[0x88A3], b.runes[0x88A5] = 'ê', 'ê'
	codes := b.twoByteCodes(span{0xA1, 0xFE}, span{0x40, 0x7E}, span{0xA1, 0xFE})
	b.add(codes...)
	for _, c := range codes {
		switch r := b.runes[c]; r {
		case '═', '╞', '╡', '╪', '十', '卅': // these take their last code
			b.codes[r] = c
		}
	}
}
