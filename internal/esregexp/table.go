package esregexp

import (
	"math"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A table has a row for each position in the text, and a column for each instruction.
// A cell is 1 if the instruction succeeds from there. A row depends only on itself and
// on later ones. For a+ab on "aab", with the rows drawn from left to right:
//
//	position   0  1  2  3
//	text       a  a  b
//	accept     0  0  0  1
//	text ab    0  1  0  0     "ab" is at 1, and accept succeeds at 3
//	run a+     1  0  0  0     the run can stop at 1
//
// A whole table could take gigabytes, so only one block of rows is held, with the few
// rows after it that its own depend on. A match makes these passes over the text:
//
//  1. Each lookaround fills a table of its own, and keeps one bit for each position.
//  2. sweep fills the blocks from the last to the first. The first row has the answer.
//  3. If the groups are wanted, walk goes forward through the program. When it enters
//     a block, that is filled again from the checkpoint that sweep saved for it.
type table struct {
	*Program
	reading
	columns []column
	looks   []bitSet // for each opLook's column, the positions where its body matches

	block int // rows in a block
	reach int // how many rows past a block its own depend on
	start int // the position of the first row
	cells []byte

	checkpoints []checkpoint // from the last block to the second
}

// A column is an instruction, in the form that fills cells most quickly.
type column struct {
	op        op
	test      test
	isLong    bool  // an opText has more than the one character that its set checks
	next, alt int32 // the cells that this one depends on, counted from the start of its row
	least     int32 // the fewest bytes that the instruction reads
	most      int32
	set       charSet

	// A run carries these from row to row, so that a cell takes constant time.
	setEnd      int32 // the nearest position whose character is not in the set
	nearestExit int32 // the nearest position that is far enough, and from which next succeeds
}

// A checkpoint is all that filling a block depends on.
type checkpoint struct {
	cells   []byte // the rows just past the block
	columns []column
}

// minBlock is enough rows for most URLs to need only one block.
const minBlock = 1 << 14

type bitSet []uint64

func (s bitSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
func (s bitSet) add(i int)      { s[i/64] |= 1 << (i % 64) }

// A reading is the text in one direction, as it is written and in lower case.
type reading struct{ text, lower string }

func readingOf(text string) reading { return reading{text, strings.ToLower(text)} }

// A subject holds what the passes of one match share, so that each thing is made once.
type subject struct {
	forward, backward reading
	looks             map[*Program]bitSet
	minBlock          int
}

func (p *Program) matchByTable(text string, spans []int32, minBlock int) bool {
	s := subject{forward: readingOf(text), looks: map[*Program]bitSet{}, minBlock: minBlock}
	wantsGroups := len(spans) > 0
	t := s.newTable(p, wantsGroups)
	t.sweep(wantsGroups, nil)
	if !t.has(p.entry, 0) {
		return false
	}
	if wantsGroups {
		t.walk(spans)
	}
	return true
}

func (s *subject) readingFor(p *Program) reading {
	if !p.backward {
		return s.forward
	}
	if s.backward.text == "" {
		s.backward = readingOf(mirror(s.forward.text))
	}
	return s.backward
}

// newTable readies a table for p, once each of its lookarounds has had a pass of its own.
func (s *subject) newTable(p *Program, hasCheckpoints bool) *table {
	width, positions := len(p.instructions), len(s.forward.text)+1
	t := &table{
		Program: p,
		reading: s.readingFor(p),
		columns: make([]column, width),
		looks:   make([]bitSet, width),
		reach:   1,
	}
	for i := range p.instructions {
		in := &p.instructions[i]
		t.columns[i] = newColumn(in, width, positions)
		if in.op == opLook {
			t.looks[i] = s.look(in.body)
		}
		// The walk looks as far ahead as a bounded run can go.
		farthest := len(in.text) + int(in.count.largestNumber())
		t.reach = max(t.reach, min(farthest, positions))
	}
	t.block = min(positions, s.minBlock)
	if hasCheckpoints { // at this size, a block and all the checkpoints take about the same memory
		t.block = max(t.block, int(math.Sqrt(float64(positions)*float64(t.reach))))
	}
	t.cells = make([]byte, (t.block+t.reach)*width)
	return t
}

func newColumn(in *instruction, width, positions int) column {
	least := int32(min(len(in.text)+int(in.count.Min), positions))
	return column{
		op:          in.op,
		test:        in.test,
		isLong:      len(in.text) > 1,
		next:        least*int32(width) + in.next,
		alt:         in.alt,
		least:       least,
		most:        in.count.Max,
		set:         in.set,
		nearestExit: math.MaxInt32,
	}
}

// look returns the positions of the text, counted from its start, where a lookaround's body matches.
func (s *subject) look(body *Program) bitSet {
	if s.looks[body] == nil {
		matches := make(bitSet, len(s.forward.text)/64+1)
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

// pastBlock returns the rows that follow the block.
func (t *table) pastBlock() []byte { return t.cells[t.block*len(t.columns):] }

// sweep fills each block, from the last to the first. Unless matches is nil, it adds
// the positions where the program succeeds.
func (t *table) sweep(keepCheckpoints bool, matches bitSet) {
	t.start = len(t.text) / t.block * t.block
	for ; t.start > 0; t.start -= t.block {
		if keepCheckpoints {
			t.checkpoints = append(t.checkpoints, checkpoint{slices.Clone(t.pastBlock()), slices.Clone(t.columns)})
		}
		t.fill(matches)
		copy(t.pastBlock(), t.cells) // this block's first rows follow the next one to be filled
	}
	t.fill(matches)
}

// fill fills the block at t.start, from its last row up.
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
	columns := t.columns
	row := t.cells[(position-t.start)*len(columns):]

	// What depends only on the position is worked out once for all the columns.
	at := int32(position)
	word, bit := placeInSet(ascii.At(t.text, position))
	isBoundary := atBoundary.holds(t.text, position)
	holds := [...]bool{
		atStart:       position == 0,
		atEnd:         position == len(t.text),
		atBoundary:    isBoundary,
		notAtBoundary: !isBoundary,
	}

	for i := range columns {
		c := &columns[i]
		inSet := c.set[word]&bit != 0
		cell := row[c.next] // whether the rest succeeds, once this has read its least
		switch c.op {
		case opSplit:
			cell |= row[c.alt]
		case opRun:
			// Working on copies lets the compiler do without branches.
			setEnd, exit := c.setEnd, c.nearestExit
			if !inSet {
				setEnd = at
			}
			if cell != 0 {
				exit = at + c.least
			}
			c.setEnd, c.nearestExit = setEnd, exit
			cell = one(exit <= min(setEnd, at+c.most))
		case opText:
			cell &= one(inSet)
			if cell != 0 && c.isLong {
				cell = one(t.hasText(&t.instructions[i], position))
			}
		case opAssert:
			cell &= one(holds[c.test])
		case opLook:
			cell &= one(t.looks[i].has(t.unmirrored(position)) != c.test.isNegative())
		case opAccept:
			cell = one(holds[atEnd])
		case opSucceed:
			cell = 1
		case opFail:
			cell = 0
		}
		row[i] = cell
	}
}

// one turns a condition into a cell. It compiles to no branch, which the processor
// would often mispredict on random text.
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
	return t.cells[(at-t.start)*len(t.columns)+int(i)] != 0
}

// advance makes sure that the table holds the block of a position, which is in no earlier one.
func (t *table) advance(at int) {
	if at < t.start+t.block {
		return
	}
	number := at / t.block
	saved := t.checkpoints[len(t.checkpoints)-number]
	t.start = number * t.block
	copy(t.pastBlock(), saved.cells)
	copy(t.columns, saved.columns)
	t.fill(nil)
}
