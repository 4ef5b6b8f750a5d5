package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// maxLayers bounds the cost of a search. Text that is encoded more often is masked unread.
const maxLayers = 5

// appendEncoded masks each value or path that has a secret once it is percent-decoded.
// It masks all of it, so that no offset has to be mapped back through the escapes.
// visible is the text with each scheme and authority blanked.
func (s source) appendEncoded(spans []Span, visible string, w word) []Span {
	visible = visible[:w.end]
	from := afterSchemes(visible, w.start)
	for {
		escape := nextSuspectEscape(visible, from)
		if escape == w.end {
			return spans
		}
		piece := s.pieceAround(visible, from, escape)
		if s.hasSecretOnceDecoded(s.text[piece.Start:piece.End]) {
			spans = append(spans, piece)
		}
		from = piece.End
	}
}

// pieceAround returns the value or the path in visible[from:] that an escape is in.
func (s source) pieceAround(visible string, from, escape int) Span {
	start := from + strings.LastIndexAny(visible[from:escape], "=?#&"+string(blank)) + 1
	isValue := start > from && visible[start-1] != blank
	if isValue {
		return Span{start, s.queryValueEnd(escape)}
	}
	if start > from && isOneOf(visible[start], `/\;,`) {
		start++ // the delimiter after a host stays in sight
	}
	return Span{start, indexAny(s.text, escape, len(visible), "&?#")}
}

// nextSuspectEscape returns the first escape in text[i:] that may hide a secret, or else
// len(text). Every secret needs an "=" or an "@", and "%25" starts a deeper layer of escapes.
func nextSuspectEscape(text string, i int) int {
	for i+len("%00") <= len(text) {
		if text[i] != '%' {
			i += ascii.IndexOrEnd(text[i:], '%')
			continue
		}
		switch text[i+1 : i+3] {
		case "3D", "3d", "40", "25":
			return i
		}
		_, i = percent.DecodeAt(text, i) // the next escape often follows at once
	}
	return len(text)
}

// afterSchemes passes over what starts a URL without a host, such as "mailto:".
func afterSchemes(text string, i int) int {
	for {
		colon := ascii.Scheme.ShortSpan(text, i)
		if ascii.At(text, colon) != ':' {
			return i
		}
		i = colon + 1
	}
}

func (s source) hasSecretOnceDecoded(encoded string) bool {
	if s.layers == maxLayers {
		return true
	}
	decoded := source{
		text:     percent.Decode(encoded, false),
		form:     reference,
		layers:   s.layers + 1,
		canParse: s.canParse,
	}
	return len(decoded.search()) > 0
}
