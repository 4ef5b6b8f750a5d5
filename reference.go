package weburl

import (
	"iter"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// A Reference is a link as it is written, such as "../list?page=1", "#top" or a whole
// URL. Convert any string to one. Nothing checks it, since what is valid depends on the
// base; to follow it, call base.Parse(string(r)). The zero Reference is the empty link,
// which leads to its own page.
//
// On every base, its query is between its first "?" and its first "#". So it can be read
// and edited with no base, by the same methods as a [URL]'s. Resolving the edited link gives
// what editing the resolved link would, and every other byte stays. There are three exceptions:
//
//   - A link with no path and no query, such as "#top", cannot see the query of its page.
//     A new pair takes that query's place.
//   - A bare "?" stays where dropping it would change the target. Without its pair,
//     "?utm=1" becomes "?", as the empty link would have the page's query.
//   - An edited query loses its tabs and newlines, which the parser ignores. A space or a
//     control character that comes to end the link is encoded, or the parser would trim it.
//
// An edit fails, and changes nothing, with [ErrZeroURL] on a nil pointer, and with
// [ErrTooLong] if the link or its result has more than [MaxLength] bytes.
//
// net/http takes a "#" in a request for an ordinary character. So to edit a request's
// RawQuery, replace each "#" in it with "%23", and put a "?" before it.
//
// A Reference prints and marshals as the string that it is, secrets included. To log one,
// use [MaskSecrets].
type Reference string

// IsLocal reports whether r is sure to stay on the origin of any http or https page. It is
// the check for a login's "next" in a server that does not know its own address. A local link
// stays on the origin both as it is, and after net/http's Redirect has cleaned it.
//
// It is false for a link that has a scheme, starts with "//", has a backslash or a control
// character anywhere, has a space at either end, or is empty. That refuses some harmless
// links, because net/http's Redirect makes `/\evil.example` of `/./\evil.example`.
//
// Check the very text that you will send, after any decoding.
func (r Reference) IsLocal() bool {
	text := string(r)
	if text == "" || text[0] == ' ' || text[len(text)-1] == ' ' {
		return false
	}
	isUnsafe := func(c rune) bool { return c == '\\' || unicode.IsControl(c) }
	return scheme.Protocol(text) == "" && !strings.HasPrefix(text, "//") && !strings.ContainsFunc(text, isUnsafe)
}

// QueryPairs is [URL.QueryPairs] for the link's own query.
func (r Reference) QueryPairs() iter.Seq2[string, string] {
	// This is small enough to inline, so a loop over it allocates nothing.
	return func(yield func(name, value string) bool) { form.Each(r.split().query, form.AsBytes, yield) }
}

// QueryPair returns the value of the first pair that [Reference.QueryPairs] yields with the
// name, and whether there is one.
func (r Reference) QueryPair(name string) (value string, ok bool) {
	return form.Lookup(r.split().query, name, form.AsBytes)
}

// AppendQueryPair adds a pair at the end of the query, as [URL.AppendQueryPair] does.
func (r *Reference) AppendQueryPair(name, value string) error {
	return r.editQuery(func(l splitLink) (string, error) { return l.appendPair(name, value) })
}

// SetQueryPair gives the first pair with the name the value, and removes the others with
// that name, as [URL.SetQueryPair] does. If there is none, it appends the pair.
func (r *Reference) SetQueryPair(name, value string) error {
	return r.editQuery(func(l splitLink) (string, error) { return l.setPair(name, value) })
}

// DeleteQueryPair removes every pair with the name, as [URL.DeleteQueryPair] does.
func (r *Reference) DeleteQueryPair(name string) error {
	return r.editQuery(func(l splitLink) (string, error) { return l.deletePair(name), nil })
}

// DeleteQueryPairsFunc removes every pair for which del returns true, as
// [URL.DeleteQueryPairsFunc] does.
func (r *Reference) DeleteQueryPairsFunc(del func(name, value string) bool) error {
	return r.editQuery(func(l splitLink) (string, error) { return l.deletePairs(del), nil })
}

// SortQueryPairs orders the pairs by name, as [URL.SortQueryPairs] does.
func (r *Reference) SortQueryPairs() error {
	return r.editQuery(func(l splitLink) (string, error) { return l.sortPairs(), nil })
}

// editQuery stores the text that an edit gives.
func (r *Reference) editQuery(edit func(splitLink) (text string, err error)) error {
	if r == nil {
		return refuse(ErrZeroURL)
	}
	if len(*r) > MaxLength {
		return refuse(ErrTooLong)
	}
	link := r.split()
	text, err := edit(link)
	if err != nil {
		return err
	}
	if text != link.text {
		text = link.keepTarget(text)
	}
	if len(text) > MaxLength {
		return refuse(ErrTooLong)
	}
	*r = Reference(text)
	return nil
}

// split finds the query as the parser will see it. Spaces that end the link are part of the tail.
func (r Reference) split() splitLink {
	text := string(r)
	head, search, _ := cutLink(whitespace.TrimEnd(text))
	query := whitespace.RemoveTabs(strings.TrimPrefix(search, "?"))
	return splitLink{text, head, query, text[len(head)+len(search):]}
}

// cutLink cuts a link where its query and its fragment start. Each keeps its delimiter, or is empty.
func cutLink(text string) (head, search, hash string) {
	queryEnd := ascii.IndexOrEnd(text, '#')
	headEnd := ascii.IndexOrEnd(text[:queryEnd], '?')
	return text[:headEnd], text[headEnd:queryEnd], text[queryEnd:]
}

// keepTarget mends the text that an edit made of l, where the parser would see more of a
// change than the edit. A URL's own text never needs this.
func (l *splitLink) keepTarget(edited string) string {
	search := edited[len(l.head) : len(edited)-len(l.tail)]
	hasFragment := strings.HasPrefix(l.tail, "#")
	switch {
	case search == "" && (takesBasesQuery(l.head) || (!hasFragment && endsInSpace(l.head))):
		return l.head + "?" + l.tail
	case !hasFragment && endsInSpace(search):
		last := len(search) - 1
		return l.head + search[:last] + percent.Encode(search[last:], ascii.KeptByQuery) + l.tail
	}
	return edited
}

// takesBasesQuery reports whether a link that is only head may get the query of its base.
// The empty link does, and so does "https:" on an https page.
func takesBasesQuery(head string) bool {
	head = whitespace.RemoveTabs(whitespace.TrimStart(head))
	name, isScheme := strings.CutSuffix(head, ":")
	return head == "" || (isScheme && scheme.Of(name).IsSpecial())
}

// endsInSpace reports whether the parser, given text alone, would trim more from its end than tabs.
func endsInSpace(text string) bool {
	trimmed := text[len(whitespace.TrimEnd(text)):]
	return whitespace.RemoveTabs(trimmed) != ""
}
