package esregexp

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
)

const (
	maxCount  = 1000   // Go's limit
	maxGrowth = 20_000 // how many leaves repetition may add; matching time grows with them
)

// A parser has a method for each rule of the grammar. After a fault it skips to
// the end of the source, so that every loop stops.
// https://tc39.es/ecma262/#sec-patterns
type parser struct {
	source     string
	i          int
	ignoreCase bool
	budget     budget
	consumed   charSet // every byte that some part can match

	groups     int
	allNames   []string
	references []reference

	fault       *Error
	unsupported *Error // it counts only if there is no fault
}

// A reference is a backreference, by name or else by number.
type reference struct {
	offset, number int
	name           string
}

func newParser(source string, ignoreCase bool) *parser {
	return &parser{source: source, ignoreCase: ignoreCase, budget: maxGrowth}
}

func (p *parser) parse() (*node, *Error) {
	root, _ := p.disjunction()
	if !p.atEnd() {
		p.fail(p.i, `this ) closes nothing; write \) to match one`)
	}
	for _, r := range p.references {
		if r.number > p.groups || r.number == 0 && !slices.Contains(p.allNames, r.name) {
			p.fail(r.offset, "this refers to a group that does not exist")
		}
	}
	if p.budget < 0 || root.size > maxGrowth+4*len(p.source) {
		p.refuse(0, "repetition that makes an expression this large")
	}
	if p.fault != nil {
		return nil, p.fault
	}
	return root, p.unsupported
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
func (p *parser) disjunction() (_ *node, names []string) {
	var alternatives []*node
	for more := true; more; more = p.eat("|") {
		var terms []*node
		var own []string
		for !p.atEnd() && p.peek() != '|' && p.peek() != ')' {
			start := p.i
			term, termNames := p.term()
			if slices.ContainsFunc(termNames, func(name string) bool { return slices.Contains(own, name) }) {
				p.fail(start, "two groups have the same name")
			}
			terms, own = append(terms, term), append(own, termNames...)
		}
		alternatives, names = append(alternatives, concat(terms...)), append(names, own...)
	}
	return alternate(alternatives...), names
}

// term reads an assertion, or an atom with any quantifier.
func (p *parser) term() (n *node, names []string) {
	start := p.i
	switch {
	case p.eat("^"):
		return assertion(`\A`), nil
	case p.eat("$"):
		return assertion(`\z`), nil
	case p.eat(`\b`) || p.eat(`\B`):
		return assertion(p.source[start:p.i]), nil
	case p.eat("(?=") || p.eat("(?!"):
		p.refuse(start, "lookahead")
		return p.groupBody(start)
	case p.eat("(?<=") || p.eat("(?<!"):
		p.refuse(start, "lookbehind")
		return p.groupBody(start)
	case p.eat("("):
		n, names = p.group(start)
	default:
		n = p.atom()
	}
	if c, ok := p.quantifier(); ok {
		n = p.budget.repeat(n, c)
	}
	return n, names
}

func (p *parser) atom() *node {
	start, c := p.i, p.peek()
	p.i++
	switch c {
	case '.':
		return p.nodeFor(class{chars: charSet{}.complement()})
	case '[':
		return p.nodeFor(p.class(start))
	case '\\':
		return p.atomEscape(start)
	case '*', '+', '?':
		p.fail(start, "there is nothing for this "+string(c)+` to repeat; write \`+string(c)+" to match one")
	case '{', '}', ']':
		p.fail(start, `write \`+string(c)+" to match a "+string(c))
	}
	return p.nodeFor(p.classOfRange(rune(c), rune(c)))
}

func (p *parser) atomEscape(start int) *node {
	switch {
	case ascii.IsDigit(p.peek()) && p.peek() != '0':
		number, _ := p.number()
		p.references = append(p.references, reference{offset: start, number: number})
	case p.eat("k<"):
		p.references = append(p.references, reference{offset: start, name: p.groupName()})
	default:
		set, ok := p.classEscape(start)
		if !ok {
			r := p.characterEscape(start)
			set = p.classOfRange(r, r)
		}
		return p.nodeFor(set)
	}
	p.refuse(start, "a backreference")
	return empty
}

// group reads what follows a "(".
func (p *parser) group(start int) (*node, []string) {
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
	number := strconv.Itoa(p.groups)
	p.groups++
	body, names := p.groupBody(start)
	if name != "" {
		if slices.Contains(names, name) {
			p.fail(start, "two groups have the same name")
		}
		names, p.allNames = append(names, name), append(p.allNames, name)
	}
	return capture(number, body), names
}

func (p *parser) groupBody(start int) (*node, []string) {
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

func (p *parser) quantifier() (c count, ok bool) {
	start := p.i
	switch {
	case p.eat("*"):
		c.max = unbounded
	case p.eat("+"):
		c.min, c.max = 1, unbounded
	case p.eat("?"):
		c.max = 1
	case p.eat("{"):
		c = p.bounds(start)
	default:
		return c, false
	}
	c.lazy = p.eat("?")
	return c, true
}

// bounds reads what follows the "{" of a quantifier.
func (p *parser) bounds(start int) count {
	least, hasLeast := p.number()
	most := least
	if p.eat(",") {
		most = unbounded
		if n, ok := p.number(); ok {
			most = n
		}
	}
	switch {
	case !hasLeast || !p.eat("}"):
		p.fail(start, `a count is {2}, {2,} or {0,3}; write \{ to match a {`)
	case most != unbounded && most < least:
		p.fail(start, "the numbers of this count are out of order")
	case max(least, most) > maxCount:
		p.refuse(start, "a count above 1000")
	default:
		return count{min: least, max: most}
	}
	return count{min: 1, max: 1}
}

func (p *parser) number() (n int, ok bool) {
	for ; ascii.IsDigit(p.peek()); p.i++ {
		n, ok = min(n*10+int(p.peek()-'0'), 1<<27), true
	}
	return n, ok
}
