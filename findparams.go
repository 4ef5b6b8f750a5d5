package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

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
	text, _, _ = strings.Cut(whitespace.Clean(text), "#")
	head, _, hasQuestionMark := strings.Cut(text, "?")
	if readsAsURL(head, hasQuestionMark) {
		text = text[len(head):]
	}
	return ParseSearchParams(text)
}

// readsAsURL tells a URL from a raw query by what precedes any "?".
func readsAsURL(head string, hasQuestionMark bool) bool {
	firstName := head[:min(ascii.IndexOrEnd(head, '='), ascii.IndexOrEnd(head, '&'))]
	if firstName != head && !strings.Contains(firstName, "/") {
		return false // it starts with a pair
	}
	hasScheme := scheme.Protocol(head) != ""
	isPath := strings.HasPrefix(strings.TrimLeft(head, "."), "/")
	return hasQuestionMark || hasScheme || isPath
}
