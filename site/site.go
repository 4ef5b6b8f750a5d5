// Package site finds a host's public suffix and registrable domain, and tells
// whether two origins are the same site.
//
// The Public Suffix List is the copy in golang.org/x/net/publicsuffix, so answers are
// only as fresh as the version of that module that you build with. Prefer
// [weburl.Origin.SameOrigin] for security decisions. This package is separate because the
// list is large, and its package links net/http.
package site

import (
	"strings"

	"github.com/weburl/weburl"
	"golang.org/x/net/publicsuffix"
)

// PublicSuffix returns the part of a domain under which anyone may register a
// name, such as "com" or "github.io". A trailing dot is kept. Only a domain has
// one, and not a domain that starts with a dot.
// https://url.spec.whatwg.org/#host-public-suffix
func PublicSuffix(host weburl.Host) (suffix string, ok bool) { return suffixOf(host, false) }

// RegistrableDomain returns the public suffix with the label before it, such as
// "example.com". There is none if that label is missing or empty.
// https://url.spec.whatwg.org/#host-registrable-domain
func RegistrableDomain(host weburl.Host) (domain string, ok bool) { return domainOf(host, false) }

// ICANNSuffix is [PublicSuffix] without the suffixes that companies added to the
// list: it gives "io" for "alice.github.io". Use it to find who registered a name,
// and not to keep sites apart.
func ICANNSuffix(host weburl.Host) (suffix string, ok bool) { return suffixOf(host, true) }

// ICANNDomain is [RegistrableDomain] by [ICANNSuffix]: "github.io" for "alice.github.io".
func ICANNDomain(host weburl.Host) (domain string, ok bool) { return domainOf(host, true) }

func suffixOf(host weburl.Host, icannOnly bool) (suffix string, ok bool) {
	if host.Kind() != weburl.DomainHost || host.String()[0] == '.' {
		return "", false
	}
	// The list knows nothing of trailing dots.
	domain := strings.TrimSuffix(host.String(), ".")
	suffix, _ = publicsuffix.PublicSuffix(domain)
	for icannOnly && strings.Contains(suffix, ".") && !isICANN(suffix) {
		_, parent, _ := strings.Cut(suffix, ".")
		suffix, _ = publicsuffix.PublicSuffix(parent)
	}
	if suffix == "" {
		return "", false
	}
	return host.String()[len(domain)-len(suffix):], true
}

// isICANN asks about a name that is directly under a suffix and in no rule. x/net's flag
// is that of the last node that it walks, which for a real name may lie below the suffix.
func isICANN(suffix string) bool {
	_, icann := publicsuffix.PublicSuffix("_." + suffix)
	return icann
}

func domainOf(host weburl.Host, icannOnly bool) (domain string, ok bool) {
	suffix, ok := suffixOf(host, icannOnly)
	labels, hasLabels := strings.CutSuffix(host.String(), "."+suffix)
	start := strings.LastIndexByte(labels, '.') + 1
	if !ok || !hasLabels || start == len(labels) {
		return "", false
	}
	return host.String()[start:], true
}

// SameSite reports whether two origins have the same scheme, and the same
// registrable domain or else the same host. An app's origin, such as
// "capacitor://localhost", has no registrable domain. Ports do not matter. An
// opaque origin is never the same site as any.
// https://html.spec.whatwg.org/multipage/browsers.html#same-site
func SameSite(a, b weburl.Origin) bool {
	if a.IsOpaque() || a.Scheme() != b.Scheme() {
		return false
	}
	hostA, hostB := a.Host(), b.Host()
	return hostA == hostB || siteOf(hostA) == siteOf(hostB)
}

func siteOf(host weburl.Host) string {
	if domain, ok := RegistrableDomain(host); ok {
		return domain
	}
	return host.String()
}
