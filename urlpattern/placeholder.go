package urlpattern

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// A groupRef names the group that a template's placeholder stands for.
type groupRef struct {
	component  Component
	name       string
	isOptional bool
}

// String returns the placeholder as it is written.
func (g groupRef) String() string { return "{" + g.name + "}" }

// findGroup returns the group for a placeholder's name, or else the reason that there is none.
func (p *compiled) findGroup(name string) (_ groupRef, reason string) {
	inPath := p.components[Pathname].group(name)
	inHost := p.components[Hostname].group(name)
	isNumber := ascii.IsDigit(ascii.At(name, 0))
	switch {
	case isNumber && p.components[Pathname].group("1") != nil:
		return groupRef{}, "the pattern's pathname has several unnamed groups; give this one a name, as in :rest(.*)"
	case isNumber && inPath == nil:
		return groupRef{}, "the only number that a placeholder can have is 0, for the pathname's one unnamed group"
	case !isNumber && inPath != nil && inHost != nil:
		return groupRef{}, "both the hostname and the pathname have a group of this name; rename one"
	case inPath != nil:
		return groupRef{Pathname, name, inPath.isOptional()}, ""
	case inHost != nil:
		return groupRef{Hostname, name, inHost.isOptional()}, ""
	}
	return groupRef{}, "the pattern's hostname and pathname have no group of this name"
}

// group returns the group that has the name, or nil.
func (c *component) group(name string) *part {
	for i := range c.parts {
		if p := &c.parts[i]; p.kind != fixedText && p.name == name {
			return p
		}
	}
	return nil
}

// whyNotFixedText says why text[i], outside a placeholder, cannot stand in a template, or
// returns "". Most such bytes start another tool's placeholder, which would silently
// become part of every result.
func whyNotFixedText(from *compiled, text string, i int) (reason string) {
	switch c := text[i]; {
	case c == ':' || c == '$':
		return whyForeignName(from, c, text[i+1:])
	case c == '*':
		return "write {0} for what the pattern's * matched, or %2A to have a star"
	case c == '}':
		return "this } closes nothing; write %7D to have one"
	case c == '\\':
		return "a template has no escapes but percent-encoding; write %5C to have a backslash"
	case c == '%' && !percent.IsEscape(text, i):
		return "this % is not followed by two hex digits; write %25 to have one"
	case c < ' ':
		return "a control character must be percent-encoded"
	}
	return ""
}

// whyForeignName judges what follows a ":" or a "$". Such text as ":8080", ":cancel" and
// "$filter" is fine, unless the pattern has a group of that name.
func whyForeignName(from *compiled, sign byte, after string) (reason string) {
	name := after[:nameEnd(after, 0)]
	isGroup := func(c *component) bool { return c.group(name) != nil }
	switch {
	case slices.ContainsFunc(from.components[:], isGroup):
		return "write {" + name + "} in place of " + string(sign) + name
	case sign == ':' && name == "splat":
		return "write {0} in place of :splat"
	case sign == '$' && strings.HasPrefix(after, "{"):
		return "write {name} without the $, or %24 to have a dollar sign"
	case sign == '$' && ascii.IsDigit(ascii.At(after, 0)):
		return "write {name} for a named group, {0} for an unnamed one, or %24 to have a dollar sign"
	}
	return ""
}
