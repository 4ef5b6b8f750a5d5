// Package esregexp matches ECMAScript regular expressions, written for the "v"
// flag, in linear time. Both an expression and the text must be printable ASCII.
//
// [Parse] and the other constructors give a tree of nodes, and [Compile] turns that
// into a program. A match then takes up to three steps:
//
//  1. Backtrack, within a budget that is linear in the text. Everyday matches end
//     here, and allocate nothing.
//  2. If the budget runs out, fill a table from the end of the text: can each
//     instruction succeed at each position?
//  3. To find the groups, walk the program once more. With the table, no choice is wrong.
//
// https://tc39.es/ecma262/#sec-regexp-regular-expression-objects
package esregexp

// An Error is a fault in an expression, or a feature that this package lacks.
type Error struct {
	Offset      int
	Reason      string
	Unsupported bool // ECMAScript would accept the regexp
}

func (e *Error) Error() string { return e.Reason }

// Match reports whether all of text matches. Unless spans is empty, it stores the
// start and end of each group there, or -1 for one that took no part.
func (p *Program) Match(text string, spans []int32) bool {
	const stepsPerByte = 16
	var b backtracker
	b.text, b.spans = text, spans
	b.budget = stepsPerByte*(len(text)+1) + 2*len(p.instructions)
	matched := b.from(p, p.entry, 0, 0, 0)
	if b.budget >= 0 {
		return matched
	}
	return p.matchByTable(text, spans, minBlock)
}

// record stores a position in a slot of spans, of which so many are written, and returns
// the new number. Slots are written in order, so those that it passes over took no part.
func record(spans []int32, written, slot, at int) int {
	if slot >= len(spans) {
		return written
	}
	for ; written < slot; written++ {
		spans[written] = -1
	}
	spans[slot] = int32(at)
	return slot + 1
}

// recordRest marks the slots that are not yet written as taking no part.
func recordRest(spans []int32, written int) {
	for ; written < len(spans); written++ {
		spans[written] = -1
	}
}
