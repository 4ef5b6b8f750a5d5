package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// The shortcuts parse what most input is made of: special URLs with no
// credentials, nothing to percent-encode, and dot segments only at the start of
// a reference. Each either stores what the state machine would, or passes.
// FuzzParse holds them equal to the machine.

// read stores the result in u and returns u. On an error it leaves u alone.
func (u *URL) read(input string, base *URL) (*URL, error) {
	kind, start := scheme.CommonPrefix(input)
	if start == 0 || len(input) > MaxLength/2 {
		if start == 0 && u.relativeShortcut(input, base) {
			return u, nil
		}
		return u.runMachine(input, base)
	}

	hostEnd, pathEnd := scan.HostAndPath(input, start)
	queryEnd := pathEnd
	if pathEnd < len(input) {
		pathEnd, queryEnd = plainTail(input, pathEnd)
		if queryEnd < 0 {
			return u.runMachine(input, base)
		}
	}
	if uint(hostEnd) < uint(len(input)) && input[hostEnd] == '/' &&
		(ascii.EndsDomain.Has(input[hostEnd-1]) || isFinalHost(input[start:hostEnd], kind)) &&
		(kind != scheme.File || input[len("file://"):hostEnd] != "localhost") {
		// A literal would be built on the stack and then copied, which is slower.
		u.href, u.hostStart, u.pathStart = input, uint32(start), uint32(hostEnd)
		u.pathEnd, u.hashLength = uint32(pathEnd), uint32(len(input)-queryEnd)
		return u, nil
	}
	if kind != scheme.File && u.untidyShortcut(input, kind, start, hostEnd, pathEnd, queryEnd) {
		return u, nil
	}
	return u.runMachine(input, base)
}

// plainTail returns where the path at s[i:] and its query end. queryEnd is -1
// unless they and the fragment all stay as they are in a special URL.
func plainTail(s string, i int) (pathEnd, queryEnd int) {
	pathEnd = i
	if ascii.At(s, i) != '?' {
		pathEnd = scan.PlainPathEnd(s, i)
	}
	queryEnd = pathEnd
	if ascii.At(s, pathEnd) == '?' {
		queryEnd = ascii.KeptBySpecialQuery.Span(s, pathEnd)
	}
	if queryEnd < len(s) && (s[queryEnd] != '#' || ascii.KeptByFragment.Span(s, queryEnd) < len(s)) {
		return pathEnd, -1
	}
	return pathEnd, queryEnd
}

// isFinalHost reports whether a host of domain bytes needs nothing but lower case.
func isFinalHost(host string, kind scheme.Kind) bool {
	if host == "" {
		return kind == scheme.File
	}
	return !endsInNumber(host) || isSerializedIPv4(host)
}

// untidyShortcut goes on from a host that may lack a scheme before it or a
// slash after it, or may have upper case or a port. It is in lower case up to
// lowerEnd.
func (u *URL) untidyShortcut(input string, kind scheme.Kind, start, lowerEnd, pathEnd, queryEnd int) bool {
	hostEnd := ascii.Domain.Span(input[:pathEnd], lowerEnd)
	pathStart, port := hostEnd, scheme.NoPort
	if ascii.At(input, hostEnd) == ':' && ascii.At(input, hostEnd+1) != '0' {
		for pathStart, port = hostEnd+1, 0; ascii.IsDigit(ascii.At(input, pathStart)) && port < 1<<16; pathStart++ {
			port = port*10 + int(input[pathStart]-'0')
		}
	}
	if port == 0 || port >= 1<<16 || pathStart < pathEnd && input[pathStart] != '/' || !isFinalHost(input[start:hostEnd], kind) {
		return false
	}

	s := serializer{input: input}
	if input[0] == '/' {
		s.startWith(kind.Prefix(), start)
	}
	u.hostStart = s.offset(start)
	s.lowercase(lowerEnd, hostEnd)
	if port == kind.DefaultPort() {
		s.drop(hostEnd, pathStart)
	}
	u.pathStart = s.offset(pathStart)
	tail := ""
	if pathStart == len(input) {
		tail = "/"
	} else if pathStart == pathEnd {
		s.replace(pathStart, pathStart, "/")
	}
	u.pathEnd, u.hashLength = s.offset(pathEnd)+uint32(len(tail)), uint32(len(input)-queryEnd)
	u.href = s.text(len(input), tail)
	return true
}

// relativeShortcut resolves a reference that has no scheme.
func (u *URL) relativeShortcut(ref string, base *URL) bool {
	if base == nil || ref == "" || len(base.href)+len(ref) >= MaxLength {
		return false
	}
	kind := base.kind()
	if !kind.IsSpecial() || kind == scheme.File {
		return false
	}

	var head string
	switch {
	case ref[0] == '#':
		head = base.href[:base.queryEnd()]
	case ref[0] == '?':
		head = base.href[:base.pathEnd]
	case strings.HasPrefix(ref, "//"):
		hostEnd, stop := scan.HostAndPath(ref, len("//"))
		pathEnd, queryEnd := plainTail(ref, stop)
		return queryEnd >= 0 && u.untidyShortcut(ref, kind, len("//"), hostEnd, pathEnd, queryEnd)
	case ref[0] == '/':
		head = base.href[:base.pathStart]
	case ascii.At(ref, scheme.Length(ref)) == ':':
		return false
	default:
		directory := base.Pathname()
		directory = directory[:strings.LastIndexByte(directory, '/')]
		for ref = strings.TrimPrefix(ref, "./"); strings.HasPrefix(ref, "../"); ref = ref[len("../"):] {
			directory = directory[:max(0, strings.LastIndexByte(directory, '/'))]
		}
		head = base.href[:int(base.pathStart)+len(directory)+1]
	}

	pathEnd, queryEnd := plainTail(ref, 0)
	if queryEnd < 0 {
		return false
	}
	pathEnd += min(len(head), int(base.pathEnd))
	*u = URL{head + ref, offsets{base.hostStart, base.pathStart, uint32(pathEnd), uint32(len(ref) - queryEnd)}}
	return true
}
