package esregexp

import (
	"strconv"
	"strings"
)

// A node is part of an expression that means the same in Go as in ECMAScript.
type node struct {
	op       op
	text     string // of a leaf, in Go's syntax; of a capture, its number
	subs     []*node
	count    count
	nullable bool // it may match nothing
	size     int  // in leaves, with counted repetitions written out
}

type op uint8

const (
	opLeaf op = iota
	opConcat
	opAlternate
	opCapture
	opRepeat
)

// A count is a quantifier.
type count struct {
	min, max int // max is unbounded if there is none
	lazy     bool
}

const unbounded = -1

// less returns the count that is left after n iterations.
func (c count) less(n int) count {
	if c.max != unbounded {
		c.max -= n
	}
	c.min = max(0, c.min-n)
	return c
}

// hugeSize caps a size, so that it cannot overflow.
const hugeSize = 1 << 20

var empty = assertion("")

func leaf(text string) *node      { return &node{text: text, size: 1} }
func assertion(text string) *node { return &node{text: text, size: 1, nullable: true} }

func concat(subs ...*node) *node {
	if len(subs) == 1 {
		return subs[0]
	}
	n := &node{op: opConcat, subs: subs, nullable: true}
	for _, sub := range subs {
		n.nullable, n.size = n.nullable && sub.nullable, min(n.size+sub.size, hugeSize)
	}
	n.size = max(n.size, 1)
	return n
}

func alternate(subs ...*node) *node {
	if len(subs) == 1 {
		return subs[0]
	}
	n := &node{op: opAlternate, subs: subs}
	for _, sub := range subs {
		n.nullable, n.size = n.nullable || sub.nullable, min(n.size+sub.size, hugeSize)
	}
	return n
}

func capture(number string, sub *node) *node {
	return &node{op: opCapture, text: number, subs: []*node{sub}, nullable: sub.nullable, size: sub.size}
}

// loop repeats sub as Go does.
func loop(sub *node, c count) *node {
	if c.max == 0 {
		return empty
	}
	size := min(sub.size*max(1, c.min, c.max), hugeSize)
	return &node{op: opRepeat, subs: []*node{sub}, count: c, nullable: sub.nullable || c.min == 0, size: size}
}

// A budget is how much more work the rewriting of loops may take.
type budget int

// repeat repeats sub as ECMAScript does. There an iteration beyond the minimum
// fails if it matches nothing, and the next way of matching is tried, where Go
// accepts it. So on "a" the expression (|a)* takes the "a", and on "" the group of
// (a*)? is unmatched. Go agrees once those iterations are made unable to be empty:
//
//	(|a)*  becomes  (a)*        (a*)?  becomes  (aa*)?
func (b *budget) repeat(sub *node, c count) *node {
	if !sub.nullable || c.min == c.max {
		return loop(sub, c)
	}
	required := loop(sub, count{min: c.min, max: c.min})
	var consuming []*node
	for _, branch := range b.branches(sub) {
		if !branch.nullable {
			consuming = append(consuming, branch)
		}
	}
	if consuming == nil {
		return required
	}
	return concat(required, loop(alternate(consuming...), c.less(c.min)))
}

// branches splits n into alternatives, in the order that they are tried, of
// which each either always consumes text or never does.
func (b *budget) branches(n *node) (list []*node) {
	*b--
	switch {
	case *b < 0:
	case !n.nullable || n.op == opLeaf || len(n.subs) == 0:
		list = []*node{n}
	case n.op == opAlternate:
		for _, sub := range n.subs {
			list = append(list, b.branches(sub)...)
		}
	case n.op == opCapture:
		for _, branch := range b.branches(n.subs[0]) {
			list = append(list, capture(n.text, branch))
		}
	case n.op == opConcat:
		list = b.branchesOfPair(n.subs[0], concat(n.subs[1:]...))
	case n.count.min > 0:
		list = b.branchesOfPair(n.subs[0], loop(n.subs[0], n.count.less(1)))
	case n.count.lazy:
		list = []*node{empty, concat(n.subs[0], loop(n.subs[0], n.count.less(1)))}
	default:
		list = []*node{concat(n.subs[0], loop(n.subs[0], n.count.less(1))), empty}
	}
	return list
}

func (b *budget) branchesOfPair(first, rest *node) (list []*node) {
	restBranches := b.branches(rest)
	for _, branch := range b.branches(first) {
		if !branch.nullable {
			list = append(list, concat(branch, rest))
			continue
		}
		*b -= budget(len(restBranches))
		if *b < 0 {
			return nil
		}
		for _, next := range restBranches {
			list = append(list, concat(branch, next))
		}
	}
	return list
}

// write writes n in Go's syntax.
func (n *node) write(b *strings.Builder) {
	switch n.op {
	case opLeaf:
		b.WriteString(n.text)
	case opConcat:
		for _, sub := range n.subs {
			sub.write(b)
		}
	case opAlternate:
		separator := "(?:"
		for _, sub := range n.subs {
			b.WriteString(separator)
			sub.write(b)
			separator = "|"
		}
		b.WriteByte(')')
	case opCapture:
		b.WriteString("(?P<" + n.text + ">")
		n.subs[0].write(b)
		b.WriteByte(')')
	case opRepeat:
		b.WriteString("(?:")
		n.subs[0].write(b)
		b.WriteString("){" + strconv.Itoa(n.count.min) + ",")
		if n.count.max != unbounded {
			b.WriteString(strconv.Itoa(n.count.max))
		}
		b.WriteByte('}')
		if n.count.lazy {
			b.WriteByte('?')
		}
	}
}
