package urlpattern

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/secret"
)

// LogValue makes log/slog record [Pattern.String], with fixed credentials and the
// values of secret names masked, and with " (ignoring case)" if it does.
func (p Pattern) LogValue() slog.Value { return slog.StringValue(p.redacted()) }

// Format makes package fmt print what [Pattern.LogValue] records for %+v and %#v, which
// dump values for people. %v, %s, %q and %x print the exact [Pattern.String].
func (p Pattern) Format(f fmt.State, verb rune) { secret.Format(f, verb, p.String, p.redacted) }

func (p Pattern) redacted() string {
	var parts, masked [components]string
	for c := range Component(components) {
		parts[c] = p.Part(c)
		masked[c] = p.compiled.component(c).redacted(c, parts[c])
	}
	text := p.String()
	if masked != parts {
		text = patternString(masked)
	}
	if p.compiled != nil && p.compiled.ignoreCase {
		text += " (ignoring case)"
	}
	return text
}

// redacted masks the component's pattern string.
func (c *component) redacted(which Component, text string) string {
	if c == nil || which == Protocol || which == Port {
		return text
	}
	if which.isCredential() {
		if slices.ContainsFunc(c.parts, func(p part) bool { return p.prefix+p.suffix+p.regexp != "" }) {
			return secret.Mask
		}
		return text
	}
	// The lead tells the search what kind of text follows.
	lead := "?"
	if c.syntax == &opaqueSyntax && text != "" && text[0] != '/' {
		lead = "x:"
	}
	return redactInput(lead + text)[len(lead):]
}

func redactInput(text string) string {
	return secret.Replace(text, secret.InInput(text, false, weburl.CanParse))
}

// String returns the URL that was matched, redacted, so that printing a Match shows no
// secret. It also masks a group with a secret name, as in "/reset/:token".
func (m Match) String() string {
	if m.pattern == nil {
		return ""
	}
	var texts [components]string
	hasSecretGroup := false
	for c := range Component(components) {
		secrets := m.secretGroups(c)
		texts[c] = secret.Replace(m.Input(c), secrets)
		hasSecretGroup = hasSecretGroup || len(secrets) > 0
	}
	if !hasSecretGroup && m.input.parts == nil {
		return m.input.url.Redacted()
	}
	return redactInput(m.input.join(texts))
}

// Format makes package fmt print [Match.String] for every verb.
func (m Match) Format(f fmt.State, verb rune) { secret.Format(f, verb, m.String, m.String) }

// secretGroups finds the groups with a secret name in the pathname, the search or the hash.
func (m *Match) secretGroups(c Component) (secrets []secret.Span) {
	if c < Pathname {
		return nil
	}
	for _, p := range m.pattern.components[c].parts {
		start, end := m.span(c, p.name)
		if start < end && secret.IsName(p.name) {
			secrets = append(secrets, secret.Span{Start: start, End: end})
		}
	}
	return secrets
}

// join writes texts, which stand for the input's components, with their delimiters.
func (in *input) join(texts [components]string) string {
	var b strings.Builder
	if texts[Protocol] != "" {
		b.WriteString(texts[Protocol] + ":")
	}
	userinfo := texts[Username]
	if texts[Password] != "" {
		userinfo += ":" + texts[Password]
	}
	hasAuthority := userinfo+texts[Hostname]+texts[Port] != "" || texts[Protocol] == "file"
	if hasAuthority || !in.url.ParsedHost().IsZero() {
		b.WriteString("//")
	}
	if userinfo != "" {
		b.WriteString(userinfo + "@")
	}
	b.WriteString(texts[Hostname])
	if texts[Port] != "" {
		b.WriteString(":" + texts[Port])
	}
	b.WriteString(texts[Pathname])
	if in.has(Search) {
		b.WriteString("?" + texts[Search])
	}
	if in.has(Hash) {
		b.WriteString("#" + texts[Hash])
	}
	return b.String()
}

// LogValue makes log/slog record the URL as [Match.String] has it, and the pattern.
func (m Match) LogValue() slog.Value {
	return slog.GroupValue(slog.String("url", m.String()), slog.Any("pattern", Pattern{compiled: m.pattern}.LogValue()))
}
