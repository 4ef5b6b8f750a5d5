package weburl

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A byteClass is a set of bytes, held as one bit of the classes table.
type byteClass uint32

const (
	// The bytes that each percent-encode set leaves alone.
	// https://url.spec.whatwg.org/#c0-control-percent-encode-set
	keptByC0Control byteClass = 1 << iota
	keptByFragment
	keptByQuery
	keptBySpecialQuery
	keptByPath
	keptByUserinfo
	keptByComponent
	keptByForm
	keptByURI
	keptByRFC3986
	keptInFilePath
	encodeSets = iota
)

const (
	plainPathByte   byteClass = 1 << (encodeSets + iota) // kept in a path, and not "\" or "|"
	schemeByte                                           // may follow a scheme's first letter
	hostByte                                             // not a forbidden host code point
	domainByte                                           // not a forbidden domain code point
	lowerDomainByte                                      // the same, and not upper case
	netHTTPHostByte                                      // reaches the wire as it is
	endsDomain                                           // last in a host, it rules out an IPv4 address
	urlCodePoint
	hexDigit
)

var classes = func() (table [256]byteClass) {
	add := func(class byteClass, members string) {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	derive := func(class, parent byteClass, except string) {
		for c := range table {
			if table[c]&parent != 0 {
				table[c] |= class
			}
		}
		for _, c := range []byte(except) {
			table[c] &^= class
		}
	}
	const upper, digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	const alphanumeric = upper + digits + "abcdefghijklmnopqrstuvwxyz"

	for c := range table {
		table[c] = hostByte
		if ' ' <= c && c <= '~' {
			table[c] |= keptByC0Control
		}
	}
	derive(keptByFragment, keptByC0Control, " \"<>`")
	derive(keptByQuery, keptByC0Control, ` "#<>`)
	derive(keptBySpecialQuery, keptByQuery, "'")
	derive(keptByPath, keptByQuery, "?^`{}")
	derive(keptByUserinfo, keptByPath, `/:;=@[\]|`)
	derive(keptByComponent, keptByUserinfo, "$%&+,")
	derive(keptByForm, keptByComponent, "!'()~")
	add(keptByURI, alphanumeric+"!#$&'()*+,-./:;=?@_~")
	add(keptByRFC3986, alphanumeric+"-._~")
	derive(keptInFilePath, keptByPath, `%\|`)

	derive(plainPathByte, keptByPath, `\|`)
	add(schemeByte, alphanumeric+"+-.")
	derive(hostByte, hostByte, "\x00\t\n\r #/:<>?@[\\]^|")
	derive(domainByte, keptByC0Control, ` #%/:<>?@[\]^|`)
	derive(lowerDomainByte, domainByte, upper)
	derive(endsDomain, lowerDomainByte, digits+"abcdefx.")
	add(netHTTPHostByte, alphanumeric+"!$&'()*+,-.:;=[]_~")
	add(urlCodePoint, alphanumeric+"!$&'()*+,-./:;=?@_~")
	add(hexDigit, digits+"abcdefABCDEF")
	return table
}()

func (class byteClass) index() int { return bits.TrailingZeros32(uint32(class)) }

func (class byteClass) has(c byte) bool { return classes[c]&class != 0 }

// span returns the index of the first byte of s[i:] that is outside the class,
// or len(s).
func (class byteClass) span(s string, i int) int {
	rest := s[i:]
	for len(rest) > 8 && class&commonTo(rest) != 0 {
		rest = rest[8:]
	}
	// The last eight bytes overlap some that have passed, but save a loop.
	if len(rest) <= 8 && len(s) >= 8 && class&commonTo(s[len(s)-8:]) != 0 {
		return len(s)
	}
	for i = len(s) - len(rest); uint(i) < uint(len(s)) && class.has(s[i]); i++ {
	}
	return i
}

// commonTo returns the classes that the first eight bytes of s all belong to.
func commonTo(s string) byteClass {
	return classes[s[0]] & classes[s[1]] & classes[s[2]] & classes[s[3]] &
		classes[s[4]] & classes[s[5]] & classes[s[6]] & classes[s[7]]
}

// countOutside returns how many bytes of s are outside the class.
func (class byteClass) countOutside(s string) (n int) {
	for _, c := range []byte(s[class.span(s, 0):]) {
		if !class.has(c) {
			n++
		}
	}
	return n
}

func isAlpha(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }

func toLower(c byte) byte {
	wide := uint32(c) // the compiler avoids a branch only for wider types
	if wide-'A' < 26 {
		wide |= 0x20
	}
	return byte(wide)
}

// hexValue uses bit 6, which only the letters have, in place of a branch.
func hexValue(digit byte) byte { return digit&0xF + digit>>6*9 }

func isASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

// byteAt returns s[i], or 0 outside s.
func byteAt(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

// indexOrEnd returns the index of the first c in s, or len(s).
func indexOrEnd(s string, c byte) int {
	return int(min(uint(strings.IndexByte(s, c)), uint(len(s))))
}
