package weburl

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// maxPairs bounds what a caller may build from one untrusted query.
const maxPairs = 1_000_000

// SearchParams is an ordered list of name-value pairs, read and written in the
// application/x-www-form-urlencoded format.
//
// The list from [URL.SearchParams] is tied to its URL. Any other is
// independent, and so is the zero value, an empty list. Copy a list with
// [SearchParams.Clone]. Any number of goroutines may read one at once.
//
// Bytes that are not UTF-8 become U+FFFD, and every edit spells the whole list
// anew, as in a browser. A list is held as text, so reading it takes time in
// proportion to its length.
//
// https://url.spec.whatwg.org/#interface-urlsearchparams
type SearchParams struct {
	url   *URL   // nil for an independent list
	query string // an independent list's text

	// written is the text of the last edit: a tied URL up to its query, then
	// "?" and the pairs. While that is still current, Append extends it.
	written *strings.Builder
}

// SearchParams returns u's query as a list that is tied to u: it always shows
// the current query, and its edits change u.
func (u *URL) SearchParams() *SearchParams { return &SearchParams{url: u} }

// SetSearchParams replaces the query with a copy of the list. An empty or nil
// list removes the query.
func (u *URL) SetSearchParams(params *SearchParams) error {
	if params == nil {
		return u.SetSearch("")
	}
	return u.SetSearch(params.String())
}

// ParseSearchParams returns the pairs of a query as an independent list. It
// drops one leading "?". It fails only on more than [MaxLength] bytes or
// 1,000,000 pairs. https://url.spec.whatwg.org/#concept-urlencoded-parser
func ParseSearchParams(query string) (*SearchParams, error) {
	return new(SearchParams).parse(query)
}

func (p *SearchParams) parse(query string) (*SearchParams, error) {
	p.query = strings.TrimPrefix(query, "?")
	if len(query) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	if len(query) > 2*maxPairs && p.Len() > maxPairs {
		return nil, refuse(ErrTooManyPairs)
	}
	return p, nil
}

func (p *SearchParams) text() string {
	if p.url == nil {
		return p.query
	}
	query, _ := p.url.Query()
	return query
}

// Len returns the number of pairs.
func (p *SearchParams) Len() (n int) {
	for range rawPairs(p.text()) {
		n++
	}
	return n
}

// Get returns the value of the first pair with the name, or "" if there is none.
func (p *SearchParams) Get(name string) string {
	value, _ := p.Lookup(name)
	return value
}

// Lookup returns the value of the first pair with the name, and whether there is one.
func (p *SearchParams) Lookup(name string) (value string, ok bool) {
	for value := range p.rawValues(name) {
		return decodeForm(value), true
	}
	return "", false
}

// GetAll returns the values of the pairs with the name, in order.
func (p *SearchParams) GetAll(name string) (values []string) {
	for value := range p.rawValues(name) {
		values = append(values, decodeForm(value))
	}
	return values
}

// Has reports whether a pair has the name.
func (p *SearchParams) Has(name string) bool {
	for range p.rawValues(name) {
		return true
	}
	return false
}

// HasValue reports whether a pair has both the name and the value.
func (p *SearchParams) HasValue(name, value string) bool {
	value = toValidUTF8(value)
	for raw := range p.rawValues(name) {
		if decodeForm(raw) == value {
			return true
		}
	}
	return false
}

// All yields the pairs in order, as they were when All was called.
func (p *SearchParams) All() iter.Seq2[string, string] {
	query := p.text()
	return func(yield func(name, value string) bool) {
		for pair := range rawPairs(query) {
			name, value, _ := strings.Cut(pair, "=")
			if !yield(decodeForm(name), decodeForm(value)) {
				return
			}
		}
	}
}

// String returns the list's serialization, without a "?".
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (p SearchParams) String() string {
	if p.url != nil || p.written == nil {
		p = SearchParams{query: p.text()}
		p.respell(0)
		p.publish()
	}
	return p.query
}

// Clone returns an independent copy of the list.
func (p *SearchParams) Clone() *SearchParams { return &SearchParams{query: p.text()} }

// Append adds a pair at the end. Repeated calls take amortized constant time,
// unless the list is tied to a URL that has a fragment.
func (p *SearchParams) Append(name, value string) {
	if !p.writtenIsCurrent() {
		p.respell(len(name) + len(value) + 64)
	}
	p.writePair(name, value)
	p.publish()
}

// Set gives the first pair with the name the value, and removes the others
// with that name. If there is none, it appends the pair.
func (p *SearchParams) Set(name, value string) {
	if !p.Has(name) {
		p.Append(name, value)
		return
	}
	name, seen := toValidUTF8(name), false
	for n, v := range p.restart(len(value)) {
		if n != name {
			p.writePair(n, v)
		} else if !seen {
			p.writePair(n, value)
			seen = true
		}
	}
	p.publish()
}

// Delete removes every pair with the name.
func (p *SearchParams) Delete(name string) {
	name = toValidUTF8(name)
	p.deleteFunc(func(n, _ string) bool { return n == name })
}

// DeleteValue removes every pair with both the name and the value.
func (p *SearchParams) DeleteValue(name, value string) {
	name, value = toValidUTF8(name), toValidUTF8(value)
	p.deleteFunc(func(n, v string) bool { return n == name && v == value })
}

func (p *SearchParams) deleteFunc(matches func(name, value string) bool) {
	for name, value := range p.restart(0) {
		if !matches(name, value) {
			p.writePair(name, value)
		}
	}
	p.publish()
}

// Sort orders the pairs by name, comparing UTF-16 code units as JavaScript
// does. Pairs with the same name keep their order.
func (p *SearchParams) Sort() {
	type pair struct {
		name, value string
		index       int
	}
	pairs := make([]pair, 0, p.Len())
	for name, value := range p.restart(0) {
		pairs = append(pairs, pair{name, value, len(pairs)})
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Or(compareUTF16(a.name, b.name), a.index-b.index) })
	for _, pair := range pairs {
		p.writePair(pair.name, pair.value)
	}
	p.publish()
}

// compareUTF16 orders valid UTF-8 as its UTF-16 form would be ordered. That is
// byte order, except that U+E000 to U+FFFF, led by 0xEE and 0xEF, come last.
func compareUTF16(a, b string) int {
	rank := func(c byte) int {
		if c == 0xEE || c == 0xEF {
			return int(c) + 0x100
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return rank(a[i]) - rank(b[i])
		}
	}
	return len(a) - len(b)
}

// An edit is restart, then writePair for each pair, then publish.

// prefix returns what precedes the "?" in p.written.
func (p *SearchParams) prefix() string {
	if p.url == nil {
		return ""
	}
	return p.url.href[:p.url.pathEnd]
}

// restart begins a new text with room for more bytes, and returns the old pairs.
func (p *SearchParams) restart(room int) iter.Seq2[string, string] {
	p.written = new(strings.Builder)
	p.written.Grow(len(p.prefix()) + len("?") + len(p.text()) + room)
	p.written.WriteString(p.prefix())
	return p.All()
}

func (p *SearchParams) respell(room int) {
	for name, value := range p.restart(room) {
		p.writePair(name, value)
	}
}

func (p *SearchParams) writePair(name, value string) {
	if p.written.Len() == len(p.prefix()) {
		p.written.WriteByte('?')
	} else {
		p.written.WriteByte('&')
	}
	writeEncoded(p.written, toValidUTF8(name), keptByForm)
	p.written.WriteByte('=')
	writeEncoded(p.written, toValidUTF8(value), keptByForm)
}

// https://url.spec.whatwg.org/#concept-urlsearchparams-update
func (p *SearchParams) publish() {
	if u := p.url; u == nil {
		p.query = strings.TrimPrefix(p.written.String(), "?")
	} else if !u.isZero() {
		u.href = p.written.String() + u.href[u.queryEnd():]
	}
}

// writtenIsCurrent is cheap when it is true, for the strings share their bytes.
func (p *SearchParams) writtenIsCurrent() bool {
	if p.written == nil {
		return false
	}
	if p.url == nil {
		return strings.TrimPrefix(p.written.String(), "?") == p.query
	}
	return p.written.String() == p.url.href[:p.url.queryEnd()]
}

// rawPairs yields the non-empty pieces of a query between its ampersands.
func rawPairs(query string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for query := query; query != ""; {
			var pair string
			if pair, query, _ = strings.Cut(query, "&"); pair != "" && !yield(pair) {
				return
			}
		}
	}
}

// rawValues yields the undecoded values of the pairs with the name.
func (p *SearchParams) rawValues(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		name := toValidUTF8(name)
		// Only a name with U+FFFD can match bytes other than its own.
		inexact := strings.Contains(name, "\uFFFD")
		for pair := range rawPairs(p.text()) {
			value, ok := cutName(pair, name)
			if !ok && inexact {
				var raw string
				raw, value, _ = strings.Cut(pair, "=")
				ok = decodeForm(raw) == name
			}
			if ok && !yield(value) {
				return
			}
		}
	}
}

// cutName returns the undecoded value of a pair whose name decodes to the bytes of name.
func cutName(pair, name string) (value string, ok bool) {
	i := 0
	for j := range len(name) {
		if i == len(pair) || pair[i] == '=' {
			return "", false
		}
		c, next := decodeAt(pair, i)
		if pair[i] == '+' {
			c = ' '
		}
		if c != name[j] {
			return "", false
		}
		i = next
	}
	if i == len(pair) {
		return "", true
	}
	return pair[i+1:], pair[i] == '='
}

// decodeForm decodes a name or a value.
func decodeForm(s string) string {
	if plainFormByte.span(s, 0) == len(s) {
		return s
	}
	return toValidUTF8(percentDecode(s, true))
}

// toValidUTF8 replaces ill-formed bytes as the Encoding Standard counts them,
// which strings.ToValidUTF8 does not.
func toValidUTF8(s string) string {
	if !utf8.ValidString(s) {
		s, _ = unicode.UTF8.NewDecoder().String(s) // it replaces, and never fails
	}
	return s
}
