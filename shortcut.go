package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// The shortcuts parse what most input is made of: a special URL that is its own
// serialization, or nearly so, and a plain link on a page. Each either stores
// exactly what the state machine would, or hands the input on to it. The tests
// compare them with the machine on every input.

// read stores the result in u and returns u. On an error it leaves u alone.
func (u *URL) read(input string, base *URL) (*URL, error) {
	kind, start := scheme.CommonPrefix(input)
	if start == 0 || len(input) >= MaxLength {
		if base != nil && u.relativeShortcut(input, base) {
			return u, nil
		}
		return u.runMachine(input, base, scanned{})
	}

	hostEnd, pathEnd := scan.HostAndPath(input, start)
	pathStart, isPlain := plainAuthority(input, start, hostEnd, kind)
	if !isPlain {
		found := scanned{start, hostEnd, pathEnd}
		if ascii.IsUpper(ascii.At(input, hostEnd)) && u.capitalsShortcut(input, kind, found) {
			return u, nil
		}
		return u.runMachine(input, base, found)
	}
	queryEnd := pathEnd
	if pathEnd < len(input) {
		pathEnd, queryEnd, isPlain = plainTail(input, pathEnd)
		if !isPlain {
			return u.runFromPath(input, kind, scanned{start, hostEnd, pathEnd}, pathStart)
		}
	}
	hashLength := len(input) - queryEnd
	if pathStart == pathEnd { // "https://example.org?q" lacks only its slash
		input = input[:pathStart] + "/" + input[pathStart:]
		pathEnd += len("/")
	}
	*u = URL{input, newOffsets(start, pathStart, pathEnd, hashLength)}
	return u, nil
}

func newOffsets(hostStart, pathStart, pathEnd, hashLength int) offsets {
	return offsets{uint32(hostStart), uint32(pathStart), uint32(pathEnd), uint32(hashLength)}
}

// plainAuthority is the one test for an authority that a special URL keeps as it is: a
// host and an optional port, followed by a slash, a query, a fragment or the end of s. The
// caller has found that s[start:hostEnd] is made of a domain's bytes, and answers for any
// capitals among them. end is after any port.
func plainAuthority(s string, start, hostEnd int, kind scheme.Kind) (end int, ok bool) {
	host := s[start:hostEnd]
	if kind == scheme.File { // a file URL has no port, and drops the host "localhost"
		return hostEnd, ascii.At(s, hostEnd) == '/' && (host == "" || (host != "localhost" && isDomain(host)))
	}
	if host == "" {
		return 0, false
	}
	// A host that may end in a number is an IPv4 address, which could need respelling.
	if !ascii.EndsDomain.Has(host[len(host)-1]) && !isSerializedIPv4(host) && endsInNumber(host) {
		return 0, false
	}

	end = hostEnd
	if ascii.At(s, end) == ':' {
		end, ok = plainPort(s, end+len(":"), kind)
		if !ok {
			return 0, false
		}
	}
	return end, end == len(s) || s[end] == '/' || s[end] == '?' || s[end] == '#'
}

// plainPort reads the digits at s[i], and reports whether they are a port that a URL keeps as it is.
func plainPort(s string, i int, kind scheme.Kind) (end int, ok bool) {
	port, end := readPort(s, i)
	return end, port != 0 && s[i] != '0' && port <= maxPort && port != kind.DefaultPort()
}

// plainTail returns where the path at s[i:] and its query end. isPlain is true if they
// and the fragment all stay as they are in a special URL. If it is false, the path is
// still plain up to pathEnd.
func plainTail(s string, i int) (pathEnd, queryEnd int, isPlain bool) {
	pathEnd = i
	if ascii.At(s, i) != '?' {
		pathEnd = scan.PlainPathEnd(s, i)
	}
	queryEnd = pathEnd
	if ascii.At(s, pathEnd) == '?' {
		queryEnd = ascii.KeptBySpecialQuery.Span(s, pathEnd)
	}
	if queryEnd == len(s) {
		return pathEnd, queryEnd, true
	}
	return pathEnd, queryEnd, s[queryEnd] == '#' && ascii.KeptByFragment.HasAll(s[queryEnd:])
}

// capitalsShortcut parses a URL that is plain but for capitals in its domain, as "https://WWW.Example.org/a" is.
func (u *URL) capitalsShortcut(input string, kind scheme.Kind, found scanned) bool {
	hostEnd := ascii.Domain.Span(input, found.plainHost)
	pathStart, isPlain := plainAuthority(input, found.start, hostEnd, kind)
	if !isPlain || !kind.IsNetwork() || ascii.At(input, pathStart) != '/' {
		return false
	}
	pathEnd, queryEnd, isPlain := plainTail(input, max(pathStart, found.plainPath))
	if !isPlain {
		return false
	}
	var href strings.Builder
	href.Grow(len(input))
	href.Write(ascii.AppendLower(make([]byte, 0, 256), input[:hostEnd]))
	href.WriteString(input[hostEnd:])
	*u = URL{href.String(), newOffsets(found.start, pathStart, pathEnd, len(input)-queryEnd)}
	return true
}

// relativeShortcut resolves a reference that has no scheme. The result is the start of
// the base's text, followed by the reference.
func (u *URL) relativeShortcut(ref string, base *URL) bool {
	if ref == "" || len(base.href)+len(ref) >= MaxLength || !base.kind().IsNetwork() {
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
		head, ref = base.climb(ref)
	}

	pathEnd, queryEnd, isPlain := plainTail(ref, 0)
	if !isPlain {
		return false
	}
	pathEnd += min(len(head), int(base.pathEnd)) // head goes past the path if ref is a fragment
	*u = URL{head + ref, newOffsets(int(base.hostStart), int(base.pathStart), pathEnd, len(ref)-queryEnd)}
	return true
}

// climb resolves the "./" and "../" that start a relative path. For "../c" on
// "https://h/a/b/page" it returns "https://h/a/" and "c".
func (u *URL) climb(ref string) (head, rest string) {
	parentOf := func(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }
	directory := parentOf(u.Pathname())
	rest = strings.TrimPrefix(ref, "./")
	for strings.HasPrefix(rest, "../") {
		directory = parentOf(directory)
		rest = rest[len("../"):]
	}
	return u.href[:int(u.pathStart)+len(directory)+len("/")], rest
}

// schemeRelativeShortcut resolves a reference such as "//example.org/a".
func (u *URL) schemeRelativeShortcut(ref string, kind scheme.Kind) bool {
	hostEnd, pathEnd := scan.HostAndPath(ref, len("//"))
	pathStart, hasPlainAuthority := plainAuthority(ref, len("//"), hostEnd, kind)
	pathEnd, queryEnd, hasPlainTail := plainTail(ref, pathEnd)
	if !hasPlainAuthority || !hasPlainTail || ascii.At(ref, pathStart) != '/' {
		return false
	}
	protocol := strings.TrimSuffix(kind.Prefix(), "//")
	n := len(protocol)
	*u = URL{protocol + ref, newOffsets(n+len("//"), n+pathStart, n+pathEnd, len(ref)-queryEnd)}
	return true
}
