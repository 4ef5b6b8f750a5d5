package urlpattern

import (
	"errors"
	"slices"
	"strings"
)

// String returns the string that the pattern was compiled from, or else one made
// from its parts. It is "" for the zero Pattern.
func (p Pattern) String() string {
	switch {
	case p.compiled == nil:
		return ""
	case p.compiled.source != "":
		return p.compiled.source
	}
	var parts [components]string
	for c := range Component(components) {
		parts[c] = p.Part(c)
	}
	return patternString(parts)
}

func patternString(parts [components]string) string {
	// The backslashes keep a delimiter from being read as a name or a modifier.
	var b strings.Builder
	for c, before := range [components]string{"", "://", `\:`, "@", `\:`, "", `\?`, "#"} {
		switch c := Component(c); {
		case c.isCredential() && parts[Username] == "*" && parts[Password] == "*":
			continue
		case c == Hostname && b.Len() == len(parts[Protocol]):
			before = "://"
		case c == Port && parts[c] == "":
			continue
		case c >= Pathname && !slices.ContainsFunc(parts[c:], func(part string) bool { return part != "*" }):
			return b.String()
		}
		b.WriteString(before + parts[c])
	}
	return b.String()
}

// MarshalText returns [Pattern.String]. It fails if that would not read back as
// the same pattern: a string cannot hold IgnoreCase, or every set of parts.
func (p Pattern) MarshalText() ([]byte, error) {
	text := p.String()
	var again Pattern
	same := again.UnmarshalText([]byte(text)) == nil && (p.compiled == nil || !p.compiled.ignoreCase)
	for c := range Component(components) {
		same = same && again.Part(c) == p.Part(c)
	}
	if !same {
		return nil, errors.New("urlpattern: no string gives this pattern; store its parts and options instead")
	}
	return []byte(text), nil
}

// UnmarshalText is [Compile] without options. Empty text gives the zero Pattern.
func (p *Pattern) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*p = Pattern{}
		return nil
	}
	compiled, err := Compile(string(text), nil)
	if err == nil {
		*p = *compiled
	}
	return err
}

// IsZero reports whether p is the zero Pattern.
func (p Pattern) IsZero() bool { return p.compiled == nil }
