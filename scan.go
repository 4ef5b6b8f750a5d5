package weburl

import "math/bits"

// scanWeights lets scan judge eight bytes with one sum and one branch. A byte's
// weight depends on its place k among the eight:
//
//   - Bits 2k and 2k+1 are a counter, and the path stops being plain where one
//     reaches 2. A byte that a path cannot keep adds 2 to its counter. A "." or
//     "%" adds 1, and a slash adds 1 to the next counter, so together they mark
//     what may be a dot segment. From the last place, it sets bit 31 to carry.
//   - Bit 16+k is set for a byte that a lower-case domain cannot have.
type scanWeights [8][256]uint32

const (
	pathStops   = 0xAAAA // the upper bit of each counter
	domainShift = 16
	domainStops = 0xFF << domainShift
	carryShift  = 31
)

// weights is a pointer so that the compiler keeps its address in a register.
var weights = func() *scanWeights {
	var table scanWeights
	for k := range table {
		for c := range table[k] {
			if !plainPathByte.has(byte(c)) {
				table[k][c] += 2 << (2 * k)
			}
			if !lowerDomainByte.has(byte(c)) {
				table[k][c] += 1 << (domainShift + k)
			}
		}
		table[k]['.'] += 1 << (2 * k)
		table[k]['%'] += 1 << (2 * k)
		if k < 7 {
			table[k]['/'] += 1 << (2 * (k + 1))
		}
	}
	table[7]['/'] += 1 << carryShift
	return &table
}()

func (t *scanWeights) sum(s string) uint32 {
	return t[0][s[0]] + t[1][s[1]] + t[2][s[2]] + t[3][s[3]] + t[4][s[4]] + t[5][s[5]] + t[6][s[6]] + t[7][s[7]]
}

// scan reads s[i:] once for both a host and a path. pathStop is the first byte
// that a path cannot keep, or the first "." or "%" after a slash, or len(s).
// domainStop is the first byte that a lower-case domain cannot have, but no
// later than pathStop.
func scan(s string, i int) (domainStop, pathStop int) {
	t, rest := weights, s[i:]
	if len(rest) < 8 {
		return scanShort(s, i)
	}
	var sum, domain uint32
	var afterDomain int // len(rest) when domain was set
	for ; len(rest) > 8; rest = rest[8:] {
		sum = sum>>carryShift + t.sum(rest)
		if domain&domainStops == 0 {
			domain, afterDomain = sum, len(rest)
		}
		if sum&pathStops != 0 {
			return stops(len(s)-afterDomain, domain, len(s)-len(rest), sum)
		}
	}
	// The last eight bytes may overlap those before, and then need no carry.
	sum = sum>>carryShift&uint32(len(rest)>>3) + t.sum(s[len(s)-8:])
	if domain&domainStops == 0 {
		domain, afterDomain = sum, 8
	}
	return stops(len(s)-afterDomain, domain, len(s)-8, sum)
}

func scanShort(s string, i int) (domainStop, pathStop int) {
	sum := weights[len(s)-i][0] // a stop, in place of the end
	for k, c := range []byte(s[i:]) {
		sum += weights[k][c]
	}
	return stops(i, sum, i, sum)
}

// stops turns the sums of the bytes at two positions into scan's results.
func stops(domainAt int, domain uint32, pathAt int, path uint32) (domainStop, pathStop int) {
	pathStop = pathAt + bits.TrailingZeros16(uint16(path)&pathStops)>>1
	return min(domainAt+bits.TrailingZeros8(uint8(domain>>domainShift)), pathStop), pathStop
}

// plainPathEnd returns where the path at s[i:] stops being plain: at a byte that
// it cannot keep, or at a dot segment.
func plainPathEnd(s string, i int) int {
	for i < len(s) && plainPathByte.has(s[i]) && !mayStartDotSegment(s[i:]) {
		_, i = scan(s, i) // it moves on, for only a slash makes a "." or "%" a stop
	}
	return i
}

// mayStartDotSegment is true of every dot segment, wherever the path ends.
func mayStartDotSegment(s string) bool {
	if s[0] != '.' && s[0] != '%' {
		return false
	}
	n, dots := leadingDots(s)
	return dots > 0 && (n == len(s) || s[n] == '/' || !plainPathByte.has(s[n]))
}

// surveyWeights counts in its low half the bytes that a path, query or fragment
// may have to encode, and in its high half tabs and newlines.
var surveyWeights = func() (table [256]uint64) {
	for c := range table {
		switch c := byte(c); {
		case isTabOrNewline(c):
			table[c] = 1 << 32
		case c != '?' && c != '#' && !(keptByPath.has(c) && keptBySpecialQuery.has(c)):
			table[c] = 1
		}
	}
	return table
}()

// survey counts what the parser must know before it starts.
func survey(s string) (escapes, tabsAndNewlines int) {
	var sum uint64
	for t := &surveyWeights; len(s) > 8; s = s[8:] {
		sum += t[s[0]] + t[s[1]] + t[s[2]] + t[s[3]] + t[s[4]] + t[s[5]] + t[s[6]] + t[s[7]]
	}
	for _, c := range []byte(s) {
		sum += surveyWeights[c]
	}
	return int(uint32(sum)), int(sum >> 32)
}
