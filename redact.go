package weburl

import (
	"fmt"
	"log/slog"

	"github.com/weburl/weburl/internal/secret"
)

// Redacted returns the serialization with "xxxxx" in place of each secret:
//
//   - the password, and the username too in a special URL or where there is no
//     password, as tokens are passed that way;
//   - text that is likely a password which the parser took for something else,
//     as in "root:pw@tcp(db)/app" or "postgres://alice:12/34@db/app";
//   - the value of a pair whose name has a word such as password, secret, token,
//     key, code or signature, in any letter case: "api-key", "user[password]".
//
// It looks in every part, and in URLs nested in values, encoded or not. When in
// doubt it masks. It cannot know a secret that has no name, such as one in a path.
func (u *URL) Redacted() string { return secret.Redact(u.orZero().href) }

// MaskSecrets hides what [URL.Redacted] hides, in text that may not parse or
// that quotes URLs. A value ends at a space or a quote. Each masked byte becomes
// "*", which keeps an [Error]'s offset true but shows the secret's length.
func MaskSecrets(text string) string {
	masked := []byte(text)
	for _, span := range secret.Find(text, secret.InSentence) {
		for i := span.Start; i < span.End; i++ {
			masked[i] = '*'
		}
	}
	return string(masked)
}

// LogValue makes log/slog record [URL.Redacted].
func (u URL) LogValue() slog.Value { return slog.StringValue(u.Redacted()) }

// LogValue makes log/slog record the list with the values masked that
// [URL.Redacted] masks.
func (p SearchParams) LogValue() slog.Value { return slog.StringValue(secret.Redact(p.String())) }

// Format makes package fmt print [URL.Redacted] for %+v and %#v, which dump
// values for people. %v, %s, %q and %x print the exact serialization.
func (u URL) Format(f fmt.State, verb rune) { format(f, verb, u.href) }

// Format is like [URL.Format].
func (p SearchParams) Format(f fmt.State, verb rune) { format(f, verb, p.String()) }

func format(f fmt.State, verb rune, text string) {
	exact := verb == 's' || verb == 'q' || verb == 'x' || verb == 'X' || verb == 'v' && !f.Flag('+') && !f.Flag('#')
	if !exact {
		text = secret.Redact(text)
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), text)
}
