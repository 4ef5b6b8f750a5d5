package urlpattern

import (
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/esregexp"
)

// A token is text[start:end] of a pattern. https://urlpattern.spec.whatwg.org/#token
type token struct {
	kind       tokenKind
	start, end int
}

type tokenKind uint8

const (
	tokenChar tokenKind = iota
	tokenEscaped
	tokenName
	tokenRegexp
	tokenOpen
	tokenClose
	tokenAsterisk
	tokenModifier // "?" or "+"
	tokenInvalid  // a ":", "(" or backslash that starts no token
	tokenEnd
)

// kindOf gives the kind of token that starts with each byte.
var kindOf = [256]tokenKind{
	'\\': tokenEscaped, ':': tokenName, '(': tokenRegexp, '{': tokenOpen, '}': tokenClose,
	'*': tokenAsterisk, '?': tokenModifier, '+': tokenModifier,
}

// tokenAt returns the token at text[i]. It works on bytes, so a character beyond
// ASCII is several tokens. https://urlpattern.spec.whatwg.org/#tokenize
func tokenAt(text string, i int) token {
	if i >= len(text) {
		return token{tokenEnd, len(text), len(text)}
	}
	t := token{kindOf[text[i]], i, i + 1}
	switch t.kind {
	case tokenEscaped:
		t.end = min(i+2, len(text))
	case tokenName:
		t.end = nameEnd(text, i+1)
	case tokenRegexp:
		t.end, _ = regexpEnd(text, i)
	default:
		return t
	}
	if t.end == i+1 {
		t.kind = tokenInvalid
	}
	return t
}

func nameEnd(text string, start int) int {
	for i, r := range text[start:] {
		if !esregexp.IsIdentifierRune(r, i == 0) {
			return start + i
		}
	}
	return len(text)
}

// regexpEnd returns where the regexp group at text[start] ends, or else start+1 and why.
func regexpEnd(text string, start int) (end int, fault *Error) {
	if c := ascii.At(text, start+1); c == '?' || c == ')' {
		return start + 1, faultAt(start, `a regexp group cannot be empty or start with ?; write \( to match a (`)
	}
	depth := 0
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			return start + 1, faultAt(i, "a regexp group must be ASCII, as it matches percent-encoded text")
		case c == '\\' && ascii.At(text, i+1) < utf8.RuneSelf:
			i++
		case c == '(' && i > start && ascii.At(text, i+1) != '?':
			return start + 1, faultAt(i, `inside a regexp group, write (?: to open a group, or \( to match a (`)
		case c == '(':
			depth++
		case c == ')' && depth == 1:
			return i + 1, nil
		case c == ')':
			depth--
		}
	}
	return start + 1, faultAt(start, `this ( is not closed; write \( to match one`)
}

// unexpected says why a token cannot stand where it does.
func unexpected(text string, t token) *Error {
	c := string(ascii.At(text, t.start))
	switch {
	case t.kind == tokenEnd:
		return faultAt(t.start, `a { is not closed; write \{ to match one`)
	case t.kind == tokenInvalid && c == "(":
		_, fault := regexpEnd(text, t.start)
		return fault
	case t.kind == tokenInvalid && c == ":":
		return faultAt(t.start, `a name must follow this :; write \: to match a colon`)
	case t.kind == tokenName || t.kind == tokenRegexp:
		return faultAt(t.start, "a pair of braces can hold only one group")
	}
	return faultAt(t.start, "this "+c+` cannot stand here; write \`+c+" to match one")
}
