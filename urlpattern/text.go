package urlpattern

import (
	"errors"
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
	// The backslashes keep a delimiter from being read as a name or a modifier.
	var b strings.Builder
	for c, before := range [components]string{"", "://", `\:`, "@", `\:`, "", `\?`, "#"} {
		part := p.Part(Component(c))
		switch c := Component(c); {
		case part == "*" && (c == Username || c == Password) && p.Part(Username) == p.Part(Password):
			continue
		case c == Hostname && b.Len() == len(p.Part(Protocol)):
			before = "://"
		case c == Port && part == "":
			continue
		case c >= Pathname && p.compiled.tested>>c == 0:
			return b.String()
		}
		b.WriteString(before + part)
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
