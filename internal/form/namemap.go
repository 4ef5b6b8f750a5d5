package form

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
)

// A nameMap finds the pairs that have a name, in a text that may go on growing. It takes
// eight bytes for a pair, and a map entry for a distinct name. For "a=1&b=2&a=3":
//
//	chains   "a": first 0, last 2      "b": first 1, last 1
//	links    0: start 0, next 2        1: start 4        2: start 8
//
// A reader may have a shorter text than the map has seen. It ignores the pairs beyond that.
type nameMap struct {
	chains  map[string]chain // by decoded name
	links   []link           // for each pair, in order
	covered int              // where the next pair can start
	long    longValues
}

// A chain has the indexes of the first and the last link with one name.
type chain struct{ first, last int32 }

type link struct {
	start int32 // of the pair in the text
	next  int32 // the next link with the same name, or 0 for none
}

// newNameMap has room for so many pairs, and for headroom times as many names.
func newNameMap(pairs, headroom int) *nameMap {
	const maxReserved = 1 << 14 // very many pairs may still have few names
	return &nameMap{
		chains: make(map[string]chain, min(pairs, maxReserved/headroom)*headroom),
		links:  make([]link, 0, pairs),
	}
}

// extend adds the pairs of text that the map has not seen.
func (m *nameMap) extend(text string) {
	for m.covered < len(text) {
		start := m.covered
		pair := rawPairAt(text, start)
		m.covered += len(pair) + len("&")
		if pair != "" {
			name, _ := cut(pair)
			m.add(Decode(name, AsText), start)
		}
	}
}

func (m *nameMap) add(name string, start int) {
	if len(m.links) == cap(m.links) {
		m.links = slices.Grow(m.links, len(m.links)) // append alone would take small steps
	}
	i := int32(len(m.links))
	m.links = append(m.links, link{start: int32(start)})

	c, isRepeat := m.chains[name]
	if isRepeat {
		m.links[c.last].next = i
	} else {
		c.first = i
	}
	c.last = i
	m.chains[name] = c
}

// count returns how many pairs start in the first bytes of the text.
func (m *nameMap) count(length int) int {
	if m.covered <= length+len("&") {
		return len(m.links)
	}
	return sort.Search(len(m.links), func(i int) bool { return int(m.links[i].start) >= length })
}

// first returns the index of the first pair of text that has the name.
func (m *nameMap) first(text, name string) (i int, ok bool) {
	c, ok := m.chains[name]
	if !ok && !utf8.ValidString(name) {
		c, ok = m.chains[ValidUTF8(name)]
	}
	return int(c.first), ok && m.isIn(text, int(c.first))
}

// isIn reports whether a reader with this text can see a pair.
func (m *nameMap) isIn(text string, i int) bool { return int(m.links[i].start) < len(text) }

func (m *nameMap) lookup(text, name string) (value string, ok bool) {
	i, ok := m.first(text, name)
	if !ok {
		return "", false
	}
	return m.long.valueAt(text, int(m.links[i].start)), true
}

func (m *nameMap) values(text, name string) (values []string) {
	for i, ok := m.first(text, name); ok; ok = i != 0 && m.isIn(text, i) {
		values = append(values, m.long.valueAt(text, int(m.links[i].start)))
		i = int(m.links[i].next)
	}
	return values
}

// rawPairAt returns the pair that starts at query[start], as it is written.
func rawPairAt(query string, start int) string {
	rest := query[start:]
	return rest[:ascii.IndexOrEnd(rest, '&')]
}
