package weburl

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/uts46"
)

// Display returns the URL for people to read, as an address bar shows it: without its
// credentials, with its domain in Unicode, and with escapes decoded where they spell
// letters, digits or marks beyond ASCII. All else stays encoded: delimiters and their
// look-alikes, spaces, controls, invisible characters, and right-to-left text, which
// could trade places with the host on screen. A label of the domain that has a symbol
// or an invisible character stays in Punycode.
//
// In an http, https, ws, wss or ftp URL nothing is masked, so a token in the query
// shows; for a log, use [URL.Redacted]. Any other URL may be a connection string, so
// its secrets are masked as Redacted masks them.
//
// Display does not detect a domain that looks like another.
// https://url.spec.whatwg.org/#url-rendering
func (u URL) Display() string {
	text := u.href
	if !u.kind().IsNetwork() {
		text = u.Redacted()
	}
	if u.hasCredentials() {
		_, fromHost, _ := strings.Cut(text, "@")
		text = text[:u.authorityStart()] + fromHost
	}
	if strings.Contains(u.Host(), "--") { // the host may have Punycode
		start := u.authorityStart()
		if rest, shows := strings.CutPrefix(text[start:], u.Hostname()); shows {
			text = text[:start] + u.ParsedHost().display() + rest
		}
	}
	return decodeLegible(text, u.hasHost())
}

// display is Unicode for the labels that cannot be mistaken for more than a label.
func (h Host) display() string {
	isMisleading := func(r rune) bool { return r >= utf8.RuneSelf && !uts46.IsLetterlike(r) }
	labels := strings.Split(h.text, ".")
	for i, decoded := range strings.Split(h.Unicode(), ".") {
		if !strings.ContainsFunc(decoded, isMisleading) {
			labels[i] = decoded
		}
	}
	return strings.Join(labels, ".")
}

// decodeLegible decodes the escapes that spell legible characters beyond ASCII.
// It leaves those of a host.
func decodeLegible(s string, hasHost bool) string {
	first := ascii.IndexOrEnd(s, '%')
	if first == len(s) {
		return s
	}
	if hasHost {
		authorityEnd := ascii.Authority.Span(s, strings.IndexByte(s, '/')+len("//"))
		first = max(first, authorityEnd)
	}
	var b strings.Builder
	done := 0      // s[:done] is written, and ends with a decoded character
	escapeEnd := 0 // where the last escape that stays ends
	for i := first + ascii.IndexOrEnd(s[first:], '%'); i < len(s); i += ascii.IndexOrEnd(s[i:], '%') {
		r, size := leadingEscapedRune(s[i:])
		// A mark could change how a delimiter looks, so it must follow a letter.
		afterLetter := i > escapeEnd && (i == done || ascii.IsAlpha(s[i-1]))
		if size == 0 || !uts46.IsLegible(r) || (uts46.IsMark(r) && !afterLetter) {
			_, i = percent.DecodeAt(s, i)
			escapeEnd = i
			continue
		}
		if done == 0 {
			b.Grow(len(s))
		}
		b.WriteString(s[done:i])
		b.WriteRune(r)
		i += size
		done = i
	}
	if done == 0 {
		return s
	}
	b.WriteString(s[done:])
	return b.String()
}

// leadingEscapedRune decodes the non-ASCII code point whose escapes start s.
// size is their length, or 0 if there is none.
func leadingEscapedRune(s string) (r rune, size int) {
	if ascii.IsDigit(ascii.At(s, 1)) { // the first byte of such a code point is at least %C2
		return 0, 0
	}
	var decoded [utf8.UTFMax]byte
	for n, i := 0, 0; n < len(decoded) && percent.IsEscape(s, i); n++ {
		decoded[n], i = percent.DecodeAt(s, i)
	}
	r, n := utf8.DecodeRune(decoded[:])
	if n == 1 {
		return 0, 0
	}
	return r, n * len("%00")
}
