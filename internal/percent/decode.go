package percent

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// IsEscape reports whether a percent-encoded byte starts at s[i].
func IsEscape(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && ascii.HexDigit.Has(s[i+1]) && ascii.HexDigit.Has(s[i+2])
}

// DecodeAt returns the byte that is written at s[i], and where the next one starts.
func DecodeAt(s string, i int) (c byte, next int) {
	if IsEscape(s, i) {
		return ascii.HexValues[s[i+1]]<<4 | ascii.HexValues[s[i+2]], i + 3
	}
	return s[i], i + 1
}

// Decode decodes s once. A "%" without two hex digits stays as it is.
// https://url.spec.whatwg.org/#percent-decode
func Decode(s string, plusIsSpace bool) string {
	if !NeedsDecoding(s, plusIsSpace) {
		return s
	}
	text, _ := DecodeAll(s, plusIsSpace)
	return text
}

// NeedsDecoding reports whether Decode may change s.
func NeedsDecoding(s string, plusIsSpace bool) bool {
	return strings.IndexByte(s, '%') >= 0 || plusIsSpace && strings.IndexByte(s, '+') >= 0
}

// Findings are what decoding noticed on its way.
type Findings uint8

// The findings.
const (
	StrayPercent Findings = 1 << 0
	NonASCII     Findings = 1 << 7
)

// DecodeAll is Decode for text that is likely to change.
func DecodeAll(s string, plusIsSpace bool) (string, Findings) {
	decoded := make([]byte, 256)
	if len(s) > len(decoded) {
		decoded = make([]byte, len(s))
	}
	n, found := DecodeInto(decoded, s, plusIsSpace)
	return string(decoded[:n]), found
}

// DecodeInto decodes s into dst, which must be as long, and returns the length.
func DecodeInto(dst []byte, s string, plusIsSpace bool) (n int, found Findings) {
	for i := 0; i < len(s); i, n = i+1, n+1 {
		// Copy eight bytes at a time, up to one that may need a closer look.
		for len(s)-i > 8 {
			w := ascii.Word(s[i : i+8])
			binary.LittleEndian.PutUint64(dst[n:n+8:n+8], w)
			if stops := stopsIn(w); stops != 0 {
				plain := bits.TrailingZeros64(stops) >> 3
				i, n = i+plain, n+plain
				break
			}
			i, n = i+8, n+8
		}
		c := s[i]
		if int8(c) < ',' {
			switch {
			case c == '+' && plusIsSpace:
				c = ' '
			case c != '%':
			case i+2 < len(s) && ascii.HexValues[s[i+1]]|ascii.HexValues[s[i+2]] != ascii.NotHex:
				c, i = ascii.HexValues[s[i+1]]<<4|ascii.HexValues[s[i+2]], i+2
			default:
				found |= StrayPercent
			}
			found |= Findings(c) & NonASCII
		}
		dst[n] = c
	}
	return n, found
}

// stopsIn sets the top bit of the first byte of w that is not ASCII or is
// below ",". Those few include "%", "&" and "+", and take only one subtraction.
func stopsIn(w uint64) uint64 { return (w - ','*ascii.Ones | w) & ascii.TopBits }

// NextStop returns the index of the first byte of s that is not ASCII or is
// below ",", or len(s). The text before it needs no decoding, and has no "&".
func NextStop(s string) int {
	if len(s) < 8 {
		i := 0
		for i < len(s) && int8(s[i]) >= ',' {
			i++
		}
		return i
	}
	for rest := s; len(rest) > 8; rest = rest[8:] {
		if stops := stopsIn(ascii.Word(rest)); stops != 0 {
			return len(s) - len(rest) + bits.TrailingZeros64(stops)>>3
		}
	}
	return len(s) - 8 + bits.TrailingZeros64(stopsIn(ascii.Word(s[len(s)-8:])))>>3
}

// PlusToSpace returns s with a space for each "+".
func PlusToSpace(s string) string {
	text := append(make([]byte, 0, 1024), s...)
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		// A byte of others is 0 only for a "+", and only 0 stays under its top bit here.
		w := binary.LittleEndian.Uint64(rest)
		others := w ^ '+'*ascii.Ones
		pluses := ^(others&^ascii.TopBits + 0x7F*ascii.Ones | others) & ascii.TopBits
		binary.LittleEndian.PutUint64(rest, w-pluses>>7*('+'-' '))
	}
	for i, c := range rest {
		if c == '+' {
			rest[i] = ' '
		}
	}
	return string(text)
}
