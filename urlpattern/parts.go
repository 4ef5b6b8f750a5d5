package urlpattern

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
)

// A part is fixed text or a group. "/books{/:id.html}?" has two:
//
//	kind       prefix   name  suffix  modifier
//	fixedText  /books
//	segment    /        id    .html   ?
//
// https://urlpattern.spec.whatwg.org/#part
type part struct {
	kind           partKind
	modifier       byte  // 0, '?', '*' or '+'
	staysInSegment bool  // one repetition of the group never has the delimiter
	offset         int32 // of the part in the pattern, or of its regexp if it has one

	// These say that a path's text ended in "/." or "/..", which the standard has resolved.
	prefixLostDot, suffixLostDot bool

	prefix, suffix string // fixed text is held as a prefix
	name           string
	regexp         string
}

type partKind uint8

const (
	fixedText partKind = iota
	segment            // ":name"
	wildcard           // "*"
	regexpGroup
)

func (p *part) isOptional() bool { return p.modifier == '?' || p.modifier == '*' }
func (p *part) repeats() bool    { return p.modifier == '+' || p.modifier == '*' }

const wildcardRegexp = ".*"

// https://urlpattern.spec.whatwg.org/#generate-a-segment-wildcard-regexp
func (s *syntax) segmentRegexp() string {
	switch s.delimiter {
	case '/':
		return `[^\/]+?`
	case '.':
		return `[^\.]+?`
	}
	return `[^]+?`
}

// A partParser reads one component's pattern.
// https://urlpattern.spec.whatwg.org/#parse-a-pattern-string
type partParser struct {
	text   string
	syntax *syntax
	next   token
	parts  []part

	pending       string // fixed text that is not yet a part
	pendingStart  int
	groups        int
	unnamed       int
	fault         *Error
	respelledIPv4 *Error // reported only if the text is not the whole hostname
}

func parseParts(text string, syntax *syntax) ([]part, *Error) {
	p := partParser{text: text, syntax: syntax, next: tokenAt(text, 0)}
	p.parts = make([]part, 0, min(1+2*strings.Count(text, ":"), 8))
	for p.fault == nil && p.next.kind != tokenEnd {
		start := p.next.start
		fixed, endsInPrefix := p.fixedText()
		switch p.next.kind {
		case tokenName, tokenRegexp, tokenAsterisk:
			cut := len(fixed) // a slash before a group belongs to it, so that "/:id?" can leave both out
			if endsInPrefix {
				cut--
			}
			p.addPending(fixed[:cut], start)
			group := p.group()
			group.prefix = fixed[cut:]
			p.add(group)
		case tokenOpen:
			p.addPending(fixed, start)
			p.braces()
		case tokenEnd:
			p.addPending(fixed, start)
		default:
			p.fail(unexpected(text, p.next))
		}
	}
	p.flushPending()
	if p.respelledIPv4 != nil && len(p.parts)+p.groups > 1 {
		p.fail(p.respelledIPv4)
	}
	return p.parts, p.fault
}

func (p *partParser) fail(fault *Error) {
	if p.fault == nil {
		p.fault = fault
	}
}

// take consumes the next token if it is of the kind, and returns its text or "".
func (p *partParser) take(kind tokenKind) string {
	t := p.next
	if t.kind != kind {
		return ""
	}
	p.next = tokenAt(p.text, t.end)
	return p.text[t.start:t.end]
}

// fixedText consumes characters and escapes. It reports whether the last is the
// syntax's prefix, and not escaped.
func (p *partParser) fixedText() (text string, endsInPrefix bool) {
	var unescaped []byte
	start, i := p.next.start, p.next.start
	for ; i < len(p.text); i++ {
		if p.text[i] == '\\' && i+1 < len(p.text) {
			unescaped = append(unescaped, p.text[start:i]...)
			i++
			start = i
			endsInPrefix = false
		} else if kindOf[p.text[i]] == tokenChar {
			endsInPrefix = p.text[i] == p.syntax.prefix && p.syntax.prefix != 0
		} else {
			break
		}
	}
	p.next = tokenAt(p.text, i)
	if unescaped == nil {
		return p.text[start:i], endsInPrefix
	}
	return string(unescaped) + p.text[start:i], endsInPrefix
}

// group consumes a name, a regexp or a wildcard. Without any, it gives fixed text.
func (p *partParser) group() part {
	group := part{offset: int32(p.next.start)}
	group.name = strings.TrimPrefix(p.take(tokenName), ":")
	regexpStart := p.next.start + len("(")
	regexp := p.take(tokenRegexp)
	switch {
	case regexp == "" && group.name != "":
		group.kind = segment
	case regexp == "" && p.take(tokenAsterisk) == "":
		group.kind = fixedText
	case regexp == "" || regexp == "("+wildcardRegexp+")":
		group.kind = wildcard
	case regexp[1:len(regexp)-1] == p.syntax.segmentRegexp():
		group.kind = segment
	default:
		group.kind = regexpGroup
		group.regexp = regexp[1 : len(regexp)-1]
		group.offset = int32(regexpStart)
	}
	return group
}

func (p *partParser) braces() {
	p.take(tokenOpen)
	prefix, _ := p.fixedText()
	group := p.group()
	group.prefix = prefix
	group.suffix, _ = p.fixedText()
	if p.take(tokenClose) == "" {
		p.fail(unexpected(p.text, p.next))
	}
	p.add(group)
}

// add consumes any modifier, and adds the part. https://urlpattern.spec.whatwg.org/#add-a-part
func (p *partParser) add(next part) {
	if kind := p.next.kind; kind == tokenModifier || kind == tokenAsterisk {
		next.modifier = p.take(kind)[0]
	}
	offset := int(next.offset)
	if next.kind == fixedText && next.modifier == 0 {
		p.addPending(next.prefix, offset-len(next.prefix))
		return
	}
	p.flushPending()
	if next.kind == fixedText && next.prefix == "" {
		return
	}
	if next.kind != fixedText {
		p.nameGroup(&next)
	}
	next.prefixLostDot = p.losesDot(next.prefix)
	next.suffixLostDot = p.losesDot(next.suffix)
	next.prefix = p.encode(next.prefix, offset)
	next.suffix = p.encode(next.suffix, offset)
	p.parts = append(p.parts, next)
}

func (p *partParser) nameGroup(group *part) {
	p.groups++
	switch {
	case p.groups > maxGroups:
		reason := "more than " + strconv.Itoa(maxGroups) + " groups in one component are not supported"
		p.fail(unsupportedAt(int(group.offset), reason))
	case group.name == "":
		group.name = strconv.Itoa(p.unnamed)
		p.unnamed++
	case slices.ContainsFunc(p.parts, func(other part) bool { return other.name == group.name }):
		p.fail(faultAt(int(group.offset), "two groups have the same name"))
	}
}

func (p *partParser) addPending(text string, start int) {
	if p.pending == "" {
		p.pendingStart = start
	}
	p.pending += text
}

func (p *partParser) flushPending() {
	if p.pending != "" {
		encoded := p.encode(p.pending, p.pendingStart)
		text := part{offset: int32(p.pendingStart), prefix: encoded, prefixLostDot: p.losesDot(p.pending)}
		p.parts = append(p.parts, text)
		p.pending = ""
	}
}

func (p *partParser) encode(text string, offset int) string {
	encoded, err := p.syntax.canonical(text)
	if cause, failed := errors.AsType[weburl.Cause](err); failed {
		reason := cause.Error()
		if strings.HasPrefix(text, "/") && (p.syntax.delimiter == '.' || p.syntax == &portSyntax) {
			reason = "the path cannot start inside braces; write /* after the host, which also matches a URL with no path"
		}
		p.fail(causedFault(offset, reason, cause))
	}
	if p.syntax == &hostnameSyntax && encoded != text && p.respelledIPv4 == nil {
		if host, _ := weburl.ParseHost(encoded); host.Kind() == weburl.IPv4Host {
			p.respelledIPv4 = unsupportedAt(offset, "the standard would read this text alone as an IPv4 address, "+
				`and respell it; write a regexp group, such as (192\.168\.\d+\.\d+)`)
		}
	}
	return encoded
}
