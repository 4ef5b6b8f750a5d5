package weburl

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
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
	end := p.url.queryEnd()
	return p.url.href[min(int(p.url.pathEnd)+1, end):end]
}

// Len returns the number of pairs.
func (p *SearchParams) Len() (n int) {
	for pair := range strings.SplitSeq(p.text(), "&") {
		if pair != "" {
			n++
		}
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
	value, _, ok = findValue(p.text(), name)
	return decodeForm(value), ok
}

// GetAll returns the values of the pairs with the name, in order.
func (p *SearchParams) GetAll(name string) (values []string) {
	for value, rest, ok := findValue(p.text(), name); ok; value, rest, ok = findValue(rest, name) {
		values = append(values, decodeForm(value))
	}
	return values
}

// Has reports whether a pair has the name.
func (p *SearchParams) Has(name string) bool {
	_, _, ok := findValue(p.text(), name)
	return ok
}

// HasValue reports whether a pair has both the name and the value.
func (p *SearchParams) HasValue(name, value string) bool {
	return slices.Contains(p.GetAll(name), toValidUTF8(value))
}

// All yields the pairs in order, as they were when All was called.
func (p *SearchParams) All() iter.Seq2[string, string] {
	query := p.text()
	return func(yield func(name, value string) bool) {
		for name, value, rest, ok := nextPair(query); ok && yield(name, value); {
			name, value, rest, ok = nextPair(rest)
		}
	}
}

// String returns the list's serialization, without a "?".
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (p SearchParams) String() string {
	if p.url == nil && p.written != nil {
		return p.query
	}
	list := p.Clone()
	list.respell(0)
	list.publish()
	return list.query
}

// Clone returns an independent copy of the list.
func (p *SearchParams) Clone() *SearchParams { return &SearchParams{query: p.text()} }

// Append adds a pair at the end. Repeated calls take amortized constant time,
// unless the list is tied to a URL that has a fragment.
func (p *SearchParams) Append(name, value string) {
	room := (len(name)+len(value))*5/4 + len("&=") // some of it for escapes
	if !p.writtenIsCurrent() {
		p.respell(room + 100)
	}
	p.written.Grow(room)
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
	p.restart(len(value))
	for n, v := range p.All() {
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
	p.restart(0)
	for name, value := range p.All() {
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
	for name, value := range p.All() {
		pairs = append(pairs, pair{name, value, len(pairs)})
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Or(compareUTF16(a.name, b.name), a.index-b.index) })
	p.restart(0)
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
// Until then the list reads as it did.

// prefix returns what precedes the "?" in p.written.
func (p *SearchParams) prefix() string {
	if p.url == nil {
		return ""
	}
	return p.url.href[:p.url.pathEnd]
}

// restart begins a new text with room for more bytes.
func (p *SearchParams) restart(room int) {
	p.written = new(strings.Builder)
	p.written.Grow(len(p.prefix()) + len("?") + len(p.text()) + room)
	p.written.WriteString(p.prefix())
}

func (p *SearchParams) respell(room int) {
	p.restart(room)
	for name, value := range p.All() {
		p.writePair(name, value)
	}
}

func (p *SearchParams) writePair(name, value string) {
	if p.written.Len() == len(p.prefix()) {
		p.written.WriteByte('?')
	} else {
		p.written.WriteByte('&')
	}
	encodeForm(p.written, name)
	p.written.WriteByte('=')
	encodeForm(p.written, value)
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

// nextPair decodes the first pair of a query.
func nextPair(query string) (name, value, rest string, ok bool) {
	for query != "" && query[0] == '&' {
		query = query[1:]
	}
	if query == "" {
		return "", "", "", false
	}
	// Most pairs need no decoding, and the search for their end shows it.
	stop := percent.NextStop(query)
	end := stop
	if stop < len(query) && query[stop] != '&' {
		end += ascii.IndexOrEnd(query[stop:], '&')
	}
	name, rest = query[:end], query[end:]
	if equals := strings.IndexByte(name, '='); equals >= 0 {
		name, value = name[:equals], name[equals+1:]
	}
	if stop < len(name) {
		name, value = decodeForm(name), decodeForm(value)
	} else if stop < end {
		value = decodeFormSlowly(value)
	}
	return name, value, rest, true
}

// findValue returns the undecoded value of the first pair with the name.
func findValue(query, name string) (value, rest string, ok bool) {
	plain := percent.NextStop(name) == len(name)
	inexact := false // only a name with U+FFFD can match bytes other than its own
	if !plain {
		name = toValidUTF8(name)
		inexact = strings.Contains(name, "\uFFFD")
	}
	for first := ascii.At(name, 0); query != ""; {
		end := ascii.IndexOrEnd(query, '&')
		if c := query[0]; (c == first || c == '%' || !plain || c == '=') && end > 0 {
			raw := query[:ascii.IndexOrEnd(query[:end], '=')]
			if plain && raw == name || decodesTo(raw, name) || inexact && decodeForm(raw) == name {
				return query[min(len(raw)+1, end):end], query[end:], true
			}
		}
		if end == len(query) {
			break
		}
		query = query[end+1:]
	}
	return "", "", false
}

// decodesTo compares a raw name with the bytes of name, without allocating.
func decodesTo(raw, name string) bool {
	if len(raw) < len(name) {
		return false
	}
	i := 0
	for _, want := range []byte(name) {
		if i == len(raw) {
			return false
		}
		c, next := raw[i], i+1
		if c == '+' {
			c = ' '
		} else if c == '%' {
			c, next = percent.DecodeAt(raw, i)
		}
		if c != want {
			return false
		}
		i = next
	}
	return i == len(raw)
}

// decodeForm decodes a name or a value.
func decodeForm(s string) string {
	if percent.NextStop(s) == len(s) {
		return s
	}
	return decodeFormSlowly(s)
}

// decodeFormSlowly is decodeForm for text that is known to have a decode stop.
func decodeFormSlowly(s string) string {
	s, found := percent.DecodeAll(s, true)
	if found&percent.NonASCII == 0 {
		return s
	}
	return toValidUTF8(s)
}

func encodeForm(b *strings.Builder, s string) {
	n := ascii.KeptByForm.Span(s, 0)
	b.WriteString(s[:n])
	if n < len(s) {
		percent.Write(b, toValidUTF8(s[n:]), ascii.KeptByForm)
	}
}

// toValidUTF8 replaces ill-formed bytes as the Encoding Standard counts them,
// which strings.ToValidUTF8 does not.
func toValidUTF8(s string) string {
	if !utf8.ValidString(s) {
		s, _ = unicode.UTF8.NewDecoder().String(s) // it replaces, and never fails
	}
	return s
}
