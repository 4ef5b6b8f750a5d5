package form

import (
	"math"
	"math/bits"
	"math/rand/v2"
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
	slots        []slot // a power of two in length, and at most three quarters full
	names, pairs int
	covered      int // how much of the text is indexed
}

// A slot locates the pair text[start:end], whose name ends at nameEnd. It is free if hash is 0.
type slot struct{ hash, start, nameEnd, end uint32 }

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
	return uint32(fold(fold(hash, last), 0)) | 1<<31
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
	found := *x.slotFor(query, name, hashOf(name))
	s.lock.Unlock()
	switch {
	case found.hash != 0:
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
		pairs := min(strings.Count(query, "&")+1, 1<<16) // they may all have one name
		s.index = &index{slots: make([]slot, max(32, 1<<bits.Len(uint(pairs*4/3))))}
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
	if free := x.slotFor(query, name, hash); free.hash == 0 {
		*free = slot{hash, uint32(start), uint32(nameEnd), uint32(end)}
		x.names++
	}
	if 4*x.names > 3*len(x.slots) {
		old := x.slots
		x.slots = make([]slot, 4*len(old))
		for _, s := range old {
			if s.hash != 0 {
				*x.slotFor("", "", s.hash) = s
			}
		}
	}
}

// slotFor returns the slot of the name in query, or else the free one where it would go.
func (x *index) slotFor(query, name string, hash uint32) *slot {
	for i := hash; ; i++ {
		s := &x.slots[i&uint32(len(x.slots)-1)]
		if s.hash == 0 || s.hash == hash && int(s.start) < len(query) && Decode(query[s.start:s.nameEnd], AsText) == name {
			return s
		}
	}
}
