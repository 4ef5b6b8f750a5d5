package link

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/linkchar"
	"github.com/weburl/weburl/internal/uts46"
)

const (
	maxNameLength  = 253 // characters
	maxIPv6Length  = len("[ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255]")
	ideographicDot = '。'
)

// readHost returns the length of the host at the start of s, if there is one that can be trusted.
func readHost(s string) (length int, ok bool) {
	if strings.HasPrefix(s, "[") {
		length = strings.IndexByte(s[:min(len(s), maxIPv6Length)], ']') + 1
		_, err := weburl.ParseHost(s[:length])
		return length, err == nil && !seemsCutShort(s[length:])
	}

	run := s[:runLength(s)]
	name := strings.TrimRight(run, ".")
	after := s[len(name):]
	// A word without a dot may be the start of a name that has a symbol, such as "i❤.example".
	isWord := !strings.Contains(name, ".") && !strings.ContainsRune(name, ideographicDot)
	if seemsCutShort(after) || (isWord && ascii.At(after, 0) >= utf8.RuneSelf) || !isAsWritten(name) {
		return 0, false
	}
	// A last dot ends a sentence, unless a path or a port follows it.
	if strings.HasPrefix(after, "./") || (strings.HasPrefix(after, ".:") && ascii.IsDigit(ascii.At(after, len(".:")))) {
		return len(name) + len("."), true
	}
	return len(name), true
}

// runLength returns how much of the start of s could be a name.
func runLength(s string) int {
	var previous rune
	hasDot := false
	for i, r := range s {
		switch {
		case r == ideographicDot:
			// This mostly ends a sentence. It is a dot only inside a name that is all written that way.
			next, _ := utf8.DecodeRuneInString(s[i+utf8.RuneLen(r):])
			isInside := previous >= utf8.RuneSelf && next >= utf8.RuneSelf && linkchar.Of(next).Is(linkchar.InHost)
			if hasDot || !isInside {
				return i
			}
		case !linkchar.Of(r).Is(linkchar.InHost):
			return i
		case startsAnotherWord(previous, r) || startsAnotherWord(r, previous):
			return i
		}
		hasDot = hasDot || r == '.'
		previous = r
	}
	return len(s)
}

// startsAnotherWord reports whether a is an ASCII letter or digit, and b is of a script that
// puts no space before the next word. So the name in "example.com获取" ends with "com".
func startsAnotherWord(a, b rune) bool {
	return b >= utf8.RuneSelf && a < utf8.RuneSelf && ascii.Alphanumeric.Has(byte(a)) &&
		linkchar.Of(b).Is(linkchar.Unspaced)
}

// seemsCutShort reports whether the text after a host shows that the writer meant a longer one.
func seemsCutShort(after string) bool {
	if ascii.Alphanumeric.Has(ascii.At(after, 0)) || strings.HasPrefix(after, "://") {
		return true // the second is a doubled scheme, as in "https://https://example.org"
	}
	// These are an escape or a placeholder, as in "ex%61mple", "api.${domain}" and "localhost:%d".
	switch ascii.At(strings.TrimLeft(after, ".:"), 0) {
	case '%', '$', '{':
		return true
	}
	afterDots := strings.TrimLeft(after, ".")
	return startsWithEscapedDot(afterDots) || startsWithRestOfLabel(afterDots) || hidesRestOfName(after)
}

// startsWithEscapedDot recognizes the rest of a name in a regexp, as in `www.shop\.example`.
func startsWithEscapedDot(s string) bool {
	return ascii.At(s, 0) == '\\' && strings.HasPrefix(strings.TrimLeft(s, `\`), ".")
}

// startsWithRestOfLabel reports whether s starts with text beyond ASCII that another label
// follows, as "中文.com" does after "www.abc". In "或example.org", no dot comes first.
func startsWithRestOfLabel(s string) bool {
	rest := strings.TrimLeftFunc(s, func(r rune) bool {
		return r >= utf8.RuneSelf && linkchar.Of(r).Term() == linkchar.Include
	})
	return ascii.At(rest, 0) == '.' && ascii.IsAlpha(ascii.At(rest, 1))
}

// hidesRestOfName reports whether the name goes on after an invisible character, such as a soft hyphen.
func hidesRestOfName(after string) bool {
	isHidden := false
	for _, r := range after {
		class := linkchar.Of(r)
		switch {
		case class.Is(linkchar.Format):
			isHidden = true
		case r != '.':
			return isHidden && class.Is(linkchar.InHost)
		}
	}
	return false
}

// isAsWritten reports whether the parser reads a name as the host that a reader sees. It does
// not for "0x7f.1", or for a name with full-width letters, which it would silently respell. Nor
// does it for a name with a letter that looks like a slash.
func isAsWritten(name string) bool {
	if len(name) > maxNameLength && utf8.RuneCountInString(name) > maxNameLength {
		return false
	}
	name = strings.ReplaceAll(name, string(ideographicDot), ".")
	if !hasSoundLabels(name) || strings.ContainsFunc(name, uts46.IsDeceptive) {
		return false
	}
	host, err := weburl.ParseHost(name)
	return err == nil && uts46.IsAsWritten(name, host.String())
}

// hasSoundLabels reports whether no label is empty, or starts or ends with a hyphen.
func hasSoundLabels(name string) bool {
	for label := range strings.SplitSeq(name, ".") {
		if label == "" || label[0] == '-' || label[len(label)-1] == '-' {
			return false
		}
	}
	return true
}
