// Package uts46 converts domains between Unicode and ASCII by UTS #46, with
// the options that the URL Standard sets. It has its own Unicode tables, so a
// domain does not depend on the Go version.
//
// https://www.unicode.org/reports/tr46/
package uts46

//go:generate go run ./gen ../../../shared/unicode tables.go

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

// MaxLabelLength is the most code points in a label that needs Punycode, whose
// cost grows with the square of the length.
const MaxLabelLength = 256

// The lengths that DNS allows, in bytes.
const (
	maxDNSLabel = 63
	maxDNSName  = 253
)

// The reasons that a domain is refused.
var (
	ErrInvalid      = errors.New("invalid domain")
	ErrLabelTooLong = errors.New("label too long")
	ErrTooLong      = errors.New("domain too long")
)

// AppendASCII appends the ToASCII form of domain to dst, and says whether that
// has anything but letters, digits, hyphens and dots. It gives up once dst has
// more than limit bytes.
func AppendASCII(dst []byte, domain string, limit int) (_ []byte, hasPunctuation bool, err error) {
	c := converter{limit: limit}
	dst, err = c.convert(dst, domain)
	return dst, c.seen&punctuation != 0, err
}

// IsStrictlyValid reports whether ToASCII accepts domain with CheckHyphens,
// UseSTD3ASCIIRules and VerifyDnsLength set.
func IsStrictlyValid(domain string) bool {
	if isEverydayDomain(domain) {
		return true
	}
	c := converter{limit: maxDNSName, strict: true}
	_, err := c.convert(nil, domain)
	return err == nil
}

// isEverydayDomain accepts a short domain of letters and digits, with single dots
// and hyphens between them. That meets every rule.
func isEverydayDomain(domain string) bool {
	if len(domain) > maxDNSLabel {
		return false
	}
	for i := 0; ; {
		end := ascii.Alphanumeric.ShortSpan(domain, i)
		switch {
		case end == i:
			return false
		case end == len(domain):
			return true
		case domain[end] != '.' && domain[end] != '-':
			return false
		}
		i = end + 1
	}
}

// ToUnicode returns the ToUnicode form of domain. It gives up once that has
// more than limit bytes.
func ToUnicode(domain string, limit int) (string, error) {
	c := converter{limit: limit, toUnicode: true}
	text, err := c.convert(nil, domain)
	return string(text), err
}

// converter works one label at a time, so its memory does not grow with the
// number of labels.
type converter struct {
	limit             int
	strict, toUnicode bool

	seen           flags // the union over the labels so far
	breaksBidiRule bool  // which matters only if some label is right-to-left
}

// convert is the Processing algorithm: map, break into labels, then the rest.
func (c *converter) convert(dst []byte, domain string) (_ []byte, err error) {
	buffer := make([]rune, 0, 32)
	for {
		if cap(dst)-len(dst) < maxDNSLabel {
			// append alone would grow a long domain in many small steps.
			dst = slices.Grow(dst, min(max(len(dst), 3*len(domain)), c.limit))
		}
		n := plainLabelLength(domain)
		if n > 0 {
			dst = append(dst, domain[:n]...)
		} else {
			dst, n, err = c.convertLabel(dst, buffer, domain)
		}
		if err != nil {
			return nil, err
		}
		if len(dst) > c.limit {
			return nil, ErrTooLong
		}
		if n == len(domain) {
			break
		}
		_, dotSize := utf8.DecodeRuneInString(domain[n:]) // other characters map to a dot too
		dst = append(dst, '.')
		domain = domain[n+dotSize:]
	}
	if c.seen&(bidiR|bidiAN) != 0 && c.breaksBidiRule {
		return nil, ErrInvalid
	}
	return dst, nil
}

// convertLabel appends the first label of domain, and returns its length there.
func (c *converter) convertLabel(dst []byte, buffer []rune, domain string) (_ []byte, length int, err error) {
	label, all, length, err := mapLabel(buffer, domain)
	if err != nil {
		return nil, 0, err
	}
	dst, err = c.appendLabel(dst, label, all)
	return dst, length, err
}

// plainLabelLength returns the length of the first label if it is one such as
// "www", which meets every rule as it stands, and otherwise 0.
func plainLabelLength(domain string) int {
	n := 0
	for n < len(domain) && 'a' <= domain[n] && domain[n] <= 'z' {
		n++
	}
	endsLabel := n == len(domain) || domain[n] == '.'
	if n > maxDNSLabel || !endsLabel {
		return 0
	}
	return n
}

// mapLabel appends the mapped code points of the first label to label. It
// returns the union of their flags, and the label's length in domain.
func mapLabel(label []rune, domain string) (_ []rune, all flags, length int, err error) {
	for i, r := range domain {
		e := entry(r)
		switch {
		case r == '.':
			return label, all, i, nil
		case len(label) > MaxLabelLength*maxDecomposition && all&nonASCII != 0:
			return nil, 0, 0, ErrLabelTooLong // not even NFC can make it short enough
		case e == 0:
			return nil, 0, 0, ErrInvalid
		case e&mappedBit == 0:
			label = append(label, r)
			all |= properties[e].flags
		case mapping(e) == ".": // no other mapping has a dot
			return label, all, i, nil
		default:
			for _, r := range mapping(e) {
				label = append(label, r)
				all |= flagsOf(r)
			}
		}
	}
	return label, all, len(domain), nil
}

// appendLabel normalizes or decodes a mapped label, checks it and writes it out.
func (c *converter) appendLabel(dst []byte, label []rune, all flags) (_ []byte, err error) {
	if all&nonASCII == 0 && hasPunycodePrefix(label) {
		label, err = decodePunycode(label)
		if err != nil {
			return nil, err
		}
		all = unionOfFlags(label)
		isNFC := all&unstable == 0 || slices.Equal(label, nfc(label))
		if all == 0 || !isNFC {
			return nil, ErrInvalid
		}
	} else if all&unstable != 0 && len(label) <= MaxLabelLength*maxDecomposition && !isSurelyNFC(label) {
		label = nfc(label)
		all = unionOfFlags(label)
	}
	if all&nonASCII != 0 && len(label) > MaxLabelLength {
		return nil, ErrLabelTooLong
	}
	if len(label) > 0 && !c.checkLabel(label, all) {
		return nil, ErrInvalid
	}

	start := len(dst)
	if all&nonASCII == 0 || c.toUnicode {
		for _, r := range label {
			dst = utf8.AppendRune(dst, r)
		}
	} else {
		dst = appendPunycode(dst, label)
	}
	if size := len(dst) - start; c.strict && (size == 0 || size > maxDNSLabel) {
		return nil, ErrInvalid
	}
	return dst, nil
}

// unionOfFlags returns 0 if a code point is not valid.
func unionOfFlags(label []rune) (all flags) {
	for _, r := range label {
		if flagsOf(r) == 0 {
			return 0
		}
		all |= flagsOf(r)
	}
	return all
}

// checkLabel applies the Validity Criteria to a normalized, non-empty label.
func (c *converter) checkLabel(label []rune, all flags) bool {
	first := flagsOf(label[0])
	c.seen |= all
	c.breaksBidiRule = c.breaksBidiRule || !meetsBidiRule(label, first, all)
	switch {
	case all == 0: // a code point is not valid
		return false
	case first&mark != 0 || hasPunycodePrefix(label):
		return false
	case all&joiner != 0 && !joinersInContext(label):
		return false
	}
	return !c.strict || (all&punctuation == 0 && meetsHyphenRules(label))
}
