package urlpattern

import (
	"slices"
	"strings"

	"github.com/weburl/weburl"
)

// A List finds the first of many patterns that matches a URL, without trying
// those whose fixed labels and segments rule them out. Any number of goroutines
// may use one at once. A nil or zero List is empty.
//
// Its memory grows in step with its patterns, and a look-up is never much slower
// than trying all of them in turn.
type List struct {
	patterns []*compiled
	all      indexes // of the patterns that are not nil
	hosts    tree[paths]
}

// indexes are places in a list, in rising order.
type indexes []int

// paths files the patterns of one hostname's shape.
type paths struct {
	all           indexes
	exact, folded tree[indexes] // folded, in lower case, has the patterns that ignore case
	hasFolded     bool
}

// A pattern is filed under each pair of a hostname's shape and a path's. These bound how many there are.
const (
	maxHostShapes = 4
	maxShapes     = 8
)

// NewList returns a list of the patterns, in order. A nil one matches nothing.
func NewList(patterns ...*Pattern) *List {
	l := &List{patterns: make([]*compiled, len(patterns))}
	for i, pattern := range patterns {
		if p := pattern.get(); p != nil {
			l.add(p, i)
		}
	}
	return l
}

func (l *List) add(p *compiled, index int) {
	l.patterns[index] = p
	l.all = append(l.all, index)

	path := p.components[Pathname]
	hostShapes := p.components[Hostname].shapes(maxHostShapes)
	pathShapes := path.shapes(maxShapes / len(hostShapes))
	for _, hostShape := range hostShapes {
		paths := l.hosts.leafFor(hostShape, '.')
		paths.all = append(paths.all, index)
		for _, shape := range pathShapes {
			leaf := paths.leafFor(shape, path.ignoreCase)
			*leaf = append(*leaf, index)
		}
	}
}

func (p *paths) leafFor(shape string, ignoreCase bool) *indexes {
	if !ignoreCase {
		return p.exact.leafFor(shape, '/')
	}
	p.hasFolded = true
	return p.folded.leafFor(strings.ToLower(shape), '/')
}

// First returns the index of the first pattern that matches u, and its match.
// If there is none, the index is -1.
func (l *List) First(u *weburl.URL) (index int, m Match, ok bool) {
	if l == nil || u == nil || u.IsZero() {
		return -1, Match{}, false
	}
	in := input{url: *u}
	sets := l.candidates(make([]indexes, 0, 8), u)
	tried := -1
	for len(sets) > 0 {
		index, sets = popLowest(sets)
		if index == tried {
			continue // a pattern may be in several sets
		}
		if l.patterns[index].exec(&in, &m) {
			return index, m, true
		}
		tried = index
	}
	return -1, Match{}, false
}

// popLowest removes the lowest index from sets that are not empty, and any set that it empties.
func popLowest(sets []indexes) (index int, rest []indexes) {
	lowest := 0
	for i := 1; i < len(sets); i++ {
		if sets[i][0] < sets[lowest][0] {
			lowest = i
		}
	}
	index = sets[lowest][0]
	if len(sets[lowest]) == 1 {
		return index, slices.Delete(sets, lowest, lowest+1)
	}
	sets[lowest] = sets[lowest][1:]
	return index, sets
}

// candidates appends the sets of patterns whose shapes fit u. What they leave out cannot match.
func (l *List) candidates(sets []indexes, u *weburl.URL) []indexes {
	// A long URL can lead through the trees in very many ways. The budget is about what
	// trying every pattern would cost, and that is what happens once it is spent.
	const minBudget, stepsPerPattern = 32, 2
	search := lookUp{budget: minBudget + stepsPerPattern*len(l.all)}

	hosts := make([]*paths, 0, 4)
	if l.hosts.hasBranches() {
		search.text, search.delimiter = u.Hostname(), '.'
		hosts = l.hosts.collect(hosts, &search, 0)
	} else if l.hosts.rest != nil { // every pattern takes any host
		hosts = append(hosts, l.hosts.rest)
	}

	leaves := make([]*indexes, 0, 8)
	search.delimiter = '/'
	for _, paths := range hosts {
		if len(paths.all) == 1 { // a host's only pattern is quicker to try than to rule out
			leaves = append(leaves, &paths.all)
			continue
		}
		search.text = u.Pathname()
		leaves = paths.exact.collect(leaves, &search, 0)
		if paths.hasFolded && search.spend(len(search.text)) {
			search.text = strings.ToLower(search.text)
			leaves = paths.folded.collect(leaves, &search, 0)
		}
	}

	if search.budget < 0 {
		return append(sets, l.all)
	}
	for _, leaf := range leaves {
		sets = append(sets, *leaf)
	}
	return sets
}
