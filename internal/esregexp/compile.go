package esregexp

import (
	"slices"
	"strconv"
	"strings"
)

// MaxSize bounds a program, and so the time that it takes for each byte of text.
const MaxSize = 1000

const (
	lookaroundSize = 16  // what a lookaround adds to the size, for its own pass and its bit for each byte
	maxTextLength  = 128 // of one instruction, which may compare all of it at each position
)

// A Program is a compiled expression. Any number of goroutines may use one at once.
type Program struct {
	instructions []instruction
	entry        pc
	order        []pc // each live instruction, after those that it goes on to without reading
	backward     bool // the program is a lookbehind's body, and reads the text reversed
}

// A pc is the index of an instruction.
type pc = int32

type instruction struct {
	op        op
	test      test
	fold      bool
	stop      byte // for a run, the one character that is not in its set, or 0
	isAny     bool // a run's set has every character
	noChoice  bool // a run can end only where its set does
	isOrdered bool
	next, alt pc
	slot      int32
	count     Count
	first     charSet // what the text can have where the instruction succeeds, or endOfText
	set       charSet
	text      string
	body      *Program // of a lookaround
}

type op uint8

const (
	opFail    op = iota
	opAccept     // succeed at the end of the text
	opSucceed    // succeed anywhere; it ends a lookaround's body
	opText
	opRun
	opSplit // try next, and then alt
	opSave
	opAssert
	opLook
)

// fail is every program's first instruction.
const fail pc = 0

// A continuation is what follows a node. In ECMAScript an optional iteration fails if
// it matches nothing, so where to go depends on whether the current one has read yet.
// Settling that here spares the matchers any state. For (?:a|b?)*c:
//
//	node    continuation     what is emitted
//	c       accept, accept   1: text c
//	*       1, 1             2: split 5, 1     the loop
//	b?      2, fail          3: text b, to 2   with nothing read, skipping it fails
//	a       2, fail          4: text a, to 2
//	a|b?    2, fail          5: split 4, 3
type continuation struct{ afterReading, ifEmpty pc }

func always(next pc) continuation { return continuation{next, next} }

type compiler struct {
	*Program
	size, work int
	bodies     map[*Node]*Program
}

// Compile builds the program for n, unless it would be larger than [MaxSize].
func Compile(n Node) (*Program, *Error) {
	var c compiler
	if p := c.program(&n, opAccept, false); !c.isTooLarge() {
		return p, nil
	}
	return nil, &Error{Reason: "a component of more than " + strconv.Itoa(MaxSize) + " instructions is not supported, as matching must be quick", Unsupported: true}
}

// isTooLarge also bounds the work of compiling, for nodes whose instructions are dead or none.
func (c *compiler) isTooLarge() bool { return c.size > MaxSize || c.work > 8*MaxSize }

func (c *compiler) program(n *Node, last op, backward bool) *Program {
	outer := c.Program
	p := &Program{instructions: make([]instruction, 1, 2+min(len(n.subs), MaxSize)), backward: backward}
	c.Program = p
	p.entry = c.node(n, always(c.emit(instruction{op: last}))).afterReading
	if !c.isTooLarge() {
		p.analyse()
		c.size += len(p.order)
	}
	c.Program = outer
	return p
}

func (c *compiler) emit(in instruction) pc {
	c.instructions = append(c.instructions, in)
	return pc(len(c.instructions) - 1)
}

// node emits n, which k follows, and returns where to enter it.
func (c *compiler) node(n *Node, k continuation) continuation {
	if c.work++; c.isTooLarge() {
		return k
	}
	switch n.kind {
	case textNode:
		text := n.text
		if c.backward {
			text = mirror(text)
		}
		next := k.afterReading
		for text != "" {
			start := max(0, len(text)-maxTextLength)
			next = c.emit(instruction{op: opText, text: text[start:], fold: n.fold, next: next})
			text = text[:start]
		}
		return always(next)
	case runNode:
		return c.run(n, k)
	case alternateNode:
		entry := always(fail)
		for i := range slices.Backward(n.subs) {
			entry = c.split(c.node(&n.subs[i], k), entry, false)
		}
		return entry
	case repeatNode:
		return c.repeat(&n.subs[0], n.count, k)
	case separatedNode:
		again := c.emit(instruction{op: opSplit})
		entry := c.node(&n.subs[0], c.split(always(again), k, false))
		separator := c.node(&n.subs[1], always(entry.afterReading))
		c.instructions[again].next = separator.afterReading
		return entry
	case captureNode:
		body := c.node(&n.subs[0], c.step(instruction{op: opSave, slot: n.slot}, k))
		return c.step(instruction{op: opSave, slot: n.slot - 1}, body)
	case assertNode:
		test := n.test
		if c.backward && test <= atEnd {
			test = atEnd - test
		}
		return c.step(instruction{op: opAssert, test: test}, k)
	case lookNode:
		return c.step(instruction{op: opLook, test: n.test, body: c.body(n)}, k)
	}
	for i := range n.subs {
		if !c.backward {
			i = len(n.subs) - 1 - i
		}
		k = c.node(&n.subs[i], k)
	}
	return k
}

// step emits an instruction that reads nothing, once for each way on.
func (c *compiler) step(in instruction, k continuation) continuation {
	in.next = k.afterReading
	entry := always(c.emit(in))
	if in.next = k.ifEmpty; k.ifEmpty == fail {
		entry.ifEmpty = fail
	} else if k.ifEmpty != k.afterReading {
		entry.ifEmpty = c.emit(in)
	}
	return entry
}

// split tries a and then b, or if lazy the other way round.
func (c *compiler) split(a, b continuation, lazy bool) continuation {
	if lazy {
		a, b = b, a
	}
	either := func(next, alt pc) pc {
		if next == fail || alt == fail {
			return max(next, alt)
		}
		return c.emit(instruction{op: opSplit, next: next, alt: alt})
	}
	entry := always(either(a.afterReading, b.afterReading))
	if a.ifEmpty != a.afterReading || b.ifEmpty != b.afterReading {
		entry.ifEmpty = either(a.ifEmpty, b.ifEmpty)
	}
	return entry
}

func (c *compiler) run(n *Node, k continuation) continuation {
	in := instruction{op: opRun, set: n.set, count: n.count, slot: n.slot, next: k.afterReading}
	entry := always(c.emit(in))
	if n.count.Min == 0 && k.ifEmpty != k.afterReading {
		// An empty run goes another way than the rest, so it is split off.
		none := k.ifEmpty
		if none != fail && n.slot != 0 {
			none = c.emit(instruction{op: opRun, slot: n.slot, next: none})
		}
		in.count.Min = 1
		entry.ifEmpty = c.split(always(c.emit(in)), always(none), n.count.Lazy).ifEmpty
	}
	return entry
}

// repeat emits the optional iterations, and before them the required ones.
// https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation
func (c *compiler) repeat(body *Node, count Count, k continuation) continuation {
	iteration := func(next pc) continuation { return always(c.node(body, continuation{next, fail}).ifEmpty) }
	entry, required := k, count.Min
	if count.Max == Unbounded {
		loop := c.emit(instruction{op: opSplit})
		again := iteration(loop)
		in := &c.instructions[loop]
		if in.next, in.alt = again.ifEmpty, k.afterReading; count.Lazy {
			in.next, in.alt = in.alt, in.next
		}
		switch {
		case required > 0 && body.consumes:
			entry, required = again, required-1 // the loop's own body can be the last required one
		case k.ifEmpty == k.afterReading:
			entry = always(loop)
		default:
			entry = continuation{loop, c.split(again, always(k.ifEmpty), count.Lazy).ifEmpty}
		}
	} else {
		for i := count.Min; i < count.Max && !c.isTooLarge(); i++ {
			entry = c.split(iteration(entry.afterReading), k, count.Lazy)
		}
	}
	for ; required > 0 && !c.isTooLarge(); required-- {
		entry = c.node(body, entry)
	}
	return entry
}

// body compiles a lookaround's body once, however often a count repeats it.
func (c *compiler) body(n *Node) *Program {
	if c.bodies == nil {
		c.bodies = map[*Node]*Program{}
	}
	if c.bodies[n] == nil {
		c.size += lookaroundSize
		body := c.program(&n.subs[0], opSucceed, n.test >= behind)
		c.bodies[n] = body
	}
	return c.bodies[n]
}

func mirror(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for i := len(s) - 1; i >= 0; i-- {
		b.WriteByte(s[i])
	}
	return b.String()
}
