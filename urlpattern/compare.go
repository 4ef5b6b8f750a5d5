package urlpattern

import (
	"cmp"
	"strings"
)

// Compare orders two patterns by one component. It returns +1 if p is the more
// specific, -1 if q is, and 0 if they differ only in names. To sort a route table
// for a [List], put the more specific first. The first part that differs decides:
//
//  1. by kind: fixed text is above a regexp group, then ":name", then "*";
//  2. by modifier: none is above "+", then "?", then "*";
//  3. by the bytes of the prefix, of the text or regexp, and of the suffix.
//
// Where one pattern ends first, it goes on as empty fixed text. This is not yet in the
// standard; it follows web-platform-tests' tentative cases.
func (p *Pattern) Compare(c Component, q *Pattern) int {
	left, right := cmp.Or(p.get().component(c), nothing).parts, cmp.Or(q.get().component(c), nothing).parts
	for i := range max(len(left), len(right)) {
		a, b := partOrEmpty(left, i), partOrEmpty(right, i)
		order := cmp.Or(
			cmp.Compare(kindRanks[a.kind], kindRanks[b.kind]),
			cmp.Compare(a.modifierRank(), b.modifierRank()),
			strings.Compare(a.prefix, b.prefix),
			strings.Compare(a.regexp, b.regexp),
			strings.Compare(a.suffix, b.suffix),
		)
		if order != 0 {
			return order
		}
	}
	return 0
}

var kindRanks = [...]int{wildcard: 0, segment: 1, regexpGroup: 2, fixedText: 3}

func (p part) modifierRank() int { return strings.IndexByte("*?+\x00", p.modifier) }

func partOrEmpty(parts []part, i int) part {
	if i < len(parts) {
		return parts[i]
	}
	return part{}
}
