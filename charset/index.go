package charset

import (
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
)

// An index gives the bytes of each non-ASCII code point that an encoding has.
//
// x/text's encoders differ from the Encoding Standard in most encodings, but its
// decoders are close. So an index is made by decoding every code in the order of
// the standard's pointers, and keeping the first for each code point.
// https://encoding.spec.whatwg.org/#index-pointer
type index map[rune]string

var (
	indexesLock sync.Mutex
	indexes     = map[string]index{}
)

// indexFor builds an encoding's index on its first use.
func indexFor(name string, source encoding.Encoding) index {
	indexesLock.Lock()
	defer indexesLock.Unlock()
	if indexes[name] == nil {
		indexes[name] = buildIndex(name, source.NewDecoder())
	}
	return indexes[name]
}

func buildIndex(name string, decoder *encoding.Decoder) index {
	x := index{}
	switch name {
	case "gbk", "gb18030":
		return gb18030Index(name == "gbk")
	case "big5":
		x.addBig5(decoder)
	case "euc-kr":
		x.add(decoder, twoByteCodes(span{0x81, 0xFE}, span{0x41, 0xFE}))
	case "iso-2022-jp":
		x.addJIS0208(japanese.EUCJP.NewDecoder())
	case "euc-jp":
		x.addJIS0208(decoder)
		x.add(decoder, twoByteCodes(span{0x8E, 0x8E}, span{0xA1, 0xDF}))
		x['¥'], x['‾'] = `\`, "~"
	case "shift_jis":
		x.addShiftJIS(decoder)
	default:
		x.addSingleBytes(decoder)
	}
	return x
}

// A span is a range of bytes, with both ends.
type span struct{ first, last int }

func twoByteCodes(leads span, trails ...span) (codes []string) {
	for lead := leads.first; lead <= leads.last; lead++ {
		for _, span := range trails {
			for trail := span.first; trail <= span.last; trail++ {
				codes = append(codes, string([]byte{byte(lead), byte(trail)}))
			}
		}
	}
	return codes
}

// decode reports whether code stands for exactly one code point.
func decode(decoder *encoding.Decoder, code string) (r rune, ok bool) {
	text, err := decoder.String(code)
	r, size := utf8.DecodeRuneInString(text)
	return r, err == nil && r != utf8.RuneError && size == len(text)
}

func (x index) add(decoder *encoding.Decoder, codes []string) {
	for _, code := range codes {
		if r, ok := decode(decoder, code); ok && x[r] == "" {
			x[r] = code
		}
	}
}

func (x index) addSingleBytes(decoder *encoding.Decoder) {
	for b := 0x80; b <= 0xFF; b++ {
		code := string([]byte{byte(b)})
		if r, ok := decode(decoder, code); ok {
			x[r] = code
		} else if b < 0xA0 {
			x[rune(b)] = code // x/text leaves out the C1 controls
		}
	}
}

// addJIS0208 takes EUC-JP's decoder, and so gives codes with their top bits set.
func (x index) addJIS0208(decoder *encoding.Decoder) {
	x.add(decoder, twoByteCodes(span{0xA1, 0xFE}, span{0xA1, 0xFE}))
	x['−'] = x['－']
}

// https://encoding.spec.whatwg.org/#index-shift_jis-pointer
func (x index) addShiftJIS(decoder *encoding.Decoder) {
	// The leads 0xED to 0xEF repeat later codes, and 0xF0 to 0xF9 are for private use.
	for _, leads := range []span{{0x81, 0x9F}, {0xE0, 0xEC}, {0xFA, 0xFC}} {
		x.add(decoder, twoByteCodes(leads, span{0x40, 0x7E}, span{0x80, 0xFC}))
	}
	for r := firstHalfWidth; r <= lastHalfWidth; r++ {
		x[r] = string([]byte{byte(r - firstHalfWidth + 0xA1)})
	}
	x[0x80], x['¥'], x['‾'], x['−'] = "\x80", `\`, "~", x['－']
}

// https://encoding.spec.whatwg.org/#index-big5-pointer
func (x index) addBig5(decoder *encoding.Decoder) {
	// Leads below 0xA1 are Hong Kong's extensions, which are read but not written.
	codes := twoByteCodes(span{0xA1, 0xFE}, span{0x40, 0x7E}, span{0xA1, 0xFE})
	x.add(decoder, codes)
	for _, code := range codes {
		switch r, _ := decode(decoder, code); r {
		case '═', '╞', '╡', '╪', '十', '卅': // these take their last code
			x[r] = code
		}
	}
}
