package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// The shortcuts parse what most input is made of: a special URL that is
// already its own serialization, and a plain link on a page. Each either stores
// exactly what the state machine would, or hands the input on to it. The tests
// compare them with the machine on every input.

// read stores the result in u and returns u. On an error it leaves u alone.
func (u *URL) read(input string, base *URL) (*URL, error) {
	kind, start := scheme.CommonPrefix(input)
	if start == 0 || len(input) > MaxLength {
		if base != nil && u.relativeShortcut(input, base) {
			return u, nil
		}
		return u.runMachine(input, base, scanned{})
	}

	hostEnd, pathEnd := scan.HostAndPath(input, start)
	if ascii.At(input, hostEnd) != '/' {
		return u.runMachine(input, base, scanned{start, hostEnd, pathEnd})
	}
	hostStays := ascii.EndsDomain.Has(input[hostEnd-1]) || isFinalHost(input[start:hostEnd], kind)
	if isLocalFile := kind == scheme.File && input[len("file://"):hostEnd] == "localhost"; isLocalFile || !hostStays {
		return u.runMachine(input, base, scanned{start, hostEnd, pathEnd})
	}
	queryEnd := pathEnd
	if pathEnd < len(input) {
		pathEnd, queryEnd = plainTail(input, pathEnd)
		if queryEnd < 0 {
			return u.runMachine(input, base, scanned{start, hostEnd, pathEnd})
		}
	}
	*u = URL{input, offsets{uint32(start), uint32(hostEnd), uint32(pathEnd), uint32(len(input) - queryEnd)}}
	return u, nil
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
	if queryEnd == len(s) {
		return pathEnd, queryEnd
	}
	if s[queryEnd] == '#' && ascii.KeptByFragment.HasAll(s[queryEnd:]) {
		return pathEnd, queryEnd
	}
	return pathEnd, -1
}

// isFinalHost reports whether a host of lower-case domain bytes stays as it is.
func isFinalHost(host string, kind scheme.Kind) bool {
	if host == "" {
		return kind == scheme.File
	}
	return !endsInNumber(host) || isSerializedIPv4(host)
}

// relativeShortcut resolves a reference that has no scheme.
func (u *URL) relativeShortcut(ref string, base *URL) bool {
	if ref == "" || len(base.href)+len(ref) >= MaxLength {
		return false
	}
	if !base.kind().IsNetwork() {
		return false
	}

	var head string
	switch {
	case ref[0] == '#':
		head = base.href[:base.queryEnd()]
	case ref[0] == '?':
		head = base.href[:base.pathEnd]
	case strings.HasPrefix(ref, "//"):
		return u.schemeRelativeShortcut(ref, base.kind())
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

func (u *URL) schemeRelativeShortcut(ref string, kind scheme.Kind) bool {
	hostEnd, pathEnd := scan.HostAndPath(ref, len("//"))
	pathEnd, queryEnd := plainTail(ref, pathEnd)
	if queryEnd < 0 || ascii.At(ref, hostEnd) != '/' || !isFinalHost(ref[len("//"):hostEnd], kind) {
		return false
	}
	protocol := strings.TrimSuffix(kind.Prefix(), "//")
	n := len(protocol)
	*u = URL{protocol + ref, offsets{uint32(n + len("//")), uint32(n + hostEnd), uint32(n + pathEnd), uint32(len(ref) - queryEnd)}}
	return true
}
