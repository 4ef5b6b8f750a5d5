package weburl

import "unicode/utf8"

// A byteClass is a set of ASCII bytes, held as one bit of the classes table.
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

	neverEncoded    // kept in a path, a query and a fragment, or a delimiter of them
	plainPathByte   // kept in a path, and no backslash
	plainFormByte   // decodes to itself in the form format
	schemeByte      // may follow a scheme's first letter
	hostByte        // not a forbidden host code point
	domainByte      // not a forbidden domain code point
	lowerDomainByte // the same, and not upper case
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

	for c := range utf8.RuneSelf {
		table[c] = hostByte | plainFormByte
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

	derive(neverEncoded, keptByPath, "'")
	add(neverEncoded, "?#")
	derive(plainPathByte, keptByPath, `\`)
	derive(plainFormByte, plainFormByte, "%+")
	add(schemeByte, alphanumeric+"+-.")
	derive(hostByte, hostByte, "\x00\t\n\r #/:<>?@[\\]^|")
	derive(domainByte, keptByC0Control, ` #%/:<>?@[\]^|`)
	derive(lowerDomainByte, domainByte, upper)
	add(urlCodePoint, alphanumeric+"!$&'()*+,-./:;=?@_~")
	add(hexDigit, digits+"abcdefABCDEF")
	return table
}()

func (class byteClass) has(c byte) bool { return classes[c]&class != 0 }

// span returns the index of the first byte of s[i:] that is outside the class,
// or len(s).
func (class byteClass) span(s string, i int) int {
	for ; i <= len(s)-8; i += 8 {
		w := s[i : i+8]
		if class&classes[w[0]]&classes[w[1]]&classes[w[2]]&classes[w[3]]&
			classes[w[4]]&classes[w[5]]&classes[w[6]]&classes[w[7]] == 0 {
			break
		}
	}
	for i < len(s) && class.has(s[i]) {
		i++
	}
	return i
}

// countOutside returns how many bytes of s are outside the class.
func (class byteClass) countOutside(s string) (n int) {
	for i := class.span(s, 0); i < len(s); i++ {
		if !class.has(s[i]) {
			n++
		}
	}
	return n
}

func isAlpha(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }

func toLower(c byte) byte {
	if c-'A' < 26 {
		c |= 0x20
	}
	return c
}

func hexValue(digit byte) byte {
	if isDigit(digit) {
		return digit - '0'
	}
	return (digit | 0x20) - 'a' + 10
}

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
