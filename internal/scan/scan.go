// Package scan finds, in one fast pass, how much of a URL needs no rewriting.
package scan

import (
	"math/bits"

	"github.com/weburl/weburl/internal/ascii"
)

// weights lets HostAndPath judge sixteen bytes with one sum and one branch. A
// byte's weight depends on its place k among the sixteen.
//
// The low half of the sum is a two-bit counter for each place. The path stops
// being plain at the first counter that reaches 2:
//
//   - a byte that is not plain adds 2 to its own counter;
//   - a "." or "%" adds 1 to its own;
//   - a "/" adds 1 to the next one, or from the last place sets bit 63 as a carry.
//
// So a dot stops the scan only after a slash, where it may start a dot segment.
// In the high half, bit 32+k marks a byte that cannot be in a lower-case domain:
//
//	byte             a  .  b  /  c  /  .  .  /  ?
//	adds to its own  0  1  0  0  0  0  1  1  0  2
//	from a slash     0  0  0  0  1  0  1  0  0  1
//	counter          0  1  0  0  1  0  2  1  0  3    the path stops at place 6
//	domain bit       0  0  0  1  0  1  0  0  1  1    the domain stops at place 3
//
// It is a pointer so that the compiler keeps its address in a register.
var weights = func() *[2]EightPlaces {
	var halves [2]EightPlaces
	for k := range 16 {
		place := &halves[k/8][k%8]
		for c := range place {
			if !ascii.PlainPath.Has(byte(c)) {
				place[c] += 2 << (2 * k)
			}
			if !ascii.LowerDomain.Has(byte(c)) || !ascii.PlainPath.Has(byte(c)) {
				place[c] += 1 << (domainShift + k)
			}
		}
		place['.'] += 1 << (2 * k)
		place['%'] += 1 << (2 * k)
		if k < 15 {
			place['/'] += 1 << (2 * (k + 1))
		} else {
			place['/'] += 1 << carryShift
		}
	}
	return &halves
}()

const (
	pathStops   = 0xAAAAAAAA // the upper bit of each counter
	domainShift = 32
	carryShift  = 63
)

// EightPlaces has a weight for each byte at each of eight places. A sum over
// sixteen would be too large for the compiler to inline, so that takes two.
type EightPlaces [8][256]uint64

// Sum adds up the weights of the first eight bytes of s.
func (t *EightPlaces) Sum(s string) uint64 {
	return t[0][s[0]] + t[1][s[1]] + t[2][s[2]] + t[3][s[3]] + t[4][s[4]] + t[5][s[5]] + t[6][s[6]] + t[7][s[7]]
}

// HostAndPath reads s[i:] once for both a host and a path. pathStop is the first byte
// that is not plain, or the first "." or "%" after a slash. domainStop is the
// first that is not both plain and fit for a lower-case domain. Either may be len(s).
func HostAndPath(s string, i int) (domainStop, pathStop int) {
	var sum uint64
	var domain uint64   // the domain bits of the first block that has any
	var afterDomain int // how much of s was left at the start of that block
	t := weights
	if uint(i) >= uint(len(s)) {
		return i, i
	}
	rest := s[i:]

	// Less than a block is summed a half or a byte at a time. A place k is in the half
	// k>>3, at k&7; written so, the indexes need no bounds checks.
	if len(rest) < 16 {
		k := 0
		if len(rest) >= 8 {
			sum = t[0].Sum(rest)
			k = 8
		}
		for half := &t[k>>3]; k < len(rest); k++ {
			sum += half[k&7][rest[k]]
		}
		sum += t[len(rest)>>3][len(rest)&7][0] // a NUL in place of the end stops both
		return i + domainLength(sum>>domainShift), i + pathLength(sum)
	}

	for ; len(rest) > 16; rest = rest[16:] {
		carry := sum >> carryShift // 1 if the last block ended with a slash
		sum = carry + t[0].Sum(rest) + t[1].Sum(rest[8:16])
		if uint16(domain) == 0 {
			domain = sum >> domainShift
			afterDomain = len(rest)
		}
		if uint32(sum)&pathStops != 0 {
			return len(s) - afterDomain + domainLength(domain), len(s) - len(rest) + pathLength(sum)
		}
	}

	// The last block is the last sixteen bytes. Unless exactly so many are left, it overlaps
	// the one before, and then sees a slash for itself and needs no carry.
	last := s[len(s)-16:]
	isWholeBlock := uint64(len(rest) >> 4)
	carry := (sum >> carryShift) & isWholeBlock
	sum = carry + t[0].Sum(last) + t[1].Sum(last[8:16])
	if uint16(domain) == 0 {
		domain = sum >> domainShift
		afterDomain = 16
	}
	domainStop = len(s) - afterDomain + domainLength(domain)
	if uint32(sum)&pathStops == 0 {
		return domainStop, len(s) // as below, but the caller need not wait for the sum
	}
	return domainStop, len(s) - 16 + pathLength(sum)
}

// Host returns where the bytes of a lower-case domain at s[i:] end. It scans the first 32
// bytes as HostAndPath does, which has no branch to mispredict at the end of a usual host.
func Host(s string, i int) int {
	const usualLength = 32
	stop, _ := HostAndPath(s[:min(len(s), i+usualLength)], i)
	if stop < i+usualLength {
		return stop
	}
	return ascii.LowerDomain.Span(s, stop)
}

// domainLength and pathLength count the bytes before the first stop in a sum.
func domainLength(domain uint64) int { return bits.TrailingZeros16(uint16(domain)) }
func pathLength(sum uint64) int      { return bits.TrailingZeros32(uint32(sum)&pathStops) >> 1 }
