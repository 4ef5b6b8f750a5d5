package form

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

const (
	// A list that is under either of these is as quick to scan.
	minIndexedBytes = 160
	minIndexedPairs = 6

	freeScans = 2 // building an index costs about this many scans
)

// A nameSet has a bit for the last two bytes of each name that was appended. It
// shows that most new names are new, with no search.
type nameSet [2]uint64

var anyName = nameSet{math.MaxUint64, math.MaxUint64}

func nameBit(name string) uint {
	last, before := ascii.At(name, len(name)-1), ascii.At(name, len(name)-2)
	if last|before >= utf8.RuneSelf {
		return 0 // replacing ill-formed UTF-8 may change these
	}
	return (uint(before)*11 + uint(last)) % 128
}

func (s *nameSet) add(name string) {
	bit := nameBit(name)
	s[bit/64] |= 1 << (bit % 64)
}

func (s *nameSet) mayHave(name string) bool {
	bit := nameBit(name)
	return s[bit/64]>>(bit%64)&1 != 0
}

// An index finds the first pair with a name. It is a hash table of offsets into
// the text, which is several times cheaper to fill than a map.
//
// Appending never moves a name's first pair, so one index serves every copy of a
// list. A copy whose text is shorter passes over the offsets beyond its end.
type index struct {
	entries []entry // one for each name, in the order of the text
	// slots is a power of two in length, and at most three quarters full. A slot is 0
	// if it is free. Otherwise its low bits number an entry from 1, and the rest are
	// that entry's hash. Keeping it this small keeps a long list's table in the cache.
	slots   []uint32
	pairs   int
	covered int // how much of the text is indexed
}

// An entry locates the pair text[start:end], whose name ends at nameEnd.
type entry struct{ hash, start, nameEnd, end uint32 }

// seeds keep a stranger from choosing names that collide.
var seeds = [2]uint64{rand.Uint64(), rand.Uint64()}

// hashOf is a multiply-and-fold hash. On short names, the calls within
// hash/maphash take longer than all the rest of a look-up.
func hashOf(name string) uint32 {
	fold := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a^seeds[0], b^seeds[1])
		return high ^ low
	}
	hash, last := uint64(len(name)), uint64(0)
	if len(name) >= 8 {
		last = ascii.Word(name[len(name)-8:])
		for ; len(name) > 8; name = name[8:] {
			hash = fold(hash, ascii.Word(name))
		}
	} else {
		for i := range len(name) {
			last = last<<8 | uint64(name[i])
		}
	}
	return uint32(fold(fold(hash, last), 0))
}

func (l *List) isIndexed() bool {
	return l.shared != nil && (l.count >= minIndexedPairs || !l.spelled) && minIndexedBytes <= len(l.text) && len(l.text) <= math.MaxInt32
}

// find returns where the first pair with the name starts, or -1, and its undecoded
// value. It uses the index once the list has been searched a few times.
func (s *shared) find(query, name string) (start int, value string) {
	s.lock.Lock()
	if s.scans < freeScans {
		s.scans++
		s.lock.Unlock()
		return findByScan(query, name)
	}
	x := s.index
	if x == nil || x.covered < len(query) {
		x = s.extendIndex(query)
	}
	found, _ := x.lookUp(query, name, hashOf(name))
	s.lock.Unlock()
	switch {
	case found.end != 0:
		return int(found.start), query[min(found.nameEnd+1, found.end):found.end]
	case !ascii.Valid(name) && !utf8.ValidString(name):
		return s.find(query, ValidUTF8(name))
	}
	return -1, ""
}

// count is [Count] for text that was parsed, and so is the same in every copy.
func (s *shared) count(query string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.extendIndex(query).pairs
}

// extendIndex brings the index up to the end of query, and returns it.
func (s *shared) extendIndex(query string) *index {
	if s.index == nil {
		pairs := min(strings.Count(query, "&")+1, 1<<20) // they may all have one name
		s.index = &index{entries: make([]entry, 0, pairs), slots: make([]uint32, 1<<bits.Len(uint(pairs*3/2)))}
	}
	x := s.index
	for x.covered < len(query) {
		start := x.covered
		end := start + ascii.IndexOrEnd(query[start:], '&')
		if start < end {
			x.add(query, start, end)
		}
		x.covered = end + 1
	}
	return x
}

// add indexes the pair query[start:end].
func (x *index) add(query string, start, end int) {
	x.pairs++
	nameEnd := start + ascii.IndexOrEnd(query[start:end], '=')
	name := Decode(query[start:nameEnd], AsText)
	hash := hashOf(name)
	if found, free := x.lookUp(query, name, hash); found.end == 0 {
		x.entries = append(x.entries, entry{hash, uint32(start), uint32(nameEnd), uint32(end)})
		x.fill(free, len(x.entries)-1)
	}
	if 4*len(x.entries) > 3*len(x.slots) {
		x.slots = make([]uint32, 2*len(x.slots))
		x.entries = slices.Grow(x.entries, len(x.slots)*3/4+1-len(x.entries))
		for n, e := range x.entries {
			_, free := x.lookUp("", "", e.hash)
			x.fill(free, n)
		}
	}
}

func (x *index) fill(slot uint32, n int) {
	x.slots[slot] = x.entries[n].hash&^uint32(len(x.slots)-1) | uint32(n+1)
}

// lookUp returns the name's entry in query, or else the zero entry and the free slot for it.
func (x *index) lookUp(query, name string, hash uint32) (_ entry, free uint32) {
	mask := uint32(len(x.slots) - 1)
	for free = hash & mask; x.slots[free] != 0; free = (free + 1) & mask {
		if slot := x.slots[free]; (slot^hash)&^mask == 0 {
			if e := x.entries[slot&mask-1]; int(e.start) < len(query) && Decode(query[e.start:e.nameEnd], AsText) == name {
				return e, free
			}
		}
	}
	return entry{}, free
}
