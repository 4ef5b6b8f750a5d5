package weburl

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/secret"
	"github.com/weburl/weburl/internal/uts46"
)

// Display returns the URL for people to read: without credentials, its own or
// those of a URL inside it, with its domain in Unicode, and with escapes decoded
// where they spell letters, digits or marks beyond ASCII. All else stays encoded:
// delimiters and their look-alikes, spaces, controls, invisible characters, and
// right-to-left text, which could trade places with the host on screen. A label
// of the domain that has a symbol or an invisible character stays in Punycode.
//
// It does not detect a domain that looks like another, and it shows tokens in the
// query; for logs, use [URL.Redacted].
// https://url.spec.whatwg.org/#url-rendering
func (u URL) Display() string {
	head, rest := u.href[:u.pathStart], u.href[u.pathStart:]
	shownHead, shownRest := head, rest
	if u.hasCredentials() || strings.Contains(u.Host(), "--") {
		shownHead = u.Protocol() + "//" + u.ParsedHost().display() + u.Host()[len(u.Hostname()):]
	}
	if u.HasOpaquePath() {
		shownHead, shownRest = "", secret.RedactCredentials(withoutNestedCredentials(u.href))
	} else if strings.Contains(rest, "@") {
		shownRest = withoutNestedCredentials(rest)
	}
	shownRest = decodeLegible(shownRest)
	if shownHead == head && shownRest == rest {
		return u.href
	}
	return shownHead + shownRest
}

// display is Unicode for the labels that cannot be mistaken for more than a label.
func (h Host) display() string {
	labels, decoded := strings.Split(h.text, "."), strings.Split(h.Unicode(), ".")
	for i, label := range decoded {
		if !strings.ContainsFunc(label, func(r rune) bool { return r >= utf8.RuneSelf && !uts46.IsLetterlike(r) }) {
			labels[i] = label
		}
	}
	return strings.Join(labels, ".")
}

// withoutNestedCredentials removes the credentials that follow each "://" in s.
func withoutNestedCredentials(s string) string {
	var b strings.Builder
	done := 0
	for i := 0; ; {
		n := strings.Index(s[i:], "://")
		if n < 0 {
			break
		}
		start := i + n + len("://")
		end := ascii.SpecialAuthority.Span(s, start)
		if sign := strings.LastIndexByte(s[start:end], '@'); sign >= 0 {
			b.WriteString(s[done:start])
			done = start + sign + 1
		}
		i = start
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}

// decodeLegible decodes the escapes that spell legible characters beyond ASCII.
func decodeLegible(s string) string {
	var b strings.Builder
	done := 0
	escapeEnd := 0 // where the last escape that stays ends
	for i := ascii.IndexOrEnd(s, '%'); i < len(s); i += ascii.IndexOrEnd(s[i:], '%') {
		r, size := leadingEscapedRune(s[i:])
		// A mark could change how a delimiter looks, so it must follow a letter.
		afterLetter := i > escapeEnd && (i == done || ascii.IsAlpha(s[i-1]))
		if size == 0 || !uts46.IsLegible(r) || !afterLetter && uts46.IsMark(r) {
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
