package weburl

import "strings"

// The shortcuts parse what most input is made of: special URLs with no
// credentials, nothing to percent-encode, and dot segments only at the start of
// a reference. Each either stores what the state machine would, or passes.
// FuzzParse holds them equal to the machine.

// parse stores the result in u and returns u. On an error it leaves u alone.
func (u *URL) parse(input string, base *URL) (*URL, error) {
	scheme, start := commonPrefix(input)
	if start == 0 || len(input) > MaxLength/2 {
		if start == 0 && u.relativeShortcut(input, base) {
			return u, nil
		}
		return u.runMachine(input, base)
	}

	hostEnd, pathEnd := scan(input, start)
	queryEnd := pathEnd
	if pathEnd < len(input) {
		if pathEnd, queryEnd = plainTail(input, pathEnd); queryEnd < 0 {
			return u.runMachine(input, base)
		}
	}
	if uint(hostEnd) < uint(len(input)) && input[hostEnd] == '/' &&
		(endsDomain.has(input[hostEnd-1]) || isFinalHost(input[start:hostEnd], scheme)) &&
		(scheme != schemeFile || input[len("file://"):hostEnd] != "localhost") {
		// A literal would be built on the stack and then copied, which is slower.
		u.href, u.hostStart, u.pathStart = input, uint32(start), uint32(hostEnd)
		u.pathEnd, u.hashLength = uint32(pathEnd), uint32(len(input)-queryEnd)
		return u, nil
	}
	if scheme != schemeFile && u.untidyShortcut(input, scheme, start, hostEnd, pathEnd, queryEnd) {
		return u, nil
	}
	return u.runMachine(input, base)
}

// plainTail returns where the path at s[i:] and its query end. queryEnd is -1
// unless they and the fragment all stay as they are in a special URL.
func plainTail(s string, i int) (pathEnd, queryEnd int) {
	if pathEnd = i; byteAt(s, i) != '?' {
		pathEnd = plainPathEnd(s, i)
	}
	if queryEnd = pathEnd; byteAt(s, pathEnd) == '?' {
		queryEnd = keptBySpecialQuery.span(s, pathEnd)
	}
	if queryEnd < len(s) && (s[queryEnd] != '#' || keptByFragment.span(s, queryEnd) < len(s)) {
		return pathEnd, -1
	}
	return pathEnd, queryEnd
}

// isFinalHost reports whether a host of domain bytes needs nothing but lower case.
func isFinalHost(host string, scheme schemeKind) bool {
	if host == "" {
		return scheme == schemeFile
	}
	return !endsInNumber(host) || isSerializedIPv4(host)
}

// untidyShortcut goes on from a host that may lack a scheme before it or a
// slash after it, or may have upper case or a port. It is in lower case up to
// lowerEnd.
func (u *URL) untidyShortcut(input string, scheme schemeKind, start, lowerEnd, pathEnd, queryEnd int) bool {
	hostEnd := domainByte.span(input[:pathEnd], lowerEnd)
	pathStart, port := hostEnd, noPort
	if byteAt(input, hostEnd) == ':' && byteAt(input, hostEnd+1) != '0' {
		for pathStart, port = hostEnd+1, 0; isDigit(byteAt(input, pathStart)) && port < 1<<16; pathStart++ {
			port = port*10 + int(input[pathStart]-'0')
		}
	}
	if port == 0 || port >= 1<<16 || pathStart < pathEnd && input[pathStart] != '/' || !isFinalHost(input[start:hostEnd], scheme) {
		return false
	}

	s := serializer{input: input}
	if input[0] == '/' {
		s.startWith(scheme.prefix(), start)
	}
	u.hostStart = s.offset(start)
	s.lowercase(lowerEnd, hostEnd)
	if port == scheme.defaultPort() {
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
	scheme := base.kind()
	if !scheme.isSpecial() || scheme == schemeFile {
		return false
	}

	var head string
	switch {
	case ref[0] == '#':
		head = base.href[:base.queryEnd()]
	case ref[0] == '?':
		head = base.href[:base.pathEnd]
	case strings.HasPrefix(ref, "//"):
		hostEnd, stop := scan(ref, len("//"))
		pathEnd, queryEnd := plainTail(ref, stop)
		return queryEnd >= 0 && u.untidyShortcut(ref, scheme, len("//"), hostEnd, pathEnd, queryEnd)
	case ref[0] == '/':
		head = base.href[:base.pathStart]
	case byteAt(ref, schemeLength(ref)) == ':':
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
	*u = URL{head + ref, base.hostStart, base.pathStart, uint32(pathEnd), uint32(len(ref) - queryEnd)}
	return true
}
