package urlpattern

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// A groupRef names the group that a template's placeholder stands for.
type groupRef struct {
	component Component
	*part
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
		return groupRef{Pathname, inPath}, ""
	case inHost != nil:
		return groupRef{Hostname, inHost}, ""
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

// whyNotAfter refuses a modifier that was copied from the pattern, as in "{path}+". After
// a group that cannot repeat, a plus is only text, as in "?q={a}+{b}".
func whyNotAfter(group groupRef, next byte) (reason string) {
	if next != '*' && (next != '+' || !group.repeats()) {
		return ""
	}
	escape := percent.Encode(string(next), ascii.KeptByRFC3986)
	return "write " + group.String() + " without the " + string(next) + ", or " + escape + " to have that character"
}

// whyNotFixedText says why the first byte of rest, outside a placeholder, cannot stand in a
// template, or returns "". Most such bytes start another tool's placeholder, which would
// silently become part of every result.
func whyNotFixedText(from *compiled, rest string, isPastAuthority bool) (reason string) {
	switch c := rest[0]; {
	case c == ':' && ascii.IsDigit(ascii.At(rest, 1)):
		if isPastAuthority && from.hasNumberedGroup(rest[1:ascii.DigitsEnd(rest, 1)]) {
			return "write {name} for a named group, {0} for an unnamed one, or %3A to have a colon"
		}
	case c == ':' || c == '$':
		return whyForeignName(from, c, rest[1:])
	case c == '*' && from.components[Pathname].group("0") != nil:
		return "write {0} for what the pattern's * matched, or %2A to have a star"
	case c == '*':
		return "write {name} for a group of the pattern, or %2A to have a star"
	case c == '}':
		return "this } closes nothing; write %7D to have one"
	case c == '\\':
		return "a template has no escapes but percent-encoding; write %5C to have a backslash"
	case c == '%' && !percent.IsEscape(rest, 0):
		return "this % is not followed by two hex digits; write %25 to have one"
	case c < ' ':
		return "a control character must be percent-encoded"
	}
	return ""
}

// hasNumberedGroup reports whether a number could mean one of the pathname's unnamed
// groups. Some tools count them from 0, and some from 1.
func (p *compiled) hasNumberedGroup(digits string) bool {
	n, err := strconv.Atoi(digits)
	if err != nil || strconv.Itoa(n) != digits {
		return false
	}
	return p.components[Pathname].group(strconv.Itoa(max(n-1, 0))) != nil
}

// whyForeignName judges what follows a ":" or a "$". Such text as ":cancel" and "$filter"
// is fine, unless the pattern has a group of that name.
func whyForeignName(from *compiled, sign byte, after string) (reason string) {
	if group := from.groupNamedIn(after); group != nil {
		written := string(sign) + group.name + modifierIn(after[len(group.name):], group)
		return "write {" + group.name + "} in place of " + written
	}
	switch {
	case sign == ':' && startsWithWord(after, "splat"):
		return "write {0} in place of :splat"
	case sign == '$' && strings.HasPrefix(after, "{"):
		return "write {name} without the $, or %24 to have a dollar sign"
	case sign == '$' && ascii.IsDigit(ascii.At(after, 0)):
		return "write {name} for a named group, {0} for an unnamed one, or %24 to have a dollar sign"
	}
	return ""
}

// groupNamedIn returns the group with the longest name that text starts with as a word, or nil.
func (p *compiled) groupNamedIn(text string) (longest *part) {
	for _, c := range p.components {
		for i := range c.parts {
			group := &c.parts[i]
			isLonger := longest == nil || len(group.name) > len(longest.name)
			if group.hasOwnName() && isLonger && startsWithWord(text, group.name) {
				longest = group
			}
		}
	}
	return longest
}

// startsWithWord finds "os" in "os_x", where other tools end a name, but not in "osx".
func startsWithWord(text, word string) bool {
	return strings.HasPrefix(text, word) && !ascii.Alphanumeric.Has(ascii.At(text, len(word)))
}

// modifierIn returns the modifier that text starts with, if it was copied from the group.
func modifierIn(text string, group *part) string {
	if text == "" || text[0] != group.modifier {
		return ""
	}
	startsQuery := text[0] == '?' && len(text) > 1 && text[1] != '/' && text[1] != '?'
	if startsQuery {
		return ""
	}
	return text[:1]
}
