package uts46

import (
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"golang.org/x/net/idna"
)

// Encoding is the direction that parsing takes, so it is written here to need no
// allocation. Decoding is x/net/idna's, whose bare Punycode profile uses no tables.
// https://www.rfc-editor.org/rfc/rfc3492

const (
	punycodePrefix = "xn--"
	punycodeDigits = "abcdefghijklmnopqrstuvwxyz0123456789"

	radix        = 36
	minThreshold = 1
	maxThreshold = 26
	initialBias  = 72
)

// A number's digits go on until one is below the threshold for its place,
// where place is radix for the first digit, 2*radix for the second, and so on.
func threshold(place, bias int32) uint32 {
	return uint32(min(max(place-bias, minThreshold), maxThreshold))
}

// nextBias adapts the thresholds after a delta that made the label length long.
func nextBias(delta, length uint32, first bool) (bias int32) {
	const damp, skew, step = 700, 38, radix - minThreshold
	if first {
		delta /= damp
	} else {
		delta /= 2
	}
	for delta += delta / length; delta > step*maxThreshold/2; delta /= step {
		bias += radix
	}
	return bias + int32((step+1)*delta/(delta+skew))
}

// appendPunycode appends "xn--" and the Punycode of label. MaxLabelLength keeps
// its numbers from overflowing.
func appendPunycode(dst []byte, label []rune) []byte {
	dst = append(dst, punycodePrefix...)
	var placed uint32
	next := utf8.MaxRune // the smallest code point still to place
	for _, r := range label {
		if r < utf8.RuneSelf {
			dst = append(dst, byte(r))
			placed++
		} else {
			next = min(next, r)
		}
	}
	if placed > 0 {
		dst = append(dst, '-')
	}

	// The other code points are placed from the smallest up. Think of a counter that steps
	// through each position for each code point in turn: delta is its steps since the last one.
	var delta uint32
	basic := placed
	bias := int32(initialBias)
	for current := rune(utf8.RuneSelf); int(placed) < len(label); current++ {
		delta += uint32(next-current) * (placed + 1)
		current, next = next, utf8.MaxRune
		for _, r := range label {
			switch {
			case r < current:
				delta++
			case r > current:
				next = min(next, r)
			default:
				dst = appendNumber(dst, delta, bias)
				placed++
				if int(placed) == len(label) {
					return dst
				}
				bias = nextBias(delta, placed, placed == basic+1)
				delta = 0
			}
		}
		delta++
	}
	return dst
}

func appendNumber(dst []byte, n uint32, bias int32) []byte {
	for place := int32(radix); ; place += radix {
		t := threshold(place, bias)
		if n < t {
			return append(dst, punycodeDigits[n])
		}
		dst = append(dst, punycodeDigits[t+(n-t)%(radix-t)])
		n = (n - t) / (radix - t)
	}
}

// decodePunycode decodes a lower-case ASCII label that starts with "xn--". The
// result must not be all ASCII.
func decodePunycode(label []rune) ([]rune, error) {
	decoded, err := idna.Punycode.ToUnicode(string(label))
	switch {
	case err != nil && len(label) > len(punycodePrefix)+MaxLabelLength: // idna has the same limit
		return nil, ErrLabelTooLong
	case err != nil || ascii.Valid(decoded):
		return nil, ErrInvalid
	}
	return []rune(decoded), nil
}
