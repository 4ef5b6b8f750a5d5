package weburl

import (
	"log/slog"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// secretNames is also listed in the comment on Redacted.
var secretNames = []string{
	"access_token", "api_key", "apikey", "client_secret", "id_token", "passwd", "password", "pwd", "refresh_token",
	"secret", "sig", "signature", "token", "x-amz-security-token", "x-amz-signature", "x-goog-signature",
}

// Redacted returns the serialization with "xxxxx" in place of the password, of
// a username that has no password (it is often a token), and of the values of
// these names in the query or fragment, in any letter case:
//
//	access_token api_key apikey client_secret id_token passwd password pwd refresh_token
//	secret sig signature token x-amz-security-token x-amz-signature x-goog-signature
//
// It returns "" for a nil URL.
func (u *URL) Redacted() string {
	if u == nil {
		return ""
	}
	head := u.href[:u.pathEnd]
	if u.hasCredentials() {
		head = maskCredentials(u.href[:u.hostStart], fixedMask) + u.href[u.hostStart:u.pathEnd]
	} else if path := u.Pathname(); u.HasOpaquePath() && strings.Contains(path, ":") {
		// A URL inside a URL, as in "jdbc:mysql://user:password@host".
		head = u.Protocol() + maskCredentials(path, fixedMask)
	}
	return head + maskValues(u.href[u.pathEnd:], fixedMask)
}

// LogValue makes log/slog record [URL.Redacted].
func (u URL) LogValue() slog.Value { return slog.StringValue(u.Redacted()) }

// LogValue makes log/slog record the list with the values masked that
// [URL.Redacted] masks.
func (p SearchParams) LogValue() slog.Value {
	return slog.StringValue(maskValues("?"+p.String(), fixedMask)[1:])
}

// MaskSecrets is [URL.Redacted] for text that may not parse, such as input to
// report with its error. It cannot know where a password ends, so it may mask
// more. Each masked byte becomes "*", which keeps an [Error]'s offset true.
func MaskSecrets(text string) string {
	stars := func(secret string) string { return strings.Repeat("*", len(secret)) }
	// Masking either kind of secret could hide the start of the other, so both
	// are found in the original.
	masked := []byte(maskCredentials(text, stars))
	for i, c := range []byte(maskValues(text, stars)) {
		if c == '*' {
			masked[i] = c
		}
	}
	return string(masked)
}

func fixedMask(string) string { return "xxxxx" }

// maskCredentials takes all from a colon to the last "@" for a password, since
// one that has a "/", "?" or "#" is just what makes a URL fail to parse.
func maskCredentials(text string, mask func(string) string) string {
	rest := whitespace.TrimStart(text)
	if n := scheme.Length(rest); strings.HasPrefix(rest[n:], ":/") || strings.HasPrefix(rest[n:], `:\`) {
		rest = rest[n+1:]
	}
	rest = strings.TrimLeft(rest, "/\\\t\n\r")
	end := strings.LastIndexByte(rest, '@')
	if end < 0 {
		return text
	}
	start := strings.IndexByte(rest[:end], ':') + 1
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	switch sign := strings.LastIndexByte(authority, '@'); {
	case start == 0 && sign < 0:
		return text
	case start == 0:
		end = sign // a username alone
	case start == end || 0 <= sign && sign < start:
		start = 0 // the same, before an empty password or a port
	}
	return text[:len(text)-len(rest)+start] + mask(rest[start:end]) + rest[end:]
}

// maskValues masks the value of each secret name that follows a delimiter.
func maskValues(text string, mask func(string) string) string {
	const delimiters = "?#&;"
	var b strings.Builder
	for {
		start := strings.IndexAny(text, delimiters) + 1
		if start == 0 {
			return b.String() + text
		}
		b.WriteString(text[:start])
		text = text[start:]
		n := strings.IndexAny(text, delimiters+"=")
		if n < 0 || text[n] != '=' || !slices.Contains(secretNames, strings.ToLower(PercentDecode(whitespace.RemoveTabs(text[:n]), PlusIsSpace))) {
			continue
		}
		end := strings.IndexAny(text, "&#")
		if end < 0 {
			end = len(text)
		}
		b.WriteString(text[:n+1])
		b.WriteString(mask(text[n+1 : end]))
		text = text[end:]
	}
}
