package weburl

import (
	"errors"
	"net/netip"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/uts46"
)

// A Host is a URL's host, with its kind. Hosts are equal when == says so.
// The zero Host is an absent one.
// https://url.spec.whatwg.org/#concept-host
type Host struct {
	kind HostKind
	text string
}

// A HostKind says what a [Host] is.
type HostKind uint8

// The kinds of host.
const (
	NoHost     HostKind = iota // mailto:a@example.org
	EmptyHost                  // file:///etc/hosts
	DomainHost                 // https://example.org/
	IPv4Host                   // https://192.0.2.1/
	IPv6Host                   // https://[2001:db8::1]/
	OpaqueHost                 // redis://Cache/, and even redis://192.0.2.1/
)

// ParsedHost returns the host as a typed value.
func (u *URL) ParsedHost() Host {
	if !u.hasHost() {
		return Host{}
	}
	return classifyHost(u.Hostname(), u.scheme)
}

// classifyHost finds the kind of a serialized host.
func classifyHost(text string, scheme schemeKind) Host {
	switch {
	case text == "":
		return Host{EmptyHost, text}
	case text[0] == '[':
		return Host{IPv6Host, text}
	case !scheme.isSpecial():
		return Host{OpaqueHost, text}
	case endsInNumber(text):
		return Host{IPv4Host, text}
	}
	return Host{DomainHost, text}
}

// Kind says what h is.
func (h Host) Kind() HostKind { return h.kind }

// String returns the host's serialization, as [URL.Hostname] does.
func (h Host) String() string { return h.text }

// Addr returns the address of an [IPv4Host] or an [IPv6Host].
func (h Host) Addr() (addr netip.Addr, ok bool) {
	if h.kind != IPv4Host && h.kind != IPv6Host {
		return netip.Addr{}, false
	}
	addr, err := netip.ParseAddr(strings.Trim(h.text, "[]"))
	return addr, err == nil
}

// parseHost is the host parser, with its serializer, for input[i:end].
// https://url.spec.whatwg.org/#concept-host-parser
func (p *parser) parseHost(i, end int) bool {
	ok := true
	switch {
	case i == end:
	case p.input[i] == '[':
		ok = p.parseBracketedIPv6(i, end)
	case p.url.scheme.isSpecial():
		ok = p.parseDomainOrIPv4(i, end)
	default:
		ok = p.parseOpaqueHost(i, end)
	}
	p.url.hostEnd = p.offset(end)
	return ok
}

// https://url.spec.whatwg.org/#concept-opaque-host-parser
func (p *parser) parseOpaqueHost(i, end int) bool {
	for j := i; j < end; j++ {
		if c := p.input[j]; c < utf8.RuneSelf && !hostByte.has(c) {
			return p.fail(ErrHostInvalidCodePoint, j)
		}
	}
	p.checkURLUnits(i, end)
	p.encode(i, end, keptByC0Control)
	return true
}

func (p *parser) parseDomainOrIPv4(i, end int) bool {
	var buffer [256]byte
	domain, ok := p.parseDomain(buffer[:0], i, end)
	switch {
	case !ok:
		return false
	case endsInNumber(domain):
		addr, ok := p.parseIPv4(domain, i, end)
		if !ok {
			return false
		}
		domain = addr.AppendTo(buffer[:0])
	case p.url.scheme == schemeFile && string(domain) == "localhost":
		domain = nil
	}
	p.respell(i, end, domain)
	return true
}

// parseDomain percent-decodes input[i:end] and runs the domain parser on it.
// https://url.spec.whatwg.org/#concept-domain-to-ascii
func (p *parser) parseDomain(buffer []byte, i, end int) (domain []byte, ok bool) {
	text := p.input[i:end]
	p.checkDomainEscapes(i, end)
	domain, forbidden := buffer, -1
	for j := 0; j < len(text); {
		c, next := decodeAt(text, j)
		if c >= utf8.RuneSelf {
			// Even a forbidden "<" may yet compose with a mark into something valid.
			if domain, ok = p.parseUnicodeDomain(buffer, percentDecode(text, false), i); !ok {
				return nil, false
			}
			forbidden = -1
			break
		}
		if !domainByte.has(c) && forbidden < 0 {
			forbidden = j
		}
		domain, j = append(domain, toLower(c)), next
	}
	if forbidden >= 0 {
		return nil, p.fail(ErrDomainToASCII, i+forbidden)
	}
	p.checkStrictDomain(text, domain, i)
	return domain, true
}

func (p *parser) parseUnicodeDomain(buffer []byte, text string, i int) (domain []byte, ok bool) {
	domain, err := uts46.AppendASCII(buffer, text, MaxLength)
	switch {
	case errors.Is(err, uts46.ErrTooLong):
		return nil, p.fail(ErrTooLong, -1)
	case errors.Is(err, uts46.ErrLabelTooLong):
		return nil, p.fail(ErrLabelTooLong, i)
	case err != nil || len(domain) == 0:
		return nil, p.fail(ErrDomainToASCII, i)
	}
	for _, c := range domain {
		if !domainByte.has(c) {
			return nil, p.fail(ErrDomainToASCII, i)
		}
	}
	return domain, true
}
