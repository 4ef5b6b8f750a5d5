package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

// appendValues masks the value of each pair that has a secret name. A value may hold
// spaces, so this rule reads across words. visible is the text with each scheme and
// authority blanked.
func (s source) appendValues(spans []Span, visible string) []Span {
	for sign := nextSign(visible, 0); sign < len(visible); sign = nextSign(visible, sign+1) {
		separator, isSecret := s.secretPairAt(visible, sign)
		if !isSecret {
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
	if strings.HasSuffix(text[:start], "&amp;") { // HTML writes "&" so
		return name, '&'
	}
	if separator == ' ' { // as in "Server=db; Password=pw"
		before := strings.TrimRight(text[:start], " ")
		if last := ascii.At(before, len(before)-1); last == ';' || last == ',' {
			separator = last
		}
	}
	return name, separator
}

// secretPairAt judges the pair whose "=" or ":" is at visible[sign], and returns the separator of its list.
func (s source) secretPairAt(visible string, sign int) (separator byte, isSecret bool) {
	name, separator := nameBefore(visible, sign)
	// A colon makes a pair only in a list, such as "options=a:1,token:2".
	inList := isOneOf(separator, "=,") && ascii.At(s.text, sign+1) != ' '
	if s.text[sign] == ':' && !inList {
		return separator, false
	}
	secrecy := secrecyOf(name)
	if secrecy == secretInURLs && s.form == prose && !isQuerySeparator(separator) {
		return '&', startsForm(s.text, sign)
	}
	return separator, secrecy != public
}

// startsForm reports whether text[sign] is an "=" whose value "&" and a name follow, as in "code=abc&state=1".
func startsForm(text string, sign int) bool {
	if text[sign] != '=' {
		return false
	}
	i := sign + 1
	for i < len(text) && !endsWord(text, i) && text[i] != '&' && text[i] != '=' {
		i++
	}
	afterPadding := strings.TrimLeft(text[i:], "=") // base64 may end with these
	next, hasNext := strings.CutPrefix(afterPadding, "&")
	return hasNext && ascii.PairName.Has(ascii.At(next, 0))
}

func isQuerySeparator(c byte) bool { return c == '?' || c == '&' || c == '#' }

// valueEnd returns where the value at text[i] ends. That is at the next separator of the
// kind that came before its name, since a careless writer leaves the others unescaped.
func (s source) valueEnd(i int, separator byte) int {
	if isQuerySeparator(separator) {
		return s.queryValueEnd(i)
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

// queryValueEnd returns where the value of a query that goes on at text[i] ends. In prose,
// that may also be with its word, or where a list goes on to its next URL.
func (s source) queryValueEnd(i int) int {
	if s.form != prose {
		return i + ascii.IndexOrEnd(s.text[i:], '&')
	}
	for ; i < len(s.text) && s.text[i] != '&' && !endsWord(s.text, i); i++ {
		if isOneOf(s.text[i], ",;|") && startsURL(s.text[i+1:]) {
			break
		}
	}
	return i
}

func startsURL(text string) bool {
	n := scheme.Length(text)
	return n > 0 && strings.HasPrefix(text[n:], "://")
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

// startsPair reports whether the text after a separator starts with a name and "=".
func startsPair(text string) bool {
	text = strings.TrimPrefix(text, "amp;")
	return ascii.At(text, max(1, ascii.PairName.ShortSpan(text, 0))) == '='
}
