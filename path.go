package weburl

import (
	"slices"
	"strings"
)

// https://url.spec.whatwg.org/#path-start-state
func (p *parser) pathStartState(i int) {
	p.url.pathStart = p.offset(i)
	switch {
	case p.at(i) == '/':
		p.pathState(i + 1)
	case p.slashAt(i):
		p.replace(i, i+1, "/")
		p.pathState(i + 1)
	case p.endsPath(i) && !p.url.scheme.isSpecial() && p.url.hasHost():
		p.afterPath(i)
	default:
		p.replace(i, i, "/")
		p.pathState(i)
	}
}

// pathStateBelow runs the path state under the first n bytes of base's path.
func (p *parser) pathStateBelow(base *URL, n, i int) {
	end := int(base.pathStart) + n
	switch {
	case n > 0 && base.href[end-1] == '/':
		p.inherit(base, end, i)
	case i > 0 && p.input[i-1] == '/':
		p.inherit(base, end, i-1)
	default:
		p.inherit(base, end, i)
		p.replace(i, i, "/")
	}
	p.pathState(i)
}

// pathState reads segments from input[i] on. The text so far ends with the
// slash that starts the first. https://url.spec.whatwg.org/#path-state
func (p *parser) pathState(i int) {
	if p.dryRun {
		return // nothing fails from here on
	}
	end := plainPathEnd(p.input, i)
	if !p.endsPath(end) || p.at(i+1) == '|' || p.validator != nil {
		end = p.pathEnd(end)
		p.checkPath(i, end)
		p.rewritePath(i, end)
	}
	p.afterPath(end)
}

func (p *parser) endsPath(i int) bool {
	return i == len(p.input) || !p.override && (p.input[i] == '?' || p.input[i] == '#')
}

func (p *parser) pathEnd(i int) int {
	for !p.endsPath(i) {
		i++
	}
	return i
}

// plainPathEnd returns where the segments at s[i:] stop being plain: at a byte
// that cannot stand in a path as it is, or at a dot segment.
func plainPathEnd(s string, i int) int {
	end := plainPathByte.span(s, i)
	for {
		if startsWithDotSegment(s[i:end]) {
			return i
		}
		n := strings.IndexByte(s[i:end], '/')
		if n < 0 {
			return end
		}
		i += n + 1
	}
}

func startsWithDotSegment(s string) bool {
	n, dots := leadingDots(s)
	return dots > 0 && (n == len(s) || s[n] == '/')
}

// leadingDots counts up to two dots at the start of s, each written "." or
// "%2e", and returns their length too.
// https://url.spec.whatwg.org/#single-dot-path-segment
func leadingDots(s string) (n, dots int) {
	for ; dots < 2 && n < len(s); dots++ {
		c, next := decodeAt(s, n)
		if c != '.' {
			break
		}
		n = next
	}
	return n, dots
}

// A run is consecutive segments of the input, each with the slash after it.
type run struct{ start, end uint32 }

// rewritePath resolves the dot segments of input[i:end] and encodes the rest.
// The serializer cannot take text back, so it first finds what survives.
func (p *parser) rewritePath(i, end int) {
	first := i
	runs := make([]run, 0, 16)
	for last := false; !last; {
		next := i
		for next < end && !p.isSlash(p.input[next]) {
			next++
		}
		n, dots := leadingDots(p.input[i:next])
		isDots := dots > 0 && i+n == next
		last, next = next == end, min(next+1, end)
		switch top := len(runs) - 1; {
		case isDots && dots == 2:
			runs = p.shortenPath(runs, first)
		case isDots:
		case top >= 0 && int(runs[top].end) == i:
			runs[top].end = uint32(next)
		default:
			runs = append(slices.Grow(runs, len(runs)/2), run{uint32(i), uint32(next)})
		}
		i = next
	}

	i = first
	for n, r := range runs {
		p.drop(i, int(r.start))
		i = int(r.start)
		if n == 0 && p.isDrive(r, i) && p.input[i+1] == '|' {
			p.replace(i+1, i+2, ":")
			i += 2
		}
		p.encodeSegments(i, int(r.end))
		i = int(r.end)
	}
	p.drop(i, end)
}

func (p *parser) encodeSegments(i, end int) {
	for p.url.scheme.isSpecial() {
		n := strings.IndexByte(p.input[i:end], '\\')
		if n < 0 {
			break
		}
		p.encode(i, i+n, keptByPath)
		p.replace(i+n, i+n+1, "/")
		i += n + 1
	}
	p.encode(i, end, keptByPath)
}

// isDrive reports whether r, written in place of input[i:], would start a file
// URL's path with a drive letter.
func (p *parser) isDrive(r run, i int) bool {
	text := p.input[r.start:r.end]
	return p.url.scheme == schemeFile && p.offset(i) == p.url.pathStart+1 &&
		len(text) >= 2 && isDriveLetter(text[:2]) && (len(text) == 2 || p.isSlash(text[2]))
}

// shortenPath removes the last segment: from the runs that will replace
// input[i:], or else from what the base gave.
// https://url.spec.whatwg.org/#shorten-a-urls-path
func (p *parser) shortenPath(runs []run, i int) []run {
	if len(runs) == 0 {
		start := min(int(p.url.pathStart), len(p.head))
		directory := p.head[start:]
		loneDrive := p.url.scheme == schemeFile && len(directory) <= len("/C:/") && driveLength(directory) > 0
		if len(directory) > 1 && !loneDrive {
			p.head = p.head[:start+strings.LastIndexByte(directory[:len(directory)-1], '/')+1]
		}
		return runs
	}
	top := &runs[len(runs)-1]
	if len(runs) == 1 && int(top.end-top.start) == len("C:/") && p.isDrive(*top, i) {
		return runs
	}
	for top.end--; top.end > top.start; top.end-- {
		if p.isSlash(p.input[top.end-1]) {
			return runs
		}
	}
	return runs[:len(runs)-1]
}

// directoryLength returns how much of a serialized path a relative reference
// keeps: up to the last slash, or all of a file URL's lone drive letter.
func directoryLength(path string, scheme schemeKind) int {
	if scheme == schemeFile && driveLength(path) == len(path) {
		return len(path)
	}
	return strings.LastIndexByte(path, '/') + 1
}

// https://url.spec.whatwg.org/#cannot-be-a-base-url-path-state
func (p *parser) opaquePathState(i int) {
	end := p.pathEnd(keptByPath.span(p.input, i))
	p.checkURLUnits(i, end)
	if end < len(p.input) && p.input[end-1] == ' ' {
		// Left bare, the space would be trimmed once the query or fragment is removed.
		p.encode(i, end-1, keptByC0Control)
		p.replace(end-1, end, "%20")
	} else {
		p.encode(i, end, keptByC0Control)
	}
	p.afterPath(end)
}

// https://url.spec.whatwg.org/#windows-drive-letter
func isDriveLetter(s string) bool {
	return len(s) == 2 && isAlpha(s[0]) && (s[1] == ':' || s[1] == '|')
}

// https://url.spec.whatwg.org/#start-with-a-windows-drive-letter
func startsWithDriveLetter(s string) bool {
	return len(s) >= 2 && isDriveLetter(s[:2]) && (len(s) == 2 || strings.Contains(`/\?#`, s[2:3]))
}

// driveLength returns the length of "/C:" if the first segment of a serialized
// path is a normalized drive letter, and otherwise 0.
func driveLength(path string) int {
	if byteAt(path, 2) == ':' && startsWithDriveLetter(path[1:]) {
		return len("/C:")
	}
	return 0
}
