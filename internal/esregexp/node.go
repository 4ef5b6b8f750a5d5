package esregexp

import (
	"slices"
	"strings"
)

// A Node is part of an expression. The zero Node matches the empty text.
type Node struct {
	kind     nodeKind
	consumes bool // the node never matches the empty text
	fold     bool // the text is in lower case, and matches either
	test     test // of an assertion or a lookaround
	slot     int32
	count    Count
	set      charSet // of a run; of a text, what it can start with
	text     string
	subs     []Node
}

type nodeKind uint8

const (
	concatNode nodeKind = iota
	textNode
	runNode // a set with a count, such as [0-9]{4}; if slot is not 0, it is a group too
	alternateNode
	repeatNode
	separatedNode
	captureNode
	assertNode
	lookNode
)

// A Count is a quantifier.
type Count struct {
	Min, Max int32
	Lazy     bool
}

// Unbounded is the Max of a count that has none. It is longer than any text.
const Unbounded = 1 << 30

// largestNumber returns the largest number that the count is written with: 5 for {2,5}, and 2 for {2,}.
func (c Count) largestNumber() int32 {
	if c.Max == Unbounded {
		return c.Min
	}
	return c.Max
}

var once = Count{Min: 1, Max: 1}

// Text matches s.
func Text(s string, ignoreCase bool) Node {
	if s == "" {
		return Node{}
	}
	n := Node{kind: textNode, consumes: true, text: s, set: setOf(s[:1])}
	if ignoreCase {
		n.fold = true
		n.text = strings.ToLower(s)
		n.set = n.set.folded()
	}
	return n
}

// AnyBut matches one character other than c, or any character if c is 0.
func AnyBut(c byte) Node {
	var excluded charSet
	excluded.add(c)
	return oneOf(excluded.complement())
}

func oneOf(set charSet) Node {
	return Node{kind: runNode, consumes: true, count: once, set: set.overlap(endOfText.complement())}
}

// Concat matches each node in turn.
func Concat(subs ...Node) Node {
	if len(subs) == 1 {
		return subs[0]
	}
	anyConsumes := slices.ContainsFunc(subs, func(n Node) bool { return n.consumes })
	return Node{kind: concatNode, subs: subs, consumes: anyConsumes}
}

// A sequence collects the terms of one alternative. It joins neighbouring letters into
// one text, which is then one instruction.
type sequence struct {
	terms   []Node
	letters []byte // more text for the last term
}

func (s *sequence) add(n Node) {
	if len(s.terms) > 0 {
		last := &s.terms[len(s.terms)-1]
		if last.kind == textNode && n.kind == textNode && last.fold == n.fold {
			s.letters = append(s.letters, n.text...)
			return
		}
	}
	s.joinLetters()
	s.terms = append(s.terms, n)
}

func (s *sequence) joinLetters() {
	if len(s.letters) > 0 {
		s.terms[len(s.terms)-1].text += string(s.letters)
		s.letters = s.letters[:0]
	}
}

// node returns what matches the terms in turn.
func (s *sequence) node() Node {
	s.joinLetters()
	return Concat(s.terms...)
}

func alternate(subs ...Node) Node {
	if len(subs) == 1 {
		return subs[0]
	}
	anyMayBeEmpty := slices.ContainsFunc(subs, func(n Node) bool { return !n.consumes })
	return Node{kind: alternateNode, subs: subs, consumes: !anyMayBeEmpty}
}

// Repeat matches n so many times.
func Repeat(n Node, count Count) Node {
	consumes := n.consumes && count.Min > 0
	isOneCharacter := len(n.text) == 1 || (n.kind == runNode && n.count == once && n.slot == 0)
	switch {
	case count.Max == 0:
		return Node{}
	case isOneCharacter:
		return Node{kind: runNode, consumes: consumes, count: count, set: n.set}
	}
	return Node{kind: repeatNode, consumes: consumes, count: count, subs: []Node{n}}
}

// Separated is n(?:separator n)*, in half the size. The separator cannot be empty.
func Separated(n, separator Node) Node {
	return Node{kind: separatedNode, consumes: n.consumes, subs: []Node{n, separator}}
}

// Capture makes n a group. Groups are numbered in order from 0, and none may be inside
// another, inside a lookaround, or repeated more than once.
func Capture(n Node, group int) Node {
	if n.kind != runNode {
		n = Node{kind: captureNode, consumes: n.consumes, subs: []Node{n}}
	}
	n.slot = int32(2*group + 1) // the slot of the group's end
	return n
}

// MayConsume reports whether a match of n could include c, which is no letter.
func (n Node) MayConsume(c byte) bool {
	switch n.kind {
	case textNode:
		return strings.IndexByte(n.text, c) >= 0
	case runNode:
		return n.set.has(c)
	}
	return n.kind != lookNode && slices.ContainsFunc(n.subs, func(sub Node) bool { return sub.MayConsume(c) })
}
