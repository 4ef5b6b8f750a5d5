package uts46

const (
	zeroWidthNonJoiner = 0x200C
	zeroWidthJoiner    = 0x200D
	viramaClass        = 9
)

func hasPunycodePrefix(label []rune) bool {
	return len(label) >= 4 && [4]rune(label) == [4]rune{'x', 'n', '-', '-'}
}

// meetsHyphenRules applies CheckHyphens to a non-empty label.
func meetsHyphenRules(label []rune) bool {
	return label[0] != '-' && label[len(label)-1] != '-' && (len(label) < 4 || label[2] != '-' || label[3] != '-')
}

// joinersInContext applies CheckJoiners.
// https://www.rfc-editor.org/rfc/rfc5892#appendix-A.1
func joinersInContext(label []rune) bool {
	for i, r := range label {
		if r != zeroWidthJoiner && r != zeroWidthNonJoiner {
			continue
		}
		if i > 0 && propertyOf(label[i-1]).combiningClass == viramaClass {
			continue
		}
		// Elsewhere only a non-joiner may stand, and only between letters that would join.
		wouldJoin := neighbour(label, i, -1)&joinsNext != 0 && neighbour(label, i, +1)&joinsPrevious != 0
		if r == zeroWidthJoiner || !wouldJoin {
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

// meetsBidiRule applies CheckBidi to a non-empty label, given the flags of its
// first code point and the union of them all.
// https://www.rfc-editor.org/rfc/rfc5893#section-2
func meetsBidiRule(label []rune, first, all flags) bool {
	var last flags // of the last code point that is no nonspacing mark
	for i := len(label) - 1; i >= 0 && last == 0; i-- {
		if f := flagsOf(label[i]); f&bidiNSM == 0 {
			last = f
		}
	}
	if first&bidiR != 0 {
		mixesDigits := all&bidiEN != 0 && all&bidiAN != 0
		return all&(bidiL|bidiSpace) == 0 && last&(bidiR|bidiEN|bidiAN) != 0 && !mixesDigits
	}
	return first&bidiL != 0 && all&(bidiR|bidiAN|bidiSpace) == 0 && last&(bidiL|bidiEN) != 0
}
