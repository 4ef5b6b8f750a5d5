package urlpattern

import (
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// A syntax is how one component's pattern is read.
// https://urlpattern.spec.whatwg.org/#options
type syntax struct {
	delimiter byte // what ":name" stops at, or 0
	prefix    byte // what a group takes in from before it, so that a modifier covers both, or 0

	// encode spells fixed text as the URL parser would, by running that on a stand-in URL.
	// https://urlpattern.spec.whatwg.org/#canon-encoding-callbacks
	encode func(text string) (string, error)
}

var (
	protocolSyntax = syntax{encode: encodeProtocol}
	userinfoSyntax = syntax{encode: encodeUserinfo}
	hostnameSyntax = syntax{delimiter: '.', encode: encodeHostname}
	ipv6Syntax     = syntax{delimiter: '.', encode: encodeIPv6}
	portSyntax     = syntax{encode: encodePort}
	pathSyntax     = syntax{delimiter: '/', prefix: '/', encode: encodePath}
	opaqueSyntax   = syntax{encode: encodeOpaquePath}
	searchSyntax   = syntax{encode: encodeSearch}
	hashSyntax     = syntax{encode: encodeHash}

	// usualSyntax is for a special URL whose host is not an IPv6 address.
	usualSyntax = [components]*syntax{
		Protocol: &protocolSyntax,
		Username: &userinfoSyntax,
		Password: &userinfoSyntax,
		Hostname: &hostnameSyntax,
		Port:     &portSyntax,
		Pathname: &pathSyntax,
		Search:   &searchSyntax,
		Hash:     &hashSyntax,
	}
)

func (s *syntax) canonical(text string) (string, error) {
	isPrefix := len(text) == 1 && s.prefix != 0 && text[0] == s.prefix
	if text == "" || isPrefix {
		return text, nil
	}
	return s.encode(text)
}

var (
	standIn = *weburl.MustParse("https://h/")
	// The https stand-in would turn the port pattern "443" into "". The standard's
	// tests and all browsers keep it.
	standInWithoutDefaultPort = *weburl.MustParse("x://h")
)

func encodeProtocol(text string) (string, error) {
	if kind := scheme.Of(text); kind.IsSpecial() {
		return kind.Name(), nil
	}
	u, err := weburl.Parse(text + "://dummy.invalid/")
	if err != nil {
		return "", weburl.ErrSchemeInvalid
	}
	return u.Scheme(), nil
}

func encodeUserinfo(text string) (string, error) {
	return weburl.PercentEncode(text, weburl.UserinfoSet), nil
}

func encodeHostname(text string) (string, error) {
	if ascii.LowerDomain.HasAll(text) && ascii.EndsDomain.Has(text[len(text)-1]) {
		return text, nil
	}
	u := standIn
	err := u.SetHostname(text)
	return u.Hostname(), err
}

func encodeIPv6(text string) (string, error) {
	if strings.Trim(text, "0123456789abcdefABCDEF[]:") != "" {
		return "", weburl.ErrIPv6InvalidCodePoint
	}
	return strings.ToLower(text), nil
}

func encodePort(text string) (string, error) {
	u := standInWithoutDefaultPort
	err := u.SetPort(text)
	return u.Port(), err
}

func encodePath(text string) (string, error) {
	if scan.PlainPathEnd(text, 0) == len(text) {
		return text, nil
	}
	// A piece from the middle of a segment must not gain a slash or pass for a dot segment.
	lead := "/-"
	if text[0] == '/' {
		lead = ""
	}
	u := standIn
	err := u.SetPathname(lead + text)
	if len(u.Pathname()) < len(lead) {
		return "", weburl.ErrInvalidSegment // a ".." climbed out of the piece
	}
	return u.Pathname()[len(lead):], err
}

func encodeOpaquePath(text string) (string, error) {
	// The hyphens keep the parser from reading a host or trimming a space.
	u, err := weburl.Parse("x:-" + text + "-")
	if err != nil {
		return "", err
	}
	path := u.Pathname()[len("-"):]
	if strings.ContainsAny(text, "?#") {
		return path, nil
	}
	return path[:len(path)-len("-")], nil
}

func encodeSearch(text string) (string, error) {
	u := standIn
	err := u.SetSearch("?" + text)
	return componentOf(&u, Search), err
}

func encodeHash(text string) (string, error) {
	u := standIn
	err := u.SetHash("#" + text)
	return componentOf(&u, Hash), err
}
