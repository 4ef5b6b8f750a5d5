package uts46

// A code point's entry is entries[blockOf[r/blockSize]*blockSize+r%blockSize].
// With mappedBit set, the rest is an offset into mappings, where a length byte
// precedes the replacement. Otherwise it is an index into properties.
const (
	blockSize = 128
	mappedBit = 1 << 15
)

// property describes a code point. It is zero unless the code point is valid.
type property struct {
	flags          flags
	combiningClass uint8
}

// The flags of a valid code point are never 0, as each has a bidi class.
type flags uint32

const (
	nonASCII flags = 1 << iota
	mark
	alphanumeric
	punctuation // ASCII, but no letter, digit or hyphen
	unstable    // NFC may move the code point, or merge it with the one before
	merges      // NFC may merge the code point with the one before

	joiner // U+200C or U+200D
	joinsNext
	joinsPrevious
	transparent

	bidiL
	bidiR // R or AL
	bidiAN
	bidiEN
	bidiNSM
	bidiNeutral // ES, CS, ET, ON or BN
	bidiSpace   // B, S or WS
)

func entry(r rune) uint16 {
	block := uint32(r) / blockSize
	if block >= uint32(len(blockOf)) {
		return 0
	}
	return entries[uint32(blockOf[block])*blockSize+uint32(r)%blockSize]
}

func propertyOf(r rune) property {
	if e := entry(r); e&mappedBit == 0 {
		return properties[e]
	}
	return property{}
}

func flagsOf(r rune) flags { return propertyOf(r).flags }

// mapping returns the replacement for an entry that has mappedBit set.
func mapping(entry uint16) string {
	start := int(entry&^mappedBit) + 1
	return mappings[start : start+int(mappings[start-1])]
}
