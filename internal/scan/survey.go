package scan

import (
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/whitespace"
)

// surveyWeights counts in its low half the bytes that a path, query or fragment
// may have to encode, and in its high half tabs and newlines.
var surveyWeights = func() (table [256]uint64) {
	for c := range table {
		switch c := byte(c); {
		case whitespace.IsTab(c):
			table[c] = 1 << 32
		case !ascii.KeptByPath.Has(c) || !ascii.KeptBySpecialQuery.Has(c):
			table[c] = 1
		}
	}
	return table
}()

// Survey counts the bytes that a path, query or fragment may have to encode,
// which include "?" and "#", and the tabs and newlines.
func Survey(s string) (escapes, tabsAndNewlines int) {
	var sum uint64
	for t := &surveyWeights; len(s) > 8; s = s[8:] {
		sum += t[s[0]] + t[s[1]] + t[s[2]] + t[s[3]] + t[s[4]] + t[s[5]] + t[s[6]] + t[s[7]]
	}
	for _, c := range []byte(s) {
		sum += surveyWeights[c]
	}
	return int(uint32(sum)), int(sum >> 32)
}
