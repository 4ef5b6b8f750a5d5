package urlpattern

import (
	"sync"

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
	isFixed    bool // it matches only the text fixed
	fixed      string

	// Without regexp groups, the regexp is seldom needed; see backtracker.
	compileOnce sync.Once
	regexp      *esregexp.Regexp
}

// Most components of most patterns are one of these.
var (
	anything = &component{parts: []part{{kind: wildcard, name: "0"}}, syntax: new(syntax), groups: 1}
	nothing  = &component{syntax: new(syntax), isFixed: true}
)

// https://urlpattern.spec.whatwg.org/#compile-a-component
func compileComponent(text string, syntax *syntax, ignoreCase bool, opts *Options) (*component, *Error) {
	switch text {
	case "*":
		return anything, nil
	case "":
		return nothing, nil
	}
	parts, err := parseParts(text, syntax)
	if err != nil {
		return nil, err
	}
	c := &component{parts: parts, syntax: syntax, ignoreCase: ignoreCase}
	for i := range parts {
		if parts[i].kind == regexpGroup && opts.NoRegexpGroups {
			return nil, unsupportedAt(int(parts[i].offset), "regexp groups are not allowed here")
		}
		if parts[i].kind != fixedText {
			c.groups++
		}
		c.hasRegexp = c.hasRegexp || parts[i].kind == regexpGroup
	}
	if len(parts) == 1 && c.groups == 0 && parts[0].modifier == 0 && !ignoreCase {
		c.isFixed, c.fixed = true, parts[0].prefix
	}
	if c.hasRegexp {
		err = c.compileRegexp()
	}
	return c, err
}

func (c *component) compileRegexp() *Error {
	source, starts := c.regexpSource()
	var err *esregexp.Error
	c.regexp, err = esregexp.Compile(source, c.ignoreCase)
	if err == nil {
		return nil
	}
	offset := -1
	for i, start := range starts {
		if p := &c.parts[i]; p.kind == regexpGroup && start <= err.Offset {
			offset = int(p.offset) + min(err.Offset-start, len(p.regexp))
		}
	}
	if err.Unsupported {
		return unsupportedAt(offset, err.Reason)
	}
	return faultAt(offset, err.Reason)
}

// match reports whether all of text matches. Unless spans is empty, it stores
// the start and end of each group there, or -1 for one that took no part.
func (c *component) match(text string, spans []int32) bool {
	if c.isFixed {
		return text == c.fixed
	}
	if !c.hasRegexp {
		var b backtracker
		b.c, b.text, b.spans, b.steps = c, text, spans, maxSteps
		if matched := b.from(0, 0, 0); matched || b.steps >= 0 {
			return matched
		}
		c.compileOnce.Do(func() { c.compileRegexp() }) // only a regexp group can make that fail
	}
	return c.regexp.Match(text, spans)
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
