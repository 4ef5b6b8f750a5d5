package secret

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

// A Span is the secret at text[Start:End]. A search returns spans in order, and no two touch.
type Span struct{ Start, End int }

// Mask stands for a secret of any length.
const Mask = "xxxxx"

// Replace returns text with [Mask] in place of each span.
func Replace(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	size := len(text)
	for _, span := range spans {
		size += len(Mask) - (span.End - span.Start)
	}
	var masked strings.Builder
	masked.Grow(size)
	done := 0
	for _, span := range spans {
		masked.WriteString(text[done:span.Start])
		masked.WriteString(Mask)
		done = span.End
	}
	masked.WriteString(text[done:])
	return masked.String()
}

// SafeOffset returns offset, or -1 if it is in or after a secret, whose length it would tell.
func SafeOffset(spans []Span, offset int) int {
	if len(spans) > 0 && spans[0].Start <= offset {
		return -1
	}
	return offset
}

// appendSpan appends a span, unless it would be empty.
func appendSpan(spans []Span, start, end int) []Span {
	if start >= end {
		return spans
	}
	return append(spans, Span{start, end})
}

// appendShifted appends the spans of a piece of text that starts at an offset.
func appendShifted(spans, inPiece []Span, offset int) []Span {
	spans = slices.Grow(spans, len(inPiece))
	for _, span := range inPiece {
		spans = append(spans, Span{span.Start + offset, span.End + offset})
	}
	return spans
}

// appendPieces appends text[start:end] without its delimiters, so that a masked URL
// keeps its shape and its host: "12/34" is masked as "xxxxx/xxxxx".
func appendPieces(spans []Span, text string, start, end int) []Span {
	// There may be millions of pieces, and growing in steps would take several times their memory.
	pieces := 0
	for i := start; i < end; i++ {
		if !ascii.SpecialAuthority.Has(text[i]) {
			continue
		}
		pieces++
		i = ascii.SpecialAuthority.ShortSpan(text[:end], i)
	}
	spans = slices.Grow(spans, pieces)

	for start < end {
		delimiter := ascii.SpecialAuthority.ShortSpan(text[:end], start)
		spans = appendSpan(spans, start, delimiter)
		start = delimiter + 1
	}
	return spans
}

// merge sorts the spans in place, and joins those that overlap or touch.
func merge(spans []Span) []Span {
	if len(spans) < 2 {
		return spans
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := spans[:1]
	for _, span := range spans[1:] {
		last := &merged[len(merged)-1]
		if span.Start <= last.End {
			last.End = max(last.End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// spareHostDelimiter unmasks the byte that ends a parsed URL's authority. Without its
// slash, "db://h;pwd=a/b;c=d@g" would be logged as a URL with the host "g".
func spareHostDelimiter(spans []Span, href string) []Span {
	colon := scheme.Length(href)
	if len(spans) == 0 || !strings.HasPrefix(href[colon:], "://") {
		return spans
	}
	delimiter := ascii.Authority.Span(href, colon+len("://"))
	for i, span := range spans {
		if span.Start <= delimiter && delimiter < span.End {
			halves := appendSpan(nil, span.Start, delimiter)
			halves = appendSpan(halves, delimiter+1, span.End)
			return slices.Replace(spans, i, i+1, halves...)
		}
	}
	return spans
}
