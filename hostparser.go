package weburl

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/uts46"
)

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
	}
	host := p.input[i:end]
	if plain == end && p.kind != scheme.File && (isDomain(host) || isSerializedIPv4(host)) {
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

// parseDomainOrIPv4 reads the host of a special URL that may need another spelling.
func (p *parser) parseDomainOrIPv4(i, plain, end int) bool {
	p.checkDomainEscapes(i, end)
	var buffer [256]byte // DNS allows 253 bytes, so a real domain needs no allocation
	domain, ok := p.domainToASCII(buffer[:0], i, plain, end)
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

// domainToASCII converts the host input[i:end]. The first byte that no domain may have
// tells how much work that takes. https://url.spec.whatwg.org/#concept-domain-to-ascii
func (p *parser) domainToASCII(buffer []byte, i, plain, end int) (domain []byte, ok bool) {
	text := p.input[i:end]
	stop := ascii.Domain.Span(text, plain-i)
	switch {
	case stop == len(text): // the standard only lowers an ASCII domain
		return ascii.AppendLower(slices.Grow(buffer, len(text)), text), true
	case text[stop] >= utf8.RuneSelf:
		return p.parseUnicodeDomain(buffer, text, i)
	case strings.IndexByte(text, '%') < 0 && ascii.Valid(text): // nothing can turn that byte into another
		return nil, p.fail(ErrDomainToASCII, i+stop)
	}
	return p.parseEscapedDomain(buffer, text, i)
}

// parseEscapedDomain percent-decodes and lowers the text at input[i], unless that gives more than ASCII.
func (p *parser) parseEscapedDomain(buffer []byte, text string, i int) (domain []byte, ok bool) {
	domain = slices.Grow(buffer, len(text))
	firstForbidden := -1
	for j := 0; j < len(text); {
		c, next := percent.DecodeAt(text, j)
		if c >= utf8.RuneSelf {
			// Even a forbidden "<" may yet compose with a mark into something valid.
			return p.parseUnicodeDomain(buffer, text, i)
		}
		if !ascii.Domain.Has(c) && firstForbidden < 0 {
			firstForbidden = j
		}
		domain = append(domain, ascii.ToLower(c))
		j = next
	}
	if firstForbidden >= 0 {
		return nil, p.fail(ErrDomainToASCII, i+firstForbidden)
	}
	return domain, true
}

// parseUnicodeDomain runs UTS #46 on the text at input[i], which does not decode to ASCII.
func (p *parser) parseUnicodeDomain(buffer []byte, text string, i int) (domain []byte, ok bool) {
	domain, hasPunctuation, err := uts46.AppendASCII(buffer, PercentDecode(text, KeepPlus), MaxLength)
	isForbidden := func(c byte) bool { return !ascii.Domain.Has(c) }
	hasForbidden := hasPunctuation && slices.ContainsFunc(domain, isForbidden)
	switch {
	case err == nil && len(domain) > 0 && !hasForbidden:
		return domain, true
	case errors.Is(err, uts46.ErrTooLong):
		return nil, p.fail(ErrTooLong, -1)
	case errors.Is(err, uts46.ErrLabelTooLong):
		return nil, p.fail(ErrLabelTooLong, i)
	}
	return nil, p.fail(ErrDomainToASCII, i)
}
