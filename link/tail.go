package link

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/linkchar"
)

// maxOpen is how many brackets may be open at once. It is the standard's limit.
const maxOpen = 125

// A part is the piece of a URL that the walk has got to.
type part uint8

const (
	inPath part = iota
	inQuery
	inFragment
)

// tailLength returns how much of s, which starts with "/", "?" or "#", belongs to a link.
// before is the byte before that link.
//
// It walks on for as long as a link could, and ends at the last safe place:
//
//	text    /  a  ,  b  (  c  )  .  )
//	class   I  I  S  I  O  I  C  S  C      Include, Soft, Open and Close
//	safe    ✓  ✓     ✓  ✓  ✓  ✓            the last ")" closes nothing, so the walk stops
//
// https://www.unicode.org/reports/tr58/
func tailLength(s string, before byte) (safe int) {
	closer := closerAfter(before)
	open := make([]rune, 0, 8)
	at := inPath
	for i, r := range s {
		if r == closer || (r == '"' && !isBetweenLetters(s, i)) {
			return safe
		}
		switch linkchar.Of(r).Term() {
		case linkchar.Hard:
			return safe
		case linkchar.Open:
			if len(open) == maxOpen {
				return safe
			}
			open = append(open, r)
		case linkchar.Close:
			if len(open) == 0 || open[len(open)-1] != linkchar.OpenerOf(r) {
				return safe
			}
			open = open[:len(open)-1]
		case linkchar.Soft:
			at, open = at.after(s[i:], open)
			continue // the link goes on only if something safe follows
		case linkchar.Include:
			at, open = at.after(s[i:], open)
		}
		safe = i + utf8.RuneLen(r)
	}
	return safe
}

// closerAfter returns the character that ends a link which follows c, or else -1.
func closerAfter(c byte) rune {
	switch c {
	case '"', '\'', '|':
		return rune(c)
	case '<', '[', '=': // a label may follow, as in Slack's "<URL|label>" and a wiki's "url=URL|title=…"
		return '|'
	}
	return -1
}

// after returns the part and the open brackets once the first character of s is read. No
// pair of brackets spans a separator, so a separator forgets them.
func (p part) after(s string, open []rune) (part, []rune) {
	isSeparator := false
	switch s[0] {
	case '/':
		isSeparator = p == inPath
	case '?':
		if p == inPath {
			return inQuery, open[:0]
		}
	case '=', '&':
		isSeparator = p == inQuery
	case '#':
		if p != inFragment {
			return inFragment, open[:0]
		}
	case ':':
		isSeparator = p == inFragment && strings.HasPrefix(s, ":~:") // this starts a text directive
	}
	if isSeparator {
		return p, open[:0]
	}
	return p, open
}

// isBetweenLetters reports whether the one byte at s[i] has a letter on each side, as the
// quote in a Hebrew abbreviation does.
func isBetweenLetters(s string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(s[i+1:])
	return linkchar.Of(before).Is(linkchar.Letter) && linkchar.Of(after).Is(linkchar.Letter)
}
