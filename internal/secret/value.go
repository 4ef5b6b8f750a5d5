package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// appendValues masks the value of each pair that has a secret name. A value may hold
// spaces, so this rule reads across words. visible is the text with each scheme and
// authority blanked.
func (s source) appendValues(spans []Span, visible string) []Span {
	for sign := nextSign(visible, 0); sign < len(visible); sign = nextSign(visible, sign+1) {
		name, separator := nameBefore(visible, sign)
		if !s.isSecretPair(name, separator, sign) {
			continue
		}
		start := sign + 1
		if separator == ' ' { // as in "host=h password = pw"
			start = skipSpaces(s.text, start)
		}
		end := s.valueEnd(start, separator)
		spans = appendSpan(spans, start, end)
		sign = end - 1
	}
	return spans
}

// nextSign returns the first "=" or ":" in text[i:], or else len(text).
func nextSign(text string, i int) int { return ascii.NoPairSign.Span(text, i) }

// nameBefore returns the name before the "=" or ":" at text[sign], and the byte that
// separates that name from the pair before it.
func nameBefore(text string, sign int) (name string, separator byte) {
	end := len(strings.TrimRight(text[:sign], " "))
	start := ascii.PairName.SpanBack(text, end)
	name = text[start:end]
	separator = ascii.At(text, start-1)
	if rest, isEscaped := strings.CutPrefix(name, "u0026"); isEscaped && separator == '\\' {
		return rest, '&' // encoding/json writes "&" as "\u0026"
	}
	if separator == ' ' { // as in "Server=db; Password=pw"
		before := strings.TrimRight(text[:start], " ")
		if last := ascii.At(before, len(before)-1); last == ';' || last == ',' {
			separator = last
		}
	}
	return name, separator
}

func (s source) isSecretPair(name string, separator byte, sign int) bool {
	// A colon makes a pair only in a list, such as "options=a:1,token:2".
	inList := isOneOf(separator, "=,") && ascii.At(s.text, sign+1) != ' '
	if s.text[sign] == ':' && !inList {
		return false
	}
	switch secrecyOf(name) {
	case secret:
		return true
	case secretInURLs:
		return s.form != prose || isQuerySeparator(separator)
	}
	return false
}

func isQuerySeparator(c byte) bool { return c == '?' || c == '&' || c == '#' }

// valueEnd returns where the value at text[i] ends. That is at the next separator of the
// kind that came before its name, since a careless writer leaves the others unescaped.
func (s source) valueEnd(i int, separator byte) int {
	if isQuerySeparator(separator) {
		for ; i < len(s.text) && s.text[i] != '&'; i++ {
			if s.form == prose && endsWord(s.text, i) {
				break
			}
		}
		return i
	}
	i = skipQuoted(s.text, i)
	if separator == ';' || separator == ',' {
		return i + ascii.IndexOrEnd(s.text[i:], separator)
	}

	// The pair is the first of its list, or spaces separate the pairs.
	for ; i < len(s.text) && !endsWord(s.text, i); i++ {
		if separator != ' ' && isOneOf(s.text[i], ";&") && startsPair(s.text[i+1:]) {
			return i
		}
	}
	if next := indexAny(s.text, i, len(s.text), ";="); ascii.At(s.text, next) == ';' {
		return next // as in "Password=two words;"
	}
	return i
}

// valueQuotes are the marks between which a value may hold a separator. The parser
// percent-encodes some of them in a path.
var valueQuotes = []struct{ open, close string }{
	{`"`, `"`},
	{"'", "'"},
	{"{", "}"},
	{"%22", "%22"},
	{"%7B", "%7D"},
}

// skipQuoted passes over a quoted value at text[i]. One that is not closed takes the rest of the text.
func skipQuoted(text string, i int) int {
	value := text[skipSpaces(text, i):]
	for _, quote := range valueQuotes {
		rest, isQuoted := strings.CutPrefix(value, quote.open)
		if !isQuoted {
			continue
		}
		for rest != "" {
			inside, after, _ := strings.Cut(rest, quote.close)
			var isDoubled bool
			rest, isDoubled = strings.CutPrefix(after, quote.close)
			if !isDoubled && !strings.HasSuffix(inside, `\`) {
				break
			}
		}
		return len(text) - len(rest)
	}
	return i
}

func skipSpaces(text string, i int) int { return len(text) - len(strings.TrimLeft(text[i:], " ")) }

// startsPair reports whether text starts with a name and "=".
func startsPair(text string) bool {
	return ascii.At(text, max(1, ascii.PairName.ShortSpan(text, 0))) == '='
}
