package weburl

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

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

// percentDecode leaves a % that starts no escape as it is.
// https://url.spec.whatwg.org/#percent-decode
func percentDecode(s string, plusIsSpace bool) string {
	if strings.IndexByte(s, '%') < 0 && (!plusIsSpace || strings.IndexByte(s, '+') < 0) {
		return s
	}
	text, _ := decodeAll(s, plusIsSpace)
	return text
}

// decodeAll is percentDecode for text that is likely to change. It also reports
// whether the result is ASCII.
func decodeAll(s string, plusIsSpace bool) (text string, ascii bool) {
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
		} else if c == '+' && plusIsSpace {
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
