package esregexp

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
)

// A charSet is a set of ASCII characters. No other can be in the text.
type charSet [2]uint64

func setOf(members string) (s charSet) {
	for _, c := range []byte(members) {
		s.add(c)
	}
	return s
}

func (s *charSet) add(c byte)               { s[c/64] |= 1 << (c % 64) }
func (s charSet) has(c byte) bool           { return c <= unicode.MaxASCII && s[c/64]&(1<<(c%64)) != 0 }
func (s charSet) complement() charSet       { return charSet{^s[0], ^s[1]} }
func (s charSet) union(t charSet) charSet   { return charSet{s[0] | t[0], s[1] | t[1]} }
func (s charSet) overlap(t charSet) charSet { return charSet{s[0] & t[0], s[1] & t[1]} }

// String writes the set in Go's syntax.
func (s charSet) String() string {
	var ranges []byte
	for first := byte(0); first <= unicode.MaxASCII; first++ {
		if !s.has(first) {
			continue
		}
		last := first
		for s.has(last + 1) {
			last++
		}
		if first == last && s == setOf(string(first)) {
			return regexp.QuoteMeta(string(first))
		}
		ranges, first = fmt.Appendf(ranges, `\x%02x-\x%02x`, first, last), last
	}
	if ranges == nil {
		return `[^\x00-\x{10FFFF}]`
	}
	return "[" + string(ranges) + "]"
}

// A class is what stands between brackets, which may be strings as well: [a\q{bc}].
type class struct {
	chars      charSet
	strings    map[string]bool // none is one character long
	hasStrings bool            // as far as the syntax shows, so that it cannot be negated
}

// folded adds the other letter case if that is ignored. Every set is folded
// before it is negated or combined.
func (p *parser) folded(s charSet) charSet {
	if p.ignoreCase {
		const upper = (1<<26 - 1) << ('A' - 64) // the small letters are 32 bits higher
		s[1] |= s[1]&upper<<32 | s[1]>>32&upper
	}
	return s
}

func (p *parser) classOfRange(first, last rune) (set class) {
	for r := first; r <= min(last, unicode.MaxASCII); r++ {
		set.chars.add(byte(r))
	}
	// Two characters beyond ASCII fold into it.
	for i, r := range []rune{'\u017F', '\u212A'} {
		if p.ignoreCase && first <= r && r <= last {
			set.chars.add("sk"[i])
		}
	}
	set.chars = p.folded(set.chars)
	return set
}

func (p *parser) negated(set class, start int) class {
	if set.hasStrings {
		p.fail(start, "a class that may hold strings cannot be negated")
	}
	return class{chars: set.chars.complement()}
}

// nodeFor matches one member of the class, trying the longest first.
func (p *parser) nodeFor(set class) *node {
	p.consumed = p.consumed.union(set.chars)
	var alternatives []*node
	for _, text := range slices.SortedFunc(maps.Keys(set.strings), func(a, b string) int { return len(b) - len(a) }) {
		var letters []*node
		for _, r := range text {
			letters = append(letters, p.nodeFor(p.classOfRange(r, r)))
		}
		if text != "" {
			alternatives = append(alternatives, concat(letters...))
		}
	}
	alternatives = append(alternatives, leaf(set.chars.String()))
	if set.strings[""] {
		alternatives = append(alternatives, empty)
	}
	return alternate(alternatives...)
}

// class reads what follows the "[" at source[start]: a union, or operands with
// all "&&" or all "--" between them.
// https://tc39.es/ecma262/#prod-ClassSetExpression
func (p *parser) class(start int) class {
	negate := p.eat("^")
	set := class{strings: map[string]bool{}}
	for first := true; !p.eat("]"); first = false {
		if p.atEnd() {
			p.fail(start, `this [ is not closed; write \[ to match one`)
			break
		}
		operand, isRange := p.classMember()
		set.chars, set.hasStrings = set.chars.union(operand.chars), set.hasStrings || operand.hasStrings
		maps.Copy(set.strings, operand.strings)
		if first && !isRange && (p.sees("&&") || p.sees("--")) {
			set = p.classOperations(set)
		}
	}
	if negate {
		return p.negated(set, start)
	}
	return set
}

func (p *parser) classOperations(set class) class {
	operator := p.source[p.i : p.i+2]
	intersect := operator == "&&"
	for p.eat(operator) {
		if intersect && p.peek() == '&' || p.peek() == ']' {
			p.fail(p.i-2, "this "+operator+` needs an operand after it; write \`+operator[:1]+" to match a "+operator[:1])
		}
		operand, _ := p.classOperand()
		maps.DeleteFunc(set.strings, func(text string, _ bool) bool { return operand.strings[text] != intersect })
		if intersect {
			set.chars, set.hasStrings = set.chars.overlap(operand.chars), set.hasStrings && operand.hasStrings
		} else {
			set.chars = set.chars.overlap(operand.chars.complement())
		}
	}
	if p.peek() != ']' {
		p.fail(p.i, "an operand of "+operator+" that has several members needs brackets of its own, as in [[a-z]"+operator+"[a-c]]")
	}
	return set
}

// classMember reads an operand or a range.
func (p *parser) classMember() (set class, isRange bool) {
	start := p.i
	set, first := p.classOperand()
	if first < 0 || !p.sees("-") || p.sees("--") || p.sees("-]") {
		return set, false
	}
	p.i++
	_, last := p.classOperand()
	if last < first {
		p.fail(start, `a range goes from a character to a later one; write \- to match a -`)
	}
	return p.classOfRange(first, last), true
}

// classOperand also returns the character, if the operand is one, or else -1.
func (p *parser) classOperand() (set class, r rune) {
	start := p.i
	switch {
	case p.eat("["):
		return p.class(start), -1
	case p.eat(`\q{`):
		return p.classStrings(start), -1
	case p.eat(`\`):
		if set, ok := p.classEscape(start); ok {
			return set, -1
		}
		p.i = start
	}
	r = p.classCharacter()
	return p.classOfRange(r, r), r
}

// classStrings reads what follows the \q{ at source[start].
func (p *parser) classStrings(start int) class {
	set := class{strings: map[string]bool{}}
	for more := true; more; more = p.eat("|") {
		var text []rune
		for !p.atEnd() && p.peek() != '|' && p.peek() != '}' {
			text = append(text, p.classCharacter())
		}
		switch {
		case len(text) == 1:
			set.chars = set.chars.union(p.classOfRange(text[0], text[0]).chars)
		case p.ignoreCase:
			set.strings[strings.ToLower(string(text))], set.hasStrings = true, true
		default:
			set.strings[string(text)], set.hasStrings = true, true
		}
	}
	if !p.eat("}") {
		p.fail(start, `this \q{ is not closed`)
	}
	return set
}

func (p *parser) classCharacter() rune {
	start, c := p.i, p.peek()
	p.i = min(p.i+1, len(p.source))
	switch {
	case c == '\\' && p.eat("b"):
		return '\b'
	case c == '\\' && strings.IndexByte("&-!#%,:;<=>@`~", p.peek()) >= 0:
		p.i++
		return rune(p.source[p.i-1])
	case c == '\\':
		return p.characterEscape(start)
	case strings.IndexByte("()[]{}/-|", c) >= 0:
		p.fail(start, "in a class, write \\"+string(c)+" to match a "+string(c))
	case strings.IndexByte("&!#$%*+,.:;<=>?@^`~", c) >= 0 && ascii.At(p.source, p.i) == c:
		p.fail(start, "in a class, a doubled "+string(c)+" is reserved; write it once, or as \\"+string(c))
	}
	return rune(c)
}
