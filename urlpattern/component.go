package urlpattern

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/esregexp"
	"github.com/weburl/weburl/internal/scheme"
)

// A component is the compiled pattern for one part of a URL.
// https://urlpattern.spec.whatwg.org/#component
type component struct {
	parts      []part
	syntax     *syntax
	groups     int
	ignoreCase bool
	hasRegexp  bool
	program    *esregexp.Program // nil if only the text fixed matches
	fixed      string
}

// Most components of most patterns are one of these.
var (
	anything, _ = newComponent([]part{{kind: wildcard, name: "0"}}, new(syntax), false)
	nothing     = &component{syntax: new(syntax)}
	anyPath, _  = newComponent([]part{{kind: wildcard, name: "0", prefix: "/", offset: 1}}, &pathSyntax, false)
)

// https://urlpattern.spec.whatwg.org/#compile-a-component
func compileComponent(text string, syntax *syntax, ignoreCase bool, opts *Options) (*component, *Error) {
	switch {
	case text == "*":
		return anything, nil
	case text == "":
		return nothing, nil
	case text == "/*" && syntax == anyPath.syntax:
		return anyPath, nil
	}
	parts, err := parseParts(text, syntax)
	if err != nil {
		return nil, err
	}
	for i := range parts {
		if parts[i].kind == regexpGroup && opts.NoRegexpGroups {
			return nil, unsupportedAt(int(parts[i].offset), "regexp groups are not allowed here")
		}
	}
	return newComponent(parts, syntax, ignoreCase)
}

// newComponent builds what the standard's regexp would parse to, without writing it out.
// https://urlpattern.spec.whatwg.org/#generate-a-regular-expression-and-name-list
func newComponent(parts []part, syntax *syntax, ignoreCase bool) (*component, *Error) {
	c := &component{parts: parts, syntax: syntax, ignoreCase: ignoreCase}
	for i := range parts {
		if parts[i].kind != fixedText {
			c.groups++
		}
	}
	if len(parts) == 1 && c.groups == 0 && parts[0].modifier == 0 {
		c.fixed = parts[0].prefix
		return c, nil
	}

	nodes := make([]esregexp.Node, 0, len(parts)+c.groups)
	group := 0
	for i := range parts {
		p := &parts[i]
		if p.kind == fixedText {
			nodes = append(nodes, p.modified(esregexp.Text(p.prefix, ignoreCase)))
			continue
		}
		body, err := c.bodyOf(p, group)
		if err != nil {
			return nil, err
		}
		nodes = c.appendGroup(nodes, p, body, group)
		group++
	}
	program, err := esregexp.Compile(esregexp.Concat(nodes...))
	if err != nil {
		return nil, unsupportedAt(-1, err.Reason)
	}
	c.program = program
	return c, nil
}

// bodyOf returns what one repetition of a group matches, and notes whether that may hold a delimiter.
func (c *component) bodyOf(p *part, group int) (esregexp.Node, *Error) {
	switch p.kind {
	case segment:
		p.staysInSegment = c.syntax.delimiter != 0
		oneOrMore := esregexp.Count{Min: 1, Max: esregexp.Unbounded, Lazy: true}
		return esregexp.Repeat(esregexp.AnyBut(c.syntax.delimiter), oneOrMore), nil
	case wildcard:
		return esregexp.Repeat(esregexp.AnyBut(0), esregexp.Count{Max: esregexp.Unbounded}), nil
	}
	c.hasRegexp = true
	body, named, err := esregexp.Parse(p.regexp, c.ignoreCase, c.groups)
	offset := int(p.offset)
	const advice = "; write (?: in place of (?<name>"
	switch {
	case err != nil && err.Unsupported:
		return body, unsupportedAt(offset+err.Offset, err.Reason)
	case err != nil:
		return body, faultAt(offset+min(err.Offset, len(p.regexp)), err.Reason)
	case named >= 0 && p.repeats() && p.prefix+p.suffix != "":
		return body, faultAt(offset+named, "a repeated group is written twice, so this name would be too"+advice)
	case named >= 0 && group < c.groups-1:
		return body, unsupportedAt(offset+named, "the standard would give this capture's value to a later group"+advice)
	}
	p.staysInSegment = c.syntax.delimiter != 0 && !body.MayConsume(c.syntax.delimiter)
	return body, nil
}

// appendGroup appends a group with its prefix, suffix and modifier:
//
//	part       as a regexp
//	{a:xb}?    (?:a(X)b)?
//	:x*        (X*)
//	{a:xb}*    (?:a(X(?:baX)*)b)?
func (c *component) appendGroup(nodes []esregexp.Node, p *part, body esregexp.Node, group int) []esregexp.Node {
	if p.repeats() {
		between := p.suffix + p.prefix
		if between == "" {
			return append(nodes, esregexp.Capture(p.modified(body), group))
		}
		body = esregexp.Separated(body, esregexp.Text(between, c.ignoreCase))
	}
	start := len(nodes)
	if p.prefix != "" {
		nodes = append(nodes, esregexp.Text(p.prefix, c.ignoreCase))
	}
	nodes = append(nodes, esregexp.Capture(body, group))
	if p.suffix != "" {
		nodes = append(nodes, esregexp.Text(p.suffix, c.ignoreCase))
	}
	if p.isOptional() {
		whole := esregexp.Concat(slices.Clone(nodes[start:])...)
		return append(nodes[:start], esregexp.Repeat(whole, esregexp.Count{Max: 1}))
	}
	return nodes
}

func (p *part) modified(n esregexp.Node) esregexp.Node {
	switch p.modifier {
	case '?':
		return esregexp.Repeat(n, esregexp.Count{Max: 1})
	case '*':
		return esregexp.Repeat(n, esregexp.Count{Max: esregexp.Unbounded})
	case '+':
		return esregexp.Repeat(n, esregexp.Count{Min: 1, Max: esregexp.Unbounded})
	}
	return n
}

// match reports whether all of text matches. Unless spans is empty, it stores
// the start and end of each group there, or -1 for one that took no part.
func (c *component) match(text string, spans []int32) bool {
	if c.program == nil {
		return text == c.fixed || (c.ignoreCase && strings.EqualFold(text, c.fixed))
	}
	return c.program.Match(text, spans)
}

// https://urlpattern.spec.whatwg.org/#protocol-component-matches-a-special-scheme
func (c *component) matchesSpecialScheme() bool {
	for kind := scheme.HTTPS; kind <= scheme.FTP; kind++ {
		if c.match(kind.Name(), nil) {
			return true
		}
	}
	return false
}
