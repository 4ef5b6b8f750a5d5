package form

import (
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

const (
	longParsed = 320  // bytes; from here on, a parsed list gets an index
	longEdited = 1024 // the same for an edited list, as each edit but an append drops the index
	maxScanned = 32   // so many decoded pairs are quicker to scan than to put in a map
)

// An index has the decoded pairs of a long list. The list's copies share it.
type index struct {
	wasSearched atomic.Bool // a list that is searched only once is not worth decoding
	table       *table      // a lock in index itself would move the URL of any tied list to the heap
}

// The table of a fixed text is built once, and read with no lock. The table of a
// list that is being appended to follows its buffer, under the buffer's lock.
type table struct {
	text    string
	once    sync.Once
	buffer  *buffer // nil for a fixed text
	covered int     // how much of text is in pairs

	pairs        []pair           // with a buffer, values stay undecoded, as each would take an allocation
	fingerprints [maxScanned]byte // of the names, to scan until there is a map
	firsts       map[string]int   // the first pair with each name
	repeats      map[string][]int // the later ones
}

type pair struct{ name, value string }

func (x *index) isFirstSearch() bool { return !x.wasSearched.Load() && !x.wasSearched.Swap(true) }

// open returns l's table, to be closed, and how many of its pairs are l's: a copy of l
// may have appended more. It returns nil if it is better to scan the text.
func (l *List) open() (t *table, count int) {
	if l.index == nil || l.index.isFirstSearch() {
		return nil, 0
	}
	if t = l.index.table; t.buffer == nil {
		t.once.Do(t.extend)
		return t, len(t.pairs)
	}
	t.buffer.Lock()
	t.text = t.buffer.text.String()
	t.extend()
	return t, len(t.pairs) - (t.buffer.appends - l.appends)
}

func (t *table) close() {
	if t.buffer != nil {
		t.buffer.Unlock()
	}
}

// extend takes in the pairs up to the end of the text.
func (t *table) extend() {
	r, pairs, at, mapped := reader{query: t.text}, t.pairs, t.covered, len(t.pairs)
	for end := at; at < len(t.text); at = end + 1 {
		var p pair
		if t.buffer == nil {
			p.name, p.value, end = r.pairAt(at)
		} else {
			end = at + ascii.IndexOrEnd(t.text[at:], '&')
			p.name, p.value = cut(t.text[at:end])
			p.name = Decode(p.name, AsText)
		}
		if len(pairs) == cap(pairs) {
			pairs = slices.Grow(pairs, max(len(pairs), estimateCount(t.text[at:]), 1))
		}
		if end > at {
			t.fingerprints[len(pairs)%maxScanned], pairs = fingerprintOf(p.name), append(pairs, p)
		}
	}
	if t.pairs, t.covered = pairs, at; t.firsts == nil && len(pairs) > maxScanned {
		t.firsts, t.repeats, mapped = make(map[string]int, len(pairs)), map[string][]int{}, 0
	}
	for i := mapped; t.firsts != nil && i < len(pairs); i++ {
		name := pairs[i].name
		if _, isRepeat := t.firsts[name]; isRepeat {
			t.repeats[name] = append(t.repeats[name], i)
		} else {
			t.firsts[name] = i
		}
	}
}

// first returns the number of the first pair with the name, or else the number of pairs.
func (t *table) first(name string) int {
	if t.firsts == nil {
		wanted := fingerprintOf(name)
		for i, fingerprint := range t.fingerprints[:len(t.pairs)] {
			if fingerprint == wanted && t.pairs[i].name == name {
				return i
			}
		}
	} else if i, ok := t.firsts[name]; ok {
		return i
	}
	if !utf8.ValidString(name) {
		return t.first(ValidUTF8(name))
	}
	return len(t.pairs)
}

func (t *table) value(i int) string {
	if t.buffer != nil {
		return Decode(t.pairs[i].value, AsText)
	}
	return t.pairs[i].value
}

// fingerprintOf hashes the bytes at a name's ends, unless mending its UTF-8 could change those.
func fingerprintOf(name string) byte {
	last, before := len(name)-1, max(len(name)-2, 0)
	if name == "" || name[0]|name[before]|name[last] >= utf8.RuneSelf {
		return 0
	}
	return name[0]*37 + name[before]*11 + name[last]
}
