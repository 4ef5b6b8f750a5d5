package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
)

// authorityState reads any credentials, the host and any port. In its offsets, plain is
// how far the host is known to need no change:
//
//	user:pass@exAmple.org:8080/path
//	|         | |        |    |
//	i      host plain    colon end
//
// https://url.spec.whatwg.org/#authority-state
func (p *parser) authorityState(i int) bool {
	plain := p.scanned.plainHost
	if i != p.scanned.start {
		plain = scan.Host(p.input, i)
	}
	end := plain
	if ascii.Host.Has(p.at(end)) {
		end = ascii.Host.Span(p.input, end)
	}
	if end == len(p.input) || p.input[end] == '/' {
		return p.hostAndPort(i, plain, end, end) // most authorities are a host alone
	}
	end = p.authorityEnd(end)

	// The host starts after the last "@". Plain text has none, so each search starts after it.
	host := i
	for plain < end {
		n := strings.IndexByte(p.input[plain:end], '@')
		if n < 0 {
			break
		}
		host = plain + n + len("@")
		plain = scan.Host(p.input, host)
	}
	if host > i {
		p.credentials(i, host-len("@"))
		if host == end {
			return p.fail(ErrHostMissing, host)
		}
	}
	return p.hostAndPort(host, plain, p.portColon(plain, end), end)
}

// authorityEnd returns where the authority that goes on at input[i] ends.
func (p *parser) authorityEnd(i int) int {
	if i < p.scanned.plainPath { // plain text has no "?", "#" or backslash
		i += ascii.IndexOrEnd(p.input[i:p.scanned.plainPath], '/')
	}
	switch {
	case i == len(p.input) || p.input[i] == '/':
		return i
	case p.kind.IsSpecial():
		return ascii.SpecialAuthority.Span(p.input, i)
	}
	return ascii.Authority.Span(p.input, i)
}

// hostAndPort runs the host state, the port state if colon is before end, and then the path's.
func (p *parser) hostAndPort(i, plain, colon, end int) bool {
	p.url.hostStart = p.offset(i)
	if !p.hostState(i, plain, colon, end) {
		return false
	}
	if colon < end && !p.portState(colon+1, end) {
		return false
	}
	p.pathStartState(end)
	return true
}

// credentials reads input[i:at], which the authority's last "@" follows.
func (p *parser) credentials(i, at int) {
	p.checkCredentials(i, at)
	plain := ascii.KeptByUserinfo.ShortSpan(p.input, i)
	if p.input[plain] == ':' && plain+1 < at && ascii.KeptByUserinfo.ShortSpan(p.input, plain+1) == at {
		return // a username and a password, with nothing to encode
	}
	// The first edit allocates, so the room must also cover a host such as "1", which becomes an IPv4 address.
	p.reserve((at-plain)*escapeGrowth + len("255.255.255.255"))

	colon := plain + ascii.IndexOrEnd(p.input[plain:at], ':')
	hasUsername := i < colon
	hasPassword := colon+1 < at
	p.encode(i, colon, ascii.KeptByUserinfo)
	switch {
	case hasPassword:
		p.encode(colon+1, at, ascii.KeptByUserinfo)
	case hasUsername:
		p.drop(colon, at) // "u:@" becomes "u@"
	default:
		p.drop(colon, at+len("@")) // ":@" and "@" go altogether
	}
}

// portColon returns the first colon of input[i:end] that is outside brackets, or end.
func (p *parser) portColon(i, end int) int {
	text := p.input[:end]
	for i < end && text[i] != ':' {
		if text[i] == '[' {
			closing := i + ascii.IndexOrEnd(text[i:], ']')
			i = min(closing+len("]"), end)
			continue
		}
		colon := i + ascii.IndexOrEnd(text[i:], ':')
		if colon == end {
			return end
		}
		i += ascii.IndexOrEnd(text[i:colon], '[') // on to that colon, or to a bracket before it
	}
	return i
}

// hostState reads the host input[i:colon], which is plain up to an offset, in an
// authority that stops at end. It is also the hostname state. plainAuthority repeats
// its rule for a plain host. https://url.spec.whatwg.org/#host-state
func (p *parser) hostState(i, plain, colon, end int) bool {
	hasPort := colon < end
	if i == colon && (hasPort || p.kind.IsSpecial()) {
		return p.fail(ErrHostMissing, i)
	}
	return p.parseHost(i, plain, colon)
}
