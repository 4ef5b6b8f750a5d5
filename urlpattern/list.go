package urlpattern

import (
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/esregexp"
)

// A List finds the first of many patterns that matches a URL, without trying
// those whose fixed labels and segments rule them out. Any number of goroutines
// may use one at once. A nil or zero List is empty.
type List struct {
	patterns []*compiled
	root     hostNode
}

// The patterns are filed in a tree: by the labels that the hostname must end with,
// from the right, and then by the segments that the path must start with.
//
//	0  https://*.example.org/*       root ─ org ─ example ─ path: open 0
//	1  *://*:*/books/:id               │
//	2  *://*:*/books/new/*           path ─ "" ─ books ┬ (any)  ends 1
//	3  *://*:*/books/new                               └ new    ends 3, open 2
//
// A look-up follows every branch that fits the URL: "/books/new" reaches 1, 2 and 3.
// Those candidates are then matched in full, lowest first. So the tree only has
// to be sure that what it leaves out cannot match.
type hostNode struct {
	labels      map[string]*hostNode
	paths       *pathNode
	foldedPaths *pathNode // of the patterns that ignore case, in lower case
}

type pathNode struct {
	segments   map[string]*pathNode
	anySegment *pathNode
	ends       []int // the patterns whose path ends here
	open       []int // those that may go on in any way
}

// NewList returns a list of the patterns, in order. A nil one matches nothing.
func NewList(patterns ...*Pattern) *List {
	l := &List{patterns: make([]*compiled, len(patterns))}
	for i, pattern := range patterns {
		if p := pattern.get(); p != nil {
			l.patterns[i] = p
			l.root.add(p, i)
		}
	}
	return l
}

func (n *hostNode) add(p *compiled, index int) {
	for suffix := p.components[Hostname].fixedLabels(); suffix != ""; {
		var label string
		suffix, label = cutLastLabel(suffix)
		n = child(&n.labels, label)
	}
	path := p.components[Pathname]
	root := &n.paths
	if path.ignoreCase {
		root = &n.foldedPaths
	}
	node := orNew(root)
	segments, complete := path.leadingSegments()
	for _, segment := range segments {
		switch {
		case strings.Contains(segment, groupMark):
			node = orNew(&node.anySegment)
		case path.ignoreCase:
			node = child(&node.segments, strings.ToLower(segment))
		default:
			node = child(&node.segments, segment)
		}
	}
	if complete {
		node.ends = append(node.ends, index)
	} else {
		node.open = append(node.open, index)
	}
}

func orNew(node **pathNode) *pathNode {
	if *node == nil {
		*node = new(pathNode)
	}
	return *node
}

func child[Node hostNode | pathNode](children *map[string]*Node, key string) *Node {
	if *children == nil {
		*children = map[string]*Node{}
	}
	if (*children)[key] == nil {
		(*children)[key] = new(Node)
	}
	return (*children)[key]
}

func cutLastLabel(hostname string) (rest, label string) {
	dot := strings.LastIndexByte(hostname, '.')
	return hostname[:max(dot, 0)], hostname[dot+1:]
}

// fixedLabels returns the whole labels that every matching hostname ends with.
func (c *component) fixedLabels() string {
	n := len(c.parts)
	if n == 0 || c.parts[n-1].kind != fixedText || c.parts[n-1].modifier != 0 {
		return ""
	}
	text := c.parts[n-1].prefix
	// In "{*.}?example.org" the first label is whole, and in "*example.org" it is not.
	for i := n - 2; i >= 0; i-- {
		p := &c.parts[i]
		if !strings.HasSuffix(p.suffix, ".") && (p.kind != fixedText || !strings.HasSuffix(p.prefix, ".")) {
			_, text, _ = strings.Cut(text, ".")
			break
		}
	}
	return text
}

// groupMark stands for a group in a segment. No canonical text has it.
const groupMark = "\x00"

// leadingSegments returns the segments that every matching path starts with, the
// first being what precedes any slash, and whether the path has no others.
func (c *component) leadingSegments() (segments []string, complete bool) {
	text := ""
	for i := range c.parts {
		p := &c.parts[i]
		staysInSegment := p.kind == segment && c.syntax.delimiter == '/' || p.kind == regexpGroup && !esregexp.MayConsume(p.regexp, '/')
		if p.modifier != 0 || p.kind != fixedText && !staysInSegment {
			segments = strings.Split(text, "/")
			if !c.startsSegment(i) {
				segments = segments[:len(segments)-1] // the last may go on
			}
			return segments, false
		}
		text += p.prefix
		if p.kind != fixedText {
			text += groupMark + p.suffix
		}
	}
	return strings.Split(text, "/"), true
}

// First returns the index of the first pattern that matches u, and its match.
// If there is none, the index is -1.
func (l *List) First(u *weburl.URL) (index int, m Match, ok bool) {
	if l == nil || u == nil || u.IsZero() {
		return -1, Match{}, false
	}
	in := input{url: *u}
	candidates := l.root.collect(make([][]int, 0, 8), u)
	for {
		// Each set of candidates is in order, so the next to try heads one of them.
		var lowest *[]int
		for i, set := range candidates {
			if len(set) > 0 && (lowest == nil || set[0] < (*lowest)[0]) {
				lowest = &candidates[i]
			}
		}
		if lowest == nil {
			return -1, Match{}, false
		}
		index, *lowest = (*lowest)[0], (*lowest)[1:]
		if m, ok := l.patterns[index].exec(&in); ok {
			return index, m, true
		}
	}
}

func (n *hostNode) collect(candidates [][]int, u *weburl.URL) [][]int {
	hostname, path := "", u.Pathname()
	if n.labels != nil {
		hostname = u.Hostname()
	}
	for n != nil {
		candidates = n.paths.collect(candidates, path, 0)
		if n.foldedPaths != nil {
			candidates = n.foldedPaths.collect(candidates, strings.ToLower(path), 0)
		}
		if hostname == "" {
			break
		}
		var label string
		hostname, label = cutLastLabel(hostname)
		n = n.labels[label]
	}
	return candidates
}

// collect follows the segments from path[at] on.
func (n *pathNode) collect(candidates [][]int, path string, at int) [][]int {
	for n != nil {
		if n.open != nil {
			candidates = append(candidates, n.open)
		}
		if at > len(path) {
			return append(candidates, n.ends)
		}
		end := at + ascii.IndexOrEnd(path[at:], '/')
		next := n.segments[path[at:end]]
		if next == nil {
			next = n.anySegment
		} else if n.anySegment != nil {
			candidates = n.anySegment.collect(candidates, path, end+1)
		}
		n, at = next, end+1
	}
	return candidates
}
