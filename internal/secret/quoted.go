package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// stringsIn returns the content of each double-quoted string in a line. A password may
// have a quote too, so a string counts only if its quotes stand where a logger puts them.
func stringsIn(line string) (contents []Span) {
	for open := nextQuote(line, 0); open < len(line); {
		if !mayOpenString(line, open) {
			open = nextQuote(line, open+1)
			continue
		}
		end := contentEnd(line, open+1)
		if end < len(line) && mayCloseString(line, end) {
			contents = append(contents, Span{open + 1, end})
			end++
		}
		open = nextQuote(line, end) // a quote that could not close a string may yet open one
	}
	return contents
}

func nextQuote(line string, i int) int { return i + ascii.IndexOrEnd(line[i:], '"') }

// At either end of the line, ascii.At gives a NUL, which these two take for a space.
func mayOpenString(line string, quote int) bool {
	before := ascii.At(line, quote-1)
	return before <= ' ' || isOneOf(before, "=:,([{")
}

func mayCloseString(line string, quote int) bool {
	after := ascii.At(line, quote+1)
	return after <= ' ' || isOneOf(after, ":,;.)]}>")
}

// contentEnd returns the first quote in line[i:] that is not escaped, or else len(line).
func contentEnd(line string, i int) int {
	for ; i < len(line) && line[i] != '"'; i++ {
		if line[i] == '\\' {
			i++
		}
	}
	return min(i, len(line))
}

// plainWord stands for a string and its quotes. It is no secret's name, no scheme and no hex digit.
const plainWord = "x"

// withPlainWords returns a line with plainWord in place of each string.
func withPlainWords(line string, contents []Span) string {
	var rest strings.Builder
	done := 0
	for _, content := range contents {
		rest.WriteString(line[done : content.Start-len(`"`)])
		rest.WriteString(plainWord)
		done = content.End + len(`"`)
	}
	rest.WriteString(line[done:])
	return rest.String()
}

// aroundStrings moves spans from the result of withPlainWords to their places in the
// line. One that has a plain word takes in all of that string, with both of its quotes.
func aroundStrings(spans, contents []Span) []Span {
	shift := 0
	locate := func(offset int) int {
		for len(contents) > 0 && contents[0].Start <= offset+shift {
			shift += contents[0].End - contents[0].Start + len(`""`) - len(plainWord)
			contents = contents[1:]
		}
		return offset + shift
	}
	for i, span := range spans {
		spans[i].Start = locate(span.Start)
		spans[i].End = locate(span.End)
	}
	return spans
}
