package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// The shortcuts parse what most input is made of: a URL that is its own
// serialization, or nearly so, and a plain link on a page. Each either stores
// exactly what the state machine would, or hands the input on to it, with what it
// has scanned. The tests compare them with the machine on every input.

// read stores the result in u and returns u. On an error it leaves u alone.
func (u *URL) read(input string, base *URL) (*URL, error) {
	if len(input) >= MaxLength {
		return u.runMachine(input, base, scanned{})
	}
	kind, start := scheme.CommonPrefix(input)
	if start == 0 {
		if base != nil && u.relativeShortcut(input, base) {
			return u, nil
		}
		colon, isLowerCase := scheme.Measure(input)
		if !isLowerCase || !strings.HasPrefix(input[colon:], "://") {
			return u.readOddStart(input, base, colon, isLowerCase)
		}
		kind, start = scheme.Of(input[:colon]), colon+len("://")
	}

	hostEnd, pathEnd := scan.HostAndPath(input, start)
	pathStart, isPlain := plainAuthority(input, start, hostEnd, kind)
	if !isPlain {
		found := scanned{schemeLength: start - len("://"), start: start, plainHost: hostEnd, plainPath: pathEnd}
		if ascii.IsUpper(ascii.At(input, hostEnd)) && u.capitalsShortcut(input, kind, found) {
			return u, nil
		}
		// Plain credentials are plain in a path too, so the scan has passed them and pathEnd holds.
		start, pathStart, isPlain = plainAuthorityWithCredentials(input, found, kind)
		if !isPlain {
			return u.runMachine(input, base, found)
		}
	}
	queryEnd := pathEnd
	if pathEnd < len(input) {
		pathEnd, queryEnd, isPlain = plainTail(input, pathEnd)
		if !isPlain {
			return u.runFromPath(input, kind, scanned{start: start, plainPath: pathEnd}, pathStart)
		}
	}
	hashLength := len(input) - queryEnd
	if pathStart == pathEnd && kind.IsSpecial() { // "https://example.org?q" lacks only its slash
		input = input[:pathStart] + "/" + input[pathStart:]
		pathEnd += len("/")
	}
	*u = URL{input, newOffsets(start, pathStart, pathEnd, hashLength)}
	return u, nil
}

// readOddStart reads input that does not start with a scheme in lower case and "//". Any scheme ends at colon.
func (u *URL) readOddStart(input string, base *URL, colon int, isLowerCase bool) (*URL, error) {
	afterColon, hasColon := strings.CutPrefix(input[colon:], ":")
	switch {
	case colon == 0 || !hasColon:
		// There is no scheme.
	case strings.HasPrefix(afterColon, "//"): // as in "Https://example.org/a"
		start := colon + len("://")
		nothingYet := scanned{start: start, plainHost: start, plainPath: start}
		if u.capitalsShortcut(input, scheme.Of(input[:colon]), nothingYet) {
			return u, nil
		}
	case isLowerCase && !strings.HasPrefix(afterColon, "/") && !scheme.Of(input[:colon]).IsSpecial():
		return u.readOpaquePath(input, colon)
	}
	return u.runMachine(input, base, scanned{schemeLength: colon})
}

// readOpaquePath reads a URL such as "mailto:a@b".
func (u *URL) readOpaquePath(input string, colon int) (*URL, error) {
	start := colon + len(":")
	pathEnd, queryEnd, isPlain := plainTail(input, start)
	if !isPlain {
		return u.runMachine(input, nil, scanned{schemeLength: colon, start: start, plainPath: pathEnd})
	}
	*u = URL{input, newOffsets(0, start, pathEnd, len(input)-queryEnd)}
	return u, nil
}

func newOffsets(hostStart, pathStart, pathEnd, hashLength int) offsets {
	return offsets{uint32(hostStart), uint32(pathStart), uint32(pathEnd), uint32(hashLength)}
}

// plainAuthority is the one test for an authority that a URL keeps as it is: a
// host and an optional port, followed by a slash, a query, a fragment or the end of s. The
// caller has found that s[start:hostEnd] is made of a domain's bytes, and answers for any
// capitals among them. end is after any port.
func plainAuthority(s string, start, hostEnd int, kind scheme.Kind) (end int, ok bool) {
	host := s[start:hostEnd]
	if kind == scheme.File { // a file URL has no port, and drops the host "localhost"
		return hostEnd, ascii.At(s, hostEnd) == '/' && (host == "" || (host != "localhost" && isDomain(host)))
	}
	if host == "" {
		return hostEnd, !kind.IsSpecial() && ascii.At(s, hostEnd) == '/' // as in "unix:///run/a"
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

// plainAuthorityWithCredentials is plainAuthority for one such as "app:pw@h:5432". What the
// scan took for a host is then the start of the username.
func plainAuthorityWithCredentials(s string, found scanned, kind scheme.Kind) (hostStart, end int, ok bool) {
	lastPart := found.start
	at := ascii.KeptByUserinfo.ShortSpan(s, found.plainHost)
	if ascii.At(s, at) == ':' { // a password follows
		lastPart = at + len(":")
		at = ascii.KeptByUserinfo.ShortSpan(s, lastPart)
	}
	// The parser rewrites "u:@" and a lone "@", and a file URL has no credentials.
	if ascii.At(s, at) != '@' || at == lastPart || kind == scheme.File {
		return 0, 0, false
	}
	hostStart = at + len("@")
	hostEnd := scan.Host(s, hostStart)
	end, ok = plainAuthority(s, hostStart, hostEnd, kind)
	return hostStart, end, ok && hostStart < hostEnd && ascii.KeptByUserinfo.HasAll(s[found.start:found.plainHost])
}

// plainPort reads the digits at s[i], and reports whether they are a port that a URL keeps as it is.
func plainPort(s string, i int, kind scheme.Kind) (end int, ok bool) {
	port, end := readPort(s, i)
	return end, port != 0 && s[i] != '0' && port <= maxPort && port != kind.DefaultPort()
}

// plainTail returns where the path at s[i:] and its query end. isPlain is true if they
// and the fragment all stay as they are under any scheme. If it is false, the path is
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

// capitalsShortcut parses a URL that is plain but for capitals before its path, as "https://WWW.Example.org/a" is.
func (u *URL) capitalsShortcut(input string, kind scheme.Kind, found scanned) bool {
	if !kind.IsNetwork() {
		return false
	}
	hostEnd := ascii.Domain.Span(input, found.plainHost)
	pathStart, isPlain := plainAuthority(input, found.start, hostEnd, kind)
	if !isPlain || ascii.At(input, pathStart) != '/' {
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
	if len(base.href)+len(ref) >= MaxLength || !base.kind().IsNetwork() {
		return false
	}

	var head string
	switch {
	case ref == "" || ref[0] == '#':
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
