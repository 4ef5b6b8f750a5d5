package urlpattern

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/esregexp"
)

// patternString returns the pattern for the parts, with a separator between two that are
// just fixed text. It is the canonical pattern if that is empty.
// https://urlpattern.spec.whatwg.org/#generate-a-pattern-string
func (c *component) patternString(separator string) string {
	var b strings.Builder
	for i := range c.parts {
		p := &c.parts[i]
		if i > 0 && p.isJustText() && c.parts[i-1].isJustText() {
			b.WriteString(separator)
		}
		braces := c.needsBraces(i)
		if braces {
			b.WriteByte('{')
		}
		b.WriteString(escapePattern(p.prefix))
		if p.hasOwnName() {
			b.WriteString(":" + p.name)
		}
		// Right after a group, a bare "*" would be its modifier.
		followsGroup := i > 0 && c.parts[i-1].kind != fixedText && c.parts[i-1].modifier == 0
		afterGroup := followsGroup && !braces && p.prefix == ""
		switch {
		case p.kind == fixedText:
		case p.kind == wildcard && !p.hasOwnName() && !afterGroup:
			b.WriteByte('*')
		case p.kind != segment || !p.hasOwnName():
			b.WriteString("(" + c.regexpOf(p) + ")")
		case continuesName(p.suffix):
			b.WriteByte('\\')
		}
		b.WriteString(escapePattern(p.suffix))
		if braces {
			b.WriteByte('}')
		}
		b.WriteString(p.modifierText())
	}
	return b.String()
}

// needsBraces reports whether parts[i] would read as something else without them.
func (c *component) needsBraces(i int) bool {
	p, automatic := &c.parts[i], string(c.syntax.prefix)
	if p.kind == fixedText {
		return p.modifier != 0
	}
	hasOwnPrefix := p.prefix != "" && p.prefix != automatic
	if hasOwnPrefix || p.suffix != "" {
		return true
	}
	if p.kind == segment && p.hasOwnName() && p.modifier == 0 && i+1 < len(c.parts) {
		next := &c.parts[i+1]
		joinsName := next.kind == fixedText && continuesName(next.prefix)
		joinsAsRegexp := next.kind != fixedText && next.prefix+next.suffix == "" && !next.hasOwnName()
		if joinsName || joinsAsRegexp {
			return true
		}
	}
	// Without braces, the group would take the slash before it for its prefix.
	followsText := i > 0 && c.parts[i-1].kind == fixedText
	return p.prefix == "" && followsText && strings.HasSuffix(c.parts[i-1].prefix, automatic)
}

func (p *part) isJustText() bool { return p.kind == fixedText && p.modifier == 0 }
func (p *part) hasOwnName() bool { return p.name != "" && !ascii.IsDigit(p.name[0]) }

func (p *part) modifierText() string {
	if p.modifier == 0 {
		return ""
	}
	return string(p.modifier)
}

func continuesName(text string) bool {
	return esregexp.IsIdentifierRune(rune(ascii.At(text, 0)), false)
}

func (c *component) regexpOf(p *part) string {
	switch p.kind {
	case segment:
		return c.syntax.segmentRegexp()
	case wildcard:
		return wildcardRegexp
	}
	return p.regexp
}

// https://urlpattern.spec.whatwg.org/#escape-a-pattern-string
func escapePattern(text string) string {
	const special = `+*?:{}()\`
	if !strings.ContainsAny(text, special) {
		return text
	}
	var b strings.Builder
	for _, c := range []byte(text) {
		if strings.IndexByte(special, c) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(c)
	}
	return b.String()
}
