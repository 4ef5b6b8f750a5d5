package urlpattern

import (
	"errors"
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
		parts[c] = p.compiled.components[c].patternString(textSeparator)
	}
	return patternString(parts)
}

// textSeparator matches nothing, and keeps two pieces of fixed text apart. The standard's spelling
// joins them, so that "/" and "." would read back as a dot segment.
const textSeparator = "{}?"

func patternString(parts [components]string) string {
	// The backslashes keep a delimiter from being read as a name or a modifier.
	text := parts[Protocol] + "://"
	if parts[Username] != "*" || parts[Password] != "*" {
		text += parts[Username] + `\:` + parts[Password] + "@"
	}
	text += parts[Hostname]
	if parts[Port] != "" {
		text += `\:` + parts[Port]
	}
	// The components after the last one that is written match anything.
	last := Hash
	for last >= Pathname && parts[last] == "*" {
		last--
	}
	delimiters := [components]string{Search: `\?`, Hash: "#"}
	for c := Pathname; c <= last; c++ {
		text += delimiters[c] + parts[c]
	}
	return text
}

// anyOrigin starts a pattern string that matches a path on any origin.
const anyOrigin = "*://*:*"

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

// UnmarshalText is [Compile] without options, so that a table of routes can be a config
// file. Text that starts with a slash is a path on any origin: "/books/:id" gives the
// pattern "*://*:*/books/:id". Empty text gives the zero Pattern.
func (p *Pattern) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*p = Pattern{}
		return nil
	}
	prefix := ""
	if text[0] == '/' {
		prefix = anyOrigin
	}
	read, fault := compileString(prefix+string(text), nil)
	if fault != nil {
		return fault.in(fault.Component, -len(prefix))
	}
	*p = *read
	return nil
}

// MarshalBinary is [Pattern.MarshalText], for encoding/gob.
func (p Pattern) MarshalBinary() ([]byte, error) { return p.MarshalText() }

// UnmarshalBinary is [Pattern.UnmarshalText], for encoding/gob.
func (p *Pattern) UnmarshalBinary(data []byte) error { return p.UnmarshalText(data) }

// IsZero reports whether p is the zero Pattern.
func (p Pattern) IsZero() bool { return p.compiled == nil }
