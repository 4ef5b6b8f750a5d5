package weburl

import (
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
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

var hostKindNames = [...]string{"NoHost", "EmptyHost", "DomainHost", "IPv4Host", "IPv6Host", "OpaqueHost"}

// String returns the name of k's constant.
func (k HostKind) String() string {
	if int(k) >= len(hostKindNames) {
		return "HostKind(" + strconv.Itoa(int(k)) + ")"
	}
	return hostKindNames[k]
}

// ParseHost parses a host as a special URL such as an https one would have it:
// a domain, an IPv4 address, or an IPv6 address in brackets. It takes no port.
// Its error is an [*Error].
func ParseHost(input string) (Host, error) { return parseHostAlone(input, scheme.HTTPS) }

// ParseOpaqueHost is [ParseHost] for a URL that is not special: the result is
// an opaque host, an IPv6 address, or empty.
func ParseOpaqueHost(input string) (Host, error) { return parseHostAlone(input, scheme.NotSpecial) }

func parseHostAlone(input string, kind scheme.Kind) (Host, error) {
	if len(input) > MaxLength {
		return Host{}, refuse(ErrTooLong)
	}
	var p parser
	p.input, p.kind = input, kind
	if !p.hostState(0, scan.Host(p.input, 0), len(input), len(input)) {
		return Host{}, p.error(input, 0)
	}
	text := p.text(len(input), "")
	if len(text) > MaxLength {
		return Host{}, refuse(ErrTooLong)
	}
	return classifyHost(text, kind), nil
}

// ParsedHost returns the host as a typed value.
func (u URL) ParsedHost() Host {
	if !u.hasHost() {
		return Host{}
	}
	return classifyHost(u.Hostname(), u.kind())
}

// classifyHost finds the kind of a serialized host.
func classifyHost(text string, kind scheme.Kind) Host {
	switch {
	case text == "":
		return Host{EmptyHost, text}
	case text[0] == '[':
		return Host{IPv6Host, text}
	case !kind.IsSpecial():
		return Host{OpaqueHost, text}
	case endsInNumber(text):
		return Host{IPv4Host, text}
	}
	return Host{DomainHost, text}
}

// IsZero reports whether h is an absent host.
func (h Host) IsZero() bool { return h.kind == NoHost }

// Kind says what h is.
func (h Host) Kind() HostKind { return h.kind }

// String returns the host's serialization, as [URL.Hostname] does.
func (h Host) String() string { return h.text }

// Unicode is [Host.String] with a domain's Punycode decoded: "bücher.example"
// for "xn--bcher-kva.example". A domain that is not valid stays as it is.
// https://url.spec.whatwg.org/#concept-domain-to-unicode
func (h Host) Unicode() string {
	if h.kind == DomainHost {
		if text, err := uts46.ToUnicode(h.text, MaxLength); err == nil {
			return text
		}
	}
	return h.text
}

// Addr returns the address of an [IPv4Host] or an [IPv6Host].
func (h Host) Addr() (addr netip.Addr, ok bool) {
	if h.kind != IPv4Host && h.kind != IPv6Host {
		return netip.Addr{}, false
	}
	addr, err := netip.ParseAddr(strings.Trim(h.text, "[]"))
	return addr, err == nil
}

// parseHost is the host parser, with its serializer, for input[i:end]. That is
// known to need no change up to plain, unless it is an IPv4 address.
// https://url.spec.whatwg.org/#concept-host-parser
func (p *parser) parseHost(i, plain, end int) bool {
	switch {
	case i == end:
		return true
	case p.input[i] == '[':
		return p.parseBracketedIPv6(i, end)
	case !p.kind.IsSpecial():
		return p.parseOpaqueHost(i, plain, end)
	case plain == end && p.kind != scheme.File && isDomain(p.input[i:end]):
		p.checkStrictDomain(nil, i, end)
		return true
	}
	return p.parseDomainOrIPv4(i, plain, end)
}

// isDomain reports whether a host of lower-case domain bytes is no IPv4 address. Its last byte mostly tells.
func isDomain(host string) bool {
	return ascii.EndsDomain.Has(host[len(host)-1]) || !endsInNumber(host)
}

// https://url.spec.whatwg.org/#concept-opaque-host-parser
func (p *parser) parseOpaqueHost(i, plain, end int) bool {
	if plain < end {
		if j := ascii.Host.Span(p.input[:end], plain); j < end {
			return p.fail(ErrHostInvalidCodePoint, j)
		}
		p.encode(plain, end, ascii.KeptByC0Control)
	}
	p.checkURLUnits(i, end)
	return true
}

func (p *parser) parseDomainOrIPv4(i, plain, end int) bool {
	text := p.input[i:end]
	var buffer [256]byte
	var domain []byte
	var ok bool
	p.checkDomainEscapes(i, end)
	switch stop := ascii.Domain.Span(text, plain-i); {
	case stop == len(text):
		domain, ok = ascii.AppendLower(slices.Grow(buffer[:0], len(text)), text), true
	case text[stop] >= utf8.RuneSelf:
		domain, ok = p.parseUnicodeDomain(buffer[:0], text, i)
	case strings.IndexByte(text, '%') < 0 && ascii.Valid(text):
		return p.fail(ErrDomainToASCII, i+stop)
	default:
		domain, ok = p.parseDomain(buffer[:0], text, i)
	}
	if !ok {
		return false
	}
	p.checkStrictDomain(domain, i, end)

	switch {
	case endsInNumber(domain):
		addr, ok := p.parseIPv4(domain, i, end)
		if !ok {
			return false
		}
		domain = addr.AppendTo(buffer[:0]) // https://url.spec.whatwg.org/#concept-ipv4-serializer
	case p.kind == scheme.File && string(domain) == "localhost":
		domain = nil
	}
	p.respell(i, end, domain)
	return true
}

// parseDomain percent-decodes the text at input[i] and runs the domain parser,
// which only lowercases ASCII. https://url.spec.whatwg.org/#concept-domain-to-ascii
func (p *parser) parseDomain(buffer []byte, text string, i int) (domain []byte, ok bool) {
	domain, forbidden := slices.Grow(buffer, len(text)), -1
	for j, next := 0, 1; j < len(text); j, next = next, next+1 {
		c := text[j]
		if c == '%' {
			c, next = percent.DecodeAt(text, j)
		}
		if c >= utf8.RuneSelf {
			// Even a forbidden "<" may yet compose with a mark into something valid.
			return p.parseUnicodeDomain(buffer, text, i)
		}
		if !ascii.Domain.Has(c) && forbidden < 0 {
			forbidden = j
		}
		domain = append(domain, ascii.ToLower(c))
	}
	return domain, forbidden < 0 || p.fail(ErrDomainToASCII, i+forbidden)
}

// parseUnicodeDomain is parseDomain for text that does not decode to ASCII.
func (p *parser) parseUnicodeDomain(buffer []byte, text string, i int) (domain []byte, ok bool) {
	domain, hasPunctuation, err := uts46.AppendASCII(buffer, PercentDecode(text, KeepPlus), MaxLength)
	forbidden := hasPunctuation && slices.ContainsFunc(domain, func(c byte) bool { return !ascii.Domain.Has(c) })
	switch {
	case err == nil && len(domain) > 0 && !forbidden:
		return domain, true
	case errors.Is(err, uts46.ErrTooLong):
		return nil, p.fail(ErrTooLong, -1)
	case errors.Is(err, uts46.ErrLabelTooLong):
		return nil, p.fail(ErrLabelTooLong, i)
	}
	return nil, p.fail(ErrDomainToASCII, i)
}
