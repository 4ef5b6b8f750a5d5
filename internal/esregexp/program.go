package esregexp

import "github.com/weburl/weburl/internal/ascii"

// A Program is a compiled expression. Any number of goroutines may use one at once.
type Program struct {
	// Each instruction comes after those that it goes on to without reading, which is
	// the order in which the table has to fill a row.
	instructions []instruction
	entry        pc
	backward     bool // the program is a lookbehind's body, and reads the text reversed
}

// A pc is the index of an instruction.
type pc = int32

// An instruction is one step of a program. Its op says which fields it uses.
type instruction struct {
	op   op
	test test // what an opAssert or an opLook asks
	fold bool // an opText is in lower case, and matches either case

	// These let the backtracker take a run quickly. analyse sets them.
	stop     byte // the one character that is not in the set, or 0
	isAny    bool // the set has every character
	noChoice bool // the run can end only where its set does

	next  pc
	alt   pc       // an opSplit's second choice
	slot  int32    // where an opSave records; for an opRun that is a group, where its end goes
	count Count    // of an opRun
	set   charSet  // what an opRun takes, or what an opText starts with
	first charSet  // what the text can have where the instruction succeeds, or endOfText
	text  string   // of an opText
	body  *Program // of an opLook
}

type op uint8

const (
	opFail    op = iota
	opAccept     // succeed at the end of the text
	opSucceed    // succeed anywhere; it ends a lookaround's body
	opText       // read fixed text
	opRun        // read some number of characters from a set
	opSplit      // try next, and then alt
	opSave       // record where a group starts or ends
	opAssert     // test the position, as ^ and \b do
	opLook       // test whether another program matches here
)

// A test is a condition on a position.
type test uint8

const (
	atStart test = iota
	atEnd
	atBoundary
	notAtBoundary
	ahead
	notAhead
	behind
	notBehind
)

func (t test) looksAhead() bool  { return t == ahead || t == notAhead }
func (t test) looksBehind() bool { return t == behind || t == notBehind }
func (t test) isNegative() bool  { return t == notAhead || t == notBehind }

// mirrored returns the assertion that means the same on the reversed text.
func (t test) mirrored() test {
	switch t {
	case atStart:
		return atEnd
	case atEnd:
		return atStart
	}
	return t
}

var wordSet = setOf(wordBytes)

// holds decides an assertion at text[at]. It is not for lookarounds.
func (t test) holds(text string, at int) bool {
	switch t {
	case atStart:
		return at == 0
	case atEnd:
		return at == len(text)
	}
	isBoundary := wordSet.has(ascii.At(text, at-1)) != wordSet.has(ascii.At(text, at))
	return isBoundary == (t == atBoundary)
}
