package form

import (
	"sync"
	"unicode/utf8"
)

// A fixedTable serves a text that never changes. It is built once, and a search then takes no lock.
//
// It decodes all the pairs at once, which takes far fewer allocations than decoding each
// when it is asked for. If they are few, a search scans their fingerprints. For
// "a=1&bc=x+y&a=2", a search for "a" compares only the first and the last name:
//
//	fingerprints   of "a"   of "bc"   of "a"
//	pairs          a, 1     bc, x y   a, 2
//
// A text with more pairs has a map of their names instead.
type fixedTable struct {
	text string
	once sync.Once

	pairs        []pair // nil if there are too many to keep decoded
	fingerprints [maxFewPairs]byte
	names        *nameMap // nil if the pairs are few
}

const (
	maxFewPairs     = 32      // so many are quicker to scan than to put in a map
	maxDecodedPairs = 1 << 14 // a decoded pair takes 32 bytes, and its text may be only 2
)

type pair struct{ name, value string }

func (t *fixedTable) build() {
	most := estimateCount(t.text)
	if most > maxFewPairs {
		t.names = newNameMap(most, 1)
	}
	if most > maxDecodedPairs {
		t.names.extend(t.text)
		return
	}
	t.pairs = make([]pair, 0, most)
	r := reader{query: t.text}
	for at := 0; at < len(t.text); {
		name, value, end := r.pairAt(at)
		if end > at {
			t.add(name, value, at)
		}
		at = end + 1
	}
}

func (t *fixedTable) add(name, value string, start int) {
	if t.names != nil {
		t.names.add(name, start)
	} else {
		t.fingerprints[len(t.pairs)] = fingerprintOf(name)
	}
	t.pairs = append(t.pairs, pair{name, value})
}

func (t *fixedTable) count() int {
	t.once.Do(t.build)
	if t.pairs == nil {
		return t.names.count(len(t.text))
	}
	return len(t.pairs)
}

func (t *fixedTable) lookup(name string) (value string, ok bool) {
	t.once.Do(t.build)
	if t.pairs == nil {
		return t.names.lookup(t.text, name)
	}
	i, ok := t.first(name)
	if !ok {
		return "", false
	}
	return t.pairs[i].value, true
}

func (t *fixedTable) has(name string) bool {
	t.once.Do(t.build)
	_, ok := t.first(name)
	return ok
}

// first returns the index of the first pair with the name.
func (t *fixedTable) first(name string) (i int, ok bool) {
	if t.names != nil {
		return t.names.first(t.text, name)
	}
	wanted := fingerprintOf(name)
	for i, fingerprint := range t.fingerprints[:len(t.pairs)] {
		if fingerprint == wanted && t.pairs[i].name == name {
			return i, true
		}
	}
	// Checking the name only now keeps that off the path of a search that succeeds.
	if !utf8.ValidString(name) {
		return t.first(ValidUTF8(name))
	}
	return 0, false
}

func (t *fixedTable) values(name string) (values []string) {
	t.once.Do(t.build)
	if t.names != nil {
		return t.names.values(t.text, name)
	}
	name = ValidUTF8(name)
	for _, p := range t.pairs {
		if p.name == name {
			values = append(values, p.value)
		}
	}
	return values
}
