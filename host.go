package weburl

import (
	"net/netip"
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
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
	if !p.hostState(authority{plain: scan.Host(input, 0), colon: len(input), end: len(input)}) {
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

// Within reports whether h is domain, or a subdomain of it. "a.example.org" is within
// "example.org", and "notexample.org" is not. A last dot makes no difference, and there are
// no wildcards. An IP address is within only itself, in its IPv4 or its IPv4-mapped form.
//
// An opaque host counts only if it is plainly a name or an address, as in
// "redis://Cache.example". So the host of "postgres://evil.test,a.example.org" is within
// nothing, and nothing is within it. The same holds for a zero or an empty host.
//
// It suits an allow-list, beside your own check of the scheme and the port. It is not enough
// for a block list, because any name can resolve to any address.
func (h Host) Within(domain Host) bool {
	h, domain = h.plainly(), domain.plainly()
	if h.kind == DomainHost && domain.kind == DomainHost {
		return isSubdomain(strings.TrimSuffix(h.text, "."), strings.TrimSuffix(domain.text, "."))
	}
	addr, isAddress := h.Addr()
	other, _ := domain.Addr()
	return isAddress && addr.Unmap() == other.Unmap()
}

// plainly gives an opaque host the kind that it plainly has, or else makes it zero.
// A domain that it gives may have capitals.
func (h Host) plainly() Host {
	switch {
	case h.kind != OpaqueHost:
		return h
	case isSerializedIPv4(h.text):
		return Host{IPv4Host, h.text}
	case ascii.IsPlainName(h.text) && !endsInNumber(h.text): // resolvers disagree about "010.1"
		return Host{DomainHost, h.text}
	}
	return Host{}
}

// isSubdomain reports whether the labels of name end with those of domain, in any letter case.
func isSubdomain(name, domain string) bool {
	start := len(name) - len(domain)
	startsLabel := start == 0 || ascii.At(name, start-1) == '.'
	return startsLabel && strings.EqualFold(name[start:], domain)
}
