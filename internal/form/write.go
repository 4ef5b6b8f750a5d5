package form

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/memory"
	"github.com/weburl/weburl/internal/percent"
)

// A Writer writes a query, alone or as part of a link, and puts the separators in.
// The zero Writer writes a query alone.
type Writer struct {
	text      strings.Builder
	pairsAt   int  // where the pairs start after a "?", or 0 outside a link
	separator byte // what goes before the next pair, or 0 for nothing
}

// Start begins a query alone, of about size bytes.
func (w *Writer) Start(size int) { w.text.Grow(size) }

// StartInLink begins a link of about size bytes. head is all that comes before its "?", and may be empty.
func (w *Writer) StartInLink(head string, size int) {
	w.text.Grow(size)
	w.text.WriteString(head)
	w.pairsAt, w.separator = len(head)+len("?"), '?'
}

// Copy writes a run of pairs as they are.
func (w *Writer) Copy(pairs string) {
	if w.separator != 0 {
		w.text.WriteByte(w.separator)
	}
	w.text.WriteString(pairs)
	w.separator = '&'
}

// CopyPair writes a name and a value that need no encoding.
func (w *Writer) CopyPair(name, value string) {
	w.Copy(name)
	w.text.WriteByte('=')
	w.text.WriteString(value)
}

// Result returns the text, followed by the rest of a link or "". An empty query has no "?".
func (w *Writer) Result(tail string) string {
	if w.pairsAt > 0 && w.text.Len() == w.pairsAt {
		return memory.Fit(w.text.String()[:w.pairsAt-len("?")]+tail, w.text.Cap())
	}
	if tail != "" {
		w.text.WriteString(tail)
	}
	return memory.Fit(w.text.String(), w.text.Cap())
}

// encodePair writes a pair in the serializer's spelling.
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (w *Writer) encodePair(name, value string) {
	// Most pairs are short and valid, so they are encoded on the stack and written in one piece.
	var chunk percent.Chunk
	if w.separator != 0 {
		chunk.AddByte(w.separator)
	}
	nameFits := chunk.Add(name, ascii.KeptByForm) == ""
	chunk.AddByte('=')
	fits := nameFits && chunk.Add(value, ascii.KeptByForm) == ""
	isUTF8 := chunk.WasASCII() || (utf8.ValidString(name) && utf8.ValidString(value))
	if !fits || !isUTF8 {
		w.encodeAnyPair(ValidUTF8(name), ValidUTF8(value))
		return
	}
	if size := len(chunk.Bytes()); w.text.Cap()-w.text.Len() < size {
		w.text.Grow(size + min(2*w.text.Len(), 256)) // Grow doubles the buffer, and a small one gets more
	}
	w.text.Write(chunk.Bytes())
	w.separator = '&'
}

func (w *Writer) encodeAnyPair(name, value string) {
	w.text.Grow(SpelledSize(name, value))
	w.Copy("") // the separator
	percent.Write(&w.text, name, ascii.KeptByForm)
	w.text.WriteByte('=')
	percent.Write(&w.text, value, ascii.KeptByForm)
}

// respell writes the pairs of a query in the serializer's spelling. It copies those that have it already.
func (w *Writer) respell(query string) {
	r := reader{query: query}
	for at := 0; at < len(query); {
		pair := rawPairAt(query, at)
		switch {
		case pair == "":
		case spelledLength(pair) == len(pair):
			w.Copy(pair)
		default:
			name, value, _ := r.pairAt(at)
			w.encodePair(name, value)
		}
		at += len(pair) + len("&")
	}
}

// growthOf guesses how much spelling adds to a short query. A long one is measured,
// as doubling a buffer again and again could take gigabytes.
func growthOf(query string) int {
	if len(query) < 1<<20 {
		return len(query) / 4
	}
	size := 0
	Each(query, AsText, func(name, value string) bool {
		size += SpelledSize(name, value)
		return true
	})
	return size - len(query)
}

// SpelledSize returns what a pair of valid UTF-8 adds to a list's serialization, with its "&".
func SpelledSize(name, value string) int {
	return percent.Length(name, ascii.KeptByForm) + percent.Length(value, ascii.KeptByForm) + len("=&")
}
