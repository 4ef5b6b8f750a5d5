package urlpattern

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/scheme"
)

// Options change how a pattern is compiled. A nil *Options is the zero one.
type Options struct {
	// Base gives the components that come before the pattern's first, as fixed text.
	Base *weburl.URL
	// IgnoreCase applies to the pathname, search and hash.
	IgnoreCase bool
	// NoRegexpGroups refuses a pattern that has a regexp group.
	NoRegexpGroups bool
}

// The limits on a pattern's text. esregexp.MaxSize bounds the time to match it.
const (
	maxLength = 8192 // bytes, in a string or in one part
	maxGroups = 128  // in one component
)

// A Pattern is a compiled URL pattern. It may be copied, and any number of
// goroutines may use one at once. A nil or zero Pattern matches nothing.
// == does not compile, as it would be false for equal patterns. Compare the results of [Pattern.Part].
type Pattern struct {
	_        [0]func()
	compiled *compiled
}

// compiled never changes, so a Match or a List outlives an UnmarshalText into its Pattern.
type compiled struct {
	components [components]*component
	tested     uint8 // a bit for each component that is not just "*"
	groups     int   // how many groups the tested components have
	ignoreCase bool
	source     string // the string that gives this pattern without options, if it is known
}

func (p *Pattern) get() *compiled {
	if p == nil {
		return nil
	}
	return p.compiled
}

// Compile compiles a pattern such as "https://*.example.org/books/:id". One
// without a protocol needs [Options.Base].
//
// Components after the last that the string has match anything, and so do absent
// credentials. An absent port matches only the default one. The error is an [*Error].
func Compile(pattern string, opts *Options) (*Pattern, error) {
	return withPlainError(compileString(pattern, opts))
}

// withPlainError keeps a nil *Error from becoming an error that is not nil.
func withPlainError(p *Pattern, fault *Error) (*Pattern, error) {
	if fault != nil {
		return nil, fault
	}
	return p, nil
}

func compileString(pattern string, opts *Options) (*Pattern, *Error) {
	if opts == nil {
		opts = &Options{}
	}
	if len(pattern) > maxLength {
		return nil, tooLong(NoComponent)
	}
	pieces, protocol, err := split(pattern, opts)
	if err != nil {
		return nil, err
	}
	hasBase := opts.Base != nil && !opts.Base.IsZero()
	if protocol == nil && !hasBase {
		return nil, lacksProtocol(pattern)
	}
	if strings.HasSuffix(pieces[Protocol].text, ":") {
		protocol = nil // compile drops that colon, so it must compile the protocol again
	}
	p, fault := compile(&pieces, protocol, opts)
	if fault != nil {
		return nil, fault
	}
	if !hasBase {
		p.compiled.source = pattern
	}
	return p, nil
}

// lacksProtocol advises by how the pattern starts, which tells a path from a hostname.
func lacksProtocol(pattern string) *Error {
	advice := "start it with https:// to match a host"
	if strings.IndexAny(strings.TrimPrefix(pattern, "{"), "/?#") == 0 {
		advice = "start it with " + anyOrigin + " to match a path on any origin"
	}
	return faultAt(-1, "the pattern has no protocol, and there is no base; "+advice).in(Protocol, 0)
}

// MustCompile is [Compile] for a pattern that is known to be good. It panics on an error.
func MustCompile(pattern string, opts *Options) *Pattern {
	p, err := Compile(pattern, opts)
	if err != nil {
		panic(err)
	}
	return p
}

// CompileParts compiles a pattern from its components. An absent one matches
// anything, unless [Options.Base] gives it. The error is an [*Error].
func CompileParts(parts Parts, opts *Options) (*Pattern, error) {
	if opts == nil {
		opts = &Options{}
	}
	pieces, ok := piecesOf(parts)
	if !ok {
		return nil, faultAt(-1, "a key of the parts is no component")
	}
	for c := range Component(components) {
		if len(pieces[c].text) > maxLength {
			return nil, tooLong(c)
		}
	}
	return withPlainError(compile(&pieces, nil, opts))
}

func tooLong(c Component) *Error {
	return unsupportedAt(-1, "a pattern of more than "+strconv.Itoa(maxLength)+" bytes is not supported").in(c, 0)
}

// compile takes the protocol if that is already compiled.
// https://urlpattern.spec.whatwg.org/#url-pattern-create
func compile(pieces *pieces, protocol *component, opts *Options) (*Pattern, *Error) {
	pieces.complete(opts.Base, asPattern)
	if isDefaultPort(pieces[Protocol].text, pieces[Port].text) {
		pieces[Port].text = ""
	}
	p := &compiled{ignoreCase: opts.IgnoreCase}
	for c := range Component(components) {
		piece, next := &pieces[c], anything
		switch {
		case c == Protocol && protocol != nil:
			next = protocol
		case len(piece.text) > 2*maxLength && !piece.inherited:
			// The limit is doubled here, as a base's path may have been joined on.
			return nil, tooLong(c)
		case piece.present:
			var err *Error
			ignoreCase := opts.IgnoreCase && c >= Pathname
			next, err = compileComponent(piece.text, p.syntaxOf(c, piece.text), ignoreCase, opts)
			if err != nil {
				if piece.inherited {
					err.Offset = -1
				}
				return nil, err.in(c, piece.start)
			}
			if fault := next.lostDot(); fault != nil {
				return nil, fault.in(c, piece.start)
			}
		}
		p.components[c] = next
		if next != anything {
			p.tested |= 1 << c
			p.groups += next.groups
		}
	}
	return &Pattern{compiled: p}, nil
}

// isDefaultPort compares numbers, so "080" is the default port of http.
func isDefaultPort(protocol, port string) bool {
	kind := scheme.Of(protocol)
	return port != "" && kind.IsNetwork() && protocol == kind.Name() &&
		strings.TrimLeft(port, "0") == strconv.Itoa(kind.DefaultPort())
}

// https://urlpattern.spec.whatwg.org/#hostname-pattern-is-an-ipv6-address
func isIPv6Pattern(text string) bool {
	return len(text) >= 2 && (text[0] == '[' || text[:2] == "{[" || text[:2] == `\[`)
}

// syntaxOf needs the protocol to be compiled already.
func (p *compiled) syntaxOf(c Component, text string) *syntax {
	switch {
	case c == Hostname && isIPv6Pattern(text):
		return &ipv6Syntax
	case c == Pathname && p.components[Protocol] != anything && !p.components[Protocol].matchesSpecialScheme():
		return &opaqueSyntax
	}
	return usualSyntax[c]
}

// component returns nil for the zero Pattern, or if c is no component.
func (p *compiled) component(c Component) *component {
	if p == nil || c >= components {
		return nil
	}
	return p.components[c]
}

// Part returns a component's pattern in its canonical spelling.
func (p *Pattern) Part(c Component) string {
	if component := p.get().component(c); component != nil {
		return component.patternString("")
	}
	return ""
}

// GroupNames returns the names of a component's groups, in order. Groups without
// a name of their own are "0", "1" and so on.
func (p *Pattern) GroupNames(c Component) (names []string) {
	if component := p.get().component(c); component != nil {
		for _, part := range component.parts {
			if part.kind != fixedText {
				names = append(names, part.name)
			}
		}
	}
	return names
}

// HasRegexpGroups reports whether a component has a regexp group.
func (p *Pattern) HasRegexpGroups() bool {
	for c := range Component(components) {
		if component := p.get().component(c); component != nil && component.hasRegexp {
			return true
		}
	}
	return false
}
