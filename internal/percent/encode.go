// Package percent writes and reads percent-encoded bytes.
package percent

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

// spellings holds how each percent-encode set writes each byte: up to three
// bytes from the lowest up, and their number in the highest. So encoding needs
// no branch: it stores all four, and moves on by that number.
var spellings = func() (tables [ascii.EncodeSets][256]uint32) {
	const digits = "0123456789ABCDEF"
	for set := range tables {
		for c := range tables[set] {
			tables[set][c] = '%' | uint32(digits[c>>4])<<8 | uint32(digits[c&0xF])<<16 | 3<<24
			if ascii.Class(1 << set).Has(byte(c)) {
				tables[set][c] = uint32(c) | 1<<24
			}
		}
	}
	tables[ascii.KeptByForm.Index()][' '] = '+' | 1<<24
	tables[ascii.KeptBySpecialPath.Index()]['\\'] = '/' | 1<<24
	return tables
}()

// A Chunk is encoded text on its way to a string or a builder.
type Chunk struct {
	n     int
	seen  byte // the bits of all the bytes that were added
	bytes [chunkSize + 4]byte
}

const chunkSize = 256

// Bytes returns what the chunk holds.
func (c *Chunk) Bytes() []byte { return c.bytes[:c.n] }

// WasASCII reports whether all that was added was ASCII.
func (c *Chunk) WasASCII() bool { return c.seen < utf8.RuneSelf }

// AddByte adds one byte as it is. There is room for it after any call of Add.
func (c *Chunk) AddByte(b byte) {
	c.bytes[c.n] = b
	c.n++
}

// Add encodes the bytes of s that are outside kept, and returns what did not fit.
// https://url.spec.whatwg.org/#string-utf-8-percent-encode
func (c *Chunk) Add(s string, kept ascii.Class) (rest string) {
	table := &spellings[kept.Index()]
	n, seen := uint(c.n), c.seen // in variables, these stay in registers
	put := func(b byte) {
		spelling := table[b]
		binary.LittleEndian.PutUint32(c.bytes[n%chunkSize:], spelling) // the remainder only spares a bounds check
		n += uint(spelling >> 24)
		seen |= b
	}
	const lastStart = chunkSize - 4*len("%00") // from here, four more escapes still fit
	for ; len(s) > 4 && n <= uint(lastStart); s = s[4:] {
		put(s[0])
		put(s[1])
		put(s[2])
		put(s[3])
	}
	if n <= uint(lastStart) { // at most four bytes are left
		for i := range len(s) {
			put(s[i])
		}
		s = ""
	}
	c.n = int(n)
	c.seen = seen
	return s
}

// Length returns the length of s once it is encoded.
func Length(s string, kept ascii.Class) (n int) {
	table := &spellings[kept.Index()]
	for _, c := range []byte(s) {
		n += int(table[c] >> 24)
	}
	return n
}

// Write writes s to b, encoding the bytes that are outside kept.
func Write(b *strings.Builder, s string, kept ascii.Class) {
	var chunk Chunk
	for s != "" {
		chunk.n = 0
		s = chunk.Add(s, kept)
		b.Write(chunk.Bytes())
	}
}

// Encode returns s with the bytes that are outside kept encoded.
func Encode(s string, kept ascii.Class) string {
	if s == "" || kept.HasAll(s) {
		return s
	}
	var chunk Chunk
	rest := chunk.Add(s, kept)
	if rest == "" {
		return string(chunk.Bytes())
	}
	var b strings.Builder
	b.Grow(chunk.n + Length(rest, kept))
	b.Write(chunk.Bytes())
	Write(&b, rest, kept)
	return b.String()
}
