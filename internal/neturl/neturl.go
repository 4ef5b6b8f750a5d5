// Package neturl stores percent-encoded text in a net/url URL so that it comes
// out as it went in.
//
// net/url keeps a path twice, decoded and raw. If the raw one has a byte that
// net/url dislikes, it is silently ignored and the decoded one is encoded anew,
// which turns "%2F" into a real slash. So those bytes are escaped first.
package neturl

import (
	"net/url"
	"strings"
)

const (
	disliked  = 0
	tolerated = 1
	unescaped = 2 // net/url's own encoding leaves it alone
)

var kinds = func() (table [256]uint8) {
	for _, c := range []byte("!'()*?[]") {
		table[c] = tolerated
	}
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~$&+,/:;=@") {
		table[c] = unescaped
	}
	return table
}()

// SetPath sets u's path, and reports whether net/url gives it back.
func SetPath(u *url.URL, encoded string) bool {
	if u.Path = encoded; isUnescaped(encoded) {
		return true
	}
	raw, decoded := escapeDisliked(encoded)
	if u.Path = decoded; u.EscapedPath() == raw {
		return true
	}
	u.RawPath = raw
	return u.EscapedPath() == raw
}

// SetFragment sets u's fragment.
func SetFragment(u *url.URL, encoded string) {
	if u.Fragment = encoded; isUnescaped(encoded) {
		return
	}
	raw, decoded := escapeDisliked(encoded)
	if u.Fragment = decoded; u.EscapedFragment() != raw {
		u.RawFragment = raw
	}
}

func isUnescaped(s string) bool {
	all := uint8(unescaped)
	for ; len(s) > 4; s = s[4:] {
		all &= kinds[s[0]] & kinds[s[1]] & kinds[s[2]] & kinds[s[3]]
	}
	for _, c := range []byte(s) {
		all &= kinds[c]
	}
	return all != 0
}

func escapeDisliked(s string) (raw, decoded string) {
	const hex, digits = "0123456789ABCDEF", "0123456789ABCDEFabcdef"
	var b strings.Builder
	b.Grow(len(s))
	for i, c := range []byte(s) {
		if kinds[c] != disliked ||
			c == '%' && i+2 < len(s) && strings.IndexByte(digits, s[i+1]) >= 0 && strings.IndexByte(digits, s[i+2]) >= 0 {
			b.WriteByte(c)
		} else {
			b.Write([]byte{'%', hex[c>>4], hex[c&0xF]})
		}
	}
	decoded, _ = url.PathUnescape(b.String()) // every % now starts an escape
	return b.String(), decoded
}
