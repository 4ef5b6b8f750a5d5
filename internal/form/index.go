package form

import (
	"hash/maphash"
	"math"
	"math/bits"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

const (
	minIndexed = 200 // bytes; shorter text is as quick to scan
	freeScans  = 2   // building an index costs about this many scans
)

// An index finds the first pair with a name. It is a hash table of offsets into
// the text, which is several times cheaper to fill than a map.
//
// Appending never moves a name's first pair, so one index serves every copy of a
// list. A copy whose text is shorter passes over the offsets beyond its end.
type index struct {
	slots        []slot // a power of two in length, and at most half full
	names, pairs int
	covered      int // how much of the text is indexed
}

// A slot is free if its hash is 0.
type slot struct{ hash, start uint32 }

var seed = maphash.MakeSeed()

func hashOf(name string) uint32 { return uint32(maphash.String(seed, name)) | 1<<31 }

func (l *List) isIndexed() bool {
	return len(l.text) >= minIndexed && len(l.text) <= math.MaxInt32 && l.shared != nil
}

// find is [Name.Find], with the index once the list has been searched a few times.
func (s *shared) find(query string, name Name) (start, end int) {
	s.lock.Lock()
	if s.scans < freeScans {
		s.scans++
		s.lock.Unlock()
		return name.Find(query, 0)
	}
	found := *s.indexFor(query).slotFor(query, name, hashOf(name.text))
	s.lock.Unlock()
	if found.hash == 0 {
		return -1, -1
	}
	start = int(found.start)
	return start, start + ascii.IndexOrEnd(query[start:], '&')
}

// count is [Count] for text that was parsed, and so is the same in every copy.
func (s *shared) count(query string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.indexFor(query).pairs
}

// indexFor returns the index, brought up to the end of query.
func (s *shared) indexFor(query string) *index {
	if s.index == nil {
		pairs := min(strings.Count(query, "&")+1, 1<<16) // they may all have one name
		s.index = &index{slots: make([]slot, max(64, 2<<bits.Len(uint(pairs))))}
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
	raw, _ := cut(query[start:end])
	name := Decode(raw, AsText)
	hash := hashOf(name)
	if free := x.slotFor(query, Name{text: name, inexact: true}, hash); free.hash == 0 {
		*free = slot{hash, uint32(start)}
		x.names++
	}
	if 2*x.names > len(x.slots) {
		old := x.slots
		x.slots = make([]slot, 4*len(old))
		for _, s := range old {
			if s.hash != 0 {
				*x.slotFor("", Name{}, s.hash) = s
			}
		}
	}
}

// slotFor returns the slot of the name in query, or else the free one where it would go.
func (x *index) slotFor(query string, name Name, hash uint32) *slot {
	for i := hash; ; i++ {
		s := &x.slots[i&uint32(len(x.slots)-1)]
		if s.hash == 0 || s.hash == hash && int(s.start) < len(query) && name.leads(query[s.start:]) {
			return s
		}
	}
}
