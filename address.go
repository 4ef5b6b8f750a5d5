package weburl

import (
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
	isURL := startsWithScheme(text) && !looksLikeIPv6(authority)
	if isURL || len(input) > MaxLength {
		return Parse(input)
	}

	userinfo := authority[:strings.LastIndexByte(authority, '@')+1]
	hostAndPort := authority[len(userinfo):]
	tail := address[len(authority):]
	added := len(defaultScheme) + len("://") // bytes before the host that the input lacks
	if looksLikeIPv6(hostAndPort) {
		hostAndPort = "[" + hostAndPort + "]"
		added += len("[")
	}
	if cause := whyNoAddress(userinfo, hostAndPort, tail); cause != "" {
		return nil, refuse(cause)
	}

	u, err := Parse(defaultScheme + "://" + userinfo + hostAndPort + tail)
	if failure, ok := err.(*Error); ok && failure.Offset >= 0 {
		// The offset is into the text that was parsed, and the caller needs one into the input.
		inAddress := max(0, failure.Offset-added)
		cursor := whitespace.NewCursor(input, len(input)-len(whitespace.TrimStart(input)))
		failure.Offset = cursor.Locate(inAddress + len(text) - len(address))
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
	isDigits := func(s string) bool { return ascii.DigitsEnd(s, 0) == len(s) }

	// These are ".", "42", "two words" and `C:\a`.
	hasSpace := strings.Contains(userinfo, " ") || strings.Contains(hostAndPort, " ")
	isDrive := userinfo == "" && isDriveLetter(hostAndPort)
	if strings.Trim(host, ".") == "" || isDigits(host) || hasSpace || isDrive {
		return ErrHostMissing
	}

	// These are "git@h:org/repo" and "git@h:/repo".
	if userinfo != "" && hasPort && !strings.HasPrefix(host, "[") {
		if !isDigits(port) || (port == "" && tail != "") {
			return ErrSCPAddress
		}
	}

	// In "http//h" and "https/h" the first word is a scheme that lost its colon.
	hasDot := strings.Contains(strings.TrimSuffix(host, "."), ".")
	if userinfo == "" && !hasPort && !hasDot && host != "localhost" && tail != "" {
		afterSlashes := strings.TrimLeft(tail, `/\`)
		if len(tail)-len(afterSlashes) >= len("//") || scheme.Of(host).IsSpecial() {
			return ErrSchemeInvalid
		}
	}
	return ""
}

// startsWithScheme tells a scheme from a host or a username before a colon.
func startsWithScheme(text string) bool {
	protocol := scheme.Protocol(text)
	if protocol == "" {
		return false
	}
	name, rest := strings.TrimSuffix(protocol, ":"), text[len(protocol):]
	if strings.HasPrefix(rest, "//") || scheme.IsWellKnown(name, scheme.InAddress) {
		return true
	}
	next := rest[:ascii.SpecialAuthority.Span(rest, 0)]
	isPort := ascii.IsDigit(ascii.At(next, 0))
	isPassword := strings.Contains(next, "@")
	isDrive := len(name) == 1 && next == ""
	if isPort || isPassword || isDrive || strings.EqualFold(name, "localhost") {
		return false
	}
	// A name with a dot is a host, unless it is an app's scheme, as in "com.example.app:/callback".
	return !strings.Contains(name, ".") || strings.HasPrefix(rest, "/")
}
