package weburl

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// ParseAddress parses an address as a person types it, which may lack a scheme:
// "example.org/x", "localhost:8080", "[::1]:80", "user:pw@example.org" or "//h/x".
// Those get defaultScheme. Input with a scheme, such as "https://h" or "mailto:a@b",
// is read as by [Parse].
//
// A word before a colon is a host if it has a dot or a digit follows, and a
// username if an "@" follows, except for well-known schemes such as tel and mailto.
// An IPv6 address needs no brackets unless it has a port.
//
// Text with no host, such as "/x", "42" or "two words", is an [ErrHostMissing] error,
// "git@h:org/repo.git" an [ErrSCPAddress] one, and "http//h" an [ErrSchemeInvalid] one.
func ParseAddress(input, defaultScheme string) (*URL, error) {
	defaultScheme = strings.TrimSuffix(defaultScheme, ":")
	if !scheme.IsValid(defaultScheme) {
		return nil, refuse(ErrSchemeInvalid)
	}
	text := whitespace.Clean(input)
	address := strings.TrimPrefix(text, "//")
	authority := address[:ascii.SpecialAuthority.Span(address, 0)]
	if isURL := startsWithScheme(text) && !looksLikeIPv6(authority); isURL || len(input) > MaxLength {
		return Parse(input)
	}

	userinfo, tail := authority[:strings.LastIndexByte(authority, '@')+1], address[len(authority):]
	hostAndPort, prefix := authority[len(userinfo):], defaultScheme+"://"
	added := len(prefix)
	if looksLikeIPv6(hostAndPort) {
		hostAndPort, added = "["+hostAndPort+"]", added+len("[")
	}
	if cause := whyNoAddress(userinfo, hostAndPort, tail); cause != "" {
		return nil, refuse(cause)
	}
	u, err := Parse(prefix + userinfo + hostAndPort + tail)
	if failure, ok := err.(*Error); ok && failure.Offset >= 0 {
		cursor := whitespace.NewCursor(input, len(input)-len(whitespace.TrimStart(input)))
		failure.Offset = cursor.Locate(max(0, failure.Offset-added) + len(text) - len(address))
	}
	return u, err
}

// looksLikeIPv6 reports whether s, up to any zone, is hex digits and dots with two colons or more.
func looksLikeIPv6(s string) bool {
	s = s[:ascii.IndexOrEnd(s, '%')]
	return strings.Count(s, ":") >= 2 && strings.Trim(s, "0123456789abcdefABCDEF:.") == ""
}

// whyNoAddress refuses text that would parse, but to a host that the person did not mean.
func whyNoAddress(userinfo, hostAndPort, tail string) Cause {
	host, port, hasPort := strings.Cut(hostAndPort, ":")
	isNumber := func(s string) bool { return strings.Trim(s, "0123456789") == "" }
	pathFollowsColon := hasPort && !strings.HasPrefix(host, "[") && (!isNumber(port) || port == "" && tail != "")
	isWord := userinfo == "" && !hasPort && host != "localhost" && !strings.Contains(strings.TrimSuffix(host, "."), ".")
	switch {
	case strings.Trim(host, ".") == "", isNumber(host), strings.Contains(userinfo+hostAndPort, " "), isDriveLetter(userinfo + hostAndPort):
		return ErrHostMissing
	case userinfo != "" && pathFollowsColon:
		return ErrSCPAddress
	case isWord && strings.HasPrefix(strings.ReplaceAll(tail, `\`, "/"), "//"), isWord && tail != "" && scheme.Of(host).IsSpecial():
		return ErrSchemeInvalid // the word is a scheme that lost its colon
	}
	return ""
}

// startsWithScheme tells a scheme from a host or a username before a colon.
func startsWithScheme(text string) bool {
	n := scheme.Length(text)
	if n == 0 || ascii.At(text, n) != ':' {
		return false
	}
	name, rest := strings.ToLower(text[:n]), text[n+1:]
	next := rest[:ascii.SpecialAuthority.Span(rest, 0)]
	switch isBareLetter := n == 1 && next == ""; {
	case strings.HasPrefix(rest, "//") || slices.Contains(schemesWithoutHosts, name):
		return true
	case ascii.IsDigit(ascii.At(next, 0)) || strings.Contains(next, "@") || name == "localhost" || isBareLetter:
		return false
	}
	return !strings.Contains(name, ".") || strings.HasPrefix(rest, "/") // "com.example.app:/callback"
}

// schemesWithoutHosts would otherwise pass for a host with a port, or for a username.
var schemesWithoutHosts = strings.Fields(
	"mailto tel sms fax callto facetime sip sips xmpp im acct news cid mid geo urn doi isbn arxiv bitcoin data javascript")

// FindSearchParams returns the pairs in text that a person pasted: a full URL,
// a relative URL, or a raw query. Spaces around it and a fragment are ignored.
//
// A raw query may hold a URL, as "next=https://h/?a" does: what counts is
// whether the text reads as a URL before its first "=" or "&". It fails only
// past the limits of [ParseSearchParams].
func FindSearchParams(text string) (*SearchParams, error) {
	if len(text) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	text = whitespace.Clean(text)
	text = text[:ascii.IndexOrEnd(text, '#')]
	if question := ascii.IndexOrEnd(text, '?'); readsAsURL(text[:question], question < len(text)) {
		text = text[question:]
	}
	return ParseSearchParams(text)
}

// readsAsURL tells a URL from a raw query by what precedes any "?".
func readsAsURL(head string, hasQuestionMark bool) bool {
	firstName := head[:min(ascii.IndexOrEnd(head, '='), ascii.IndexOrEnd(head, '&'))]
	if firstName != head && !strings.Contains(firstName, "/") {
		return false
	}
	n := scheme.Length(head)
	return hasQuestionMark || n > 0 && ascii.At(head, n) == ':' || strings.HasPrefix(strings.TrimLeft(head, "."), "/")
}
