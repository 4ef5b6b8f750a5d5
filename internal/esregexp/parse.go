package esregexp

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
)

// maxCount bounds how many rows of the table a run depends on.
const maxCount = 1000

// A parser has a method for each rule of the grammar. After a fault it skips to
// the end of the source, so that every loop stops.
// https://tc39.es/ecma262/#sec-patterns
type parser struct {
	source     string
	i          int
	ignoreCase bool

	groups     int // the groups without a name, which alone are captured
	firstNamed int
	names      []string // of the named groups so far
	references []reference

	fault       *Error
	unsupported *Error // reported only if the regexp has no syntax error
}

// A reference is a backreference, by name or else by number.
type reference struct {
	offset, number int
	name           string
}

// Parse parses an expression that stands among so many other groups. named is the
// offset of its first named group, or -1. Those are not captured.
func Parse(source string, ignoreCase bool, otherGroups int) (root Node, named int, err *Error) {
	p := parser{source: source, ignoreCase: ignoreCase, firstNamed: -1}
	root = p.disjunction()
	if !p.atEnd() {
		p.fail(p.i, `this ) closes nothing; write \) to match one`)
	}
	for _, r := range p.references {
		unknownName := r.number == 0 && !slices.Contains(p.names, r.name)
		if unknownName || r.number > otherGroups+p.groups+len(p.names) {
			p.fail(r.offset, "this refers to a group that does not exist")
		}
	}
	return root, p.firstNamed, cmp.Or(p.fault, p.unsupported)
}

func (p *parser) fail(offset int, reason string) {
	if p.fault == nil {
		p.fault = &Error{Offset: offset, Reason: reason}
	}
	p.i = len(p.source)
}

func (p *parser) refuse(offset int, feature string) {
	if p.unsupported == nil {
		reason := feature + " is not supported, as matching must take linear time"
		p.unsupported = &Error{Offset: offset, Reason: reason, Unsupported: true}
	}
}

func (p *parser) atEnd() bool { return p.i >= len(p.source) }
func (p *parser) peek() byte  { return ascii.At(p.source, p.i) }

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.source[p.i:], text) }

func (p *parser) eat(text string) bool {
	found := p.sees(text)
	if found {
		p.i += len(text)
	}
	return found
}

// disjunction reads alternatives, up to a ")" or the end.
func (p *parser) disjunction() Node {
	alternatives := []Node{p.alternative()}
	for p.eat("|") {
		alternatives = append(alternatives, p.alternative())
	}
	return alternate(alternatives...)
}

// alternative reads terms, up to a "|", a ")" or the end.
func (p *parser) alternative() Node {
	var terms sequence
	firstName := len(p.names)
	for !p.atEnd() && p.peek() != '|' && p.peek() != ')' {
		start := p.i
		earlierNames := p.names[firstName:]
		terms.add(p.term())
		p.checkNames(start, earlierNames, p.names[firstName+len(earlierNames):])
	}
	return terms.node()
}

// checkNames fails if two lists of groups that can both take part in a match share a
// name. A name may repeat only in alternatives of which one excludes the other.
func (p *parser) checkNames(offset int, first, second []string) {
	for _, name := range first {
		if slices.Contains(second, name) {
			p.fail(offset, "two groups have the same name")
		}
	}
}

var testOpenings = []string{
	atStart:       "^",
	atEnd:         "$",
	atBoundary:    `\b`,
	notAtBoundary: `\B`,
	ahead:         "(?=",
	notAhead:      "(?!",
	behind:        "(?<=",
	notBehind:     "(?<!",
}

// term reads an assertion, or an atom with any quantifier.
func (p *parser) term() Node {
	start := p.i
	for i, opening := range testOpenings {
		if p.eat(opening) {
			return p.assertion(start, test(i))
		}
	}
	n := p.atom()
	if count, ok := p.quantifier(); ok {
		return Repeat(n, count)
	}
	return n
}

// assertion reads what follows the opening of a test.
func (p *parser) assertion(start int, t test) Node {
	if t.looksAhead() || t.looksBehind() {
		return Node{kind: lookNode, test: t, subs: []Node{p.groupBody(start)}}
	}
	return Node{kind: assertNode, test: t}
}

func (p *parser) atom() Node {
	start, c := p.i, p.peek()
	p.i++
	switch c {
	case '.':
		return AnyBut(0)
	case '(':
		return p.group(start)
	case '[':
		return p.nodeFor(p.class(start))
	case '\\':
		return p.atomEscape(start)
	case '*', '+', '?':
		p.fail(start, "there is nothing for this "+string(c)+` to repeat; write \`+string(c)+" to match one")
	case '{', '}', ']':
		p.fail(start, `write \`+string(c)+" to match a "+string(c))
	}
	return p.literal(rune(c))
}

func (p *parser) literal(r rune) Node {
	if ' ' <= r && r <= '~' {
		return Text(string(r), p.ignoreCase)
	}
	return oneOf(p.classOfRange(r, r).chars)
}

func (p *parser) atomEscape(start int) Node {
	switch {
	case ascii.IsDigit(p.peek()) && p.peek() != '0':
		number, _ := p.number()
		p.references = append(p.references, reference{offset: start, number: number})
	case p.eat("k<"):
		p.references = append(p.references, reference{offset: start, name: p.groupName()})
	default:
		if set, ok := p.classEscape(start); ok {
			return p.nodeFor(set)
		}
		return p.literal(p.characterEscape(start))
	}
	p.refuse(start, "a backreference")
	return Node{}
}

// group reads what follows a "(".
func (p *parser) group(start int) Node {
	switch {
	case p.eat("?<"):
		return p.namedGroup(start)
	case p.eat("?"):
		outer := p.ignoreCase
		p.modifiers(start)
		body := p.groupBody(start)
		p.ignoreCase = outer
		return body
	}
	number := p.groups
	p.groups++
	return Capture(p.groupBody(start), number)
}

// namedGroup reads what follows a "(?<". Such a group is not captured.
func (p *parser) namedGroup(start int) Node {
	name := p.groupName()
	if p.firstNamed < 0 {
		p.firstNamed = start
	}
	firstInner := len(p.names)
	body := p.groupBody(start)
	p.checkNames(start, []string{name}, p.names[firstInner:])
	p.names = append(p.names, name)
	return body
}

func (p *parser) groupBody(start int) Node {
	body := p.disjunction()
	if !p.eat(")") {
		p.fail(start, "this ( is not closed")
	}
	return body
}

// modifiers reads the "i-s:" of "(?i-s:". Without newlines in the text, only i matters.
func (p *parser) modifiers(start int) {
	written := p.source[p.i:]
	written = written[:ascii.IndexOrEnd(written, ':')]
	p.i += len(written)

	on, off, _ := strings.Cut(written, "-")
	flags := on + off
	isRepeated := func(r rune) bool { return strings.Count(flags, string(r)) > 1 }
	areFlags := written != "-" && strings.Trim(flags, "ims") == "" && !strings.ContainsFunc(flags, isRepeated)
	if !p.eat(":") || !areFlags {
		p.fail(start, "a group that starts with (? is one of (?:…), (?<name>…) or (?i:…), "+
			"with each of the flags i, m and s at most once")
	}
	p.ignoreCase = (p.ignoreCase || strings.Contains(on, "i")) && !strings.Contains(off, "i")
}

// groupName reads a name and its ">".
func (p *parser) groupName() string {
	start := p.i
	var name []rune
	for len(name) == 0 || !p.eat(">") {
		r := rune(p.peek())
		if p.eat(`\u`) {
			r = p.unicodeEscape(p.i - len(`\u`))
		} else {
			p.i++
		}
		if !IsIdentifierRune(r, len(name) == 0) {
			p.fail(start, "a group's name is a JavaScript identifier between < and >")
			break
		}
		name = append(name, r)
	}
	return string(name)
}

// IsIdentifierRune reports whether r may be in an identifier, or first in one.
// https://tc39.es/ecma262/#sec-names-and-keywords
func IsIdentifierRune(r rune, first bool) bool {
	if r <= unicode.MaxASCII {
		return ascii.IsAlpha(byte(r)) || r == '$' || r == '_' || (!first && ascii.IsDigit(byte(r)))
	}
	if unicode.Is(unicode.Pattern_Syntax, r) {
		return false
	}
	starts := unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
	isJoiner := r == '\u200C' || r == '\u200D'
	continues := isJoiner || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
	return starts || (continues && !first)
}

func (p *parser) quantifier() (c Count, ok bool) {
	start := p.i
	switch {
	case p.eat("*"):
		c.Max = Unbounded
	case p.eat("+"):
		c.Min, c.Max = 1, Unbounded
	case p.eat("?"):
		c.Max = 1
	case p.eat("{"):
		c = p.bounds(start)
	default:
		return c, false
	}
	c.Lazy = p.eat("?")
	return c, true
}

// bounds reads what follows the "{" of a quantifier.
func (p *parser) bounds(start int) Count {
	least, hasLeast := p.number()
	count := Count{Min: int32(least), Max: int32(least)}
	if p.eat(",") {
		count.Max = Unbounded
		if most, ok := p.number(); ok {
			count.Max = int32(most)
		}
	}
	switch {
	case !hasLeast || !p.eat("}"):
		p.fail(start, `a count is {2}, {2,} or {0,3}; write \{ to match a {`)
	case count.Max < count.Min:
		p.fail(start, "the numbers of this count are out of order")
	case count.largestNumber() > maxCount:
		p.refuse(start, "a count above 1000")
	default:
		return count
	}
	return once
}

// number reads decimal digits. A huge number stops growing well below [Unbounded].
func (p *parser) number() (n int, ok bool) {
	start := p.i
	for ; ascii.IsDigit(p.peek()); p.i++ {
		n = min(n*10+int(p.peek()-'0'), Unbounded/8)
	}
	return n, p.i > start
}
