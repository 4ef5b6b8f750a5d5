package esregexp

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A backtracker tries the choices in ECMAScript's order. It calls itself only where
// the next byte leaves more than one open.
type backtracker struct {
	text   string
	spans  []int32
	budget int // in instructions and bytes read; once it is negative, no answer counts
}

// maxDepth keeps the stack small, whatever the text.
const maxDepth = 100

// from reports whether p succeeds from an instruction at text[at:]. written is as for [record].
func (b *backtracker) from(p *Program, next pc, at, written, depth int) bool {
	// Giving up the budget hands the match to the table, which alone can read backward.
	if depth > maxDepth || p.backward {
		b.budget = -1
	}
	text, instructions := b.text, p.instructions
	for b.budget >= 0 {
		b.budget--
		in := &instructions[next]
		next = in.next
		switch in.op {
		case opText:
			b.budget -= min(len(in.text), len(text)-at)
			if !in.leads(text[at:]) {
				return false
			}
			at += len(in.text)
		case opRun:
			shortest, longest := at+int(in.count.Min), at+in.span(text[at:])
			b.budget -= longest - at
			if longest < shortest {
				return false
			}
			if in.slot != 0 {
				written = record(b.spans, written, int(in.slot)-1, at)
			}
			if !in.noChoice {
				return b.tryEnds(p, in, shortest, longest, written, depth)
			}
			at = longest
			if in.slot != 0 {
				written = record(b.spans, written, int(in.slot), at)
			}
		case opSplit:
			c := ascii.At(text, at)
			switch {
			case !instructions[next].first.has(c):
				next = in.alt
			case !instructions[in.alt].first.has(c):
				// Only the first choice is open, so there is nothing to come back to.
			case b.from(p, next, at, written, depth+1):
				return true
			default:
				next = in.alt
			}
		case opSave:
			written = record(b.spans, written, int(in.slot), at)
		case opAssert:
			if !in.test.holds(text, at) {
				return false
			}
		case opLook:
			body := in.body
			mayMatch := body.backward || body.instructions[body.entry].first.has(ascii.At(text, at))
			matches := mayMatch && b.from(body, body.entry, at, 0, depth+1)
			if matches == in.test.isNegative() {
				return false
			}
		case opAccept:
			recordRest(b.spans, written)
			return at == len(text)
		default:
			return in.op == opSucceed
		}
	}
	return false
}

// tryEnds ends a run at each position where what follows could start.
func (b *backtracker) tryEnds(p *Program, in *instruction, shortest, longest, written, depth int) bool {
	followers := p.instructions[in.next].first
	end, step := longest, -1
	if in.count.Lazy {
		end, step = shortest, +1
	}
	for ; shortest <= end && end <= longest && b.budget >= 0; end += step {
		if !followers.has(ascii.At(b.text, end)) {
			continue
		}
		if in.slot != 0 {
			written = record(b.spans, written, int(in.slot), end)
		}
		if b.from(p, in.next, end, written, depth+1) {
			return true
		}
	}
	return false
}

// leads reports whether s starts with the instruction's text.
func (in *instruction) leads(s string) bool {
	switch n := len(in.text); {
	case len(s) < n:
		return false
	case in.fold:
		return strings.EqualFold(s[:n], in.text)
	case n == 1:
		return s[0] == in.text[0]
	default:
		return s[:n] == in.text
	}
}

// span returns how much of the start of s a run can take.
func (in *instruction) span(s string) int {
	s = s[:min(len(s), int(in.count.Max))]
	switch {
	case in.isAny:
		return len(s)
	case in.stop != 0:
		return ascii.IndexOrEnd(s, in.stop)
	}
	for i, c := range []byte(s) {
		if !in.set.has(c) {
			return i
		}
	}
	return len(s)
}
