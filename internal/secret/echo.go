package secret

import (
	"sort"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// maxEchoes is more quotes than any reason of net/url has. It bounds how often a URL is read.
const maxEchoes = 4

// echoes finds where an error of net/url repeats a part of its URL that is among the
// secrets, as the second "pw" here does:
//
//	parse "postgres://app:pw": invalid port ":pw" after host
func echoes(line string, secrets []Span) (found []Span) {
	if len(secrets) == 0 {
		return nil
	}
	for start := nextParseError(line, 0); start < len(line); {
		end := nextParseError(line, start)
		text := line[:end] // one error, which the next one ends
		quotedURL := Span{start + 1, closingQuote(text, start)}

		closing := quotedURL.End
		for range maxEchoes {
			opening := indexAny(text, min(closing+1, end), end, `"`)
			if opening == end {
				break
			}
			closing = closingQuote(text, opening)
			// A log that quotes the error puts a backslash before each of its quotes.
			quote := strings.TrimRight(text[opening+1:closing], `\`)
			if occursInSecret(line, quotedURL, quote, secrets) {
				from := opening + 1 + len(quote) - len(strings.TrimPrefix(quote, ":"))
				found = appendSpan(found, from, opening+1+len(quote))
			}
		}
		start = end
	}
	return found
}

// nextParseError returns the opening quote of the next `parse "` in line[from:], or else len(line).
func nextParseError(line string, from int) int {
	for {
		_, rest, found := strings.Cut(line[from:], "parse ")
		if !found {
			return len(line)
		}
		from = len(line) - len(strings.TrimLeft(rest, `\`))
		if ascii.At(line, from) == '"' {
			return from
		}
	}
}

// occursInSecret reports whether the URL has the quote at a place that overlaps a secret.
func occursInSecret(line string, quotedURL Span, quote string, secrets []Span) bool {
	for from := quotedURL.Start; quote != ""; {
		n := strings.Index(line[from:quotedURL.End], quote)
		if n < 0 {
			break
		}
		start := from + n
		from = start + len(quote)
		next := sort.Search(len(secrets), func(i int) bool { return secrets[i].End > start })
		if next < len(secrets) && secrets[next].Start < from {
			return true
		}
	}
	return false
}
