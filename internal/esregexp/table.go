package esregexp

import (
	"math"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A table has a row for each position in the text, and a column for each instruction.
// A cell is 1 if the instruction succeeds from there. A row depends only on itself and
// on later ones. For a+ab on "aab":
//
//	position   0  1  2  3
//	text       a  a  b
//	accept     0  0  0  1
//	text ab    0  1  0  0     "ab" is at 1, and accept succeeds at 3
//	run a+     1  0  0  0     the run can stop at 1
//
// A whole table could take gigabytes, so only one block of rows is held. Each block
// keeps a checkpoint, from which it is filled again when the walk gets there.
type table struct {
	*Program
	text, lower string
	columns     []column // in the program's order
	columnOf    []int
	looks       []bitSet // for each opLook's column, the positions where its body matches

	block int // rows in a block
	reach int // how many rows past a block its own depend on
	start int // the position of the first row
	cells []byte

	checkpoints []checkpoint
}

// A column is an instruction, in the form that fills cells most quickly.
type column struct {
	op        op
	test      test
	isLong    bool  // the set does not decide an opText
	next, alt int32 // the cells that this one depends on, counted from the start of its row
	least     int32 // the fewest bytes that the instruction reads
	most      int32
	end, exit int32 // for a run: where its set stops, and the nearest position where it can end
	set       charSet
}

type checkpoint struct {
	cells   []byte // the rows just past the block
	columns []column
}

const minBlock = 1 << 14

type bitSet []uint64

func (s bitSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s bitSet) add(i int)      { s[i/64] |= 1 << (i % 64) }

// A subject is the text in each form that a pass may need. Each is made once.
type subject struct {
	forward, backward [2]string // each as written, and in lower case
	looks             map[*Program]bitSet
	minBlock          int
}

func (p *Program) matchByTable(text string, spans []int32, minBlock int) bool {
	s := subject{forward: [2]string{text, strings.ToLower(text)}, looks: map[*Program]bitSet{}, minBlock: minBlock}
	t := s.newTable(p, len(spans) > 0)
	t.sweep(len(spans) > 0, nil)
	if !t.has(p.entry, 0) {
		return false
	}
	if len(spans) > 0 {
		t.walk(spans)
	}
	return true
}

// newTable readies a table for p, once each of its lookarounds has had a pass of its own.
func (s *subject) newTable(p *Program, hasCheckpoints bool) *table {
	texts := s.forward
	if p.backward {
		if s.backward[0] == "" {
			s.backward[0] = mirror(s.forward[0])
			s.backward[1] = strings.ToLower(s.backward[0])
		}
		texts = s.backward
	}
	t := &table{Program: p, text: texts[0], lower: texts[1], columnOf: make([]int, len(p.instructions)), looks: make([]bitSet, len(p.order))}
	for column, i := range p.order {
		t.columnOf[i] = column
	}
	width, positions := len(p.order), len(t.text)+1
	for _, i := range p.order {
		in := &p.instructions[i]
		least := min(len(in.text)+int(in.count.Min), positions)
		c := column{
			op: in.op, test: in.test, isLong: len(in.text) > 1, next: int32(least*width + t.columnOf[in.next]), alt: int32(t.columnOf[in.alt]),
			least: int32(least), most: in.count.Max, exit: math.MaxInt32, set: in.set,
		}
		if in.op == opLook {
			t.looks[len(t.columns)] = s.look(in.body)
		}
		t.columns = append(t.columns, c)
		t.reach = max(t.reach, 1, least, min(int(in.count.Max%Unbounded), positions))
	}
	t.block = min(positions, s.minBlock)
	if hasCheckpoints { // at this size, a block and all the checkpoints take about the same memory
		t.block = max(t.block, int(math.Sqrt(float64(positions)*float64(t.reach))))
	}
	t.cells = make([]byte, (t.block+t.reach)*width)
	return t
}

// look returns the positions of the text, counted from its start, where a lookaround's body matches.
func (s *subject) look(body *Program) bitSet {
	if s.looks[body] == nil {
		matches := make(bitSet, len(s.forward[0])/64+1)
		s.newTable(body, false).sweep(false, matches)
		s.looks[body] = matches
	}
	return s.looks[body]
}

// unmirrored returns a position as counted from the start of the text.
func (t *table) unmirrored(at int) int {
	if t.backward {
		return len(t.text) - at
	}
	return at
}

// sweep fills each block, from the last to the first. Unless matches is nil, it adds
// the positions where the program succeeds.
func (t *table) sweep(keepCheckpoints bool, matches bitSet) {
	past := t.cells[t.block*len(t.columns):]
	for t.start = len(t.text) / t.block * t.block; ; t.start -= t.block {
		if keepCheckpoints && t.start > 0 {
			t.checkpoints = append(t.checkpoints, checkpoint{slices.Clone(past), slices.Clone(t.columns)})
		}
		t.fill(matches)
		if t.start == 0 {
			return
		}
		copy(past, t.cells)
	}
}

func (t *table) fill(matches bitSet) {
	end := min(t.start+t.block, len(t.text)+1)
	clear(t.cells[(end-t.start)*len(t.columns) : t.block*len(t.columns)]) // nothing succeeds past the text
	for at := end - 1; at >= t.start; at-- {
		t.fillRow(at)
		if matches != nil && t.has(t.entry, at) {
			matches.add(t.unmirrored(at))
		}
	}
}

func (t *table) fillRow(position int) {
	row, columns := t.cells[(position-t.start)*len(t.columns):], t.columns
	at, char := int32(position), ascii.At(t.text, position)
	half, bit := char/64%2, uint64(1)<<(char%64)
	isBoundary := atBoundary.holds(t.text, position)
	holds := [...]bool{atStart: at == 0, atEnd: position == len(t.text), atBoundary: isBoundary, notAtBoundary: !isBoundary}
	for i := range columns {
		c := &columns[i]
		cell, inSet := row[c.next], c.set[half]&bit != 0
		switch c.op {
		case opSplit:
			cell |= row[c.alt]
		case opRun:
			end, exit := c.end, c.exit
			if !inSet {
				end = at
			}
			if cell != 0 {
				exit = at + c.least
			}
			c.end, c.exit = end, exit
			cell = one(exit <= min(end, at+c.most))
		case opText:
			if cell &= one(inSet); cell != 0 && c.isLong {
				cell = one(t.hasText(&t.instructions[t.order[i]], position))
			}
		case opAssert:
			cell &= one(holds[c.test])
		case opLook:
			cell &= one(t.looks[i].has(t.unmirrored(position)) != c.test.isNegative())
		case opAccept:
			cell = one(holds[atEnd])
		case opSucceed, opFail:
			cell = one(c.op == opSucceed)
		}
		row[i] = cell
	}
}

// one compiles to no branch, which text that is random would often mislead.
func one(condition bool) (n byte) {
	if condition {
		n = 1
	}
	return n
}

func (t *table) hasText(in *instruction, at int) bool {
	if in.fold {
		return strings.HasPrefix(t.lower[at:], in.text)
	}
	return strings.HasPrefix(t.text[at:], in.text)
}

// has reads a cell from the block, or from the rows just past it.
func (t *table) has(i pc, at int) bool {
	return t.cells[(at-t.start)*len(t.columns)+t.columnOf[i]] != 0
}

// advance makes sure that the table holds the block of a position, which is in no earlier one.
func (t *table) advance(at int) {
	if at >= t.start+t.block {
		t.start = at / t.block * t.block
		saved := t.checkpoints[len(t.checkpoints)-at/t.block]
		copy(t.cells[t.block*len(t.columns):], saved.cells)
		copy(t.columns, saved.columns)
		t.fill(nil)
	}
}
