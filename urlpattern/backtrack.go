package urlpattern

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A backtracker matches parts that have no regexp group. It tries the same
// choices, in the same order, as the standard's regexp. For "/:name.:type" on
// "/a.b.c", name ends at the first dot, and type then grows until it reaches the end:
//
//	name   type
//	a      b      text is left over
//	a      b.c    match
//
// That is many times faster than Go's regexp, but a pattern such as "/:a+:b+!" has
// exponentially many choices. So it stops after a fixed number of steps, each at
// most one pass over the text, and leaves the answer to the regexp.
type backtracker struct {
	c     *component
	text  string
	spans []int32
	steps int // negative once it has given up
}

const maxSteps = 200

// from matches parts[i:] against text[at:]. group numbers the next group.
func (b *backtracker) from(i, group, at int) bool {
	b.steps--
	if b.steps < 0 {
		return false
	}
	parts := b.c.parts
	// Parts that leave no choice need no recursion.
	for ; i < len(parts) && parts[i].modifier == 0; i++ {
		p := &parts[i]
		if !b.has(p.prefix, at) {
			return false
		}
		at += len(p.prefix)
		if p.kind == fixedText {
			continue
		}
		end, forced := b.onlyEnd(i, at)
		if !forced {
			return b.repetition(i, group, at, at)
		}
		if end < at || end == at && p.kind == segment {
			return false
		}
		b.record(group, at, end)
		group, at = group+1, end
	}
	if i == len(parts) {
		return at == len(b.text)
	}

	p := &parts[i]
	if p.kind == fixedText {
		return b.repeatedText(i, group, at) || p.isOptional() && b.from(i+1, group, at)
	}
	if start := at + len(p.prefix); b.has(p.prefix, at) && b.repetition(i, group, start, start) {
		return true
	}
	if p.modifier == '*' && p.prefix == "" && p.suffix == "" {
		b.record(group, at, at) // here the group is around the repetition, so it takes part
	} else {
		b.record(group, -1, -1)
	}
	return p.isOptional() && b.from(i+1, group+1, at)
}

// repeatedText matches fixed text once, or as often as its modifier allows, and then the rest.
func (b *backtracker) repeatedText(i, group, at int) bool {
	p := &b.c.parts[i]
	if !b.has(p.prefix, at) {
		return false
	}
	end := at + len(p.prefix)
	for p.repeats() && p.prefix != "" && b.has(p.prefix, end) {
		end += len(p.prefix)
	}
	for !b.from(i+1, group, end) {
		end -= len(p.prefix)
		if end <= at || b.steps < 0 {
			return false
		}
	}
	return true
}

// repetition matches one more repetition of a group at text[at:], and then the
// rest. The group's first began at start.
func (b *backtracker) repetition(i, group, start, at int) bool {
	p := &b.c.parts[i]
	bare := p.prefix == "" && p.suffix == ""
	shortest, longest := at, b.limit(p, at)
	if p.kind == segment || bare && p.modifier == '?' { // an optional group cannot match nothing
		shortest++
	}
	// A last "/:name+" must take all the rest, and can unless a segment is empty.
	if p.kind == segment && p.repeats() && i+1 == len(b.c.parts) && p.suffix == "" && p.prefix == "/" && b.c.syntax.delimiter == '/' {
		b.record(group, start, len(b.text))
		return longest > at && b.text[len(b.text)-1] != '/' && !strings.Contains(b.text[longest:], "//")
	}
	followers := b.c.followersOf(i)
	// A wildcard, or a segment repeated with nothing between, gets as much as it can in one go.
	if p.kind == wildcard || bare && p.repeats() {
		for end := longest; end >= shortest && b.steps >= 0; end-- {
			if followers.mayBeAt(b.text, end) && b.endGroup(i, group, start, end) {
				return true
			}
		}
		return false
	}
	if followers.areOnly(b.c.syntax.delimiter) {
		shortest = max(shortest, longest)
	}
	for end := shortest; end <= longest && b.steps >= 0; end++ {
		if !followers.mayBeAt(b.text, end) {
			continue
		}
		if p.repeats() && b.has(p.suffix, end) && b.has(p.prefix, end+len(p.suffix)) {
			b.steps--
			if b.repetition(i, group, start, end+len(p.suffix)+len(p.prefix)) {
				return true
			}
		}
		if b.endGroup(i, group, start, end) {
			return true
		}
	}
	return false
}

// followers are the bytes that can come right after a group, besides the end of
// the text: the first of the rest, and the first of another repetition. 0 is none.
type followers struct {
	unknown     bool
	rest, again byte
}

// followersOf lets a group pass over most of the places where it cannot end.
func (c *component) followersOf(i int) (f followers) {
	p := &c.parts[i]
	switch {
	case p.suffix != "":
		f.rest = p.suffix[0]
	case i+1 < len(c.parts):
		next := &c.parts[i+1]
		f.rest = ascii.At(next.prefix, 0)
		f.unknown = f.rest == 0 || next.isOptional() && i+2 < len(c.parts)
	}
	if p.repeats() && p.suffix == "" {
		f.again = ascii.At(p.prefix, 0)
	}
	return f
}

// mayBeAt ignores letter case.
func (f followers) mayBeAt(text string, i int) bool {
	return f.unknown || i == len(text) || text[i]|0x20 == f.rest|0x20 || text[i]|0x20 == f.again|0x20
}

func (f followers) areOnly(c byte) bool {
	return !f.unknown && (f.rest == c || f.rest == 0) && (f.again == c || f.again == 0)
}

// endGroup ends a group at text[end], and matches the rest.
func (b *backtracker) endGroup(i, group, start, end int) bool {
	parts := b.c.parts
	at := end + len(parts[i].suffix)
	if !b.has(parts[i].suffix, end) || i+1 < len(parts) && !parts[i+1].isOptional() && !b.has(parts[i+1].prefix, at) {
		return false
	}
	b.record(group, start, end)
	return b.from(i+1, group+1, at)
}

// onlyEnd returns where the group parts[i], which starts at text[at], must end, if it has no choice.
func (b *backtracker) onlyEnd(i, at int) (end int, forced bool) {
	p, rest := &b.c.parts[i], b.c.parts[i+1:]
	switch {
	case p.suffix != "":
		return 0, false
	case p.kind == segment:
		if !b.c.startsSegment(i + 1) {
			return 0, false
		}
		return b.limit(p, at), true
	case len(rest) == 0:
		return len(b.text), true
	}
	return len(b.text) - len(rest[0].prefix), len(rest) == 1 && rest[0].kind == fixedText && rest[0].modifier == 0
}

// startsSegment reports whether all that parts[i:] match is empty or starts with the delimiter.
func (c *component) startsSegment(i int) bool {
	for ; i < len(c.parts); i++ {
		p := &c.parts[i]
		if p.prefix == "" || p.prefix[0] != c.syntax.delimiter {
			return false
		}
		if !p.isOptional() {
			break
		}
	}
	return true
}

// limit returns how far one repetition of a group can reach from text[at].
func (b *backtracker) limit(p *part, at int) int {
	if p.kind == wildcard {
		return len(b.text)
	}
	return at + ascii.IndexOrEnd(b.text[at:], b.c.syntax.delimiter)
}

// has reports whether text[at:] starts with fixed. Most often that is empty.
func (b *backtracker) has(fixed string, at int) bool { return fixed == "" || b.hasText(fixed, at) }

func (b *backtracker) hasText(fixed string, at int) bool {
	text := b.text
	switch {
	case at+len(fixed) > len(text) || text[at]|0x20 != fixed[0]|0x20:
		return false
	case b.c.ignoreCase:
		return strings.EqualFold(text[at:at+len(fixed)], fixed)
	case len(fixed) == 1:
		return text[at] == fixed[0]
	}
	return text[at:at+len(fixed)] == fixed
}

func (b *backtracker) record(group, start, end int) {
	if len(b.spans) > 0 {
		b.spans[2*group], b.spans[2*group+1] = int32(start), int32(end)
	}
}
