package weburl

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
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
	case p.endsPath(i) && !p.kind.IsSpecial() && p.url.hasHost(): // only such a URL can have no path
		p.afterPath(i)
	default:
		p.replace(i, i, "/")
		p.pathState(i)
	}
}

// pathStateBelow runs the path state under the first n bytes of base's path.
func (p *parser) pathStateBelow(base *URL, n, i int) {
	// The path state needs the text to end with a slash. That is the base's, the input's or a new one.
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
// slash that starts the first. The shortcuts repeat its rule for a plain path.
//
// The standard keeps a list of segments, and takes one off for each "..". The
// serializer cannot take text back, so a path that is not plain is read in two
// steps. The first finds the runs of the input that outlast the dot segments:
//
//	input         a/b/../c d/./e
//	after ".."    a/                 the run "a/b/" has lost a segment
//	after "."     a/     c d/
//	at the end    a/     c d/  e
//
// The second drops what lies between the runs, and encodes them: "a/c%20d/e".
//
// https://url.spec.whatwg.org/#path-state
func (p *parser) pathState(i int) {
	if p.dryRun {
		return // nothing fails from here on
	}
	end := i
	// The scan finds a dot segment by the slash before it, so it counts only if it saw that slash.
	if i > p.scanned.start && p.input[i-1] == '/' {
		end = max(i, p.scanned.plainPath)
	}
	if end < len(p.input) {
		end = scan.PlainPathEnd(p.input, end)
	}
	if !p.endsPath(end) {
		end = p.rewritePath(i, end)
	}
	p.checkPath(i, end)
	p.afterPath(end)
}

// rewritePath writes the path at input[i:], which is plain up to an offset, and returns its end.
func (p *parser) rewritePath(i, plain int) (end int) {
	end = ascii.KeepsPathShape.Span(p.input, plain)
	if p.endsPath(end) { // there is no dot segment or drive, so encoding is all
		p.encode(plain, end, keptInPath(p.kind))
		return end
	}
	runs, firstUnusual := p.survivingRuns(make([]run, 0, 8), i, plain)
	p.writeRuns(runs, i, firstUnusual)
	return int(runs[len(runs)-1].end)
}

func (p *parser) endsPath(i int) bool {
	if i == len(p.input) {
		return true
	}
	return !p.override && (p.input[i] == '?' || p.input[i] == '#')
}

// A run is consecutive segments of the input, each with the slash after it.
type run struct{ start, end uint32 }

// survivingRuns appends the runs that the dot segments leave of the path at
// input[first:], which is plain up to stop. The last run ends where the path
// does. firstUnusual is the first byte that may need another spelling.
func (p *parser) survivingRuns(runs []run, first, stop int) (_ []run, firstUnusual int) {
	runStart := first
	firstUnusual = len(p.input)
	// Each turn handles the byte at which the plain text stops.
	for ; !p.endsPath(stop); stop = scan.PlainPathEnd(p.input, stop) {
		length, dots := p.dotSegmentAt(stop, first)
		if dots == 0 { // the byte may need another spelling, but starts no dot segment
			firstUnusual = min(firstUnusual, stop)
			stop = ascii.KeepsPathShape.Span(p.input, stop+1)
			continue
		}
		if runStart < stop {
			if len(runs) == cap(runs) {
				runs = slices.Grow(runs, len(runs)) // append alone would take small steps
			}
			runs = append(runs, run{uint32(runStart), uint32(stop)})
		}
		if dots == 2 {
			runs = p.shortenPath(runs, first)
		}
		stop += length
		if !p.endsPath(stop) {
			stop++ // its slash
		}
		runStart = stop
	}
	return append(runs, run{uint32(runStart), uint32(stop)}), firstUnusual
}

// dotSegmentAt measures the dot segment at input[i], in a path that starts at
// first. dots is 0 if there is none.
func (p *parser) dotSegmentAt(i, first int) (length, dots int) {
	if i > first && !p.isSlash(p.input[i-1]) {
		return 0, 0
	}
	length, dots = scan.LeadingDots(p.input[i:])
	if !p.endsPath(i+length) && !p.isSlash(p.input[i+length]) {
		return 0, 0
	}
	return length, dots
}

// writeRuns writes the runs in place of the path at input[first:].
func (p *parser) writeRuns(runs []run, first, firstUnusual int) {
	written := first
	for n, r := range runs {
		start, end := int(r.start), int(r.end)
		p.drop(written, start)
		if n == 0 && p.at(start+1) == '|' && p.isDrive(r, start) { // "C|" becomes "C:"
			p.replace(start+1, start+2, ":")
			start += len("C:")
		}
		if firstUnusual < end {
			p.encode(max(start, firstUnusual), end, keptInPath(p.kind))
		}
		written = end
	}
}

// keptInPath returns the set that encodes a path. A special URL's also makes a slash of each backslash.
func keptInPath(kind scheme.Kind) ascii.Class {
	if kind.IsSpecial() {
		return ascii.KeptBySpecialPath
	}
	return ascii.KeptByPath
}

// isDrive reports whether r, written in place of input[i:], would start a file
// URL's path with a drive letter.
func (p *parser) isDrive(r run, i int) bool {
	text := p.input[r.start:r.end]
	startsFilePath := p.kind == scheme.File && p.offset(i) == p.url.pathStart+1
	return startsFilePath && startsWithDriveLetter(text) && (len(text) == 2 || p.isSlash(text[2]))
}

// shortenPath removes the last segment: from the runs that will replace
// input[i:], or else from what the base gave.
// https://url.spec.whatwg.org/#shorten-a-urls-path
func (p *parser) shortenPath(runs []run, i int) []run {
	if len(runs) == 0 {
		p.shortenBasePath()
		return runs
	}
	last := &runs[len(runs)-1]
	if len(runs) == 1 && int(last.end-last.start) == len("C:/") && p.isDrive(*last, i) {
		return runs // ".." never removes a drive
	}
	// The run ends with a slash. It now ends with the slash before that, or is gone.
	for last.end--; last.end > last.start; last.end-- {
		if p.isSlash(p.input[last.end-1]) {
			return runs
		}
	}
	return runs[:len(runs)-1]
}

// shortenBasePath removes the last segment of the base's directory, which the head ends with.
func (p *parser) shortenBasePath() {
	start := min(int(p.url.pathStart), len(p.head))
	directory := p.head[start:]
	isLoneDrive := p.kind == scheme.File && len(directory) <= len("/C:/") && driveLength(directory) > 0
	if len(directory) <= len("/") || isLoneDrive {
		return
	}
	parentEnd := strings.LastIndexByte(directory[:len(directory)-1], '/') + len("/")
	p.head = p.head[:start+parentEnd]
}

// directoryLength returns how much of a serialized path a relative reference
// keeps: up to the last slash, or all of a file URL's lone drive letter.
func directoryLength(path string, kind scheme.Kind) int {
	if kind == scheme.File && driveLength(path) == len(path) {
		return len(path)
	}
	return strings.LastIndexByte(path, '/') + 1
}

// https://url.spec.whatwg.org/#cannot-be-a-base-url-path-state
func (p *parser) opaquePathState(i int) {
	if p.dryRun {
		return // nothing fails from here on
	}
	plain := max(i, p.scanned.plainPath)
	if plain == len(p.input) && p.validator == nil {
		p.afterPath(len(p.input))
		return
	}
	end := plain + ascii.IndexOrEnd(p.input[plain:], '#')
	end = plain + ascii.IndexOrEnd(p.input[plain:end], '?')
	p.checkURLUnits(i, end)
	if end < len(p.input) && p.input[end-1] == ' ' {
		// Left bare, the space would be trimmed once the query or fragment is removed.
		p.encode(plain, end-1, ascii.KeptByC0Control)
		p.replace(end-1, end, "%20")
	} else {
		p.encode(plain, end, ascii.KeptByC0Control)
	}
	p.afterPath(end)
}

// https://url.spec.whatwg.org/#windows-drive-letter
func isDriveLetter(s string) bool {
	return len(s) == 2 && ascii.IsAlpha(s[0]) && (s[1] == ':' || s[1] == '|')
}

// https://url.spec.whatwg.org/#start-with-a-windows-drive-letter
func startsWithDriveLetter(s string) bool {
	return len(s) >= 2 && isDriveLetter(s[:2]) && (len(s) == 2 || strings.Contains(`/\?#`, s[2:3]))
}

// driveLength returns the length of "/C:" if the first segment of a serialized
// path is a normalized drive letter, and otherwise 0.
func driveLength(path string) int {
	if ascii.At(path, 2) == ':' && startsWithDriveLetter(path[1:]) {
		return len("/C:")
	}
	return 0
}
