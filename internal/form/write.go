package form

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/memory"
	"github.com/weburl/weburl/internal/percent"
)

// A writer writes a list's new text.
type writer struct {
	text   strings.Builder
	prefix int
}

// start begins text that is about growth bytes longer than l's, with no pairs yet.
func (w *writer) start(l *List, growth int) {
	w.prefix = l.prefix
	w.text.Grow(len(l.text) + len("?") + growth)
	w.text.WriteString(l.text[:l.prefix])
}

// startWithPairs is start, followed by l's pairs in the serializer's spelling.
func (w *writer) startWithPairs(l *List, growth int) {
	query := l.Query()
	n := len(query)
	if !l.spelled {
		n = spelledLength(query)
	}
	w.start(l, growth+growthOf(query[n:]))
	w.copy(query[:n])
	if n == len(query) {
		return
	}
	r := reader{query: query}
	for n < len(query) {
		end := n + ascii.IndexOrEnd(query[n:], '&')
		if pair := query[n:end]; spelledLength(pair) == len(pair) {
			w.copy(pair)
		} else {
			name, value, _ := r.pairAt(n)
			w.pair(name, value)
		}
		n = end + 1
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

func (w *writer) result() string { return memory.Fit(w.text.String(), w.text.Cap()) }

// separator returns what goes before the next pair, or 0 for nothing.
func (w *writer) separator() byte {
	switch {
	case w.text.Len() > w.prefix:
		return '&'
	case w.prefix > 0:
		return '?'
	}
	return 0
}

// copy writes any number of pairs as they are.
func (w *writer) copy(pairs string) {
	if pairs == "" {
		return
	}
	if separator := w.separator(); separator != 0 {
		w.text.WriteByte(separator)
	}
	w.text.WriteString(pairs)
}

// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (w *writer) pair(name, value string) {
	var chunk percent.Chunk
	separator := w.separator()
	if separator != 0 {
		chunk.AddByte(separator)
	}
	fits := chunk.Add(name, ascii.KeptByForm) == ""
	chunk.AddByte('=')
	fits = fits && chunk.Add(value, ascii.KeptByForm) == ""
	isUTF8 := chunk.WasASCII() || utf8.ValidString(name) && utf8.ValidString(value)
	if size := len(chunk.Bytes()); fits && isUTF8 {
		if w.text.Cap()-w.text.Len() < size {
			w.text.Grow(size + min(2*w.text.Len(), 256)) // Grow doubles the buffer, and a small one gets more
		}
		w.text.Write(chunk.Bytes())
		return
	}

	name, value = ValidUTF8(name), ValidUTF8(value)
	w.text.Grow(SpelledSize(name, value))
	if separator != 0 {
		w.text.WriteByte(separator)
	}
	percent.Write(&w.text, name, ascii.KeptByForm)
	w.text.WriteByte('=')
	percent.Write(&w.text, value, ascii.KeptByForm)
}
