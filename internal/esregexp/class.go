package esregexp

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
)

// A class is what stands between brackets, which may be strings as well: [a\q{bc}].
type class struct {
	chars      charSet
	strings    map[string]bool // none is one character long
	hasStrings bool            // the syntax shows that the class may match strings, so it cannot be negated
}

// folded adds the other letter case if that is ignored. Every set is folded
// before it is negated or combined.
func (p *parser) folded(s charSet) charSet {
	if p.ignoreCase {
		return s.folded()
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
func (p *parser) nodeFor(set class) Node {
	var alternatives []Node
	for _, text := range slices.SortedFunc(maps.Keys(set.strings), func(a, b string) int { return len(b) - len(a) }) {
		var letters []Node
		for _, r := range text {
			letters = appendTerm(letters, p.literal(r))
		}
		if text != "" {
			alternatives = append(alternatives, Concat(letters...))
		}
	}
	alternatives = append(alternatives, oneOf(set.chars))
	if set.strings[""] {
		alternatives = append(alternatives, Node{})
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
		if isTripled := intersect && p.peek() == '&'; isTripled || p.peek() == ']' {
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
