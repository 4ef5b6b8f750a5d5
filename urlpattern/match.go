package urlpattern

import (
	"math/bits"
	"slices"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/traversal"
)

// A Match holds the groups of a successful match. The zero Match has none.
type Match struct {
	pattern *compiled
	input   input
	spans   []int32 // the start and end of each group of the tested components, or -1
}

// An input is a URL, or the parts given in place of one.
type input struct {
	url   weburl.URL
	parts *[components]string
}

func (in *input) text(c Component) string {
	if in.parts != nil {
		return in.parts[c]
	}
	return componentOf(&in.url, c)
}

// has reports whether the input has a search or a hash, even an empty one.
func (in *input) has(c Component) (ok bool) {
	switch {
	case in.parts != nil:
		ok = in.parts[c] != ""
	case c == Search:
		_, ok = in.url.Query()
	case c == Hash:
		_, ok = in.url.Fragment()
	}
	return ok
}

// Test reports whether u matches. A nil or zero u matches nothing.
func (p *Pattern) Test(u *weburl.URL) bool {
	if p.get() == nil || u == nil || u.IsZero() {
		return false
	}
	return p.compiled.match(&input{url: *u}, nil)
}

// Exec is [Pattern.Test], and also returns the groups.
func (p *Pattern) Exec(u *weburl.URL) (m Match, ok bool) {
	if p.get() == nil || u == nil || u.IsZero() {
		return Match{}, false
	}
	ok = p.compiled.exec(&input{url: *u}, &m)
	return m, ok
}

// ExecParts is [Pattern.Exec] for a URL given as parts, such as a pathname alone.
// Each is spelled as the parser would, and one that it refuses matches nothing.
// An absent part is empty, unless base gives it. base may be nil.
func (p *Pattern) ExecParts(parts Parts, base *weburl.URL) (Match, bool) {
	pieces, ok := piecesOf(parts)
	if p.get() == nil || !ok {
		return Match{}, false
	}
	pieces.complete(base, asInput)
	texts, ok := pieces.canonicalInput()
	if !ok {
		return Match{}, false
	}
	var m Match
	ok = p.compiled.exec(&input{parts: texts}, &m)
	return m, ok
}

// canonicalInput spells each piece as the parser would. ok is false if it refuses one.
func (ps *pieces) canonicalInput() (texts *[components]string, ok bool) {
	texts = new([components]string)
	for c := range Component(components) {
		if ps[c].inherited {
			texts[c] = ps[c].text
			continue
		}
		syntax := usualSyntax[c]
		if c == Pathname && texts[Protocol] != "" && !scheme.Of(texts[Protocol]).IsSpecial() {
			syntax = &opaqueSyntax
		}
		text, err := syntax.canonical(ps[c].text)
		if err != nil {
			return nil, false
		}
		texts[c] = text
	}
	if isDefaultPort(texts[Protocol], texts[Port]) {
		texts[Port] = ""
	}
	return texts, true
}

// exec stores a match in m, if there is one.
func (p *compiled) exec(in *input, m *Match) bool {
	// A failure should not allocate, as a list may try several patterns.
	spans := slices.Grow(make([]int32, 0, 16), 2*p.groups)[:2*p.groups]
	if !p.match(in, spans) {
		return false
	}
	kept := make([]int32, len(spans))
	copy(kept, spans)
	*m = Match{p, *in, kept}
	return true
}

// match stores the groups in spans, unless that is empty.
// https://urlpattern.spec.whatwg.org/#url-pattern-match
func (p *compiled) match(in *input, spans []int32) bool {
	// Each turn takes the lowest bit that is left.
	for tested := p.tested; tested != 0; tested &= tested - 1 {
		c := Component(bits.TrailingZeros8(tested))
		component := p.components[c]
		own := min(len(spans), 2*component.groups)
		if !component.match(in.text(c), spans[:own]) {
			return false
		}
		spans = spans[own:]
	}
	return true
}

// Input returns the text of a component that was matched.
func (m Match) Input(c Component) string {
	if c >= components {
		return ""
	}
	return m.input.text(c)
}

// Group returns a group's value as it stands in the URL, percent-encoded. ok is
// false if the group took no part in the match, or does not exist.
func (m Match) Group(c Component, name string) (value string, ok bool) {
	start, end := m.span(c, name)
	if start < 0 {
		return "", false
	}
	return m.input.text(c)[start:end], true
}

// span returns where a group is in its component, or -1.
func (m *Match) span(c Component, name string) (start, end int) {
	component := m.pattern.component(c)
	if component == anything && name == "0" { // it was never tested, so it has no spans
		return 0, len(m.input.text(c))
	}
	if component == nil || component == anything {
		return -1, -1
	}
	// Pass over the spans of the tested components before c, and then of the groups before this one.
	spans := m.spans
	for before := m.pattern.tested & (1<<c - 1); before != 0; before &= before - 1 {
		earlier := m.pattern.components[bits.TrailingZeros8(before)]
		spans = spans[2*earlier.groups:]
	}
	for i := range component.parts {
		p := &component.parts[i]
		if p.kind == fixedText {
			continue
		}
		if p.name == name {
			return int(spans[0]), int(spans[1])
		}
		spans = spans[2:]
	}
	return -1, -1
}

// Decoded returns a group's value as data: percent-decoded, with "+" as a space in
// the search, and with a hostname's labels in Unicode. Where [Match.Group] is not
// ok, the error is [ErrUnmatched].
//
// A value from the pathname that has a ".." segment once it is decoded, as
// "..%2Fadmin" and "..;" do, is an [ErrDotSegment] error, since joining it to a file path or
// a URL would climb out. It may still have a slash.
func (m Match) Decoded(c Component, name string) (string, error) {
	value, ok := m.Group(c, name)
	if !ok {
		return "", ErrUnmatched
	}
	return decode(c, value)
}

func decode(c Component, value string) (string, error) {
	if c == Hostname {
		return unicodeLabels(value), nil
	}
	value = weburl.PercentDecode(value, c == Search)
	if c == Pathname && traversal.CanClimb(value) {
		return "", ErrDotSegment
	}
	return value, nil
}

// unicodeLabels decodes the Punycode in part of a hostname. It leaves alone a part that
// would be another host by itself, as "1" would.
func unicodeLabels(labels string) string {
	host, err := weburl.ParseHost(labels)
	if err != nil || host.String() != labels {
		return labels
	}
	return host.Unicode()
}
