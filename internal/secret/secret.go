// Package secret finds passwords and tokens in a URL, or in text that quotes URLs.
// docs/logging.md states the rules for users.
//
// A search changes nothing. Each rule reads a [source] and gives spans, and the
// result is their union. For the line
//
//	tried db://app:pw@h/x?token=abc twice
//
// the steps are these:
//
//  1. Cut the text into words, and find the URLs in each (words.go, url.go).
//  2. Apply the rules for an authority to each URL, which finds "pw" (authority.go).
//  3. Blank each scheme and authority in a copy of the text. The other rules look
//     for their signs in that copy, so none of them takes a host for a secret.
//  4. Apply the other rules, which find "abc" (login.go, value.go, encoded.go).
//  5. Merge the spans (span.go).
//
// Text is first cut into lines and quoted strings, and each of those goes through the
// steps by itself (text.go).
//
// A stranger may choose the text, so every step takes linear time. A rule that
// scans ahead either stops where its next match could begin, or goes on from where
// the scan stopped.
package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/whitespace"
)

// InURL searches the serialization of a parsed URL. canParse is the root package's
// CanParse, which this package cannot import.
func InURL(href string, canParse func(string) bool) []Span {
	s := source{text: href, form: parsedURL, canParse: canParse}
	return spareHostDelimiter(s.search(), href)
}

// InInput searches text that was given as one URL or reference, and that a parser
// may have refused.
func InInput(input string, refused bool, canParse func(string) bool) []Span {
	if refused {
		return inInput(input, refusedInput, canParse)
	}
	return inInput(input, reference, canParse)
}

func inInput(input string, form form, canParse func(string) bool) []Span {
	s := source{text: whitespace.RemoveTabs(input), form: form, canParse: canParse}
	spans := s.search()

	// The spans count bytes without the tabs, and the caller's offsets count them.
	cursor := whitespace.NewCursor(input, 0)
	for i, span := range spans {
		spans[i].Start = cursor.Locate(span.Start)
		spans[i].End = cursor.Locate(span.End-1) + 1
	}
	return spans
}

// A source is the text to search, and what is known of it.
type source struct {
	text     string
	form     form
	layers   int // how many times the text has been percent-decoded
	canParse func(string) bool
}

// A form says what kind of text a source holds.
type form uint8

const (
	parsedURL    form = iota // a URL's serialization
	reference                // one URL or relative reference, as it was written
	refusedInput             // the same, and a parser has refused it
	inParseError             // a reference that an error of net/url quotes, which it may have cut at a "#"
	prose                    // a line that may quote any number of URLs
)

// blank stands for each byte of a scheme or an authority in the copy of step 3.
const blank = '\x7F'

func (s source) search() []Span {
	var spans []Span
	blanked := []byte(strings.ReplaceAll(s.text, string(blank), "\x80"))
	for w := range s.words() {
		for u := range s.urlsIn(w) {
			spans = s.appendCredentials(spans, u)
			for i := u.start; i < u.blankEnd; i++ {
				blanked[i] = blank
			}
		}
	}
	spans = s.appendRefusedLogin(spans)

	visible := string(blanked)
	if strings.Contains(s.text, "@") || strings.Contains(s.text, "%") { // these two rules need one of those
		for w := range s.words() {
			spans = s.appendLogins(spans, visible, w)
			spans = s.appendEncoded(spans, visible, w)
		}
	}
	spans = s.appendValues(spans, visible)
	return merge(spans)
}

// indexAny returns the first place in text[from:to] that has a byte of the set, or else to.
func indexAny(text string, from, to int, set string) int {
	if n := strings.IndexAny(text[from:to], set); n >= 0 {
		return from + n
	}
	return to
}

// lastIndex returns the last place in text[from:to] that has c, or else -1.
func lastIndex(text string, from, to int, c byte) int {
	if n := strings.LastIndexByte(text[from:to], c); n >= 0 {
		return from + n
	}
	return -1
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
