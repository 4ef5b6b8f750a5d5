package urlpattern

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A shape is a component's fixed text, with one of these marks for each group. No
// canonical text has them. A shape fits all that its component matches, and more.
const (
	oneMark  = "\x00" // text without a delimiter
	manyMark = "\x01" // any text
)

// maxShapes bounds what optional parts multiply to. Past it, they count as any text.
const maxShapes = 16

// shapes returns a shape for each way to take or leave the optional parts.
func (c *component) shapes() []string {
	shapes := []string{""}
	for i := range c.parts {
		p := &c.parts[i]
		text := p.prefix + manyMark + p.suffix
		switch {
		case p.repeats():
		case p.kind == fixedText:
			text = p.prefix
		case p.staysInSegment:
			text = p.prefix + oneMark + p.suffix
		}
		taken := shapes
		if p.isOptional() && len(shapes) < maxShapes {
			shapes = append(shapes, shapes...)
			taken = shapes[len(taken):]
		} else if p.isOptional() {
			text = manyMark
		}
		for j := range taken {
			taken[j] += text
		}
	}
	return shapes
}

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

func (t *tree[Leaf]) hasBranches() bool {
	return t.children != nil || t.one != nil || t.many != nil || t.end != nil
}

// leafFor returns a shape's leaf. Only the first many-mark gets a branch, which keeps a look-up linear.
func (t *tree[Leaf]) leafFor(shape string, delimiter byte) *Leaf {
	tokens, hasMany := strings.Split(shape, string(delimiter)), false
	for i, token := range tokens {
		switch isMany := strings.Contains(token, manyMark); {
		case isMany && (hasMany || i == len(tokens)-1):
			return orNew(&t.rest)
		case isMany:
			t, hasMany = orNew(&t.many), true
		case strings.Contains(token, oneMark):
			t = orNew(&t.one)
		default:
			t = t.childOrNew(token)
		}
	}
	return orNew(&t.end)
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
	const maxScanned = 6
	if child := t.child(token); child != nil {
		return child
	}
	t.children = append(t.children, &tree[Leaf]{token: token})
	if len(t.children) > maxScanned && t.byToken == nil {
		t.byToken = map[string]*tree[Leaf]{}
	}
	for i := len(t.byToken); t.byToken != nil && i < len(t.children); i++ {
		t.byToken[t.children[i].token] = t.children[i]
	}
	return t.children[len(t.children)-1]
}

func orNew[T any](pointer **T) *T {
	if *pointer == nil {
		*pointer = new(T)
	}
	return *pointer
}

// collect appends, once each, the leaves that fit the tokens from text[at] on.
func (t *tree[Leaf]) collect(leaves []*Leaf, text string, at int, delimiter byte) []*Leaf {
	add := func(leaf *Leaf) {
		if leaf != nil && !slices.Contains(leaves, leaf) {
			leaves = append(leaves, leaf)
		}
	}
	for t != nil {
		if at > len(text) {
			add(t.end)
			break
		}
		add(t.rest)
		after := at + 1
		if at < len(text) && text[at] != delimiter {
			after += ascii.IndexOrEnd(text[at:], delimiter)
		}
		for i := after; t.many != nil && i <= len(text); i += ascii.IndexOrEnd(text[i:], delimiter) + 1 {
			leaves = t.many.collect(leaves, text, i, delimiter)
		}
		next := t.child(text[at : after-1])
		if next == nil {
			next = t.one
		} else if t.one != nil {
			leaves = t.one.collect(leaves, text, after, delimiter)
		}
		t, at = next, after
	}
	return leaves
}
