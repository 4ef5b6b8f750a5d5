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

type flags uint16

const (
	valid flags = 1 << iota
	mark
	alphanumeric
	unstable // NFC may move it, or merge it with what precedes it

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

// mappingOf returns what replaces r, if r is mapped or ignored.
func mappingOf(r rune) (replacement string, mapped bool) {
	e := entry(r)
	if e&mappedBit == 0 {
		return "", false
	}
	start := int(e&^mappedBit) + 1
	return mappings[start : start+int(mappings[start-1])], true
}
