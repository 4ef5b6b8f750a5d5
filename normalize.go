package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// Normalized returns a copy of u that compares equal to more URLs. Where two spellings
// are sure to name the same resource, it always uses the same one:
//
//   - escapes are in upper case, and those of letters, digits and "-._~" are decoded;
//   - a file URL's drive is a capital and a plain colon.
//
// It makes no guess: "%2F" stays, as do "www.", a last slash and the order of pairs.
// https://www.rfc-editor.org/rfc/rfc3986#section-6.2.2
func (u URL) Normalized() *URL {
	// This is small enough to inline, so an unchanged URL costs no allocation.
	u.normalize()
	return &u
}

func (u *URL) normalize() {
	if first := nextAbnormalEscape(u.href, 0); first < len(u.href) {
		u.normalizeEscapes(first)
	}
	if u.kind() == scheme.File {
		u.normalizeFile()
	}
}

// nextAbnormalEscape returns the first escape in s[i:] that normalizing changes, or len(s).
func nextAbnormalEscape(s string, i int) int {
	for {
		i += ascii.IndexOrEnd(s[i:], '%')
		if i == len(s) {
			return i
		}
		c, next := percent.DecodeAt(s, i)
		if percent.IsEscape(s, i) {
			hasSmallLetter := s[i+1] >= 'a' || s[i+2] >= 'a'
			if hasSmallLetter || canDecode(s, i, c) {
				return i
			}
		}
		i = next
	}
}

// canDecode reports whether c can stand for its escape at s[i]. A hex digit cannot
// right after a stray "%" or "%4", where it might complete a new escape.
func canDecode(s string, i int, c byte) bool {
	afterStray := ascii.At(s, i-1) == '%' || (ascii.At(s, i-2) == '%' && ascii.HexDigit.Has(s[i-1]))
	return ascii.KeptByRFC3986.Has(c) && !(afterStray && ascii.HexDigit.Has(c))
}

// normalizeEscapes rewrites the escapes from href[first] on. That cannot make a
// delimiter or a dot segment, as the parser counts "%2e" as a dot already.
func (u *URL) normalizeEscapes(first int) {
	href, old, queryEnd := u.href, u.offsets, u.queryEnd()
	var b strings.Builder
	b.Grow(len(href))
	done := 0
	for i := first; i < len(href); i = nextAbnormalEscape(href, done) {
		b.WriteString(href[done:i])
		var c byte
		c, done = percent.DecodeAt(href, i)
		if !canDecode(href, i, c) {
			b.WriteString(strings.ToUpper(href[i:done]))
			continue
		}
		b.WriteByte(c)
		// Each part that starts after this escape moves up.
		u.hostStart -= shrinkage(i < int(old.hostStart))
		u.pathStart -= shrinkage(i < int(old.pathStart))
		u.pathEnd -= shrinkage(i < int(old.pathEnd))
		u.hashLength -= shrinkage(i >= queryEnd)
	}
	b.WriteString(href[done:])
	u.href = b.String()
}

// shrinkage is by how much decoding one escape changes an offset, if it does.
func shrinkage(affected bool) uint32 {
	if affected {
		return uint32(len("%41") - len("A"))
	}
	return 0
}

// normalizeFile gives a drive one spelling. It also mends what the parser would read
// back differently, which decoding "%41|" or [URL.SetProtocol] can leave.
func (u *URL) normalizeFile() {
	host, path := u.Host(), u.Pathname()
	if host == "localhost" {
		host = ""
	}
	first := path[:segmentStart(path, 1)]
	spelling := normalDrive(first, host != "")
	if spelling == first && host == u.Host() {
		return
	}
	pathStart := int(u.hostStart) + len(host)
	u.href = u.href[:pathStart] + spelling + u.href[int(u.pathStart)+len(first):]
	u.pathStart = uint32(pathStart)
	u.pathEnd = uint32(pathStart + len(spelling) + len(path) - len(first))
}

// normalDrive returns the one spelling of a file URL's first segment, which has its slash.
func normalDrive(segment string, hasHost bool) string {
	if !ascii.IsAlpha(ascii.At(segment, 1)) {
		return segment
	}
	letter, colon := segment[:len("/C")], segment[len("/C"):]
	switch {
	case !hasHost && (colon == "%3A" || colon == "|" || colon == ":"):
		return strings.ToUpper(letter) + ":"
	case colon == "|": // with a host, the first segment is a share
		return letter + "%7C"
	}
	return segment
}
