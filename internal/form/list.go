package form

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/weburl/weburl/internal/ascii"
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
// Every other edit writes a new buffer.
type List struct {
	text string
	// The pairs of a URL follow its first prefix bytes and a "?". Edits carry the
	// prefix along, so that they give the URL's new text in one piece.
	prefix   int
	spelled  bool
	count    int     // the number of pairs, if the text is spelled and has no prefix
	names    nameSet // the names that it may have
	shared   *shared // nil only before the first edit, for text that needs no index
	inBuffer bool    // the text is the start of shared.buffer
	turn     uint64  // what shared.turn was when that was all of it
}

// shared is what the copies of a list have in common.
type shared struct {
	buffer strings.Builder
	turn   atomic.Uint64 // of the copies at the buffer's end, the one that raises this may append

	// lock points at mutex, which guards the rest. The second pointer shows the
	// compiler that a List's own do not escape, so a URL can stay on the stack.
	lock  *sync.Mutex
	mutex sync.Mutex
	index *index
	scans int32
}

func newShared() *shared {
	s := new(shared)
	s.lock = &s.mutex
	return s
}

// Init makes l, which is zero, the list of a query's pairs.
func (l *List) Init(query string) {
	l.text, l.names = query, anyName
	if len(query) >= minIndexedBytes && strings.Count(query, "&") >= minIndexedPairs {
		l.shared = newShared()
	}
}

// InitInURL makes l the list for a URL without its fragment, whose path ends at pathEnd.
func (l *List) InitInURL(url string, pathEnd int) {
	l.text, l.prefix, l.spelled, l.names, l.shared, l.inBuffer = url, pathEnd, false, anyName, nil, false
}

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
	respelled.spell(0)
	return respelled.text
}

// Len returns the number of pairs.
func (l *List) Len() int {
	switch {
	case l.spelled && !l.IsInURL():
		return l.count
	case l.isIndexed():
		return l.shared.count(l.Query())
	}
	return Count(l.Query())
}

// Lookup returns the undecoded value of the first pair with the name.
func (l *List) Lookup(name string) (value string, ok bool) {
	start, value := l.find(name)
	return value, start >= 0
}

// Values returns the value of each pair with the name.
func (l *List) Values(name string) (values []string) {
	first, _ := l.find(name)
	if first < 0 {
		return nil
	}
	query, wanted := l.Query(), NameOf(name, AsText)
	for start, end := wanted.Find(query, first); start >= 0; start, end = wanted.Find(query, end) {
		_, value := cut(query[start:end])
		values = append(values, Decode(value, AsText))
	}
	return values
}

func (l *List) find(name string) (start int, value string) {
	switch {
	case !l.names.mayHave(name):
		return -1, ""
	case l.isIndexed():
		return l.shared.find(l.Query(), name)
	}
	return findByScan(l.Query(), name)
}

func findByScan(query, name string) (start int, value string) {
	start, end := NameOf(name, AsText).Find(query, 0)
	if start < 0 {
		return -1, ""
	}
	_, value = cut(query[start:end])
	return start, value
}

// Append adds a pair at the end.
func (l *List) Append(name, value string) {
	if !l.inBuffer || !l.shared.turn.CompareAndSwap(l.turn, l.turn+1) {
		l.takeNewBuffer((len(name)+len(value))*5/4 + 64) // room for escapes, and for more pairs
	} else {
		l.turn++
	}
	w := writer{l.shared, l.prefix}
	writePair(&w.buffer, w.separator(), name, value) // w.pair is too large to be inlined
	l.text = w.buffer.String()
	l.count++
	l.names.add(name)
}

// takeNewBuffer spells the text into a buffer that no copy has.
func (l *List) takeNewBuffer(room int) {
	if l.text != "" && l.spell(room) {
		return
	}
	w := l.newWriter(room)
	w.copy(l.Query())
	l.adopt(w)
}

// Set gives the first pair with the name the value and removes the others, or
// else appends the pair.
func (l *List) Set(name, value string) {
	if start, _ := l.find(name); start < 0 {
		l.Append(name, value)
		return
	}
	l.spell(0)
	query, wanted := l.Query(), NameOf(name, AsText)
	start, end := wanted.Find(query, 0)
	w := l.newWriter(len(value))
	w.copy(query[:max(0, start-1)])
	w.pair(name, value)
	wanted.Without(query, end+1, w.copy)
	l.adopt(w)
}

// Delete removes every pair with the name.
func (l *List) Delete(name string) {
	l.spell(0)
	query, wanted := l.Query(), NameOf(name, AsText)
	if start, end := wanted.Find(query, 0); start >= 0 {
		w := l.newWriter(start - end)
		w.copy(query[:max(0, start-1)])
		wanted.Without(query, end+1, w.copy)
		l.adopt(w)
	}
}

// DeleteFunc removes every pair for which del is true.
func (l *List) DeleteFunc(del func(name, value string) bool) {
	l.spell(0)
	w := l.newWriter(0)
	Keep(l.Query(), AsText, del, w.copy)
	l.adopt(w)
}

// Sort sorts the pairs by name, and keeps the order of those with the same one.
func (l *List) Sort() {
	l.spell(0)
	if strings.Contains(l.Query(), "&") {
		w := l.newWriter(0)
		Sort(l.Query(), w.copy)
		l.adopt(w)
	}
}

// spell makes the text spelled. It reports whether that took a new buffer,
// which then has room for more bytes.
func (l *List) spell(room int) (wrote bool) {
	if l.spelled {
		return false
	}
	query := l.Query()
	n := spelledLength(query)
	if n == len(query) {
		l.markSpelled()
		if query == "" {
			l.text = l.text[:l.prefix]
		}
		return false
	}

	w := l.newWriter(room + (len(query)-n)/4)
	w.copy(query[:n])
	var d decoder
	for n < len(query) {
		end := n + ascii.IndexOrEnd(query[n:], '&')
		if pair := query[n:end]; spelledLength(pair) == len(pair) {
			w.copy(pair)
		} else {
			name, value, _ := d.firstPair(pair)
			w.pair(name, value)
		}
		n = end + 1
	}
	l.adopt(w)
	return true
}

func (l *List) markSpelled() {
	l.spelled, l.count = true, 0
	if !l.IsInURL() && l.text != "" {
		l.count = strings.Count(l.text, "=")
	}
}

// A writer writes a list's text to a buffer.
type writer struct {
	*shared
	prefix int
}

// newWriter starts a buffer for text that is about growth bytes longer than l's.
func (l *List) newWriter(growth int) writer {
	w := writer{newShared(), l.prefix}
	w.buffer.Grow(len(l.text) + len("?") + growth)
	w.buffer.WriteString(l.text[:l.prefix])
	return w
}

// adopt makes what w wrote the list's text.
func (l *List) adopt(w writer) {
	l.text, l.shared, l.inBuffer, l.turn = w.buffer.String(), w.shared, true, 0
	l.markSpelled()
}

// separator returns what goes before the next pair, or 0 for nothing.
func (w writer) separator() byte {
	switch {
	case w.buffer.Len() > w.prefix:
		return '&'
	case w.prefix > 0:
		return '?'
	}
	return 0
}

func (w writer) pair(name, value string) { writePair(&w.buffer, w.separator(), name, value) }

// copy writes any number of spelled pairs.
func (w writer) copy(pairs string) {
	if pairs == "" {
		return
	}
	if separator := w.separator(); separator != 0 {
		w.buffer.WriteByte(separator)
	}
	w.buffer.WriteString(pairs)
}
