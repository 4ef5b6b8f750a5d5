package form

import "sync"

// A buffer holds the text of the lists that are being appended to. It only grows.
type buffer struct {
	sync.Mutex
	Writer
}

// A growingTable serves the lists that share a buffer. It takes in what they append, so
// it is read under the buffer's lock. Each list sees only the start of the buffer, and so
// each method takes the length of that list's text.
type growingTable struct {
	buffer *buffer
	names  *nameMap
}

// catchUp adds the pairs that were appended since the last search, and returns a list's
// text. The caller holds the lock.
func (t *growingTable) catchUp(length int) (text string) {
	text = t.buffer.text.String()[:length]
	if t.names == nil {
		const headroom = 8 // a map takes longer to grow than to fill
		t.names = newNameMap(estimateCount(text), headroom)
	}
	t.names.extend(text)
	return text
}

func (t *growingTable) count(length int) int {
	t.buffer.Lock()
	defer t.buffer.Unlock()
	t.catchUp(length)
	return t.names.count(length)
}

func (t *growingTable) has(length int, name string) bool {
	t.buffer.Lock()
	defer t.buffer.Unlock()
	text := t.catchUp(length)
	_, ok := t.names.first(text, name)
	return ok
}

func (t *growingTable) lookup(length int, name string) (value string, ok bool) {
	t.buffer.Lock()
	defer t.buffer.Unlock()
	text := t.catchUp(length)
	return t.names.lookup(text, name)
}

func (t *growingTable) values(length int, name string) []string {
	t.buffer.Lock()
	defer t.buffer.Unlock()
	text := t.catchUp(length)
	return t.names.values(text, name)
}
