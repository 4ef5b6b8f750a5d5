package weburl

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/secret"
)

// Redacted returns the serialization with "xxxxx" in place of each secret:
//
//   - the password, and the username too in a special URL or where there is no
//     password, as tokens are passed that way;
//   - a password that the parser may have taken for a port and a path, as in
//     "postgres://alice:12/34@db/app", or for an opaque path, as in "root:pw@db";
//   - the value of a pair with a name such as "password", "api-key" or "code";
//   - the same in a nested URL, and all of an encoded value that holds any of these.
//
// The scheme and the host always show. It cannot know a secret that has no name,
// such as one in a path. docs/logging.md has the whole rule.
func (u *URL) Redacted() string {
	if u == nil || !u.mayHaveSecret() {
		return u.orZero().href
	}
	return u.masked()
}

// mayHaveSecret is a quick test that spares most web URLs the search. Each secret
// there needs an "@", a secret name, or an escape that may hide one of those.
func (u URL) mayHaveSecret() bool {
	if !u.IsSpecial() || strings.IndexByte(u.href, '@') >= 0 {
		return true
	}
	tail := u.href[u.pathStart:]
	for i := ascii.IndexOrEnd(tail, '%'); i+2 < len(tail); i++ {
		if tail[i] != '%' {
			continue
		}
		if hex := tail[i+1 : i+3]; hex == "3D" || hex == "3d" || hex == "40" || hex == "25" {
			return true
		}
	}
	equals := ascii.IndexOrEnd(tail, '=')
	return equals < len(tail) && (hasSecretName(tail, equals, '=') || hasSecretName(tail, ascii.IndexOrEnd(tail, ':'), ':'))
}

// hasSecretName judges the name before each sign, the first of which is text[i].
func hasSecretName(text string, i int, sign byte) bool {
	for ; i < len(text); i += 1 + ascii.IndexOrEnd(text[i+1:], sign) {
		if secret.IsName(text[ascii.PairName.SpanBack(text, i):i]) {
			return true
		}
	}
	return false
}

func (u URL) masked() string {
	var a secret.Authority
	if u.hasHost() {
		host := int(u.hostStart)
		a = secret.Authority{Kind: u.kind(), Start: u.authorityStart(), Host: host, HostEnd: host + len(u.Hostname()), End: int(u.pathStart)}
	}
	if secrets := secret.InRecord(u.href, a, CanParse); secrets != nil {
		return secret.Replace(u.href, secrets)
	}
	return u.href
}

// MaskSecrets hides what [URL.Redacted] hides, in text that quotes URLs or
// connection strings. In a URL that does not parse, it hides all up to the last
// "@". Each masked byte becomes "*", which keeps an [Error]'s offset true but shows
// the secret's length.
func MaskSecrets(text string) string {
	masked := []byte(text)
	for line := range bytes.Lines(masked) {
		for _, span := range secret.InLine(string(bytes.TrimRight(line, "\r\n")), CanParse) {
			for i := span.Start; i < span.End; i++ {
				line[i] = '*'
			}
		}
	}
	return string(masked)
}

func (p SearchParams) redacted() string {
	query := "?" + p.String()
	return secret.Replace(query, secret.InInput(query, false, CanParse))[len("?"):]
}

// LogValue makes log/slog record [URL.Redacted] for a URL that is an attribute's
// value. Inside a slice, a map or a struct, slog's JSON handler does not call it.
func (u URL) LogValue() slog.Value { return slog.StringValue(u.Redacted()) }

// LogValue makes log/slog record the list with the values masked that
// [URL.Redacted] masks.
func (p SearchParams) LogValue() slog.Value { return slog.StringValue(p.redacted()) }

// Format makes package fmt print [URL.Redacted] for %+v and %#v, which dump
// values for people. %v, %s, %q and %x print the exact serialization.
func (u URL) Format(f fmt.State, verb rune) { format(f, verb, u.String, u.Redacted) }

// Format is like [URL.Format].
func (p SearchParams) Format(f fmt.State, verb rune) { format(f, verb, p.String, p.redacted) }

func format(f fmt.State, verb rune, exact, redacted func() string) {
	isPlainV := verb == 'v' && !f.Flag('+') && !f.Flag('#')
	text := redacted
	if isPlainV || strings.ContainsRune("sqxX", verb) {
		text = exact
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), text())
}
