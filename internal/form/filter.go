package form

// A nameFilter shows, without a search, that a list lacks a name. It has one bit for each
// of the 256 fingerprints, which is set once a name with that fingerprint is added:
//
//	call              fingerprint   the bit is   so
//	Set("page", …)    first time    clear        the name is new; append it, and set the bit
//	Set("sort", …)    another       clear        the same
//	Set("page", …)    as before     set          the name may be there; search the text
//
// That makes building a list with Set about three times as quick. Deleting a pair leaves
// its bit set, which costs a search but gives no wrong answer.
type nameFilter struct {
	// Only a list that was built from nothing has a filter that has seen all its names.
	isComplete bool
	bits       [256 / 64]uint64
}

func (f *nameFilter) add(name string) {
	bit := fingerprintOf(name)
	f.bits[bit/64] |= 1 << (bit % 64)
}

// rulesOut reports whether the list is sure to lack the name.
func (f *nameFilter) rulesOut(name string) bool {
	if !f.isComplete {
		return false
	}
	bit := fingerprintOf(name)
	return f.bits[bit/64]&(1<<(bit%64)) == 0
}
