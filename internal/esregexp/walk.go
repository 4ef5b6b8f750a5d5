package esregexp

import "github.com/weburl/weburl/internal/ascii"

// walk follows a match that is known to exist, and records its groups.
func (t *table) walk(spans []int32) {
	at, written := 0, 0
	for i := t.entry; t.instructions[i].op != opAccept; {
		t.advance(at)
		in := &t.instructions[i]
		next := in.next
		switch in.op {
		case opText:
			at += len(in.text)
		case opRun:
			end := t.runEnd(i, at)
			if in.slot != 0 {
				written = record(spans, written, int(in.slot)-1, at)
				written = record(spans, written, int(in.slot), end)
			}
			at = end
		case opSplit:
			if !t.has(next, at) {
				next = in.alt
			}
		case opSave:
			written = record(spans, written, int(in.slot), at)
		}
		i = next
	}
	recordRest(spans, written)
}

// runEnd returns where the run i, which succeeds from text[at], ends. It never asks for an earlier block.
func (t *table) runEnd(i pc, at int) int {
	in := &t.instructions[i]
	end := at + int(in.count.Min)
	switch {
	case in.count.Lazy: // the first place from which the rest succeeds
		t.advance(end)
		for !t.has(in.next, end) {
			end++
			t.advance(end)
		}
	case in.count.Max == Unbounded:
		// If the run would succeed from one byte on, it can end one byte later.
		for in.set.has(ascii.At(t.text, at)) && t.has(i, at+1) {
			at++
			end++
			t.advance(at)
		}
	default: // the last such place, which is within the table's reach
		end = at + in.span(t.text[at:])
		for !t.has(in.next, end) {
			end--
		}
	}
	return end
}
