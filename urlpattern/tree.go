package urlpattern

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A tree files shapes by their tokens, which are a hostname's labels or a path's segments.
//
//	/books/:id        "" ─ books ┬ (one) ─ end
//	/books/new/*                 └ new ─ rest
//	/*/edit            └─ (many) ─ edit ─ end
//
// A look-up follows every branch that fits: "/books/edit" reaches the first leaf and the third.
type tree[Leaf any] struct {
	token     string
	children  []*tree[Leaf]
	byToken   map[string]*tree[Leaf] // the children again, once there are too many to scan
	one, many *tree[Leaf]
	end, rest *Leaf // end is for text with no more tokens, and rest for text with one or more
}

const (
	maxDepth           = 12 // tokens of a shape that are filed; the full match checks the others
	maxScannedChildren = 6
)

func (t *tree[Leaf]) hasBranches() bool {
	return t.children != nil || t.one != nil || t.many != nil || t.end != nil
}

// leafFor returns a shape's leaf, and adds the branches that lead to it.
func (t *tree[Leaf]) leafFor(shape string, delimiter byte) *Leaf {
	hasMany := false
	for range maxDepth {
		token, rest, hasMore := strings.Cut(shape, string(delimiter))
		isMany := strings.Contains(token, manyMark)
		switch {
		case isMany && (hasMany || !hasMore): // a second such branch would make a look-up quadratic
			return orNew(&t.rest)
		case isMany:
			t = orNew(&t.many)
			hasMany = true
		case strings.Contains(token, oneMark):
			t = orNew(&t.one)
		default:
			t = t.childOrNew(token)
		}
		if !hasMore {
			return orNew(&t.end)
		}
		shape = rest
	}
	return orNew(&t.rest)
}

func (t *tree[Leaf]) child(token string) *tree[Leaf] {
	if t.byToken != nil {
		return t.byToken[token]
	}
	for _, child := range t.children {
		if child.token == token {
			return child
		}
	}
	return nil
}

func (t *tree[Leaf]) childOrNew(token string) *tree[Leaf] {
	if child := t.child(token); child != nil {
		return child
	}
	child := &tree[Leaf]{token: strings.Clone(token)} // the clone lets go of a long shape
	t.children = append(t.children, child)
	switch {
	case t.byToken != nil:
		t.byToken[child.token] = child
	case len(t.children) > maxScannedChildren:
		t.byToken = map[string]*tree[Leaf]{}
		for _, child := range t.children {
			t.byToken[child.token] = child
		}
	}
	return child
}

func orNew[T any](pointer **T) *T {
	if *pointer == nil {
		*pointer = new(T)
	}
	return *pointer
}

// A lookUp is the text that a tree is searched for, and the effort that this may take.
type lookUp struct {
	text      string
	delimiter byte
	budget    int // once it is negative, the leaves that were found are not all
}

const (
	bytesPerStep = 64 // scanning or hashing so much of a token costs about as much as a step
	maxLeaves    = 16 // more would take longer to merge than they save
)

// afterToken returns where the token after the one at text[at] starts, and charges for the step.
func (l *lookUp) afterToken(at int) int {
	length := 0
	if at < len(l.text) && l.text[at] != l.delimiter { // a path's first token is empty
		length = ascii.IndexOrEnd(l.text[at:], l.delimiter)
	}
	l.spend(length)
	return at + length + 1
}

// spend charges for a step that reads so many bytes, and reports whether the budget allows it.
func (l *lookUp) spend(bytes int) bool {
	l.budget -= 1 + bytes/bytesPerStep
	return l.budget >= 0
}

// collect appends, once each, the leaves that fit the tokens from text[at] on.
func (t *tree[Leaf]) collect(leaves []*Leaf, l *lookUp, at int) []*Leaf {
	for t != nil && l.budget >= 0 {
		if at > len(l.text) {
			return appendLeaf(leaves, t.end, l)
		}
		leaves = appendLeaf(leaves, t.rest, l)
		after := l.afterToken(at)

		// A many-mark takes this token, and any number of those after it.
		if t.many != nil {
			for i := after; i <= len(l.text) && l.budget >= 0; i = l.afterToken(i) {
				leaves = t.many.collect(leaves, l, i)
			}
		}
		// Most nodes leave one way on, which the loop takes without a call.
		next := t.child(l.text[at : after-1])
		if next == nil {
			next = t.one
		} else if t.one != nil {
			leaves = t.one.collect(leaves, l, after)
		}
		t, at = next, after
	}
	return leaves
}

func appendLeaf[Leaf any](leaves []*Leaf, leaf *Leaf, l *lookUp) []*Leaf {
	if leaf == nil || slices.Contains(leaves, leaf) {
		return leaves
	}
	if len(leaves) >= maxLeaves {
		l.budget = -1
	}
	return append(leaves, leaf)
}
