package weburl

import "strings"

// The shortcuts parse the URLs that most input is made of: special URLs with no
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

	hostEnd, pathEnd := scan(input[start:])
	hostEnd, pathEnd = hostEnd+start, pathEnd+start
	hashLength := 0
	if pathEnd < len(input) {
		var ok bool
		if pathEnd, hashLength, ok = plainTail(input, pathEnd); !ok {
			return u.runMachine(input, base)
		}
	}
	if byteAt(input, hostEnd) == '/' && (endsDomain.has(input[hostEnd-1]) || isFinalHost(input[start:hostEnd], scheme)) &&
		(hostEnd != len("file://localhost") || input[:hostEnd] != "file://localhost") {
		*u = URL{input, uint32(start), uint32(hostEnd), uint32(pathEnd), uint32(hashLength)}
		return u, nil
	}
	if u.untidyShortcut(input, scheme, start, hostEnd, pathEnd, hashLength) {
		return u, nil
	}
	return u.runMachine(input, base)
}

// isFinalHost reports whether a host of domain bytes needs nothing but lower case.
func isFinalHost(host string, scheme schemeKind) bool {
	if host == "" {
		return scheme == schemeFile
	}
	return !endsInNumber(host) || isSerializedIPv4(host)
}

// untidyShortcut goes on from a host that may lack a scheme before it or a
// slash after it, or may have upper case or a port.
func (u *URL) untidyShortcut(input string, scheme schemeKind, start, lowerEnd, pathEnd, hashLength int) bool {
	hostEnd := lowerEnd
	for hostEnd < pathEnd && domainByte.has(input[hostEnd]) {
		hostEnd++
	}
	if scheme == schemeFile || !isFinalHost(input[start:hostEnd], scheme) {
		return false
	}
	pathStart, port := hostEnd, noPort
	if byteAt(input, hostEnd) == ':' && byteAt(input, hostEnd+1) != '0' {
		for pathStart, port = hostEnd+1, 0; isDigit(byteAt(input, pathStart)) && port < 1<<16; pathStart++ {
			port = port*10 + int(input[pathStart]-'0')
		}
	}
	if port == 0 || port >= 1<<16 || pathStart < pathEnd && input[pathStart] != '/' {
		return false
	}

	s := serializer{input: input, head: scheme.prefix(), done: start}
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
	u.pathEnd, u.hashLength = s.offset(pathEnd)+uint32(len(tail)), uint32(hashLength)
	u.href = s.text(len(input), tail)
	return true
}

// relativeShortcut resolves a reference that has no scheme.
func (u *URL) relativeShortcut(ref string, base *URL) bool {
	if base == nil || len(base.href)+len(ref) >= MaxLength {
		return false
	}
	scheme := base.kind()
	if !scheme.isSpecial() || scheme == schemeFile {
		return false
	}
	var head string
	switch byteAt(ref, 0) {
	case '#':
		head = base.href[:base.queryEnd()]
	case '?':
		head = base.href[:base.pathEnd]
	case '/':
		if byteAt(ref, 1) == '/' {
			hostEnd, stop := scan(ref[2:])
			pathEnd, hashLength, ok := plainTail(ref, 2+stop)
			return ok && u.untidyShortcut(ref, scheme, 2, 2+hostEnd, pathEnd, hashLength)
		}
		head = base.href[:base.pathStart]
	default:
		if ref == "" || byteAt(ref, schemeLength(ref)) == ':' {
			return false
		}
		directory := base.Pathname()
		directory = directory[:strings.LastIndexByte(directory, '/')]
		for ref = strings.TrimPrefix(ref, "./"); strings.HasPrefix(ref, "../"); ref = ref[len("../"):] {
			directory = directory[:max(0, strings.LastIndexByte(directory, '/'))]
		}
		head = base.href[:int(base.pathStart)+len(directory)+1]
	}

	pathEnd, hashLength, ok := plainTail(ref, 0)
	if !ok {
		return false
	}
	*u = *base
	u.href, u.hashLength = head+ref, uint32(hashLength)
	u.pathEnd = uint32(min(len(head), int(base.pathEnd)) + pathEnd)
	return true
}

// plainTail reports whether the path at s[i:], and the query and fragment after
// it, all stay as they are in a special URL.
func plainTail(s string, i int) (pathEnd, hashLength int, ok bool) {
	pathEnd = plainPathEnd(s, i)
	queryEnd := pathEnd
	if byteAt(s, pathEnd) == '?' {
		queryEnd = keptBySpecialQuery.span(s, pathEnd)
	}
	ok = queryEnd == len(s) || s[queryEnd] == '#' && keptByFragment.span(s, queryEnd) == len(s)
	return pathEnd, len(s) - queryEnd, ok
}
