package uts46

import (
	"slices"
	"unicode/utf8"
)

// Punycode is here, and not taken from x/net/idna, because that package works
// on strings, which costs allocations, and links its own Unicode tables.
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

	var delta uint32
	basic, bias := placed, int32(initialBias)
	for current := rune(utf8.RuneSelf); int(placed) < len(label); current, delta = current+1, delta+1 {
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
				if placed++; int(placed) == len(label) {
					return dst
				}
				bias, delta = nextBias(delta, placed, placed == basic+1), 0
			}
		}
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
	digits := label[len(punycodePrefix):]
	var decoded []rune
	for i := len(digits) - 1; i > 0; i-- {
		if digits[i] == '-' {
			decoded, digits = slices.Clone(digits[:i]), digits[i+1:]
			break
		}
	}
	if len(digits) == 0 {
		return nil, ErrInvalid
	}

	var position uint32
	basic, bias, r := len(decoded), int32(initialBias), rune(utf8.RuneSelf)
	for len(digits) > 0 {
		if len(decoded) >= MaxLabelLength {
			return nil, ErrLabelTooLong
		}
		delta, n := readNumber(digits, bias)
		length := uint32(len(decoded) + 1)
		position += delta
		if r += rune(position / length); n == 0 || r > utf8.MaxRune {
			return nil, ErrInvalid
		}
		bias, digits = nextBias(delta, length, len(decoded) == basic), digits[n:]
		position %= length
		decoded = slices.Insert(decoded, int(position), r)
		position++
	}
	return decoded, nil
}

// readNumber returns the number that digits start with, and its length. That is
// 0 if the number is malformed, or too large to lead to a code point.
func readNumber(digits []rune, bias int32) (number uint32, length int) {
	sum, weight := uint64(0), uint64(1)
	for i, r := range digits {
		digit := uint64(r - 'a')
		if '0' <= r && r <= '9' {
			digit = uint64(r-'0') + 26
		} else if r < 'a' || r > 'z' {
			break
		}
		if sum += digit * weight; sum > utf8.MaxRune*MaxLabelLength {
			break
		}
		t := uint64(threshold(int32(i+1)*radix, bias))
		if digit < t {
			return uint32(sum), i + 1
		}
		weight *= radix - t
	}
	return 0, 0
}
