package esregexp

import (
	"slices"
	"strconv"
	"strings"
)

// MaxSize bounds a program, and so the time that it takes for each byte of text.
const MaxSize = 1000

const (
	lookaroundSize = 16          // what a lookaround adds to the size, for its own pass and its bit for each byte
	maxTextLength  = 128         // of one instruction, which may compare all of it at each position
	maxVisits      = 8 * MaxSize // bounds the work on nodes whose instructions are dead, or that have none
)

// fail is the first instruction that the compiler emits.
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

// forks reports whether it matters if the current iteration has read anything.
func (k continuation) forks() bool { return k.afterReading != k.ifEmpty }

// A compiler emits a program from its end to its start, so that each instruction
// knows the one that follows it.
type compiler struct {
	emitted  []instruction // of the program that is being compiled
	backward bool

	size   int // of the finished programs
	visits int // to nodes, of which a count makes many
	texts  int // instructions for text; one visit can emit many, and none of them is dead
	bodies map[*Node]*Program
}

// Compile builds the program for n, unless it would be larger than [MaxSize].
func Compile(n Node) (*Program, *Error) {
	var c compiler
	p := c.program(&n, opAccept, false)
	if c.isTooLarge() {
		return nil, &Error{Reason: tooLarge, Unsupported: true}
	}
	return p, nil
}

var tooLarge = "a component of more than " + strconv.Itoa(MaxSize) +
	" instructions is not supported, as matching must be quick"

func (c *compiler) isTooLarge() bool {
	return c.size > MaxSize || c.texts > MaxSize || c.visits > maxVisits
}

// program compiles n, followed by the op last. It returns nil if that is too large.
func (c *compiler) program(n *Node, last op, backward bool) (p *Program) {
	outerEmitted, outerBackward := c.emitted, c.backward
	c.emitted = make([]instruction, 0, 2+min(len(n.subs), MaxSize))
	c.backward = backward

	c.emit(instruction{op: opFail})
	end := c.emit(instruction{op: last})
	entry := c.node(n, always(end))
	if !c.isTooLarge() {
		p = analyse(c.emitted, entry.afterReading, backward)
		c.size += len(p.instructions)
	}
	c.emitted, c.backward = outerEmitted, outerBackward
	return p
}

func (c *compiler) emit(in instruction) pc {
	c.emitted = append(c.emitted, in)
	return pc(len(c.emitted) - 1)
}

// node emits n, which k follows, and returns where to enter it.
func (c *compiler) node(n *Node, k continuation) continuation {
	c.visits++
	if c.isTooLarge() {
		return k
	}
	switch n.kind {
	case textNode:
		return c.text(n, k)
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
		return c.separated(&n.subs[0], &n.subs[1], k)
	case captureNode:
		end := c.step(instruction{op: opSave, slot: n.slot}, k)
		body := c.node(&n.subs[0], end)
		return c.step(instruction{op: opSave, slot: n.slot - 1}, body)
	case assertNode:
		test := n.test
		if c.backward {
			test = test.mirrored()
		}
		return c.step(instruction{op: opAssert, test: test}, k)
	case lookNode:
		return c.step(instruction{op: opLook, test: n.test, body: c.body(n)}, k)
	}
	return c.concat(n.subs, k)
}

// concat emits first the node that is matched last.
func (c *compiler) concat(nodes []Node, k continuation) continuation {
	for i := range nodes {
		if !c.backward {
			i = len(nodes) - 1 - i
		}
		k = c.node(&nodes[i], k)
	}
	return k
}

func (c *compiler) text(n *Node, k continuation) continuation {
	text := n.text
	if c.backward {
		text = mirror(text)
	}
	next := k.afterReading
	for text != "" {
		start := max(0, len(text)-maxTextLength)
		next = c.emit(instruction{op: opText, text: text[start:], fold: n.fold, next: next})
		text = text[:start]
		c.texts++
	}
	return always(next)
}

// step emits an instruction that reads nothing, once for each way on.
func (c *compiler) step(in instruction, k continuation) continuation {
	in.next = k.afterReading
	entry := always(c.emit(in))
	switch {
	case k.ifEmpty == fail:
		entry.ifEmpty = fail
	case k.forks():
		in.next = k.ifEmpty
		entry.ifEmpty = c.emit(in)
	}
	return entry
}

// split tries a and then b, or if lazy the other way round.
func (c *compiler) split(a, b continuation, lazy bool) continuation {
	if lazy {
		a, b = b, a
	}
	entry := always(c.either(a.afterReading, b.afterReading))
	if a.forks() || b.forks() {
		entry.ifEmpty = c.either(a.ifEmpty, b.ifEmpty)
	}
	return entry
}

// either tries first and then second. It emits nothing if one of them is sure to fail.
func (c *compiler) either(first, second pc) pc {
	switch fail {
	case first:
		return second
	case second:
		return first
	}
	return c.emit(instruction{op: opSplit, next: first, alt: second})
}

func (c *compiler) run(n *Node, k continuation) continuation {
	in := instruction{op: opRun, set: n.set, count: n.count, slot: n.slot, next: k.afterReading}
	entry := always(c.emit(in))
	if n.count.Min > 0 || !k.forks() {
		return entry
	}
	// An empty run goes another way than the rest, so it is split off.
	empty := k.ifEmpty
	if empty != fail && n.slot != 0 {
		empty = c.emit(instruction{op: opRun, slot: n.slot, next: empty}) // it only records the group
	}
	in.count.Min = 1
	notEmpty := c.emit(in)
	entry.ifEmpty = c.split(always(notEmpty), always(empty), n.count.Lazy).ifEmpty
	return entry
}

// separated emits body(?:separator body)* with one copy of the body.
func (c *compiler) separated(body, separator *Node, k continuation) continuation {
	again := c.emit(instruction{op: opSplit})
	entry := c.node(body, c.split(always(again), k, false))
	separatorEntry := c.node(separator, always(entry.afterReading))
	c.emitted[again].next = separatorEntry.afterReading
	return entry
}

// repeat emits the optional iterations, and before them the required ones.
// https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation
func (c *compiler) repeat(body *Node, count Count, k continuation) continuation {
	entry, required := k, count.Min
	if count.Max == Unbounded {
		loop, again := c.loop(body, count.Lazy, k.afterReading)
		switch {
		case required > 0 && body.consumes: // the loop's own body can be the last required one
			entry = again
			required--
		case k.forks():
			entry = continuation{loop, c.split(again, always(k.ifEmpty), count.Lazy).ifEmpty}
		default:
			entry = always(loop)
		}
	} else {
		for i := count.Min; i < count.Max && !c.isTooLarge(); i++ {
			entry = c.split(c.iteration(body, entry.afterReading), k, count.Lazy)
		}
	}
	for ; required > 0 && !c.isTooLarge(); required-- {
		entry = c.node(body, entry)
	}
	return entry
}

// loop emits a split between one more iteration and exit. again is where an iteration starts.
func (c *compiler) loop(body *Node, lazy bool, exit pc) (split pc, again continuation) {
	split = c.emit(instruction{op: opSplit})
	again = c.iteration(body, split)
	in := &c.emitted[split]
	in.next, in.alt = again.ifEmpty, exit
	if lazy {
		in.next, in.alt = in.alt, in.next
	}
	return split, again
}

// iteration emits an optional iteration. It starts with nothing read, and fails if it ends so.
func (c *compiler) iteration(body *Node, next pc) continuation {
	entry := c.node(body, continuation{afterReading: next, ifEmpty: fail})
	return always(entry.ifEmpty)
}

// body compiles a lookaround's body once, however often a count repeats it.
func (c *compiler) body(n *Node) *Program {
	if c.bodies == nil {
		c.bodies = map[*Node]*Program{}
	}
	if c.bodies[n] == nil {
		c.size += lookaroundSize
		body := c.program(&n.subs[0], opSucceed, n.test.looksBehind())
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
