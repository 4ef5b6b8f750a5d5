package form

import (
	"math"
	"sync/atomic"
)

// An index makes repeated searches of a long list take constant time. The list's copies
// share it. It has one of two tables, which is built only once the list has been searched
// often enough to pay for that.
//
// The tables, which have locks, are behind pointers. With a lock in the index itself, the
// compiler would move the URL of every tied list to the heap.
type index struct {
	scansLeft atomic.Int32  // searches that are still to scan the text
	fixed     *fixedTable   // for a text that never changes
	growing   *growingTable // for a list whose last edit was an append
}

// A list shorter than these many bytes is always scanned. An edited one must be longer,
// because each edit but an append drops the index.
const (
	longParsed = 320
	longEdited = 1024
)

// maxIndexed keeps a table's offsets within 32 bits.
const maxIndexed = math.MaxInt32

// Building a table costs about as much as patientScans scans. Waiting that long means that
// no mix of searches and edits takes much longer than it would with no index at all. An
// everyday query is different: its table is cheap, and a second search promises more.
const (
	patientScans   = 16
	eagerScans     = 1
	maxEagerLength = 4096
)

// indexParsed returns the index for a query that was just parsed, or nil if it needs none.
func indexParsed(query string) *index {
	if len(query) < longParsed || len(query) > maxIndexed {
		return nil
	}
	x := &index{fixed: &fixedTable{text: query}}
	x.scansLeft.Store(patientScans)
	if len(query) <= maxEagerLength {
		x.scansLeft.Store(eagerScans)
	}
	return x
}

// indexEdited returns the index for a long text that an edit wrote. b is the buffer
// behind it if that edit was an append, and otherwise nil.
func indexEdited(text string, b *buffer) *index {
	x := new(index)
	x.scansLeft.Store(patientScans)
	if b != nil {
		x.growing = &growingTable{buffer: b}
	} else {
		x.fixed = &fixedTable{text: text}
	}
	return x
}

// useTable counts a search, and reports whether it should go to the table. x may be nil.
func (x *index) useTable() bool {
	// The load spares the later searches a write, for which readers would contend.
	return x != nil && (x.scansLeft.Load() <= 0 || x.scansLeft.Add(-1) < 0)
}
