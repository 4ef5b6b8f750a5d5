package weburl

import "strings"

// FindSearchParams returns the pairs in text that a person pasted: a full URL,
// a relative URL, or a raw query. Spaces around it and a fragment are ignored.
//
// A raw query may hold a URL, as "next=https://h/?a" does: what counts is
// whether the text reads as a URL before its first "=" or "&". It fails only
// past the limits of [ParseSearchParams].
func FindSearchParams(text string) (*SearchParams, error) {
	if len(text) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	text = removeTabsAndNewlines(trimLeadingSpace(trimTrailingSpace(text)))
	text = text[:indexOrEnd(text, '#')]
	if question := indexOrEnd(text, '?'); readsAsURL(text[:question], question < len(text)) {
		text = text[question:]
	}
	return ParseSearchParams(text)
}

// readsAsURL tells a URL from a raw query by what precedes any "?".
func readsAsURL(head string, hasQuestionMark bool) bool {
	firstName := head[:min(indexOrEnd(head, '='), indexOrEnd(head, '&'))]
	if firstName != head && !strings.Contains(firstName, "/") {
		return false
	}
	n := schemeLength(head)
	return hasQuestionMark || n > 0 && byteAt(head, n) == ':' || strings.HasPrefix(strings.TrimLeft(head, "."), "/")
}
