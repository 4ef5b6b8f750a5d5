// Package ascii holds the sets of bytes that URLs are defined by, and small
// helpers for reading text a byte or a word at a time.
package ascii

import "math/bits"

// A Class is a set of bytes. Each is one bit, so one table holds them all. All 32 bits are in use.
type Class uint32

// The bytes that each percent-encode set leaves alone.
// https://url.spec.whatwg.org/#c0-control-percent-encode-set
const (
	KeptByC0Control Class = 1 << iota
	KeptByFragment
	KeptByQuery
	KeptBySpecialQuery
	KeptByPath
	KeptByUserinfo
	KeptByComponent
	KeptByForm
	KeptByURI
	KeptByRFC3986
	KeptBySpecialPath // kept in a path, except "\", which is written as "/"
	KeptInSegment     // what a path segment can hold with no special meaning
	KeptInFilePath    // URL code points, except "?"
	KeptInRawPath     // kept in a path, except "\"
	KeptByNetURL      // what net/url leaves alone in a path
	KeptInNetURLHost  // what net/http sends as it is

	// EncodeSets is the number of classes above.
	EncodeSets = iota
)

// The other classes.
const (
	PlainPath        Class = 1 << (EncodeSets + iota) // kept in a path, except "\" and "|"
	Scheme                                            // may follow a scheme's first letter
	Authority                                         // all but "/?#"
	SpecialAuthority                                  // the same, except "\"
	Host                                              // not a forbidden host code point
	Domain                                            // not a forbidden domain code point
	LowerDomain                                       // the same, and not upper case
	EndsDomain                                        // last in a host, it rules out an IPv4 address
	URLCodePoint
	HexDigit
	IPv6 // may be in an IPv6 address
	Alphanumeric
	KeptInQuotes   // printable, except a double quote and "\"
	KeepsPathShape // all but what may be in a dot segment or a drive, or end a path
	NoPairSign     // all but "=" and ":"
	PairName       // usual in the name of a pair
)

var classes = func() (table [256]Class) {
	add := func(class Class, members string) {
		for _, c := range []byte(members) {
			table[c] |= class
		}
	}
	derive := func(class, parent Class, except string) {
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
		table[c] = Authority | KeepsPathShape | NoPairSign
		if ' ' <= c && c <= '~' {
			table[c] |= KeptByC0Control
		}
	}
	add(Alphanumeric, alphanumeric)
	add(URLCodePoint, alphanumeric+"!$&'()*+,-./:;=?@_~")
	add(HexDigit, digits+"abcdefABCDEF")
	add(IPv6, digits+"abcdefABCDEF:.")
	add(Scheme, alphanumeric+"+-.")

	derive(KeptByFragment, KeptByC0Control, " \"<>`")
	derive(KeptByQuery, KeptByC0Control, ` "#<>`)
	derive(KeptBySpecialQuery, KeptByQuery, "'")
	derive(KeptByPath, KeptByQuery, "?^`{}")
	derive(KeptByUserinfo, KeptByPath, `/:;=@[\]|`)
	derive(KeptByComponent, KeptByUserinfo, "$%&+,")
	derive(KeptByForm, KeptByComponent, "!'()~")
	add(KeptByURI, alphanumeric+"!#$&'()*+,-./:;=?@_~")
	add(KeptByRFC3986, alphanumeric+"-._~")
	derive(KeptInSegment, URLCodePoint, "!'()*+,/;?")
	derive(KeptInFilePath, URLCodePoint, "?")
	derive(KeptBySpecialPath, KeptByPath, `\`)
	derive(KeptInRawPath, KeptByPath, `\`)
	add(KeptByNetURL, alphanumeric+"-._~$&+,/:;=@")
	add(KeptInNetURLHost, alphanumeric+"!$&'()*+,-.:;=[]_~")

	derive(KeptInQuotes, KeptByC0Control, `"\`)
	derive(KeepsPathShape, KeepsPathShape, ".%|?#")
	derive(NoPairSign, NoPairSign, "=:")
	add(PairName, alphanumeric+"-._[]%")
	derive(PlainPath, KeptByPath, `\|`)
	derive(Authority, Authority, "/?#")
	derive(SpecialAuthority, Authority, `\`)
	derive(Host, SpecialAuthority, "\x00\t\n\r :<>@[]^|")
	derive(Domain, KeptByC0Control, ` #%/:<>?@[\]^|`)
	derive(LowerDomain, Domain, upper)
	derive(EndsDomain, LowerDomain, digits+"abcdefx.")
	return table
}()

// Index numbers the classes from 0.
func (class Class) Index() int { return bits.TrailingZeros32(uint32(class)) }

// Has reports whether c is in the class.
func (class Class) Has(c byte) bool { return classes[c]&class != 0 }

// HasAll reports whether every byte of s is in the class.
func (class Class) HasAll(s string) bool { return class.Span(s, 0) == len(s) }

// Span returns the index of the first byte of s[i:] that is outside the class,
// or len(s).
func (class Class) Span(s string, i int) int {
	rest := s[i:]
	for len(rest) > 8 && class&commonTo(rest) != 0 {
		rest = rest[8:]
	}
	// The last eight bytes overlap some that have passed, but save a loop.
	if len(rest) <= 8 && len(s) >= 8 && class&commonTo(s[len(s)-8:]) != 0 {
		return len(s)
	}
	return class.ShortSpan(s, len(s)-len(rest))
}

// ShortSpan is Span for a run that is likely to end within a few bytes.
func (class Class) ShortSpan(s string, i int) int {
	for uint(i) < uint(len(s)) && class.Has(s[i]) {
		i++
	}
	return i
}

// commonTo returns the classes that the first eight bytes of s all belong to.
func commonTo(s string) Class {
	return classes[s[0]] & classes[s[1]] & classes[s[2]] & classes[s[3]] &
		classes[s[4]] & classes[s[5]] & classes[s[6]] & classes[s[7]]
}

// SpanBack returns where the run of the class that ends at s[:i] starts.
func (class Class) SpanBack(s string, i int) int {
	for uint(i-1) < uint(len(s)) && class.Has(s[i-1]) {
		i--
	}
	return i
}
