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
	allNames   []string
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
	root, _ = p.disjunction()
	if !p.atEnd() {
		p.fail(p.i, `this ) closes nothing; write \) to match one`)
	}
	for _, r := range p.references {
		unknownName := r.number == 0 && !slices.Contains(p.allNames, r.name)
		if unknownName || r.number > otherGroups+p.groups+len(p.allNames) {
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
		p.unsupported = &Error{Offset: offset, Reason: feature + " is not supported, as matching must take linear time", Unsupported: true}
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

// disjunction also returns the names of its groups. A name may repeat only in
// alternatives of which one excludes the other.
func (p *parser) disjunction() (_ Node, names []string) {
	var alternatives []Node
	for more := true; more; more = p.eat("|") {
		var terms []Node
		var own []string
		for !p.atEnd() && p.peek() != '|' && p.peek() != ')' {
			start := p.i
			term, termNames := p.term()
			if slices.ContainsFunc(termNames, func(name string) bool { return slices.Contains(own, name) }) {
				p.fail(start, "two groups have the same name")
			}
			terms, own = appendTerm(terms, term), append(own, termNames...)
		}
		alternatives, names = append(alternatives, Concat(terms...)), append(names, own...)
	}
	return alternate(alternatives...), names
}

var testOpenings = []string{
	atStart: "^", atEnd: "$", atBoundary: `\b`, notAtBoundary: `\B`, ahead: "(?=", notAhead: "(?!", behind: "(?<=", notBehind: "(?<!",
}

// term reads an assertion, or an atom with any quantifier.
func (p *parser) term() (n Node, names []string) {
	start := p.i
	if i := slices.IndexFunc(testOpenings, p.eat); i >= 0 {
		n = Node{kind: assertNode, test: test(i)}
		if n.test >= ahead {
			n.kind, n.subs = lookNode, make([]Node, 1)
			n.subs[0], names = p.groupBody(start)
		}
		return n, names
	}
	switch {
	case p.eat("("):
		n, names = p.group(start)
	default:
		n = p.atom()
	}
	if c, ok := p.quantifier(); ok {
		n = Repeat(n, c)
	}
	return n, names
}

func (p *parser) atom() Node {
	start, c := p.i, p.peek()
	p.i++
	switch c {
	case '.':
		return AnyBut(0)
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
func (p *parser) group(start int) (Node, []string) {
	name := ""
	switch {
	case p.eat("?<"):
		name = p.groupName()
	case p.eat("?"):
		outer := p.ignoreCase
		defer func() { p.ignoreCase = outer }()
		p.modifiers(start)
		return p.groupBody(start)
	}
	if name == "" {
		number := p.groups
		p.groups++
		body, names := p.groupBody(start)
		return Capture(body, number), names
	}
	if p.firstNamed < 0 {
		p.firstNamed = start
	}
	body, names := p.groupBody(start)
	if slices.Contains(names, name) {
		p.fail(start, "two groups have the same name")
	}
	p.allNames = append(p.allNames, name)
	return body, append(names, name)
}

func (p *parser) groupBody(start int) (Node, []string) {
	body, names := p.disjunction()
	if !p.eat(")") {
		p.fail(start, "this ( is not closed")
	}
	return body, names
}

// modifiers reads the "i-s:" of "(?i-s:". Without newlines in the text, only i matters.
func (p *parser) modifiers(start int) {
	length := ascii.IndexOrEnd(p.source[p.i:], ':')
	written := p.source[p.i : p.i+length]
	on, off, _ := strings.Cut(written, "-")
	flags := on + off
	repeats := func(r rune) bool { return strings.Count(flags, string(r)) > 1 }
	p.i += length
	if !p.eat(":") || written == "-" || strings.Trim(flags, "ims") != "" || strings.ContainsFunc(flags, repeats) {
		p.fail(start, "a group that starts with (? is one of (?:…), (?<name>…) or (?i:…), with each of the flags i, m and s at most once")
	}
	p.ignoreCase = (p.ignoreCase || strings.Contains(on, "i")) && !strings.Contains(off, "i")
}

// groupName reads a name and its ">".
func (p *parser) groupName() (name string) {
	for start := p.i; name == "" || !p.eat(">"); {
		r := rune(p.peek())
		if p.eat(`\u`) {
			r = p.unicodeEscape(p.i - len(`\u`))
		} else {
			p.i++
		}
		if !IsIdentifierRune(r, name == "") {
			p.fail(start, "a group's name is a JavaScript identifier between < and >")
			return "?"
		}
		name += string(r)
	}
	return name
}

// IsIdentifierRune reports whether r may be in an identifier, or first in one.
// https://tc39.es/ecma262/#sec-names-and-keywords
func IsIdentifierRune(r rune, first bool) bool {
	if r <= unicode.MaxASCII {
		return ascii.IsAlpha(byte(r)) || r == '$' || r == '_' || !first && ascii.IsDigit(byte(r))
	}
	starts := unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
	continues := r == '\u200C' || r == '\u200D' || unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
	return (starts || continues && !first) && !unicode.Is(unicode.Pattern_Syntax, r)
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
	most := least
	if p.eat(",") {
		most = Unbounded
		if n, ok := p.number(); ok {
			most = n
		}
	}
	switch {
	case !hasLeast || !p.eat("}"):
		p.fail(start, `a count is {2}, {2,} or {0,3}; write \{ to match a {`)
	case most < least:
		p.fail(start, "the numbers of this count are out of order")
	case max(least, most%Unbounded) > maxCount:
		p.refuse(start, "a count above 1000")
	default:
		return Count{Min: int32(least), Max: int32(most)}
	}
	return once
}

func (p *parser) number() (n int, ok bool) {
	for ; ascii.IsDigit(p.peek()); p.i++ {
		n, ok = min(n*10+int(p.peek()-'0'), 1<<27), true
	}
	return n, ok
}
