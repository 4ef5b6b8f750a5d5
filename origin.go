package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// An Origin is a scheme, host and port, or else is opaque. Compare origins with
// [Origin.SameOrigin]; == does not compile, as it would match two opaque ones.
// The zero Origin stands for no origin, and acts as an opaque one.
type Origin struct {
	_ [0]func()
	// text is the serialization. For a URL with credentials it is only the host and the
	// port, which spares an allocation and keeps the password out of a dump.
	text      string
	hostStart uint32 // in text; it is the end of an opaque origin's
	kind      scheme.Kind
}

var opaqueOrigin = Origin{text: "null", hostStart: uint32(len("null"))}

func (o Origin) hostAndPort() string { return o.text[o.hostStart:] }

// ParseOrigin parses an origin as an Origin header or an allow-list has it:
// "https://example.org:8443", with or without a last slash. "null" gives an
// opaque origin, which matches none.
//
// It takes a host and a port under any scheme but file, since apps and browser
// extensions send such origins as "capacitor://localhost". Their hosts are compared as
// they are written, letter case included. [URL.Origin] is opaque for those schemes, as
// the standard says, so read a request's Origin header with ParseOrigin.
//
// Anything more, such as a path or credentials, is an [ErrNotOrigin] error, as
// it would seem to narrow what matches. A "*" is an ordinary character of a host, and no
// wildcard. For subdomains, use [Host.Within].
func ParseOrigin(text string) (Origin, error) {
	if text == "null" {
		return opaqueOrigin, nil
	}
	u, err := Parse(text)
	if err != nil {
		return Origin{}, err
	}
	// The text is checked, since the parser drops such things as "/a/.." and a lone "@".
	_, authority, _ := strings.Cut(whitespace.Clean(text), "://")
	authority = strings.TrimSuffix(authority, "/")
	isHostAlone := authority != "" && !strings.ContainsAny(authority, `/\@`)
	hasNothingAfterHost := strings.TrimPrefix(u.href[u.pathStart:], "/") == ""
	if u.kind() == scheme.File || !isHostAlone || !hasNothingAfterHost {
		return Origin{}, refuse(ErrNotOrigin)
	}
	return u.tupleOrigin(u.kind()), nil
}

// Origin returns u's origin. It is opaque unless the scheme is http, https, ws,
// wss or ftp, or u is a blob URL around an http or https one.
// https://url.spec.whatwg.org/#concept-url-origin
func (u URL) Origin() Origin {
	if kind := u.kind(); kind.IsNetwork() {
		return u.tupleOrigin(kind)
	}
	if strings.HasPrefix(u.href, "blob:") {
		inner, err := Parse(u.Pathname())
		if err == nil && (inner.kind() == scheme.HTTP || inner.kind() == scheme.HTTPS) {
			return inner.Origin()
		}
	}
	return opaqueOrigin
}

func (u URL) tupleOrigin(kind scheme.Kind) Origin {
	if u.hasCredentials() {
		return Origin{text: u.Host(), kind: kind}
	}
	return Origin{text: u.href[:u.pathStart], hostStart: u.hostStart, kind: kind}
}

// IsOpaque reports whether o has no scheme, host and port.
func (o Origin) IsOpaque() bool { return int(o.hostStart) == len(o.text) }

// IsZero reports whether o is the zero Origin. No URL's origin is, even an opaque one.
func (o Origin) IsZero() bool { return o.text == "" }

// Scheme returns the origin's scheme, or "" if it is opaque.
func (o Origin) Scheme() string {
	if o.IsOpaque() || o.kind.IsSpecial() {
		return o.kind.Name()
	}
	return o.text[:strings.IndexByte(o.text, ':')]
}

// Host returns the origin's host, which is absent if it is opaque.
func (o Origin) Host() Host {
	if o.IsOpaque() {
		return Host{}
	}
	hostname, _ := cutPort(o.hostAndPort())
	return classifyHost(hostname, o.kind)
}

// Port returns the origin's port as [URL.Port] does. It is "" for the scheme's default, and if o is opaque.
func (o Origin) Port() string {
	_, port := cutPort(o.hostAndPort())
	return port
}

// String returns the origin as an Origin header has it: "https://example.org",
// or "null" if it is opaque.
func (o Origin) String() string {
	switch {
	case o.hostStart > 0:
		return o.text
	case o.IsZero():
		return "null"
	}
	return o.kind.Prefix() + o.text
}

// SameOrigin reports whether o and other have the same scheme, host and port.
// An opaque origin is never the same origin as any, itself included.
func (o Origin) SameOrigin(other Origin) bool {
	return !o.IsOpaque() && o.hostAndPort() == other.hostAndPort() && o.Scheme() == other.Scheme()
}
