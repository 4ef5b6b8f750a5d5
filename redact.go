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
//   - a password that the parser may have taken for a port and a path, as in
//     "postgres://alice:12/34@db/app", or for an opaque path, as in "root:pw@db";
//   - the value of a pair with a name such as "password", "api-key" or "code";
//   - the same in a nested URL, and all of an encoded value that holds any of these.
//
// The scheme shows. So does the host, with two exceptions. A secret property in the
// host of a URL that is not special is masked, as in "sqlserver://db;password=xxxxx".
// And a host is masked if it looks like the middle of a password: it stands between
// userinfo and a later "@", and has a symbol such as "$" but no dot.
//
// Redacted cannot know a secret that has no name, such as a token in a path. Nor can it find
// a misread password in a web URL whose username has a dot, as "https://john.doe:12/34@h"
// cannot be told from a host, a port and a path. [URL.SetCredentials] escapes a password,
// so that it is never misread.
//
// It returns "" for a nil URL, for which log/slog would record a stack trace.
func (u *URL) Redacted() string {
	if u == nil {
		return ""
	}
	start := u.pathStart
	if !u.IsSpecial() {
		start = u.hostStart // such a host may have properties, as in "db://h;password=a"
	}
	if u.hasHost() && !secret.MayBeIn(u.href, int(start)) {
		return u.href
	}
	return secret.Replace(u.href, secret.InURL(u.href, CanParse))
}

// MaskSecrets hides what [URL.Redacted] hides, in text that quotes URLs or
// connection strings. In a URL that does not parse, it hides all up to the last
// "@". Each masked byte becomes "*", which keeps an [Error]'s offset true but shows
// the secret's length.
//
// A double-quoted string is decoded and searched by itself, so a line of JSON or logfmt
// hides what its messages would hide alone, and can still be read back.
//
// It is no general scrubber of logs: it does not find secrets in headers, in JSON
// members or in struct dumps.
func MaskSecrets(text string) string {
	masked := []byte(text)
	for _, span := range secret.InText(text, CanParse) {
		for i := span.Start; i < span.End; i++ {
			masked[i] = '*'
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
func (u URL) Format(f fmt.State, verb rune) { secret.Format(f, verb, u.String, u.Redacted) }

// Format is like [URL.Format].
func (p SearchParams) Format(f fmt.State, verb rune) { secret.Format(f, verb, p.String, p.redacted) }
