package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// appendLogins masks the password of each login that has no "//", such as "root:pw@tcp(db)".
// visible is the text with each scheme and authority blanked.
func (s source) appendLogins(spans []Span, visible string, w word) []Span {
	if !strings.Contains(s.text[w.start:w.end], "@") {
		return spans
	}
	firstURL := w.start + ascii.IndexOrEnd(visible[w.start:w.end], blank)
	for colon := w.start; colon < w.end; colon++ {
		if visible[colon] != ':' || !s.followsUsername(visible, w, colon, firstURL) {
			continue
		}
		if slashes, ok := leadsToURL(s.text, colon); ok {
			colon = slashes
			continue
		}
		end := w.valueEnd(s.text, colon, w.end)
		at := lastIndex(s.text, colon, end, '@')
		inValue := colon > w.query || s.layers > 0
		if at >= 0 && !(inValue && startsWithNumber(s.text[at+1:end])) {
			spans = appendPieces(spans, s.text, colon+1, at)
		}
		colon = end
	}
	return spans
}

// followsUsername reports whether the text before a colon could be a username.
func (s source) followsUsername(visible string, w word, colon, firstURL int) bool {
	start := colon
	for start > w.start && !isOneOf(visible[start-1], "/:=?#&"+string(blank)) {
		start--
	}
	before := ascii.At(visible, start-1)
	after := ascii.At(visible, colon+1)

	// Once a URL has begun, a login can only be a pair's value, or all of a query or a fragment.
	inPath := before == '/' || (colon > firstURL && !isOneOf(before, "=?#&"))
	isEmpty := start == colon && colon > 0
	isTime := ascii.IsDigit(visible[start]) && ascii.IsDigit(after)
	isSentence := after == ' ' && s.layers > 0 // as in a decoded "Note: write to a@b"
	name := visible[ascii.Scheme.SpanBack(visible, colon):colon]
	isScheme := scheme.IsWellKnown(name, scheme.InLog)
	return !inPath && !isEmpty && !isTime && !isSentence && !isScheme
}

// startsWithNumber reports whether what follows an "@" is a size or a version, and no
// host, as in "?family=Roboto:wght@400". An IPv4 address has three dots, and is a host.
func startsWithNumber(text string) bool {
	name := text[:ascii.Scheme.ShortSpan(text, 0)]
	return name != "" && !ascii.IsAlpha(name[0]) && strings.Count(name, ".") < 3
}

// appendRefusedLogin masks refused input that does not start as a URL with an authority
// does. Nothing is known of its shape, so all up to its last "@" may be a password.
func (s source) appendRefusedLogin(spans []Span) []Span {
	if s.form != refusedInput {
		return spans
	}
	start := len(s.text) - len(whitespace.TrimStart(s.text))
	at := strings.LastIndexByte(s.text, '@')
	first, found := s.firstOpening(word{start: start, end: len(s.text)})
	startsAsURL := found && first.start == start
	if startsAsURL || at < 0 {
		return spans
	}
	// A plain word before a colon is a scheme or a username, and may show.
	colon := ascii.KeptByRFC3986.ShortSpan(s.text, start)
	if s.text[colon] == ':' && colon+1 < at {
		start = colon + 1
	}
	return appendSpan(spans, start, at)
}

// leadsToURL reports whether only words and colons stand between text[colon] and a "://",
// as after the "jdbc" of "jdbc:mysql://h/a@b". Then the colon ends a prefix of that URL.
func leadsToURL(text string, colon int) (slashes int, ok bool) {
	for ascii.At(text, colon) == ':' {
		if strings.HasPrefix(text[colon:], "://") {
			return colon + 1, true
		}
		colon = ascii.Scheme.ShortSpan(text, colon+1)
	}
	return 0, false
}
