// Package secret finds the passwords and tokens in a URL, or in text that
// quotes one, whether or not it parses.
//
// It looks for two things, each in one pass: credentials before an "@", and the
// values of pairs that have a secret name. Where the text could be read either
// way, it takes the reading that hides more.
package secret

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// Mask stands for a secret of any length.
const Mask = "xxxxx"

// A Span is the secret at text[Start:End].
type Span struct{ Start, End int }

// A Context says what kind of text is searched.
type Context bool

// The contexts.
const (
	InURL      Context = false // all of the text is one URL
	InSentence Context = true  // a space or a quote ends a URL
)

// Find returns the secrets in text, in order. No two touch.
func Find(text string, context Context) []Span {
	credentials, values := findCredentials(text, context), findValues(text, context)
	if len(values) == 0 {
		return credentials
	}
	all := append(credentials, values...)
	slices.SortFunc(all, func(a, b Span) int { return a.Start - b.Start })
	merged := all[:0]
	for _, span := range all {
		merged = add(merged, span)
	}
	return merged
}

// add appends a span that starts no earlier than the last, or extends the last.
func add(spans []Span, span Span) []Span {
	if last := len(spans) - 1; last >= 0 && span.Start <= spans[last].End {
		spans[last] = Span{min(span.Start, spans[last].Start), max(span.End, spans[last].End)}
		return spans
	}
	return append(spans, span)
}

// Redact returns a URL with [Mask] in place of each secret.
func Redact(url string) string { return Replace(url, Find(url, InURL)) }

// RedactCredentials is Redact for credentials alone.
func RedactCredentials(url string) string { return Replace(url, findCredentials(url, InURL)) }

// Replace returns text with [Mask] in place of each span.
func Replace(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	var b strings.Builder
	b.Grow(len(text) + len(Mask))
	done := 0
	for _, span := range spans {
		b.WriteString(text[done:span.Start])
		b.WriteString(Mask)
		done = span.End
	}
	b.WriteString(text[done:])
	return b.String()
}

// Precedes reports whether a secret starts before an offset, or at it. Such an
// offset must not be shown, as it tells how long the secret is.
func Precedes(spans []Span, offset int) bool { return len(spans) > 0 && spans[0].Start <= offset }

// A char is one byte of the text, with all its layers of percent-encoding
// taken off. A URL gains a layer each time that it is nested in a value, so "="
// has depth 0, "%3D" depth 1 and "%253D" depth 2.
type char struct {
	value byte
	depth int32
	next  int
}

// charAt returns a NUL at the end of the text.
func charAt(text string, i int) char {
	if c := ascii.At(text, i); c != '%' {
		return char{c, 0, i + 1}
	}
	return escapeAt(text, i)
}

func escapeAt(text string, i int) char {
	c := char{value: '%', next: i + 1}
	for c.value == '%' && ascii.HexDigit.Has(ascii.At(text, c.next)) && ascii.HexDigit.Has(ascii.At(text, c.next+1)) {
		c = char{ascii.HexValues[text[c.next]]<<4 | ascii.HexValues[text[c.next+1]], c.depth + 1, c.next + 2}
	}
	return c
}

// nextEscapeOf returns where a or b, which are among ":=@", is next encoded in text[i:], or len(text).
func nextEscapeOf(text string, i int, a, b byte) int {
	for i += ascii.IndexOrEnd(text[i:], '%'); i < len(text); i += ascii.IndexOrEnd(text[i:], '%') {
		// Their first digit is 3 or 4, or they are under a "%25".
		if first := ascii.At(text, i+1); first == '3' || first == '4' || ascii.At(text, i+2) == '5' {
			if c := escapeAt(text, i); c.value == a || c.value == b {
				break
			}
		}
		i++
	}
	return i
}

// endsWord reports whether text[i] is a space or a quote that ends a URL in a
// sentence. A quote that a letter or digit follows is taken for part of it.
func (context Context) endsWord(text string, i int) bool {
	if context == InURL {
		return false
	}
	c := text[i]
	return c <= ' ' || isQuote(c) && !ascii.Alphanumeric.Has(ascii.At(text, i+1))
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
