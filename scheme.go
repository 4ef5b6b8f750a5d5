package weburl

import "strings"

// schemeKind tells the special schemes apart.
// https://url.spec.whatwg.org/#special-scheme
type schemeKind uint8

const (
	notSpecial schemeKind = iota
	schemeHTTPS
	schemeHTTP
	schemeFile
	schemeWSS
	schemeWS
	schemeFTP
)

const noPort = -1

var schemes = [...]struct {
	prefix      string // what every URL of the scheme starts with
	defaultPort int
}{
	notSpecial:  {"", noPort},
	schemeHTTPS: {"https://", 443},
	schemeHTTP:  {"http://", 80},
	schemeFile:  {"file://", noPort},
	schemeWSS:   {"wss://", 443},
	schemeWS:    {"ws://", 80},
	schemeFTP:   {"ftp://", 21},
}

func (k schemeKind) isSpecial() bool  { return k != notSpecial }
func (k schemeKind) prefix() string   { return schemes[k].prefix }
func (k schemeKind) defaultPort() int { return schemes[k].defaultPort }

// kindOf classifies an ASCII scheme in any letter case.
func kindOf(scheme string) schemeKind {
	for k := schemeHTTPS; k <= schemeFTP; k++ {
		name := k.prefix()[:len(k.prefix())-len("://")]
		if len(name) == len(scheme) && strings.EqualFold(name, scheme) {
			return k
		}
	}
	return notSpecial
}

// schemeLength returns how many bytes at the start of s could be a scheme.
// https://url.spec.whatwg.org/#scheme-start-state
func schemeLength(s string) int {
	if !isAlpha(byteAt(s, 0)) {
		return 0
	}
	n := 1
	for n < len(s) && schemeByte.has(s[n]) {
		n++
	}
	return n
}

// commonPrefix recognizes the three ways that most URLs start.
func commonPrefix(s string) (scheme schemeKind, length int) {
	switch {
	case len(s) < 8:
	case s[:8] == "https://":
		return schemeHTTPS, 8
	case s[:7] == "http://":
		return schemeHTTP, 7
	case s[:7] == "file://":
		return schemeFile, 7
	}
	return notSpecial, 0
}
