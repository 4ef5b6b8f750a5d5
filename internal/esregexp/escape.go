package esregexp

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/weburl/weburl/internal/ascii"
)

// characterEscape reads what follows the backslash at source[start].
func (p *parser) characterEscape(start int) rune {
	if p.atEnd() {
		p.fail(start, `write \\ to match a backslash`)
		return 0
	}
	c := p.peek()
	p.i++
	if i := strings.IndexByte("tnvfr", c); i >= 0 {
		return rune("\t\n\v\f\r"[i])
	}
	switch {
	case c == 'c' && ascii.IsAlpha(p.peek()): // \cA is the control character 1
		p.i++
		return rune(p.source[p.i-1] % 32)
	case c == '0' && !ascii.IsDigit(p.peek()):
		return 0
	case c == 'x':
		return p.hex(start, 2)
	case c == 'u':
		return p.unicodeEscape(start)
	case strings.IndexByte(`^$\.*+?()[]{}|/`, c) >= 0:
		return rune(c)
	case ascii.Alphanumeric.Has(c) || c < ' ' || c > '~':
		p.fail(start, "ECMAScript has no such escape")
	default:
		p.fail(start, "write "+string(c)+" without the backslash")
	}
	return rune(c)
}

// unicodeEscape reads what follows the \u at source[start].
func (p *parser) unicodeEscape(start int) rune {
	if p.eat("{") {
		r := p.hex(start, ascii.IndexOrEnd(p.source[p.i:], '}'))
		if !p.eat("}") {
			p.fail(start, "this escape is not closed")
		}
		return r
	}
	r := p.hex(start, 4)
	// The escapes of a surrogate pair are one character.
	rest := p.source[p.i:]
	if utf16.IsSurrogate(r) && strings.HasPrefix(rest, `\u`) && len(rest) >= len(`\uDC00`) {
		second, _ := strconv.ParseUint(rest[2:6], 16, 16)
		if pair := utf16.DecodeRune(r, rune(second)); pair != unicode.ReplacementChar {
			p.i += len(`\uDC00`)
			return pair
		}
	}
	return r
}

func (p *parser) hex(start, digits int) rune {
	end := min(p.i+digits, len(p.source))
	n, err := strconv.ParseUint(p.source[p.i:end], 16, 32)
	if err != nil || end < p.i+digits || n > unicode.MaxRune {
		p.fail(start, `a character's number is written \x41, \u0041 or \u{41}, up to 10FFFF`)
		return 0
	}
	p.i = end
	return rune(n)
}

// classEscape reads an escape such as \d or \p{L}, if one follows the backslash at source[start].
func (p *parser) classEscape(start int) (set class, ok bool) {
	letter := p.peek() // a capital negates the class
	if strings.IndexByte("dswp", ascii.ToLower(letter)) < 0 {
		return class{}, false
	}
	p.i++
	switch ascii.ToLower(letter) {
	case 'd':
		set.chars = setOf(digits)
	case 's':
		set.chars = setOf(spaces)
	case 'w':
		set.chars = setOf(wordBytes)
	case 'p':
		name, _, closed := strings.Cut(p.source[p.i:], "}")
		name, opened := strings.CutPrefix(name, "{")
		set, ok = property(name)
		if !opened || !closed || !ok {
			p.fail(start, `a property is written \p{L}, \p{Alphabetic} or \p{Script=Latin}, `+
				"in exactly that letter case")
			return class{}, true
		}
		p.i += len(name) + len("{}")
	}
	set.chars = p.folded(set.chars)
	if ascii.IsUpper(letter) {
		set = p.negated(set, start)
	}
	return set, true
}
