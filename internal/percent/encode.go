// Package percent writes and reads percent-encoded bytes.
package percent

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// spellings holds how each percent-encode set writes each byte: up to three
// bytes, and then their number. So encoding needs no branch: it stores all four,
// and moves on by that number.
var spellings = func() (tables [ascii.EncodeSets][256][4]byte) {
	const digits = "0123456789ABCDEF"
	for set := range tables {
		for c := range tables[set] {
			tables[set][c] = [4]byte{'%', digits[c>>4], digits[c&0xF], 3}
			if ascii.Class(1 << set).Has(byte(c)) {
				tables[set][c] = [4]byte{byte(c), 3: 1}
			}
		}
	}
	tables[ascii.KeptByForm.Index()][' '] = [4]byte{'+', 3: 1}
	return tables
}()

// A Chunk is encoded text on its way to a string or a builder.
type Chunk struct {
	n     int
	bytes [chunkSize + 4]byte
}

const chunkSize = 256

// Bytes returns what the chunk holds.
func (c *Chunk) Bytes() []byte { return c.bytes[:c.n] }

// AddByte adds one byte as it is. There is room for it after any call of Add.
func (c *Chunk) AddByte(b byte) {
	c.bytes[c.n] = b
	c.n++
}

// Add encodes the bytes of s that are outside kept, and returns what did not fit.
// https://url.spec.whatwg.org/#string-utf-8-percent-encode
func (c *Chunk) Add(s string, kept ascii.Class) (rest string) {
	table, n := &spellings[kept.Index()], uint(c.n)
	put := func(b byte) {
		*(*[4]byte)(c.bytes[n%chunkSize:]) = table[b]
		n += uint(table[b][3])
	}
	for ; len(s) > 4 && n <= chunkSize-4*3; s = s[4:] {
		put(s[0])
		put(s[1])
		put(s[2])
		put(s[3])
	}
	if n <= chunkSize-4*3 {
		for i := range len(s) {
			put(s[i])
		}
		s = ""
	}
	c.n = int(n)
	return s
}

// Length returns the length of s once it is encoded.
func Length(s string, kept ascii.Class) (n int) {
	table := &spellings[kept.Index()]
	for _, c := range []byte(s) {
		n += int(table[c][3])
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
