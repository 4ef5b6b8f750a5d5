package form

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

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
