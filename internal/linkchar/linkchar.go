// Package linkchar says what each character does to a link in text. Its table is made from
// the data of Unicode's UTS #58, with the changes that gen/main.go lists, so that a link does
// not depend on the Go version.
package linkchar

//go:generate go run ./gen ../../../shared/unicode tables.go

// A Class is a character's [Term], and any number of the flags below.
type Class uint8

// A Term says whether a link can end after a character. It is UTS #58's Link_Term.
type Term uint8

// The terms. They take a Class's lowest three bits.
const (
	Hard    Term = iota // the link ends before it
	Include             // it is part of the link
	Soft                // it is part of the link only if more follows
	Open                // an opening bracket
	Close               // a closing bracket, which is part of the link if it closes one

	termBits = 0b111
)

// The flags.
const (
	InHost   Class = 1 << (3 + iota) // it may be in a host's name
	Letter                           // a letter or a combining mark
	Digit                            // a decimal digit
	Format                           // an invisible character, such as a soft hyphen
	Unspaced                         // Han, kana, Hangul or Thai, which may touch the next word
)

// Term returns the class's term.
func (c Class) Term() Term { return Term(c & termBits) }

// Is reports whether the class has any of the flags.
func (c Class) Is(flags Class) bool { return c&flags != 0 }

// BlockSize is how many characters share an entry of the table's first level.
const BlockSize = 128

// Of returns a character's class. U+FFFD, which also stands for bad UTF-8, is Hard.
func Of(r rune) Class {
	if uint32(r) < BlockSize { // ASCII is the first block
		return classes[r]
	}
	block := uint32(r) / BlockSize
	if block >= uint32(len(blockOf)) {
		return 0
	}
	return classes[uint32(blockOf[block])*BlockSize+uint32(r)%BlockSize]
}

// OpenerOf returns the bracket that r closes, or 0.
func OpenerOf(r rune) rune {
	for _, pair := range brackets {
		if pair.close == r {
			return pair.open
		}
	}
	return 0
}

type bracketPair struct{ open, close rune }
