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

// HasStray reports whether s has a "%" that starts no escape.
func HasStray(s string) bool {
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); i++ {
		if s[i] == '%' && !IsEscape(s, i) {
			return true
		}
	}
	return false
}

// HasEncodedSlash reports whether s has "%2F", in either letter case.
func HasEncodedSlash(s string) bool { return strings.Contains(s, "%2F") || strings.Contains(s, "%2f") }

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
	return strings.IndexByte(s, '%') >= 0 || (plusIsSpace && strings.IndexByte(s, '+') >= 0)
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
	decoded := make([]byte, 256) // with a constant size, this stays on the stack
	if len(s) > len(decoded) {
		decoded = make([]byte, len(s))
	}
	n, found := DecodeInto(decoded, s, plusIsSpace)
	return string(decoded[:n]), found
}

// DecodeInto decodes s into dst, which must be as long, and returns the length.
func DecodeInto(dst []byte, s string, plusIsSpace bool) (n int, found Findings) {
	for i := 0; i < len(s); i++ {
		// Copy eight bytes at a time, and keep those before one that may need a closer look.
		for len(s)-i > 8 {
			w := ascii.Word(s[i : i+8])
			binary.LittleEndian.PutUint64(dst[n:n+8:n+8], w)
			if stops := stopsIn(w); stops != 0 {
				plain := firstStop(stops)
				i += plain
				n += plain
				break
			}
			i += 8
			n += 8
		}
		c := s[i]
		if isStop(c) {
			switch {
			case c == '+' && plusIsSpace:
				c = ' '
			case c != '%':
				// This byte stands for itself.
			case i+2 < len(s) && ascii.HexValues[s[i+1]]|ascii.HexValues[s[i+2]] != ascii.NotHex:
				c = ascii.HexValues[s[i+1]]<<4 | ascii.HexValues[s[i+2]]
				i += 2
			default:
				found |= StrayPercent
			}
			found |= Findings(c) & NonASCII // that finding is the byte's own top bit
		}
		dst[n] = c
		n++
	}
	return n, found
}

// isStop reports whether c is not ASCII or is below ",". Those few bytes include "%",
// "&" and "+", and one comparison finds them, as a byte beyond ASCII is negative here.
func isStop(c byte) bool { return int8(c) < ',' }

// stopsIn is isStop for eight bytes at once. It sets the top bit of the first stop in w,
// and of none before it: subtracting makes a small byte wrap around into that bit.
func stopsIn(w uint64) uint64 { return (w - ','*ascii.Ones | w) & ascii.TopBits }

// firstStop returns the index of the first byte that stopsIn marked, or 8.
func firstStop(stops uint64) int { return bits.TrailingZeros64(stops) >> 3 }

// NextStop returns the index of the first byte of s that is not ASCII or is
// below ",", or len(s). The text before it needs no decoding, and has no "&".
func NextStop(s string) int {
	if len(s) < 8 {
		i := 0
		for i < len(s) && !isStop(s[i]) {
			i++
		}
		return i
	}
	for rest := s; len(rest) > 8; rest = rest[8:] {
		if stops := stopsIn(ascii.Word(rest)); stops != 0 {
			return len(s) - len(rest) + firstStop(stops)
		}
	}
	// The last eight bytes overlap some that have passed, but save a loop.
	last := len(s) - 8
	return last + firstStop(stopsIn(ascii.Word(s[last:])))
}

// PlusToSpace returns s with a space for each "+".
func PlusToSpace(s string) string {
	text := append(make([]byte, 0, 1024), s...)
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		w := binary.LittleEndian.Uint64(rest)
		differences := w ^ '+'*ascii.Ones // a byte of this is 0 only for a "+"
		// Adding 0x7F to a byte's low bits carries into its top bit, unless they are all 0.
		nonZero := (differences&^ascii.TopBits + 0x7F*ascii.Ones) | differences
		pluses := (^nonZero & ascii.TopBits) >> 7 // 1 in each byte that is a "+"
		binary.LittleEndian.PutUint64(rest, w-pluses*('+'-' '))
	}
	for i, c := range rest {
		if c == '+' {
			rest[i] = ' '
		}
	}
	return string(text)
}
