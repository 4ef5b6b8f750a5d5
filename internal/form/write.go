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
	name, value = ValidUTF8(name), ValidUTF8(value)
	var chunk percent.Chunk
	if separator != 0 {
		chunk.AddByte(separator)
	}
	if rest := chunk.Add(name, ascii.KeptByForm); rest != "" {
		b.Write(chunk.Bytes())
		percent.Write(b, rest, ascii.KeptByForm)
		chunk = percent.Chunk{}
	}
	chunk.AddByte('=')
	rest := chunk.Add(value, ascii.KeptByForm)
	if b.Cap()-b.Len() < len(chunk.Bytes())+len(rest) {
		b.Grow(len(chunk.Bytes()) + percent.Length(rest, ascii.KeptByForm)) // it doubles, which append would not
	}
	b.Write(chunk.Bytes())
	if rest != "" {
		percent.Write(b, rest, ascii.KeptByForm)
	}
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

var nextStates = func() (table [256]uint64) {
	for c := range table {
		if ascii.KeptByForm.Has(byte(c)) || c == '+' || c == '%' {
			table[c] = inName<<inName | inValue<<inValue
		}
	}
	table['='], table['&'] = inValue<<inName, inName<<inValue
	return table
}()

// wellShapedLength returns how far s has that shape, and the state there.
func wellShapedLength(s string) (n int, state uint64) {
	step := func(state uint64, c byte) uint64 { return nextStates[c] >> (state & stateMask) }
	rest, state := s, uint64(inName)
	for ; len(rest) >= 8; rest = rest[8:] {
		next := step(step(step(step(state, rest[0]), rest[1]), rest[2]), rest[3])
		next = step(step(step(step(next, rest[4]), rest[5]), rest[6]), rest[7])
		if next&stateMask == misshapen {
			break
		}
		state = next
	}
	for n = len(s) - len(rest); n < len(s) && step(state, s[n])&stateMask != misshapen; n++ {
		state = step(state, s[n])
	}
	return n, state & stateMask
}

// wellEscapedLength returns how far each "%" in s starts an escape that the
// serializer would write: a needed one, in upper case, and of valid UTF-8.
func wellEscapedLength(s string) int {
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); {
		var encoded [utf8.UTFMax]byte
		n := 0
		for j := i; n < len(encoded) && percent.IsEscape(s, j) && s[j+1] < 'a' && s[j+2] < 'a'; j += len("%00") {
			encoded[n] = ascii.HexValue(s[j+1])<<4 | ascii.HexValue(s[j+2])
			n++
			if encoded[0] < utf8.RuneSelf {
				break
			}
		}
		r, size := utf8.DecodeRune(encoded[:n])
		if r == utf8.RuneError && size <= 1 || r == ' ' || ascii.KeptByForm.Has(encoded[0]) {
			return i
		}
		i += size * len("%00")
		if ascii.At(s, i) != '%' {
			i += ascii.IndexOrEnd(s[i:], '%')
		}
	}
	return len(s)
}
