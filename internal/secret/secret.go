// Package secret finds passwords and tokens in one pass over a URL, or over text
// that quotes URLs. docs/logging.md states the rule.
package secret

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/whitespace"
)

// A Span is the secret at text[Start:End]. A search returns them in order, and no two touch.
type Span struct{ Start, End int }

// InRecord searches a parsed URL's serialization, given its authority or the zero one.
func InRecord(href string, a Authority, canParse func(string) bool) []Span {
	f := finder{text: href, canParse: canParse, wordEnd: len(href)}
	return f.search(f.parsedURL(a, len(href)))
}

// InInput searches text that was given as one URL or reference, and perhaps refused.
func InInput(input string, refused bool, canParse func(string) bool) []Span {
	f := finder{text: whitespace.RemoveTabs(input), canParse: canParse, refused: refused}
	spans, cursor := f.search(0), whitespace.NewCursor(input, 0)
	for i, span := range spans {
		spans[i] = Span{cursor.Locate(span.Start), cursor.Locate(span.End-1) + 1}
	}
	return spans
}

// InLine searches a line of text, in which a space or a closing quote ends a URL.
func InLine(line string, canParse func(string) bool) []Span {
	f := finder{text: line, canParse: canParse, prose: true, lastAt: strings.LastIndexByte(line, '@')}
	return f.search(0)
}

// Mask stands for a secret of any length.
const Mask = "xxxxx"

// Replace returns text with [Mask] in place of each span.
func Replace(text string, spans []Span) string {
	masked, done := []byte(nil), 0
	for _, span := range spans {
		masked, done = append(append(masked, text[done:span.Start]...), Mask...), span.End
	}
	return string(masked) + text[done:]
}

// SafeOffset returns offset, or -1 if it is in or after a secret, whose length it would tell.
func SafeOffset(spans []Span, offset int) int {
	if len(spans) > 0 && spans[0].Start <= offset {
		return -1
	}
	return offset
}

type finder struct {
	text                    string
	canParse                func(string) bool
	spans                   []Span
	prose, refused, inQuery bool
	wordEnd                 int // outside prose, all of the text is one word
	hostEnd                 int // where the word's first authority ends, or 0 before that
	lastAt, layer           int // the line's last "@"; how often the text was percent-decoded
	passwordDone, rawUntil  int // barePassword and escapes have read up to here, and never read twice
}

// search reads text[i:]. Each of its steps returns where to go on.
func (f *finder) search(i int) []Span {
	for i = ascii.NoSecretSign.Span(f.text, i); i < len(f.text); i = ascii.NoSecretSign.Span(f.text, i) {
		switch c := f.text[i]; {
		case i >= f.wordEnd:
			i = f.startWord(i)
		case c == '=':
			i = f.pair(i)
		case c == ':':
			i = f.colon(i)
		case c == '%':
			i = f.escapes(i)
		default:
			f.inQuery, i = f.inQuery || c != '@', i+1
		}
	}
	if len(f.spans) < 2 {
		return f.spans
	}
	slices.SortFunc(f.spans, func(a, b Span) int { return a.Start - b.Start })
	merged := f.spans[:1]
	for _, span := range f.spans {
		if last := &merged[len(merged)-1]; span.Start <= last.End {
			last.End = max(last.End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// startWord measures the word around text[i], and reads a start that has no scheme.
func (f *finder) startWord(i int) int {
	start := len(f.text) - len(whitespace.TrimStart(f.text))
	f.wordEnd, f.hostEnd, f.inQuery = len(f.text), 0, false
	if f.prose {
		for start = i; start > 0 && !f.endsWord(start-1); start-- {
		}
		for f.wordEnd = i; f.wordEnd < len(f.text) && !f.endsWord(f.wordEnd); f.wordEnd++ {
		}
	}
	if f.rawUntil = start; f.skipSlashes(start) > start+1 {
		return f.url("https", f.skipSlashes(start), false)
	}
	if n := ascii.Scheme.Span(f.text, start); f.refused && !strings.HasPrefix(f.text[n:], "://") {
		f.mask(min(n, strings.IndexByte(f.text, ':'))+1, strings.LastIndexByte(f.text, '@'))
	}
	return i
}

// endsWord reports whether text[i] is a space, or a quote that no letter or digit follows.
func (f *finder) endsWord(i int) bool {
	c := f.text[i]
	return c <= ' ' || (c == '"' || c == '\'' || c == '`') && !ascii.Alphanumeric.Has(ascii.At(f.text, i+1))
}

// mask spares the delimiter that ends the host. Without it, a later "@" would introduce another host.
func (f *finder) mask(start, end int) {
	if f.hostEnd > 0 && start <= f.hostEnd && f.hostEnd < end {
		f.mask(start, f.hostEnd)
		f.mask(f.hostEnd+1, end)
	} else if start < end {
		f.spans = append(f.spans, Span{start, end})
	}
}
