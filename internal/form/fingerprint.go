package form

import "unicode/utf8"

// fingerprintOf hashes a name to one byte, so that most names that differ can be told
// apart without comparing them. It reads only three bytes, whatever the name's length:
//
//	name        first   next to last   last
//	field_17    f       1              7
//	field_27    f       2              7
//	utm_term    u       r              m
//
// Names in one query often share a prefix and end in a number, which is why two of the
// three are at the end.
//
// A caller's name may not be UTF-8, and must then find the pair in which those bytes became
// U+FFFD. So a name has the same fingerprint as its [ValidUTF8] form: 0, if one of the three
// bytes is not ASCII. Mending changes no byte that is ASCII, and adds none.
func fingerprintOf(name string) byte {
	if name == "" {
		return 0
	}
	first := name[0]
	nextToLast := name[max(len(name)-2, 0)]
	last := name[len(name)-1]
	if first|nextToLast|last >= utf8.RuneSelf {
		return 0
	}
	return first*37 + nextToLast*11 + last
}
