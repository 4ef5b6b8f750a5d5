// Package scheme knows the syntax of a scheme, and the six special ones.
package scheme

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A Kind tells the special schemes apart.
// https://url.spec.whatwg.org/#special-scheme
type Kind uint8

// The kinds of scheme.
const (
	NotSpecial Kind = iota
	HTTPS
	HTTP
	File
	WSS
	WS
	FTP
)

// NoPort is the default port of a scheme that has none.
const NoPort = -1

var kinds = [...]struct {
	prefix      string
	defaultPort int
}{
	NotSpecial: {"://", NoPort},
	HTTPS:      {"https://", 443},
	HTTP:       {"http://", 80},
	File:       {"file://", NoPort},
	WSS:        {"wss://", 443},
	WS:         {"ws://", 80},
	FTP:        {"ftp://", 21},
}

// IsSpecial reports whether k is one of the six.
func (k Kind) IsSpecial() bool { return k != NotSpecial }

// IsNetwork reports whether k is special and not file, so that its URLs always have a host.
func (k Kind) IsNetwork() bool { return k != NotSpecial && k != File }

// Prefix returns what every URL of a special scheme starts with, such as "https://".
func (k Kind) Prefix() string { return kinds[k].prefix }

// Name returns a special scheme's name, or "".
func (k Kind) Name() string { return k.Prefix()[:len(k.Prefix())-len("://")] }

// DefaultPort returns the port that URLs of the scheme leave out, or NoPort.
func (k Kind) DefaultPort() int { return kinds[k].defaultPort }

// Of classifies a scheme in any letter case.
func Of(name string) Kind {
	first := ascii.At(name, 0) | 0x20 // this bit makes a letter lower case
	mayBeSpecial := first == 'h' || first == 'w' || first == 'f'
	if !mayBeSpecial || len(name) > len("https") {
		return NotSpecial
	}
	folded := fold(name)
	for k := HTTPS; k <= FTP; k++ {
		if foldedNames[k] == folded {
			return k
		}
	}
	return NotSpecial
}

// Lower returns a scheme in lower case. It allocates nothing for a special one.
func Lower(name string) string {
	if kind := Of(name); kind.IsSpecial() {
		return kind.Name()
	}
	return strings.ToLower(name)
}

// fold packs a short name into a number, with its letters in lower case.
func fold(name string) (folded uint64) {
	for i := range len(name) {
		folded = folded<<8 | uint64(name[i]|0x20)
	}
	return folded
}

var foldedNames = func() (folded [len(kinds)]uint64) {
	for k := range folded {
		folded[k] = fold(Kind(k).Name())
	}
	return folded
}()

// Length returns how many bytes at the start of s could be a scheme.
// https://url.spec.whatwg.org/#scheme-start-state
func Length(s string) int {
	if !ascii.IsAlpha(ascii.At(s, 0)) {
		return 0
	}
	return ascii.Scheme.ShortSpan(s, 1)
}

// Measure is Length, and also reports whether there are such bytes and none is a capital.
func Measure(s string) (n int, isLowerCase bool) {
	if !ascii.IsAlpha(ascii.At(s, 0)) {
		return 0, false
	}
	common := byte(0x20) // a bit that every byte of a scheme has, but for the capitals
	for ; n < len(s) && ascii.Scheme.Has(s[n]); n++ {
		common &= s[n]
	}
	return n, common != 0
}

// Protocol returns the scheme that s starts with, and its colon, or else "".
func Protocol(s string) string {
	n := Length(s)
	if n == 0 || ascii.At(s, n) != ':' {
		return ""
	}
	return s[:n+len(":")]
}

// IsValid reports whether all of s is a scheme.
func IsValid(s string) bool { return s != "" && Length(s) == len(s) }

// CommonPrefix recognizes the ways that most URLs start.
func CommonPrefix(s string) (k Kind, length int) {
	switch {
	case len(s) < 8:
	case s[:8] == "https://":
		return HTTPS, 8
	case s[:7] == "http://":
		return HTTP, 7
	case s[:7] == "file://":
		return File, 7
	case s[:6] == "wss://":
		return WSS, 6
	case s[:5] == "ws://":
		return WS, 5
	}
	return NotSpecial, 0
}
