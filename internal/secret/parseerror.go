package secret

import (
	"slices"
	"sort"
	"strings"
)

// An error of net/url quotes its URL, and its reason may then quote a part of that again:
//
//	parse "postgres://app:pw": invalid port ":pw" after host

// maxEchoes is more quotes than any reason of net/url has. It bounds how often a URL is read.
const maxEchoes = 4

// appendParseErrors searches each such error in a line. contents are those of the line's
// strings, and spans are the secrets that were found in them.
func (t textSearch) appendParseErrors(spans []Span, line string, contents []Span) []Span {
	var urls []Span
	for _, content := range contents {
		if strings.HasSuffix(line[:content.Start], `parse "`) {
			// The string is known to be one URL, so no space or quote in it ends a password.
			escaped := line[content.Start:content.End]
			asURL := inInput(unescape(escaped), inParseError, t.canParse)
			spans = appendShifted(spans, asEscaped(asURL, escaped), content.Start)
			urls = append(urls, content)
		}
	}
	spans = merge(spans)

	var echoes []Span
	for _, url := range slices.Backward(urls) {
		echoes = appendEchoes(echoes, line, url, spans)
		line = line[:url.Start-len(`"`)] // the error before this one ends here
	}
	return append(spans, echoes...)
}

// appendEchoes appends each quote after a URL that repeats a secret of it. The last may be cut short.
func appendEchoes(echoes []Span, line string, url Span, secrets []Span) []Span {
	closing := url.End
	for range maxEchoes {
		start := nextQuote(line, min(closing+1, len(line))) + len(`"`)
		if start > len(line) {
			break
		}
		closing = contentEnd(line, start)
		echo := line[start:closing]
		if occursInSecret(line, url, echo, secrets) {
			echoes = appendSpan(echoes, closing-len(strings.TrimPrefix(echo, ":")), closing)
		}
	}
	return echoes
}

// occursInSecret reports whether the URL has the echo at a place that overlaps a secret.
func occursInSecret(line string, url Span, echo string, secrets []Span) bool {
	for from := url.Start; echo != ""; {
		n := strings.Index(line[from:url.End], echo)
		if n < 0 {
			break
		}
		start := from + n
		from = start + len(echo)
		next := sort.Search(len(secrets), func(i int) bool { return secrets[i].End > start })
		if next < len(secrets) && secrets[next].Start < from {
			return true
		}
	}
	return false
}
