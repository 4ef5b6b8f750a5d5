package urlpattern

import (
	"cmp"
	"errors"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// Rewrite builds the URL that p describes from the groups of a match. A match of
// "https://:shop.example.org/api/:rest*" and the pattern "http://backend/:shop/v4/:rest*"
// take "https://paris.example.org/api/a%2Fb?q" to "http://backend/paris/v4/a%2Fb?q".
//
//   - A group takes the match's group of that name in the same component, with its spelling.
//   - Failing that, a named group takes the one from another component, as data.
//   - A component that is "*" takes the matched URL's, but credentials never carry over.
//
// As for [Pattern.Generate], there is an [*Error] if a value is missing or does not
// fit. It wraps [ErrDotSegment] for a path that could climb once a backend decodes it.
func (p *Pattern) Rewrite(m Match) (*weburl.URL, error) {
	if p.get() == nil || m.pattern == nil {
		return nil, faultAt(-1, "the pattern or the match is zero")
	}
	var texts [components]string
	for c := range Component(components) {
		var err *Error
		switch component := p.compiled.components[c]; {
		case component != anything:
			texts[c], err = component.fill(c, func(group *part) (string, bool, error) { return m.valueFor(c, component, group) })
		case !c.isCredential():
			texts[c] = m.Input(c)
		}
		if err != nil {
			return nil, err.in(c, 0)
		}
	}
	if scan.CanClimb(weburl.PercentDecode(texts[Pathname], weburl.KeepPlus)) {
		return nil, &Error{Component: Pathname, Offset: -1, Reason: "the path could climb once it is decoded", cause: ErrDotSegment}
	}
	if scheme.Of(texts[Protocol]).IsSpecial() {
		texts[Pathname] = cmp.Or(strings.ReplaceAll(texts[Pathname], `\`, "%5C"), "/")
	}

	// A component that is taken whole keeps even a bare delimiter.
	present := m.input.present()
	for c, component := range p.compiled.components {
		present[c] = present[c] && component == anything
	}
	u, err := weburl.Parse(join(texts, present))
	if cause, failed := errors.AsType[weburl.Cause](err); failed {
		return nil, &Error{Offset: -1, Reason: "the result is no URL: " + cause.Error(), cause: cause}
	}
	for _, c := range []Component{Protocol, Username, Password, Hostname, Pathname} {
		if !strings.EqualFold(componentOf(u, c), texts[c]) {
			return nil, faultAt(-1, "a URL would not keep the result as it is").in(c, 0)
		}
	}
	return u, nil
}

func (c Component) isCredential() bool { return c == Username || c == Password }

// valueFor returns the encoded value for a group in the component to of a destination.
func (m Match) valueFor(to Component, destination *component, group *part) (value string, given bool, err error) {
	from := to
	if !m.pattern.components[to].hasGroup(group.name) {
		for c, source := range m.pattern.components {
			if !group.hasOwnName() || !source.hasGroup(group.name) {
				continue
			}
			if from != to {
				return "", false, errors.New("several components of the match have a group of that name")
			}
			from = Component(c)
		}
	}
	value, given = m.Group(from, group.name)
	switch {
	case !given, to.isCredential() && !group.hasOwnName(), value == "" && group.kind == segment:
		return "", false, nil
	case from == to:
		return value, true, nil
	}
	if value, err = decode(from, value); err == nil {
		value, err = destination.encodeValue(to, group, value)
	}
	return value, true, err
}

func (c *component) hasGroup(name string) bool {
	for i := range c.parts {
		if c.parts[i].name == name {
			return true
		}
	}
	return false
}

// join writes components with their delimiters. An empty hostname, search or hash has
// its own only if it is present.
func join(texts [components]string, present [components]bool) string {
	var b strings.Builder
	write := func(before string, c Component, after string) {
		if texts[c] != "" || present[c] {
			b.WriteString(before + texts[c] + after)
		}
	}
	write("", Protocol, ":")
	if present[Hostname] || texts[Hostname]+texts[Username]+texts[Password]+texts[Port] != "" || texts[Protocol] == "file" {
		b.WriteString("//" + texts[Username])
		if write(":", Password, ""); texts[Username]+texts[Password] != "" {
			b.WriteByte('@')
		}
	}
	write("", Hostname, "")
	write(":", Port, "")
	write("", Pathname, "")
	write("?", Search, "")
	write("#", Hash, "")
	return b.String()
}

// present says which of the hostname, search and hash a URL has, though they may be empty.
func (in *input) present() (present [components]bool) {
	present[Hostname] = !in.url.ParsedHost().IsZero()
	_, present[Search] = in.url.Query()
	_, present[Hash] = in.url.Fragment()
	return present
}
