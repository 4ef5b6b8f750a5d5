package weburl

import (
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// An authority has the offsets in the input of what follows any credentials:
//
//	user:pass@exAmple.org:8080/path
//	          | |        |    |
//	       host plain    colon end
type authority struct {
	host  int
	plain int // up to here, the host is fit for a lower-case domain
	colon int // before the port, or else end
	end   int
}

func (a authority) hasPort() bool { return a.colon < a.end }

// findAuthority reads the authority at input[i] in one pass. The host starts after the last
// "@", and the port after the first colon from there on that is outside brackets.
func (p *parser) findAuthority(i int) authority {
	text := p.input
	a := authority{host: i, plain: p.scanned.plainHost, colon: len(text)}
	if i != p.scanned.start {
		a.plain = scan.Host(text, i)
	}
	inBrackets := false
	for a.end = a.plain; a.end < len(text); a.end++ {
		c := text[a.end]
		switch {
		case ascii.Host.Has(c):
		case c == ':':
			if !inBrackets {
				a.colon = min(a.colon, a.end)
			}
		case !ascii.Authority.Has(c) || p.isSlash(c):
			a.colon = min(a.colon, a.end)
			return a
		case c == '[':
			inBrackets = true
			a.end = ascii.IPv6.Span(text, a.end+1) - 1 // its colons would each take a turn
		case c == ']':
			inBrackets = false
		case c == '@' && !p.override && p.kind != scheme.File: // a setter's host and a file's have no credentials
			a.host = a.end + len("@")
			a.plain = scan.Host(text, a.host)
			a.colon, inBrackets = len(text), false
			a.end = a.plain - 1
		}
	}
	return a
}

// authorityState reads any credentials, the host and any port, and goes on to the path.
// https://url.spec.whatwg.org/#authority-state
func (p *parser) authorityState(i int) bool {
	a := p.findAuthority(i)
	if a.host > i {
		p.credentials(i, a.host-len("@"))
		if a.host == a.end {
			return p.fail(ErrHostMissing, a.host)
		}
	}
	p.url.hostStart = p.offset(a.host)
	if !p.hostState(a) {
		return false
	}
	if a.hasPort() && !p.portState(a.colon+len(":"), a.end) {
		return false
	}
	p.pathStartState(a.end)
	return true
}

// credentials reads input[i:at], which the authority's last "@" follows.
func (p *parser) credentials(i, at int) {
	if p.dryRun {
		return // nothing fails here
	}
	p.checkCredentials(i, at)
	plain := ascii.KeptByUserinfo.ShortSpan(p.input, i)
	if i < plain && plain == at {
		return // a username, with nothing to encode
	}
	if p.input[plain] == ':' && plain+1 < at && ascii.KeptByUserinfo.ShortSpan(p.input, plain+1) == at {
		return // the same with a password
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

// hostState reads an authority's host. It is also the hostname state. plainAuthority
// repeats its rule for a plain host. https://url.spec.whatwg.org/#host-state
func (p *parser) hostState(a authority) bool {
	if a.host == a.colon && (a.hasPort() || p.kind.IsSpecial()) {
		return p.fail(ErrHostMissing, a.host)
	}
	return p.parseHost(a.host, a.plain, a.colon)
}
