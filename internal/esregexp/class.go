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
	// These are the only characters beyond ASCII that fold into it.
	const longS, kelvinSign = '\u017F', '\u212A'
	if p.ignoreCase && first <= longS && longS <= last {
		set.chars.add('s')
	}
	if p.ignoreCase && first <= kelvinSign && kelvinSign <= last {
		set.chars.add('k')
	}
	set.chars = p.folded(set.chars)
	return set
}

// simpleFold gives one result for all the characters that are equal when case is ignored.
// Lowering would not do, as it turns U+0130 into "i", which ECMAScript keeps apart.
func simpleFold(r rune) rune {
	smallest := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		smallest = min(smallest, other)
	}
	return smallest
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
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, text := range slices.SortedFunc(maps.Keys(set.strings), longestFirst) {
		if text == "" {
			continue
		}
		var letters sequence
		for _, r := range text {
			letters.add(p.literal(r))
		}
		alternatives = append(alternatives, letters.node())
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
	var set class
	for isFirst := true; !p.eat("]"); isFirst = false {
		if p.atEnd() {
			p.fail(start, `this [ is not closed; write \[ to match one`)
			break
		}
		member, isRange := p.classMember()
		set.add(member)
		if isFirst && !isRange && (p.sees("&&") || p.sees("--")) {
			set = p.classOperations(set)
		}
	}
	if negate {
		return p.negated(set, start)
	}
	return set
}

// classOperations reads each "&&" or each "--" after the first operand, and what follows it.
func (p *parser) classOperations(set class) class {
	operator := p.source[p.i : p.i+2]
	for p.eat(operator) {
		isTripled := operator == "&&" && p.peek() == '&'
		if isTripled || p.peek() == ']' {
			sign := operator[:1]
			p.fail(p.i-2, "this "+operator+` needs an operand after it; write \`+sign+" to match a "+sign)
		}
		operand, _ := p.classOperand()
		if operator == "&&" {
			set.intersect(operand)
		} else {
			set.subtract(operand)
		}
	}
	if p.peek() != ']' {
		example := "[[a-z]" + operator + "[a-c]]"
		p.fail(p.i, "an operand of "+operator+" that has several members needs brackets of its own, as in "+example)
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
		var runes []rune
		for !p.atEnd() && p.peek() != '|' && p.peek() != '}' {
			runes = append(runes, p.classCharacter())
		}
		if len(runes) == 1 {
			set.add(p.classOfRange(runes[0], runes[0]))
			continue
		}
		text := string(runes)
		if p.ignoreCase {
			text = strings.Map(simpleFold, text)
		}
		set.strings[text] = true
		set.hasStrings = true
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

// add makes set the union of itself and other, whose map it may take over. Copying the
// smaller map into the larger keeps nested brackets from copying one at every level.
func (set *class) add(other class) {
	set.chars = set.chars.union(other.chars)
	set.hasStrings = set.hasStrings || other.hasStrings
	if len(other.strings) > len(set.strings) {
		set.strings, other.strings = other.strings, set.strings
	}
	maps.Copy(set.strings, other.strings)
}

func (set *class) intersect(other class) {
	set.chars = set.chars.overlap(other.chars)
	set.hasStrings = set.hasStrings && other.hasStrings
	maps.DeleteFunc(set.strings, func(text string, _ bool) bool { return !other.strings[text] })
}

func (set *class) subtract(other class) {
	set.chars = set.chars.overlap(other.chars.complement())
	for text := range other.strings {
		delete(set.strings, text)
	}
}
