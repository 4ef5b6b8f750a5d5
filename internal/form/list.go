package form

import (
	"strings"
	"sync"
)

// A List is an ordered list of pairs, held as text. A copy of a List is
// independent of it, and any number of goroutines may read one.
//
// The text is a string, so copies can share it. To make appending cheap they
// also share the buffer behind it, which only grows, and whichever list reaches
// the buffer's end may extend it:
//
//	a := "x=1"                 buffer 1: x=1
//	b := a
//	a.Append("y", "2")         buffer 1: x=1&y=2     b still sees its first 3 bytes
//	b.Append("z", "3")         buffer 2: x=1&z=3     b was not at the end, so it copied
//
// Every other edit writes a new string.
type List struct {
	text string
	// The pairs of a URL follow its first prefix bytes and a "?". Edits carry the
	// prefix along, so that they give the URL's new text in one piece.
	prefix  int
	spelled bool    // the pairs are written as the serializer writes them
	buffer  *buffer // nil unless the last edit was an append
	appends int     // how many of the buffer's appends the text has
	index   *index  // nil for a short list, and for one in a URL

	// A list that is built from nothing has a bit for each name's fingerprint. That shows most
	// new names to be new, and makes building one with Set three times as quick.
	isBuilt      bool
	fingerprints [4]uint64
}

type buffer struct {
	sync.Mutex
	writer
	appends int
}

// Init makes l, which is zero, the list of a query's pairs.
func (l *List) Init(query string) {
	if l.text = query; len(query) >= longParsed {
		l.index = &index{table: &table{text: query}}
	}
}

// InitInURL makes l the list for a URL without its fragment, whose path ends at pathEnd.
func (l *List) InitInURL(url string, pathEnd int) { *l = List{text: url, prefix: pathEnd} }

// IsInURL reports whether the list came from [List.InitInURL].
func (l *List) IsInURL() bool { return l.prefix > 0 }

// URL returns the text with its prefix. After an edit, a list with no pairs has no "?".
func (l *List) URL() string { return l.text }

// Query returns the pairs as they are written.
func (l *List) Query() string {
	if l.prefix == 0 {
		return l.text
	}
	return l.text[min(l.prefix+len("?"), len(l.text)):]
}

// String returns the pairs' serialization.
func (l *List) String() string {
	if l.spelled {
		return l.Query()
	}
	respelled := List{text: l.Query()}
	respelled.spell()
	return respelled.text
}

// Len returns the number of pairs.
func (l *List) Len() int {
	if t, count := l.open(); t != nil {
		t.close()
		return count
	}
	return Count(l.Query())
}

// Lookup returns the value of the first pair with the name.
func (l *List) Lookup(name string) (value string, ok bool) {
	t, count := l.open()
	if t == nil {
		return Lookup(l.Query(), name, AsText)
	}
	if i := t.first(name); i < count {
		value, ok = t.value(i), true
	}
	t.close()
	return value, ok
}

// Values returns the value of each pair with the name.
func (l *List) Values(name string) (values []string) {
	t, count := l.open()
	if t != nil {
		defer t.close()
	}
	if t != nil && t.firsts != nil {
		for _, i := range append([]int{t.first(name)}, t.repeats[ValidUTF8(name)]...) {
			if i < count {
				values = append(values, t.value(i))
			}
		}
		return values
	}
	query, wanted := l.Query(), NameOf(name, AsText)
	for start, end := wanted.Find(query, 0); start >= 0; start, end = wanted.Find(query, end) {
		_, value := cut(query[start:end])
		values = append(values, Decode(value, AsText))
	}
	return values
}

// Has reports whether a pair has the name.
func (l *List) Has(name string) (ok bool) {
	switch bit := fingerprintOf(name); {
	case l.isBuilt && l.fingerprints[bit/64]>>(bit%64)&1 == 0:
	case l.index != nil:
		_, ok = l.Lookup(name)
	default:
		start, _ := NameOf(name, AsText).Find(l.Query(), 0)
		ok = start >= 0
	}
	return ok
}

// Append adds a pair at the end.
func (l *List) Append(name, value string) {
	bit := fingerprintOf(name)
	l.isBuilt = l.isBuilt || l.text == ""
	l.fingerprints[bit/64] |= 1 << (bit % 64)
	if l.buffer != nil && l.appendInPlace(name, value) {
		return
	}
	room := len("&=") + (len(name)+len(value))*5/4
	if l.IsInURL() && !l.spelled { // most URLs get one edit, which a buffer would only slow
		var w writer
		w.startWithPairs(l, room)
		w.pair(name, value)
		l.adopt(&w)
		return
	}
	b := new(buffer)
	b.startWithPairs(l, room+96)
	b.pair(name, value)
	l.text, l.spelled, l.buffer, l.appends, l.index = b.text.String(), true, b, 0, nil
	l.indexIfLong()
}

// appendInPlace fails if a copy of the list has extended the buffer first.
func (l *List) appendInPlace(name, value string) (ok bool) {
	b := l.buffer
	b.Lock()
	if ok = b.appends == l.appends; ok {
		b.pair(name, value)
		b.appends++
		l.text, l.appends = b.text.String(), b.appends
	}
	b.Unlock()
	l.indexIfLong()
	return ok
}

func (l *List) indexIfLong() {
	if len(l.text) >= longEdited && l.index == nil && l.prefix == 0 {
		l.index = &index{table: &table{text: l.text, buffer: l.buffer}}
	}
}

// Set gives the first pair with the name the value and removes the others, or
// else appends the pair.
func (l *List) Set(name, value string) {
	if !l.Has(name) {
		l.Append(name, value)
		return
	}
	l.spell()
	query, wanted := l.Query(), NameOf(name, AsText)
	start, end := wanted.Find(query, 0)
	var w writer
	w.start(l, len(name)+len(value)*5/4-(end-start)+len("="))
	w.copy(query[:max(0, start-1)])
	w.pair(name, value)
	wanted.Without(query, end+1, w.copy)
	l.adopt(&w)
}

// Delete removes every pair with the name.
func (l *List) Delete(name string) {
	l.spell()
	query, wanted := l.Query(), NameOf(name, AsText)
	if start, end := wanted.Find(query, 0); start >= 0 {
		var w writer
		w.start(l, start-end)
		w.copy(query[:max(0, start-1)])
		wanted.Without(query, end+1, w.copy)
		l.adopt(&w)
	}
}

// DeleteFunc removes every pair for which del is true.
func (l *List) DeleteFunc(del func(name, value string) bool) {
	l.spell()
	var w writer
	w.start(l, 0)
	Keep(l.Query(), AsText, del, w.copy)
	l.adopt(&w)
}

// Sort sorts the pairs by name, and keeps the order of those with the same one.
func (l *List) Sort() {
	if strings.Contains(l.Query(), "&") {
		var w writer
		w.start(l, 0)
		Sort(l.Query(), AsText, w.copy) // before spelling, which may make the text nine times as long
		l.text, l.buffer, l.index = w.result(), nil, nil
	}
	l.spell()
	l.indexIfLong()
}

// spell makes the text what the serializer writes for its pairs.
func (l *List) spell() {
	if query := l.Query(); !l.spelled && (query == "" || spelledLength(query) < len(query)) {
		var w writer
		w.startWithPairs(l, 0)
		l.adopt(&w)
	}
	l.spelled = true
}

// adopt makes what w wrote the list's text.
func (l *List) adopt(w *writer) {
	l.text, l.spelled, l.buffer, l.index = w.result(), true, nil, nil
	l.indexIfLong()
}
