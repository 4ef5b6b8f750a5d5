package weburl

import (
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/form"
)

// maxPairs bounds what a caller may build from one untrusted query.
const maxPairs = 1_000_000

// SearchParams is an ordered list of name-value pairs, read and written in the
// application/x-www-form-urlencoded format.
//
// The list from [URL.SearchParams] is tied to its URL. Any other is independent,
// and so is a copy of it. The zero value is an empty list. A nil pointer reads as
// one too, but the methods with value receivers, such as String, panic on it. Any
// number of goroutines may read a list at once. == does not compile, as it would be false
// for equal lists. Compare the results of String.
//
// It writes a space as "+", which is right for a web server. But mailto, otpauth and database
// URLs take a "+" literally, so for those use [URL.SetQueryPair], which writes "%20".
//
// Bytes that are not UTF-8 become U+FFFD, and every edit spells the whole list
// anew, as in a browser. The package's overview says when to use [URL.QueryPairs]
// instead.
//
// On an independent list, adding a pair takes constant time on average. So does finding
// a value, once a long list has been searched a few times since its last other edit.
// Anything else costs a pass over the text.
//
// https://url.spec.whatwg.org/#interface-urlsearchparams
type SearchParams struct {
	_    [0]func()
	url  *URL      // nil for an independent list
	list form.List // for a tied list, the result of its last edit
}

// SearchParams returns u's query as a list that is tied to u: it always shows
// the current query, and its edits change u. The zero URL cannot have a query, so
// while u is zero the list keeps its pairs to itself.
//
// No limit on the number of pairs applies. To bound a stranger's query, check
// [SearchParams.Len] or use [ParseSearchParams].
func (u *URL) SearchParams() *SearchParams { return &SearchParams{url: u} }

// SetSearchParams replaces the query with a copy of the list. An empty list
// removes the query.
func (u *URL) SetSearchParams(params *SearchParams) error {
	return u.SetSearch(params.current(new(form.List)).String())
}

// ParseSearchParams returns the pairs of a query as an independent list. It
// drops one leading "?". It fails only on more than [MaxLength] bytes or
// 1,000,000 pairs.
func ParseSearchParams(query string) (*SearchParams, error) {
	return new(SearchParams).read(query)
}

func (p *SearchParams) read(query string) (*SearchParams, error) {
	if len(query) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	query = strings.TrimPrefix(query, "?")
	// A pair and its "&" take two bytes, so a shorter query needs no counting.
	if len(query) > 2*maxPairs && form.Count(query) > maxPairs {
		return nil, refuse(ErrTooManyPairs)
	}
	p.list.Init(query)
	return p, nil
}

// SearchParamsFromValues returns v as an independent list, with the names in sorted order.
func SearchParamsFromValues(v url.Values) *SearchParams {
	p := new(SearchParams)
	names := make([]string, 0, 16) // so many stay on the stack, as they would not with slices.Sorted
	for name := range v {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		for _, value := range v[name] {
			p.Append(name, value)
		}
	}
	return p
}

// Values returns the pairs as a new net/url map, for the libraries that fill structs from one.
func (p *SearchParams) Values() url.Values {
	v := url.Values{}
	for name, value := range p.All() {
		v.Add(name, value)
	}
	return v
}

func (p *SearchParams) isTied() bool { return p.url != nil && !p.url.IsZero() }

// current returns the list to read. That is p's own, or else scratch, which it leaves
// empty or makes into a view of the URL's query. Reading thus never changes p.
func (p *SearchParams) current(scratch *form.List) *form.List {
	switch {
	case p == nil:
		return scratch
	case p.isTied():
		scratch.InitInURL(p.url.href[:p.url.queryEnd()], int(p.url.pathEnd))
		return scratch
	case p.list.IsInURL(): // the URL was set to zero after an edit, so p.list is stale
		return scratch
	}
	return &p.list
}

// IsZero reports whether the list has no pairs.
func (p SearchParams) IsZero() bool {
	return strings.Trim(p.query(), "&") == ""
}

// Len returns the number of pairs.
func (p *SearchParams) Len() int {
	return p.current(new(form.List)).Len()
}

// Get returns the value of the first pair with the name, or "" if there is none.
func (p *SearchParams) Get(name string) string {
	value, _ := p.Lookup(name)
	return value
}

// Lookup returns the value of the first pair with the name, and whether there is one.
func (p *SearchParams) Lookup(name string) (value string, ok bool) {
	return p.current(new(form.List)).Lookup(name)
}

// GetAll returns the values of the pairs with the name, in order.
func (p *SearchParams) GetAll(name string) []string {
	return p.current(new(form.List)).Values(name)
}

// Has reports whether a pair has the name.
func (p *SearchParams) Has(name string) bool {
	return p.current(new(form.List)).Has(name)
}

// HasValue reports whether a pair has both the name and the value.
func (p *SearchParams) HasValue(name, value string) bool {
	return slices.Contains(p.GetAll(name), form.ValidUTF8(value))
}

// All yields the pairs in order, as they were when All was called.
func (p *SearchParams) All() iter.Seq2[string, string] {
	query := p.query()
	return func(yield func(name, value string) bool) { form.Each(query, form.AsText, yield) }
}

func (p *SearchParams) query() string {
	return p.current(new(form.List)).Query()
}

// String returns the list's serialization, without a "?".
func (p SearchParams) String() string { return p.current(new(form.List)).String() }

// Clone returns an independent copy of the list, even of a tied one.
func (p *SearchParams) Clone() *SearchParams {
	clone := new(SearchParams)
	clone.list.Init(p.query())
	return clone
}

// Append adds a pair at the end. Repeated calls on one list take constant time
// on average, unless it is tied to a URL that has a fragment.
func (p *SearchParams) Append(name, value string) {
	p.pull()
	p.list.Append(name, value)
	p.push()
}

// Set gives the first pair with the name the value, and removes the others
// with that name. If there is none, it appends the pair.
func (p *SearchParams) Set(name, value string) {
	p.pull()
	p.list.Set(name, value)
	p.push()
}

// Delete removes every pair with the name.
func (p *SearchParams) Delete(name string) {
	p.pull()
	p.list.Delete(name)
	p.push()
}

// DeleteValue removes every pair with both the name and the value.
func (p *SearchParams) DeleteValue(name, value string) {
	name, value = form.ValidUTF8(name), form.ValidUTF8(value)
	p.DeleteFunc(func(n, v string) bool { return n == name && v == value })
}

// DeleteFunc removes every pair for which del returns true, in one pass. An edit
// that del makes to the list is lost.
func (p *SearchParams) DeleteFunc(del func(name, value string) bool) {
	list := p.Clone().list
	list.DeleteFunc(del)
	if p.isTied() {
		*p.url = p.url.withQuery(list.Query())
	} else {
		p.list = list
	}
}

// Sort orders the pairs by name, comparing UTF-16 code units as JavaScript
// does. Pairs with the same name keep their order.
func (p *SearchParams) Sort() {
	p.pull()
	p.list.Sort()
	p.push()
}

// pull readies p.list for an edit. It keeps the result of the last one if the
// URL still has that text, which is quick to see as the two share their bytes.
func (p *SearchParams) pull() {
	u := p.url
	if u == nil {
		return
	}
	if u.IsZero() {
		if p.list.IsInURL() { // the pairs went with the URL's old text
			p.list = form.List{}
		}
		return
	}
	withoutFragment := u.href[:u.queryEnd()]
	if !p.list.IsInURL() || p.list.URL() != withoutFragment {
		p.list.InitInURL(withoutFragment, int(u.pathEnd))
	}
}

// push stores an edit in the URL. https://url.spec.whatwg.org/#concept-urlsearchparams-update
func (p *SearchParams) push() {
	if !p.isTied() {
		return
	}
	u := p.url
	if u.hashLength == 0 {
		u.href = p.list.URL() // sharing the list's buffer keeps repeated appends from copying
	} else {
		u.href = p.list.URL() + u.href[u.queryEnd():]
	}
}
