package form

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// Text is "spelled" if it is exactly what the serializer writes for its pairs.
// "a=b+c&d=" is. "a=b%20c", "d", "e=~" and "f=&&g=" are not.

// writePair writes a pair, after the separator unless that is 0.
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func writePair(b *strings.Builder, separator byte, name, value string) {
	var chunk percent.Chunk
	if separator != 0 {
		chunk.AddByte(separator)
	}
	fits := chunk.Add(name, ascii.KeptByForm) == ""
	chunk.AddByte('=')
	fits = fits && chunk.Add(value, ascii.KeptByForm) == ""
	// Without an escape, the pair is ASCII.
	size := len(chunk.Bytes())
	if fits && (size <= len(name)+len(value)+len("&=") || utf8.ValidString(name) && utf8.ValidString(value)) {
		if b.Cap()-b.Len() < size {
			b.Grow(size) // it doubles, which append would not
		}
		b.Write(chunk.Bytes())
		return
	}

	name, value = ValidUTF8(name), ValidUTF8(value)
	b.Grow(len("&=") + len(name) + len(value)*5/4)
	if separator != 0 {
		b.WriteByte(separator)
	}
	percent.Write(b, name, ascii.KeptByForm)
	b.WriteByte('=')
	percent.Write(b, value, ascii.KeptByForm)
}

// spelledLength returns the length of the spelled pairs that query starts with.
// That is len(query) if it is all spelled, and otherwise 0 or the index of a "&".
func spelledLength(query string) int {
	n, state := wellShapedLength(query)
	if escapes := wellEscapedLength(query[:n]); escapes < n {
		n = escapes
	} else if n == len(query) && state == inValue {
		return n
	}
	return max(0, strings.LastIndexByte(query[:n], '&'))
}

// The shape of spelled text is name=value&name=value, in the bytes that the
// serializer writes. A state is the place of six bits in each entry of
// nextStates, and those bits hold the state that follows. So a step is one shift.
const (
	misshapen = 6 * iota
	inName
	inValue
	stateMask = 63
)

// It is a pointer so that the compiler keeps its address in a register.
var nextStates = func() *[256]uint64 {
	var table [256]uint64
	for c := range table {
		if ascii.KeptByForm.Has(byte(c)) || c == '+' || c == '%' {
			table[c] = inName<<inName | inValue<<inValue
		}
	}
	table['='], table['&'] = inValue<<inName, inName<<inValue
	return &table
}()

// wellShapedLength returns how far s has that shape, and the state there.
func wellShapedLength(s string) (n int, state uint64) {
	table, rest := nextStates, s
	step := func(state uint64, c byte) uint64 { return table[c] >> (state & stateMask) }
	for state = inName; len(rest) > 8; rest = rest[8:] {
		next := step(step(step(step(state, rest[0]), rest[1]), rest[2]), rest[3])
		next = step(step(step(step(next, rest[4]), rest[5]), rest[6]), rest[7])
		if next&stateMask == misshapen {
			break
		}
		state = next
	}
	for i := range len(rest) {
		next := step(state, rest[i])
		if next&stateMask == misshapen {
			return len(s) - len(rest) + i, misshapen
		}
		state = next
	}
	return len(s), state & stateMask
}

// wellEscapedLength returns how far each "%" in s starts an escape that the
// serializer would write: a needed one, in upper case, and of valid UTF-8.
func wellEscapedLength(s string) int {
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); {
		c, size := upperEscapeAt(s, i), len("%00")
		if c >= utf8.RuneSelf {
			size = escapedRuneSize(s, i)
		}
		if size == 0 || c == ' ' || ascii.KeptByForm.Has(byte(c)) && c < utf8.RuneSelf {
			return i
		}
		i += size
		if ascii.At(s, i) != '%' {
			i += ascii.IndexOrEnd(s[i:], '%')
		}
	}
	return len(s)
}

const notAByte = 0x100

var upperHexValues = func() (table [256]uint16) {
	for c := range table {
		table[c] = notAByte
	}
	for value, c := range []byte("0123456789ABCDEF") {
		table[c] = uint16(value)
	}
	return table
}()

// upperEscapeAt decodes the escape at s[i]. Unless there is one, in upper case,
// the result is notAByte or more.
func upperEscapeAt(s string, i int) uint16 {
	if i+2 >= len(s) || s[i] != '%' {
		return notAByte
	}
	return upperHexValues[s[i+1]]<<4 | upperHexValues[s[i+2]]
}

// escapedRuneSize returns the length of the escapes of one code point beyond ASCII at s[i], or 0.
func escapedRuneSize(s string, i int) int {
	var encoded [utf8.UTFMax]byte
	for n := range encoded {
		encoded[n] = byte(min(upperEscapeAt(s, i+n*len("%00")), 0xFF)) // 0xFF is never UTF-8
	}
	if _, n := utf8.DecodeRune(encoded[:]); n > 1 {
		return n * len("%00")
	}
	return 0
}
