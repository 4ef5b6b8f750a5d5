package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// Masking commutes with quoting: a log line hides the same characters of a message as the
// message does alone. For that, the content of each double-quoted string is decoded, and
// searched as a text of its own. To the rest of the line, the string is one plain word.
//
//	line          level=ERROR password="a b" err="Get \"https://h/?token=abc\": EOF"
//	its strings   a b    and    Get "https://h/?token=abc": EOF    which has a string too
//	the rest      level=ERROR password=x err=x

// InText searches text that may quote any number of URLs. canParse is as for [InURL].
func InText(text string, canParse func(string) bool) []Span {
	return textSearch{canParse: canParse}.inText(text)
}

// maxDepth bounds the cost of a search. A string that lies deeper is masked unread.
const maxDepth = 8

// maxRereads bounds how often text outside strings is unescaped, as each time searches all of it again.
const maxRereads = 2

type textSearch struct {
	depth    int // how many strings the text is nested in
	rereads  int // how many times it has been unescaped outside them
	canParse func(string) bool
}

func (t textSearch) inText(text string) (spans []Span) {
	for start := 0; start < len(text); {
		end := lineEnd(text, start)
		line := strings.TrimRight(text[start:end], "\r")
		spans = appendShifted(spans, t.inLine(line), start)
		start = end + len("\n")
	}
	return spans
}

// lineEnd returns where the line that goes on at text[i] ends.
func lineEnd(text string, i int) int {
	for {
		i += ascii.IndexOrEnd(text[i:], '\n')
		if !isBreakBeforeAt(text, i) {
			return i
		}
		i++
	}
}

// isBreakBeforeAt reports whether text[i] is in a line break that stands straight before an
// "@". That is a password which was read from a file, so it ends neither a line nor a word.
func isBreakBeforeAt(text string, i int) bool {
	return strings.HasPrefix(text[i:], "\n@") || strings.HasPrefix(text[i:], "\r\n@")
}

func (t textSearch) inLine(line string) (spans []Span) {
	if !mayHaveSecret(line) {
		return nil
	}
	quoted := stringsIn(line)
	if len(quoted) == 0 {
		return t.outsideStrings(line)
	}
	for _, q := range quoted {
		spans = appendShifted(spans, t.inString(line[q.Start:q.End]), q.Start)
	}
	spans = t.appendParseErrors(spans, line, quoted)
	rest := t.outsideStrings(withPlainWords(line, quoted))
	return merge(append(spans, aroundStrings(rest, quoted)...))
}

// inString searches a string's content, which is escaped.
func (t textSearch) inString(content string) []Span {
	if t.depth == maxDepth {
		return appendSpan(nil, 0, len(content))
	}
	t.depth++
	return asEscaped(t.inText(unescape(content)), content)
}

// outsideStrings searches a line that has no strings. A backslash there may stand for
// itself, as in `CORP\nancy`, or be an escape in a string that was cut short. It is read both ways.
func (t textSearch) outsideStrings(line string) []Span {
	if !mayHaveSecret(line) {
		return nil
	}
	s := source{text: line, form: prose, canParse: t.canParse}
	spans := s.search()
	if unescaped := unescape(line); unescaped != line && t.rereads < maxRereads {
		t.rereads++
		spans = merge(append(spans, asEscaped(t.inText(unescaped), line)...))
	}
	return spans
}
