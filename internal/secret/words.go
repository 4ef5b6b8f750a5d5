package secret

import (
	"iter"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/whitespace"
)

// A word is a stretch of text that may hold URLs. Outside prose, all the text is one word.
type word struct {
	start, end int
	query      int // where its first "?" or "#" is, or else end
	equals     int // the same for "="
	isFirst    bool
}

const quotes = "\"'`"

// words yields the source's words in order.
func (s source) words() iter.Seq[word] {
	return func(yield func(word) bool) {
		first := len(s.text) - len(whitespace.TrimStart(s.text))
		for start := first; start < len(s.text); {
			end := s.wordEnd(start)
			text := s.text[start:end]
			query := start + min(ascii.IndexOrEnd(text, '?'), ascii.IndexOrEnd(text, '#'))
			equals := start + ascii.IndexOrEnd(text, '=')
			if text != "" && !yield(word{start, end, query, equals, start == first}) {
				return
			}
			start = end + 1
		}
	}
}

// wordEnd returns where the word that goes on at text[i] ends.
func (s source) wordEnd(i int) int {
	if s.form != prose {
		return len(s.text)
	}
	for i < len(s.text) && !endsWord(s.text, i) {
		i++
	}
	return i
}

// nextWordEnd returns where the first word after text[i] ends.
func (s source) nextWordEnd(i int) int {
	for i < len(s.text) && endsWord(s.text, i) {
		i++
	}
	return s.wordEnd(i)
}

// endsWord reports whether text[i] is a space or a closing quote. A quote that a letter
// or a digit follows is an opening one, or an apostrophe, and is part of its word.
func endsWord(text string, i int) bool {
	switch c := text[i]; c {
	case '"', '\'', '`':
		return !ascii.Alphanumeric.Has(ascii.At(text, i+1))
	default:
		return c <= ' ' && !isBreakBeforeAt(text, i)
	}
}

// valueEnd returns how far something that starts at text[i] can reach, up to end. In a
// query that is the next "&", because the thing is then part of a pair's value.
func (w word) valueEnd(text string, i, end int) int {
	if i > w.query {
		return indexAny(text, i, end, "&")
	}
	return end
}
