package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/whitespace"
)

// findValues finds the value of each pair that has a secret name. Any "=" makes
// a pair, at any depth, so that none is missed for where it stands.
func findValues(text string, context Context) (spans []Span) {
	equals, escape := -1, -1 // the next "=", and the next that is encoded
	queryStart := -1
	for i, done := 0, 0; i < len(text); {
		if equals < i {
			equals = i + ascii.IndexOrEnd(text[i:], '=')
		}
		if escape < i {
			escape = nextEscapeOf(text, i, '=', '=')
		}
		at := min(equals, escape)
		sign := charAt(text, at)
		i = sign.next
		if sign.value != '=' {
			continue
		}

		before := whitespace.TrimEnd(text[done:at]) // libpq allows "password = x"
		name, introducer := lastName(before, sign.depth)
		spaced := done+len(before) < at
		done = i
		if !mayBeSecretName(name) || !isSecretName(name) {
			continue
		}
		for spaced && ascii.At(text, i) == ' ' {
			i++
		}
		if queryStart < 0 {
			queryStart = min(ascii.IndexOrEnd(text, '?'), ascii.IndexOrEnd(text, '#'))
		}
		ends := "&"
		switch {
		case at > queryStart || introducer == '?' || introducer == '#':
			ends = "&#"
		case introducer == ';':
			ends = ";"
		}
		end := valueEnd(text, i, sign.depth, ends, context)
		if i < end {
			spans = append(spans, Span{i, end})
		}
		i, done = end, end
	}
	return spans
}

func isNameDelimiter(c byte) bool {
	const set uint64 = 1<<'?' | 1<<'#' | 1<<'&' | 1<<';' | 1<<'/' | 1<<' '
	return c < 64 && set>>c&1 != 0
}

// lastName returns the name that text ends with, and the delimiter before it.
func lastName(text string, depth int32) (name string, introducer byte) {
	start := len(text)
	for start > 0 && !isNameDelimiter(text[start-1]) {
		start--
	}
	introducer = ascii.At(text, start-1)
	// In a nested URL the delimiters are encoded too.
	for i := start; depth > 0 && i < len(text); {
		c := charAt(text, i)
		i = c.next
		if c.depth <= depth && isNameDelimiter(c.value) {
			start, introducer = i, c.value
		}
	}
	return text[start:], introducer
}

// valueEnd returns where the value at text[i] ends: at one of ends that is
// encoded no deeper than the pair's "=", or where the URL around the pair ends.
func valueEnd(text string, i int, depth int32, ends string, context Context) int {
	i = skipQuoted(text, i)
	for i < len(text) && !context.endsWord(text, i) {
		c := charAt(text, i)
		if c.depth <= depth && strings.IndexByte(ends, c.value) >= 0 || c.depth < depth && c.value == '&' {
			break
		}
		i = c.next
	}
	return i
}

// skipQuoted passes over a value in quotes or braces, which connection strings
// use for one that holds a delimiter.
func skipQuoted(text string, i int) int {
	opener := charAt(text, i)
	closer := opener.value
	switch {
	case opener.value == '{':
		closer = '}'
	case !isQuote(opener.value):
		return i
	case opener.depth == 0 && strings.HasPrefix(text[opener.next:], ": "):
		return i // the value is empty, and the quote ends a URL in a Go error
	}
	for i = opener.next; i < len(text); {
		c := charAt(text, i)
		i = c.next
		// A backslash, or writing the closer twice, keeps the value open.
		if after := charAt(text, i); c.value == '\\' || c.value == closer && after.value == closer {
			i = after.next
		} else if c.value == closer {
			break
		}
	}
	return min(i, len(text))
}
