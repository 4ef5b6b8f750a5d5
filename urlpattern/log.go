package urlpattern

import (
	"log/slog"
	"slices"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/secret"
)

// LogValue makes log/slog record [Pattern.String], with fixed credentials and the
// values of secret names masked, and with " (ignoring case)" if it does.
func (p Pattern) LogValue() slog.Value {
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
	return slog.StringValue(text)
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
	isMasked := false
	for c := range Component(components) {
		var secrets []secret.Span
		for _, p := range m.pattern.components[c].parts {
			if start, end := m.span(c, p.name); start < end && c >= Pathname && secret.IsName(p.name) {
				secrets, isMasked = append(secrets, secret.Span{Start: start, End: end}), true
			}
		}
		texts[c] = secret.Replace(m.Input(c), secrets)
	}
	if !isMasked && m.input.parts == nil {
		return m.input.url.Redacted()
	}
	return redactInput(join(texts, m.input.present()))
}

// LogValue makes log/slog record the URL as [Match.String] has it, and the pattern.
func (m Match) LogValue() slog.Value {
	return slog.GroupValue(slog.String("url", m.String()), slog.Any("pattern", Pattern{m.pattern}.LogValue()))
}
