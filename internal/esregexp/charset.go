package esregexp

import "math/bits"

// A charSet is a set of ASCII characters. No other can be in the text.
type charSet [2]uint64

// endOfText has NUL, which no text has, and which ascii.At gives past the end.
var endOfText = charSet{1}

func setOf(members string) (s charSet) {
	for _, c := range []byte(members) {
		s.add(c)
	}
	return s
}

func (s *charSet) add(c byte)               { s[c/64%2] |= 1 << (c % 64) }
func (s *charSet) has(c byte) bool          { return s[c/64%2]>>(c%64)&1 != 0 }
func (s charSet) complement() charSet       { return charSet{^s[0], ^s[1]} }
func (s charSet) union(t charSet) charSet   { return charSet{s[0] | t[0], s[1] | t[1]} }
func (s charSet) overlap(t charSet) charSet { return charSet{s[0] & t[0], s[1] & t[1]} }

// placeInSet returns the word of a charSet that holds c, and its bit there.
func placeInSet(c byte) (word byte, bit uint64) { return c / 64 % 2, 1 << (c % 64) }

func (s charSet) size() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

func (s charSet) lowest() byte {
	if s[0] == 0 {
		return byte(64 + bits.TrailingZeros64(s[1]))
	}
	return byte(bits.TrailingZeros64(s[0]))
}

// folded adds the other case of each letter.
func (s charSet) folded() charSet {
	// The letters are all in the second word, and each small one is 32 bits above its capital.
	const capitalBits = (1<<26 - 1) << ('A' - 64)
	lowered := (s[1] & capitalBits) << 32
	raised := (s[1] >> 32) & capitalBits
	return charSet{s[0], s[1] | lowered | raised}
}
