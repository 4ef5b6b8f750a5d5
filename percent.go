package weburl

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// An EncodeSet says which bytes [PercentEncode] encodes. Every set encodes
// controls and all that is not ASCII.
type EncodeSet uint8

// These sets encode "%", so that decoding gives the text back.
const (
	ComponentSet EncodeSet = iota // as JavaScript's encodeURIComponent
	FormSet                       // as SearchParams, with "+" for a space
	URISet                        // as JavaScript's encodeURI, which keeps delimiters
	RFC3986Set                    // all but letters, digits and "-._~"
)

// These are the sets that the parser applies. They leave "%" as it is.
// https://url.spec.whatwg.org/#c0-control-percent-encode-set
const (
	C0ControlSet EncodeSet = RFC3986Set + 1 + iota
	FragmentSet
	QuerySet
	SpecialQuerySet
	PathSet
	UserinfoSet
)

var keptBy = [...]byteClass{
	ComponentSet: keptByComponent, FormSet: keptByForm, URISet: keptByURI, RFC3986Set: keptByRFC3986,
	C0ControlSet: keptByC0Control, FragmentSet: keptByFragment, QuerySet: keptByQuery,
	SpecialQuerySet: keptBySpecialQuery, PathSet: keptByPath, UserinfoSet: keptByUserinfo,
}

// PercentEncode percent-encodes the bytes of s that are in the set, whether or
// not s is UTF-8. A set that is none of the constants acts as [RFC3986Set].
func PercentEncode(s string, set EncodeSet) string {
	if int(set) >= len(keptBy) {
		set = RFC3986Set
	}
	return percentEncode(s, keptBy[set])
}

// A PlusMode says how to decode "+".
type PlusMode bool

// The two readings of "+".
const (
	KeepPlus    PlusMode = false // as in a path or a fragment
	PlusIsSpace PlusMode = true  // as in a form or most queries
)

// PercentDecode decodes s once, as the standard does: a "%" without two hex
// digits stays as it is, and the result need not be UTF-8.
// https://url.spec.whatwg.org/#percent-decode
func PercentDecode(s string, plus PlusMode) string {
	if strings.IndexByte(s, '%') < 0 && (plus == KeepPlus || strings.IndexByte(s, '+') < 0) {
		return s
	}
	text, _ := decodeAll(s, plus)
	return text
}

// PercentDecodeStrict is [PercentDecode], but fails on a "%" without two hex
// digits, and on a result that is not UTF-8. Its error is an [*Error] with the
// offset of the first fault.
func PercentDecodeStrict(s string, plus PlusMode) (string, error) {
	text := PercentDecode(s, plus)
	for i, rest := 0, text; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case s[i] == '%' && !isEscape(s, i):
			return "", &Error{Cause: ErrInvalidEscape, Offset: i, Fatal: true}
		case r == utf8.RuneError && size == 1:
			return "", &Error{Cause: ErrInvalidUTF8, Offset: i, Fatal: true}
		}
		for range size {
			_, i = decodeAt(s, i)
		}
		rest = rest[size:]
	}
	return text, nil
}

func percentEncode(s string, kept byteClass) string {
	escapes := kept.countOutside(s)
	if escapes == 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s) + 2*escapes)
	writeEncoded(&b, s, kept)
	return b.String()
}

// spellings holds how each percent-encode set writes each byte: up to three
// bytes, then their number. It lets writeEncoded run without a branch.
var spellings = func() (tables [encodeSets][256][4]byte) {
	const digits = "0123456789ABCDEF"
	for set := range tables {
		for c := range tables[set] {
			tables[set][c] = [4]byte{'%', digits[c>>4], digits[c&0xF], 3}
			if byteClass(1 << set).has(byte(c)) {
				tables[set][c] = [4]byte{byte(c), 3: 1}
			}
		}
	}
	tables[keptByForm.index()][' '] = [4]byte{'+', 3: 1}
	return tables
}()

// writeEncoded writes s, percent-encoding each byte that is outside kept.
// https://url.spec.whatwg.org/#string-utf-8-percent-encode
func writeEncoded(b *strings.Builder, s string, kept byteClass) {
	table := &spellings[kept.index()]
	var buffer [128 + 4]byte
	for s != "" {
		chunk, n := s[:min(len(s), 128/3)], 0
		for _, c := range []byte(chunk) {
			*(*[4]byte)(buffer[n&127:]) = table[c]
			n += int(table[c][3])
		}
		b.Write(buffer[:n])
		s = s[len(chunk):]
	}
}

// isEscape reports whether a percent-encoded byte starts at s[i].
func isEscape(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && hexDigit.has(s[i+1]) && hexDigit.has(s[i+2])
}

// decodeAt returns the byte that is written at s[i], and where the next one starts.
func decodeAt(s string, i int) (c byte, next int) {
	if isEscape(s, i) {
		return hexValue(s[i+1])<<4 | hexValue(s[i+2]), i + 3
	}
	return s[i], i + 1
}

// decodeAll is PercentDecode for text that is likely to change. It also reports
// whether the result is ASCII.
func decodeAll(s string, plus PlusMode) (text string, ascii bool) {
	decoded := make([]byte, 256)
	if len(s) > len(decoded) {
		decoded = make([]byte, len(s))
	}
	var n int
	var all byte
	for i := 0; i < len(s); i, n = i+1, n+1 {
		// Copy eight bytes at a time, up to one that may need a closer look.
		for len(s)-i > 8 {
			w := word(s[i : i+8])
			binary.LittleEndian.PutUint64(decoded[n:n+8], w)
			if stops := decodeStops(w); stops != 0 {
				plain := bits.TrailingZeros64(stops) >> 3
				i, n = i+plain, n+plain
				break
			}
			i, n = i+8, n+8
		}
		c := s[i]
		if isEscape(s, i) {
			c, i = hexValue(s[i+1])<<4|hexValue(s[i+2]), i+2
		} else if c == '+' && plus == PlusIsSpace {
			c = ' '
		}
		decoded[n], all = c, all|c
	}
	return string(decoded[:n]), all < 0x80
}

// word returns the first eight bytes of s, with the first as the lowest.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// decodeStops sets the top bit of the first byte of w that is not ASCII or is
// below ",". Those few include "%", "&" and "+", and take only one subtraction.
func decodeStops(w uint64) uint64 {
	const ones = 0x0101010101010101
	return (w - ','*ones | w) & (0x80 * ones)
}

// nextDecodeStop returns the index of the first such byte of s, or len(s).
func nextDecodeStop(s string) int {
	if len(s) < 8 {
		i := 0
		for i < len(s) && int8(s[i]) >= ',' {
			i++
		}
		return i
	}
	for rest := s; len(rest) > 8; rest = rest[8:] {
		if stops := decodeStops(word(rest)); stops != 0 {
			return len(s) - len(rest) + bits.TrailingZeros64(stops)>>3
		}
	}
	return len(s) - 8 + bits.TrailingZeros64(decodeStops(word(s[len(s)-8:])))>>3
}
