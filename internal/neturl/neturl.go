// Package neturl stores percent-encoded text in a net/url URL so that it comes
// out as it went in, and reads it back.
//
// net/url keeps a path twice, decoded and raw. If the raw one has a byte that
// net/url dislikes, it is silently ignored and the decoded one is encoded anew,
// which turns "%2F" into a real slash. So those bytes are escaped on the way in,
// and the raw path is used in spite of them on the way out.
package neturl

import (
	"net/url"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// SetPath sets u's path, and reports whether net/url gives it back.
func SetPath(u *url.URL, encoded string) bool {
	u.Path, u.RawPath = encoded, ""
	if ascii.KeptByNetURL.HasAll(encoded) {
		return true
	}
	raw := EscapeDisliked(encoded)
	u.Path = percent.Decode(raw, false)
	if u.EscapedPath() == raw {
		return true // as in net/url, RawPath is set only where it is needed
	}
	u.RawPath = raw
	return u.EscapedPath() == raw
}

// SetFragment sets u's fragment.
func SetFragment(u *url.URL, encoded string) {
	u.Fragment, u.RawFragment = encoded, ""
	if encoded == "" || ascii.KeptByNetURL.HasAll(encoded) {
		return
	}
	raw := EscapeDisliked(encoded)
	u.Fragment = percent.Decode(raw, false)
	if u.EscapedFragment() != raw {
		u.RawFragment = raw
	}
}

// EscapeDisliked escapes what net/url allows in no raw path or fragment.
func EscapeDisliked(s string) string {
	var b strings.Builder
	done := 0
	for i := ascii.KeptByNetURL.Span(s, 0); i < len(s); i = ascii.KeptByNetURL.ShortSpan(s, i+1) {
		if !percent.IsEscape(s, i) && strings.IndexByte("!'()*?[]", s[i]) < 0 {
			b.WriteString(s[done:i])
			percent.Write(&b, s[i:i+1], ascii.KeptByNetURL)
			done = i + 1
		}
	}
	if done == 0 {
		return s
	}
	b.WriteString(s[done:])
	return b.String()
}

// MendEscapes respells a path or a fragment that net/url would refuse for a stray
// "%", or in which it might decode "%2F".
func MendEscapes(s string) string {
	if percent.HasStray(s) || percent.HasEncodedSlash(s) {
		return EscapeDisliked(s)
	}
	return s
}

// String is u.String() for a URL with a scheme, except that the path and fragment
// keep the spelling that they were parsed with, and no part can run into the next.
func String(u *url.URL) string {
	var b strings.Builder
	pathSize := len(u.Opaque) + max(len(u.Path), len(u.RawPath))
	b.Grow(len(u.Scheme) + len(u.Host) + pathSize + len(u.RawQuery) + len(u.Fragment) + len(":///?#"))
	b.WriteString(u.Scheme)
	b.WriteByte(':')
	if u.Opaque != "" {
		b.WriteString(opaqueEscaper.Replace(percent.Encode(u.Opaque, ascii.KeptByC0Control)))
	} else {
		writeAuthorityAndPath(&b, u)
	}
	if u.RawQuery != "" || u.ForceQuery {
		b.WriteByte('?')
		b.WriteString(percent.Encode(u.RawQuery, ascii.KeptByQuery))
	}
	if u.Fragment != "" {
		b.WriteByte('#')
		if u.RawFragment != "" && percent.Decode(u.RawFragment, false) == u.Fragment {
			b.WriteString(percent.Encode(u.RawFragment, ascii.KeptByFragment))
		} else {
			b.WriteString(u.EscapedFragment())
		}
	}
	return b.String()
}

var opaqueEscaper = strings.NewReplacer("?", "%3F", "#", "%23")

func writeAuthorityAndPath(b *strings.Builder, u *url.URL) {
	hasEmptyHost := u.Path != "" && !u.OmitHost // as in "file:///a"
	if u.Host != "" || u.User != nil || hasEmptyHost {
		b.WriteString("//")
	}
	if u.User != nil {
		b.WriteString(u.User.String() + "@")
	}
	b.WriteString(percent.Encode(u.Host, ascii.KeptInNetURLHost))
	path, kept := u.Path, ascii.KeptByNetURL
	if HasRawPath(u) {
		path, kept = u.RawPath, ascii.KeptInRawPath
	}
	if u.Host != "" && path != "" && path[0] != '/' {
		b.WriteByte('/')
	}
	b.WriteString(percent.Encode(path, kept))
}

// HasRawPath reports whether u has a raw path that still spells its decoded one, which
// the caller may have changed.
func HasRawPath(u *url.URL) bool {
	return u.RawPath != "" && percent.Decode(u.RawPath, false) == u.Path
}
