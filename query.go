package weburl

import (
	"iter"

	"github.com/weburl/weburl/internal/form"
)

// QueryPairs yields the query's pairs in order, decoded to their exact bytes,
// which need not be UTF-8. "+" is a space.
//
// It and the other methods with "QueryPair" in their names keep bytes: an edit
// leaves every other pair as it is written, which signed URLs need and
// [SearchParams] cannot do. They write a space as "%20", and match a name by its
// decoded bytes. A [Reference] has the same methods, for a link that may be relative.
func (u URL) QueryPairs() iter.Seq2[string, string] {
	// This is small enough to inline, so a loop over it allocates nothing.
	return func(yield func(name, value string) bool) {
		query, _ := u.Query()
		form.Each(query, form.AsBytes, yield)
	}
}

// QueryPair returns the value of the first pair that [URL.QueryPairs] yields with the
// name, and whether there is one.
func (u URL) QueryPair(name string) (value string, ok bool) {
	query, _ := u.Query()
	return form.Lookup(query, name, form.AsBytes)
}

// AppendQueryPair adds a pair at the end of the query.
func (u *URL) AppendQueryPair(name, value string) error {
	link := u.orZero().split()
	return u.storeQuery(link.appendPair(name, value))
}

// SetQueryPair gives the first pair with the name the value, and removes the
// others with that name. If there is none, it appends the pair.
func (u *URL) SetQueryPair(name, value string) error {
	link := u.orZero().split()
	return u.storeQuery(link.setPair(name, value))
}

// DeleteQueryPair removes every pair with the name. If that leaves the query empty, the "?"
// goes too. If no pair has the name, nothing changes, so "/p?" keeps its "?".
func (u *URL) DeleteQueryPair(name string) error {
	link := u.orZero().split()
	return u.storeQuery(link.deletePair(name), nil)
}

// DeleteQueryPairsFunc removes, in one pass, every pair for which del returns
// true. If that leaves the query empty, the "?" goes too.
func (u *URL) DeleteQueryPairsFunc(del func(name, value string) bool) error {
	edited := u.orZero() // a copy, in case del changes u
	link := edited.split()
	if err := edited.storeQuery(link.deletePairs(del), nil); err != nil {
		return err
	}
	return u.become(edited)
}

// SortQueryPairs orders the pairs by name. It agrees with [SearchParams.Sort] on names
// that are UTF-8; that takes all other bytes for U+FFFD, and this keeps them apart. Pairs
// with the same name keep their order, and a "&" that separates nothing is dropped.
func (u *URL) SortQueryPairs() error {
	link := u.orZero().split()
	return u.storeQuery(link.sortPairs(), nil)
}

// storeQuery takes the results of an edit to u's query, and stores the text unless the edit failed.
func (u *URL) storeQuery(href string, err error) error {
	if err == nil {
		err = u.checkNotZero()
	}
	if err != nil {
		return err
	}
	return u.become(URL{href, u.offsets})
}

func (u URL) split() splitLink {
	query, _ := u.Query()
	return splitLink{u.href, u.href[:u.pathEnd], query, u.href[u.queryEnd():]}
}

// withQuery returns u with a query that needs no encoding, or with none if that is empty.
func (u URL) withQuery(query string) URL {
	link := u.split()
	var w form.Writer
	link.start(&w, len("?")+len(query)-len(u.Search()))
	w.Copy(query)
	u.href = w.Result(link.tail)
	return u
}
