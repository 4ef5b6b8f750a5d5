package urlpattern

import (
	"strings"

	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/whitespace"
)

// The standard spells each piece of fixed text alone. So in "/.(env|git)" it takes "/." for
// a whole dot segment, and resolves it. The pattern then matches "/env", and misses "/.env".

// losesDot reports whether a piece of a path ends in a dot segment.
func (p *partParser) losesDot(text string) bool {
	if p.syntax != &pathSyntax || text == "" {
		return false
	}
	text = whitespace.RemoveTabs(text)
	lastSegment := strings.LastIndexAny(text, `/\`) + 1
	length, dots := scan.LeadingDots(text[lastSegment:])
	return lastSegment > 0 && dots > 0 && lastSegment+length == len(text)
}

// lostDot returns an error for the first such piece whose segment may go on after it, or else nil.
func (c *component) lostDot() *Error {
	for i := range c.parts {
		p := &c.parts[i]
		endsInDot := p.suffixLostDot
		if p.kind == fixedText {
			endsInDot = p.prefixLostDot
		} else if p.prefixLostDot {
			return lostDotBefore(p)
		}
		if !endsInDot {
			continue
		}
		if next := c.continuesSegment(i); next != nil {
			return lostDotBefore(next)
		}
	}
	return nil
}

// continuesSegment returns a part that may come straight after parts[i] with no slash between
// them, or nil. A part that repeats may follow itself, and an optional one may be passed over.
func (c *component) continuesSegment(i int) *part {
	if p := &c.parts[i]; p.repeats() && !strings.HasPrefix(p.prefix, "/") {
		return p
	}
	for i++; i < len(c.parts); i++ {
		next := &c.parts[i]
		if !strings.HasPrefix(next.prefix, "/") {
			return next
		}
		if !next.isOptional() {
			break
		}
	}
	return nil
}

func lostDotBefore(p *part) *Error {
	return unsupportedAt(int(p.offset), "the standard would read the dot before this as a whole segment, and drop it; "+
		"write /* to match any path, or put the dot in braces, as in /{.*}, to match a name that starts with one")
}
