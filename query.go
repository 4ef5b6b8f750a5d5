package weburl

import (
	"iter"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/percent"
)

// QueryPairs yields the query's pairs in order, decoded to their exact bytes,
// which need not be UTF-8. "+" is a space.
//
// It and the other methods with "QueryPair" in their names keep bytes: an edit
// leaves every other pair as it is written, which signed URLs need and
// [SearchParams] cannot do. They write a space as "%20", and match a name by its
// decoded bytes.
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
	if len(name)+len(value) > MaxLength {
		return refuse(ErrTooLong)
	}
	query, _ := u.orZero().Query()
	name = percent.Encode(name, ascii.KeptByRFC3986)
	value = percent.Encode(value, ascii.KeptByRFC3986)
	var w form.Writer
	u.startQuery(&w, len(name)+len(value)+len("?&="))
	if query != "" {
		w.Copy(strings.TrimSuffix(query, "&"))
	}
	w.CopyPair(name, value)
	return u.finishQuery(&w)
}

// SetQueryPair gives the first pair with the name the value, and removes the
// others with that name. If there is none, it appends the pair.
func (u *URL) SetQueryPair(name, value string) error {
	query, _ := u.orZero().Query()
	wanted := form.NameOf(name, form.AsBytes)
	start, end := wanted.Find(query, 0)
	if len(value) > MaxLength {
		return refuse(ErrTooLong)
	}
	if start < 0 {
		return u.AppendQueryPair(name, value)
	}
	value = percent.Encode(value, ascii.KeptByRFC3986)
	var w form.Writer
	u.startQuery(&w, len(value)+len("="))
	nameEnd := start + ascii.IndexOrEnd(query[start:end], '=')
	w.CopyPair(query[:nameEnd], value) // the pairs before it, and its own name, keep their spelling
	wanted.Without(query, end+1, w.Copy)
	return u.finishQuery(&w)
}

// DeleteQueryPair removes every pair with the name, and the "?" if nothing is left.
func (u *URL) DeleteQueryPair(name string) error {
	query, _ := u.orZero().Query()
	wanted := form.NameOf(name, form.AsBytes)
	if start, _ := wanted.Find(query, 0); start < 0 {
		return u.checkNotZero()
	}
	var w form.Writer
	u.startQuery(&w, 0)
	wanted.Without(query, 0, w.Copy)
	return u.finishQuery(&w)
}

// DeleteQueryPairsFunc removes, in one pass, every pair for which del returns
// true, and then the "?" if nothing is left.
func (u *URL) DeleteQueryPairsFunc(del func(name, value string) bool) error {
	edited := u.orZero() // a copy, in case del changes u
	query, _ := edited.Query()
	if query == "" {
		return u.checkNotZero()
	}
	var w form.Writer
	edited.startQuery(&w, 0)
	form.Keep(query, form.AsBytes, del, w.Copy)
	if err := edited.finishQuery(&w); err != nil {
		return err
	}
	return u.become(edited)
}

// SortQueryPairs orders the pairs by name. It agrees with [SearchParams.Sort] on names
// that are UTF-8; that takes all other bytes for U+FFFD, and this keeps them apart. Pairs
// with the same name keep their order, and a "&" that separates nothing is dropped.
func (u *URL) SortQueryPairs() error {
	query, _ := u.orZero().Query()
	if !strings.Contains(query, "&") {
		return u.checkNotZero()
	}
	var w form.Writer
	u.startQuery(&w, 0)
	form.Sort(query, form.AsBytes, w.Copy)
	return u.finishQuery(&w)
}

// withQuery returns u with a query that needs no encoding, or with none if that is empty.
func (u URL) withQuery(query string) URL {
	var w form.Writer
	u.startQuery(&w, len("?")+len(query)-len(u.Search()))
	w.Copy(query)
	u.href = w.Result(u.href[u.queryEnd():])
	return u
}

// startQuery readies w for a query that is at most growth bytes longer than u's.
func (u *URL) startQuery(w *form.Writer, growth int) {
	original := u.orZero()
	w.Start(original.href[:original.pathEnd], len(original.href)+growth)
}

// finishQuery makes what w wrote the query of u. An empty query is removed.
func (u *URL) finishQuery(w *form.Writer) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	return u.become(URL{w.Result(u.href[u.queryEnd():]), u.offsets})
}
