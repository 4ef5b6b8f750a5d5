package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/scheme"
)

// An Origin is a scheme, host and port, or else is opaque. Compare origins with
// [Origin.SameOrigin]; == does not compile, as it would match two opaque ones.
// The zero Origin is opaque.
type Origin struct {
	_    [0]func()
	kind scheme.Kind
	host string // with any port
	text string // the serialization, if the URL had it in one piece
}

// Origin returns u's origin. It is opaque unless the scheme is http, https, ws,
// wss or ftp, or u is a blob URL around an http or https one.
// https://url.spec.whatwg.org/#concept-url-origin
func (u *URL) Origin() Origin {
	if strings.HasPrefix(u.href, "blob:") {
		inner, err := Parse(u.Pathname())
		if err != nil || inner.kind() != scheme.HTTP && inner.kind() != scheme.HTTPS {
			return Origin{}
		}
		return inner.tupleOrigin()
	}
	if kind := u.kind(); !kind.IsSpecial() || kind == scheme.File {
		return Origin{}
	}
	return u.tupleOrigin()
}

func (u *URL) tupleOrigin() Origin {
	origin := Origin{kind: u.kind(), host: u.Host()}
	if !u.hasCredentials() {
		origin.text = u.href[:u.pathStart]
	}
	return origin
}

// IsOpaque reports whether o has no scheme, host and port.
func (o Origin) IsOpaque() bool { return o.kind == scheme.NotSpecial }

// Scheme returns the origin's scheme, or "" if it is opaque.
func (o Origin) Scheme() string { return strings.TrimSuffix(o.kind.Prefix(), "://") }

// Host returns the origin's host, which is absent if it is opaque.
func (o Origin) Host() Host {
	if o.IsOpaque() {
		return Host{}
	}
	hostname, _ := cutPort(o.host)
	return classifyHost(hostname, o.kind)
}

// String returns the origin as an Origin header has it: "https://example.org",
// or "null" if it is opaque.
func (o Origin) String() string {
	switch {
	case o.IsOpaque():
		return "null"
	case o.text != "":
		return o.text
	}
	return o.kind.Prefix() + o.host
}

// SameOrigin reports whether o and other have the same scheme, host and port.
// An opaque origin is never the same origin as any, itself included.
func (o Origin) SameOrigin(other Origin) bool {
	return !o.IsOpaque() && o.kind == other.kind && o.host == other.host
}
