package uts46

import "slices"

const (
	zeroWidthNonJoiner = 0x200C
	zeroWidthJoiner    = 0x200D
	viramaClass        = 9
)

func hasPunycodePrefix(label []rune) bool {
	return len(label) >= 4 && [4]rune(label) == [4]rune{'x', 'n', '-', '-'}
}

// meetsStrictRules applies CheckHyphens and UseSTD3ASCIIRules to a non-empty label.
func meetsStrictRules(label []rune) bool {
	if label[0] == '-' || label[len(label)-1] == '-' || len(label) >= 4 && label[2] == '-' && label[3] == '-' {
		return false
	}
	return !slices.ContainsFunc(label, func(r rune) bool {
		return r < 0x80 && r != '-' && flagsOf(r)&alphanumeric == 0
	})
}

// joinersInContext applies CheckJoiners.
// https://www.rfc-editor.org/rfc/rfc5892#appendix-A.1
func joinersInContext(label []rune) bool {
	for i, r := range label {
		if r != zeroWidthJoiner && r != zeroWidthNonJoiner || i > 0 && propertyOf(label[i-1]).combiningClass == viramaClass {
			continue
		}
		if r == zeroWidthJoiner || neighbour(label, i, -1)&joinsNext == 0 || neighbour(label, i, +1)&joinsPrevious == 0 {
			return false
		}
	}
	return true
}

// neighbour returns the flags of the nearest code point on one side of label[i]
// that is not transparent to joining.
func neighbour(label []rune, i, step int) flags {
	for i += step; 0 <= i && i < len(label); i += step {
		if f := flagsOf(label[i]); f&transparent == 0 {
			return f
		}
	}
	return 0
}

// meetsBidiRule applies CheckBidi to a non-empty label; all is the union of its flags.
// https://www.rfc-editor.org/rfc/rfc5893#section-2
func meetsBidiRule(label []rune, all flags) bool {
	end := len(label) - 1
	for end > 0 && flagsOf(label[end])&bidiNSM != 0 {
		end--
	}
	first, last := flagsOf(label[0]), flagsOf(label[end])
	if first&bidiR != 0 {
		return all&(bidiL|bidiSpace) == 0 && last&(bidiR|bidiEN|bidiAN) != 0 && all&(bidiEN|bidiAN) != bidiEN|bidiAN
	}
	return first&bidiL != 0 && all&(bidiR|bidiAN|bidiSpace) == 0 && last&(bidiL|bidiEN) != 0
}
