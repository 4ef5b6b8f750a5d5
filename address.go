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
// keeps it.
//
// A word before a colon is a host if it has a dot or a digit follows, and a
// username if an "@" follows, except for well-known schemes such as tel and mailto.
// An IPv6 address needs no brackets unless it has a port.
//
// Text with no host, such as "/x", "42" or "two words", is an [ErrHostMissing] error,
// "git@h:org/repo.git" an [ErrSCPAddress] one, and "http//h" an [ErrSchemeInvalid] one.
//
// For http, https, ws, wss and ftp it is stricter than [Parse], whether or not the scheme
// was typed. It refuses text whose host is not plainly the one that the person wrote:
//
//   - a domain that, once converted to ASCII, has more than letters, digits, "-" and "_"
//     between single dots, such as "www.example,org" or "*.example.org";
//   - an IPv4 address in an unusual form, such as "192.168.001.010", which is 192.168.1.8;
//   - a colon with no port after it, as in "https://https://h/";
//   - a backslash that ends the host before a later "@", as in `CORP\bob:pw@proxy:3128`;
//   - text that is only a name, an "@" and a host, which is an e-mail address.
//
// A password that starts with digits and a slash cannot be told from a port and a path, so
// "john.doe:123/pw@proxy" has the host "john.doe". Use [URL.SetCredentials] for a password.
func ParseAddress(input, defaultScheme string) (*URL, error) {
	// This is small enough to inline, which lets the URL stay on the caller's stack.
	return new(URL).readAddress(input, defaultScheme)
}

// An address is typed text, from after any scheme and its slashes:
//
//	user:pw@ example.org:8080 /a?b
//	userinfo hostAndPort      tail
type address struct{ userinfo, hostAndPort, tail string }

func cutAddress(text string) address {
	end := ascii.SpecialAuthority.Span(text, 0)
	host := 0
	if strings.Contains(text[:end], "@") { // this search is the quicker, and most addresses have none
		host = strings.LastIndexByte(text[:end], '@') + len("@")
	}
	return address{text[:host], text[host:end], text[end:]}
}

// readAddress stores the result in u and returns u.
func (u *URL) readAddress(input, defaultScheme string) (*URL, error) {
	defaultScheme = strings.TrimSuffix(defaultScheme, ":")
	if !scheme.IsValid(defaultScheme) {
		return nil, refuse(ErrSchemeInvalid)
	}
	if len(input) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	text := whitespace.Clean(input)
	afterSlashes, hasSlashes := strings.CutPrefix(text, "//")
	typed := cutAddress(afterSlashes)
	if startsWithScheme(text) && !typed.isBareIPv6() {
		if _, err := u.read(input, nil); err != nil {
			return nil, err
		}
		_, afterScheme, _ := strings.Cut(text, ":")
		return u.unlessMisread(cutAddress(strings.TrimLeft(afterScheme, `/\`)))
	}

	rest := afterSlashes
	added := len(defaultScheme) + len("://") // bytes before the host that the input lacks
	if looksLikeIPv6(typed.hostAndPort) {
		typed.hostAndPort = "[" + typed.hostAndPort + "]"
		rest = typed.userinfo + typed.hostAndPort + typed.tail
		added += len("[")
	}
	if cause := typed.whyNoAddress(); cause != "" {
		return nil, refuse(cause)
	}
	_, err := u.read(defaultScheme+"://"+rest, nil)
	if failure, ok := err.(*Error); ok && failure.Offset >= 0 {
		// The offset is into the text that was parsed, and the caller needs one into the input.
		inAddress := max(0, failure.Offset-added)
		cursor := whitespace.NewCursor(input, len(input)-len(whitespace.TrimStart(input)))
		failure.Offset = cursor.Locate(inAddress + len(text) - len(afterSlashes))
	}
	if err != nil {
		return nil, err
	}
	if !hasSlashes && typed.isEmailAddress() && u.kind().IsNetwork() {
		return nil, refuse(ErrInvalidCredentials)
	}
	return u.unlessMisread(typed)
}

// unlessMisread returns u, unless it is a web URL whose host is not plainly the one that was typed.
func (u *URL) unlessMisread(typed address) (*URL, error) {
	if !u.kind().IsNetwork() {
		return u, nil
	}
	host := u.ParsedHost()
	written, _ := cutPort(typed.hostAndPort)
	switch {
	case strings.HasPrefix(typed.tail, `\`) && strings.Contains(typed.tail, "@"):
		return nil, refuse(ErrInvalidReverseSolidus)
	case strings.HasSuffix(typed.hostAndPort, ":"):
		return nil, refuse(ErrPortInvalid)
	case host.kind == DomainHost && !ascii.IsPlainName(host.text):
		return nil, refuse(ErrDomainToASCII)
	case host.kind == IPv4Host && written != host.text:
		return nil, refuse(whyRespelled(written))
	}
	return u, nil
}

// whyRespelled names what is unusual in an IPv4 address, as [Validate] does.
func whyRespelled(address string) Cause {
	for problem := range Validate("http://"+address, nil) {
		if problem.Cause != ErrDomainToASCII { // that would only call it a poor name
			return problem.Cause
		}
	}
	return ErrDomainToASCII
}

// isBareIPv6 reports whether a starts with an address such as "fd00::5", whose first piece is no scheme.
func (a address) isBareIPv6() bool { return a.userinfo == "" && looksLikeIPv6(a.hostAndPort) }

// isEmailAddress reports whether a is just a name, an "@" and a host.
func (a address) isEmailAddress() bool {
	if a.userinfo == "" || a.tail != "" {
		return false
	}
	_, port := cutPort(a.hostAndPort)
	return port == "" && !strings.Contains(a.userinfo, ":")
}

// looksLikeIPv6 reports whether s, up to any zone, is hex digits and dots with two colons or more.
func looksLikeIPv6(s string) bool {
	end := ascii.IPv6.ShortSpan(s, 0)
	return (end == len(s) || s[end] == '%') && strings.Count(s[:end], ":") >= 2
}

// whyNoAddress refuses text that would parse, but to a host that the person did not mean.
func (a address) whyNoAddress() Cause {
	host, port, hasPort := strings.Cut(a.hostAndPort, ":")

	// These are ".", "42", "two words" and `C:\a`.
	hasSpace := strings.Contains(a.userinfo, " ") || strings.Contains(a.hostAndPort, " ")
	isDrive := a.userinfo == "" && isDriveLetter(a.hostAndPort)
	if strings.Trim(host, ".") == "" || ascii.AllDigits(host) || hasSpace || isDrive {
		return ErrHostMissing
	}

	// These are "git@h:org/repo" and "git@h:/repo".
	if a.userinfo != "" && hasPort && !strings.HasPrefix(host, "[") {
		if !ascii.AllDigits(port) || (port == "" && a.tail != "") {
			return ErrSCPAddress
		}
	}

	// In "http//h" and "https/h" the first word is a scheme that lost its colon.
	hasDot := strings.Contains(strings.TrimSuffix(host, "."), ".")
	if a.userinfo == "" && !hasPort && !hasDot && host != "localhost" && a.tail != "" {
		afterSlashes := strings.TrimLeft(a.tail, `/\`)
		if len(a.tail)-len(afterSlashes) >= len("//") || scheme.Of(host).IsSpecial() {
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
