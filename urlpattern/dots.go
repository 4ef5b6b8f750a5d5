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

// lostDot returns an error for the first such piece whose segment goes on after it, or else nil.
func (c *component) lostDot() *Error {
	for i := range c.parts {
		p := &c.parts[i]
		endsInDot := p.suffixLostDot
		if p.kind == fixedText {
			endsInDot = p.prefixLostDot
		} else if p.prefixLostDot {
			return lostDotBefore(p)
		}
		if endsInDot && i+1 < len(c.parts) && !strings.HasPrefix(c.parts[i+1].prefix, "/") {
			return lostDotBefore(&c.parts[i+1])
		}
	}
	return nil
}

func lostDotBefore(p *part) *Error {
	return unsupportedAt(int(p.offset), "the standard would read the dot before this as a whole segment, and drop it; "+
		"write /* to match any path, or put the dot in braces, as in /{.*}, to match a name that starts with one")
}
