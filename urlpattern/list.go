package urlpattern

import (
	"slices"
	"strings"

	"github.com/weburl/weburl"
)

// A List finds the first of many patterns that matches a URL, without trying
// those whose fixed labels and segments rule them out. Any number of goroutines
// may use one at once. A nil or zero List is empty.
type List struct {
	patterns []*compiled
	hosts    tree[paths]
}

// paths files the patterns of one hostname's shape. Each leaf has their indexes, in order.
type paths struct {
	all           []int
	exact, folded tree[[]int] // folded, in lower case, has the patterns that ignore case
	hasFolded     bool
}

// NewList returns a list of the patterns, in order. A nil one matches nothing.
func NewList(patterns ...*Pattern) *List {
	l := &List{patterns: make([]*compiled, len(patterns))}
	for i, pattern := range patterns {
		if p := pattern.get(); p != nil {
			l.patterns[i] = p
			l.add(p, i)
		}
	}
	return l
}

func (l *List) add(p *compiled, index int) {
	path := p.components[Pathname]
	pathShapes := path.shapes()
	for _, hostShape := range p.components[Hostname].shapes() {
		paths := l.hosts.leafFor(hostShape, '.')
		paths.all = append(paths.all, index)
		for _, shape := range pathShapes {
			root := &paths.exact
			if path.ignoreCase {
				root, shape, paths.hasFolded = &paths.folded, strings.ToLower(shape), true
			}
			leaf := root.leafFor(shape, '/')
			*leaf = append(*leaf, index)
		}
	}
}

// First returns the index of the first pattern that matches u, and its match.
// If there is none, the index is -1.
func (l *List) First(u *weburl.URL) (index int, m Match, ok bool) {
	if l == nil || u == nil || u.IsZero() {
		return -1, Match{}, false
	}
	in := input{url: *u}
	sets := make([][]int, 0, 8)
	for _, leaf := range l.candidates(make([]*[]int, 0, 8), u) {
		sets = append(sets, *leaf)
	}
	// Each set is in order, so the next to try heads one of them. A pattern may be in several.
	for tried := -1; len(sets) > 0; tried = index {
		lowest := 0
		for i := 1; i < len(sets); i++ {
			if sets[i][0] < sets[lowest][0] {
				lowest = i
			}
		}
		if index, sets[lowest] = sets[lowest][0], sets[lowest][1:]; len(sets[lowest]) == 0 {
			sets = slices.Delete(sets, lowest, lowest+1)
		}
		if index != tried && l.patterns[index].exec(&in, &m) {
			return index, m, true
		}
	}
	return -1, Match{}, false
}

// candidates appends the leaves whose shapes fit u. What they leave out cannot match.
func (l *List) candidates(leaves []*[]int, u *weburl.URL) []*[]int {
	hosts, path := make([]*paths, 0, 4), u.Pathname()
	if l.hosts.hasBranches() {
		hosts = l.hosts.collect(hosts, u.Hostname(), 0, '.')
	} else if l.hosts.rest != nil {
		hosts = append(hosts, l.hosts.rest)
	}
	for _, paths := range hosts {
		if len(paths.all) == 1 { // a host's only pattern is quicker to try than to rule out
			leaves = append(leaves, &paths.all)
			continue
		}
		leaves = paths.exact.collect(leaves, path, 0, '/')
		if paths.hasFolded {
			leaves = paths.folded.collect(leaves, strings.ToLower(path), 0, '/')
		}
	}
	return leaves
}
