// Package uts46 converts domains between Unicode and ASCII by UTS #46, with
// the options that the URL Standard sets. It has its own Unicode tables, so a
// domain does not depend on the Go version.
//
// https://www.unicode.org/reports/tr46/
package uts46

import (
	"errors"
	"slices"
	"unicode/utf8"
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

// AppendASCII appends the ToASCII form of domain to dst. It gives up once dst
// has more than limit bytes.
func AppendASCII(dst []byte, domain string, limit int) ([]byte, error) {
	c := converter{limit: limit}
	return c.convert(dst, domain)
}

// IsStrictlyValid reports whether ToASCII accepts domain with CheckHyphens,
// UseSTD3ASCIIRules and VerifyDnsLength set.
func IsStrictlyValid(domain string) bool {
	c := converter{limit: maxDNSName, strict: true}
	_, err := c.convert(nil, domain)
	return err == nil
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

	// The bidi rule binds every label, but only if one of them is right-to-left.
	rightToLeft, breaksBidiRule bool
}

// convert is the Processing algorithm: map, break into labels, then the rest.
func (c *converter) convert(dst []byte, domain string) (_ []byte, err error) {
	label := make([]rune, 0, maxDNSLabel+1)
	ascii := true
	for i, r := range domain {
		text, mapped := mappingOf(r)
		if !mapped {
			if flagsOf(r) == 0 {
				return nil, ErrInvalid
			}
			text = domain[i : i+utf8.RuneLen(r)]
		}
		for _, r := range text {
			if r != '.' {
				label = append(label, r)
				ascii = ascii && r < utf8.RuneSelf
				continue
			}
			if dst, err = c.appendLabel(dst, label, ascii); err != nil {
				return nil, err
			}
			dst, label, ascii = append(dst, '.'), label[:0], true
		}
		if !ascii && len(label) > MaxLabelLength*maxDecomposition {
			return nil, ErrLabelTooLong
		}
	}
	if dst, err = c.appendLabel(dst, label, ascii); err != nil {
		return nil, err
	}
	if c.rightToLeft && c.breaksBidiRule {
		return nil, ErrInvalid
	}
	return dst, nil
}

// appendLabel normalizes or decodes a mapped label, checks it and writes it out.
func (c *converter) appendLabel(dst []byte, label []rune, ascii bool) (_ []byte, err error) {
	encoded := ascii && hasPunycodePrefix(label)
	if encoded {
		if label, err = decodePunycode(label); err != nil {
			return nil, err
		}
		ascii = false
	}
	if !ascii && slices.ContainsFunc(label, func(r rune) bool { return flagsOf(r)&unstable != 0 }) {
		normalized := nfc(label)
		if encoded && !slices.Equal(label, normalized) {
			return nil, ErrInvalid
		}
		label = normalized
	}
	if !ascii && len(label) > MaxLabelLength {
		return nil, ErrLabelTooLong
	}
	if len(label) > 0 && !c.checkLabel(label) {
		return nil, ErrInvalid
	}

	start := len(dst)
	if ascii || c.toUnicode {
		for _, r := range label {
			dst = utf8.AppendRune(dst, r)
		}
	} else {
		dst = appendPunycode(dst, label)
	}
	if size := len(dst) - start; c.strict && (size == 0 || size > maxDNSLabel) {
		return nil, ErrInvalid
	}
	if len(dst) > c.limit {
		return nil, ErrTooLong
	}
	return dst, nil
}

// checkLabel applies the Validity Criteria to a normalized, non-empty label.
func (c *converter) checkLabel(label []rune) bool {
	var all flags
	for _, r := range label {
		f := flagsOf(r)
		if f == 0 {
			return false
		}
		all |= f
	}
	c.rightToLeft = c.rightToLeft || all&(bidiR|bidiAN) != 0
	c.breaksBidiRule = c.breaksBidiRule || !meetsBidiRule(label, all)
	return flagsOf(label[0])&mark == 0 && !hasPunycodePrefix(label) && joinersInContext(label) &&
		(!c.strict || meetsStrictRules(label))
}
