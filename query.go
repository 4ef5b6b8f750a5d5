package weburl

import (
	"iter"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/memory"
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
	name, value = percent.Encode(name, ascii.KeptByRFC3986), percent.Encode(value, ascii.KeptByRFC3986)
	var w queryWriter
	w.begin(u, len(name)+len(value)+len("?&="))
	if query != "" {
		w.add(strings.TrimSuffix(query, "&"))
	}
	w.addPair(name, value)
	return w.commit(u)
}

// SetQueryPair gives the first pair with the name the value, and removes the
// others with that name. If there is none, it appends the pair.
func (u *URL) SetQueryPair(name, value string) error {
	query, _ := u.orZero().Query()
	wanted := form.NameOf(name, form.AsBytes)
	start, end := wanted.Find(query, 0)
	if start < 0 || len(value) > MaxLength {
		return u.AppendQueryPair(name, value)
	}
	value = percent.Encode(value, ascii.KeptByRFC3986)
	var w queryWriter
	w.begin(u, len(value)+len("="))
	w.addPair(query[:start+ascii.IndexOrEnd(query[start:end], '=')], value)
	wanted.Without(query, end+1, w.add)
	return w.commit(u)
}

// DeleteQueryPair removes every pair with the name, and the "?" if nothing is left.
func (u *URL) DeleteQueryPair(name string) error {
	query, _ := u.orZero().Query()
	wanted := form.NameOf(name, form.AsBytes)
	if start, _ := wanted.Find(query, 0); start < 0 {
		return u.checkNotZero()
	}
	var w queryWriter
	w.begin(u, 0)
	wanted.Without(query, 0, w.add)
	return w.commit(u)
}

// DeleteQueryPairsFunc removes, in one pass, every pair for which del returns
// true, and then the "?" if nothing is left.
func (u *URL) DeleteQueryPairsFunc(del func(name, value string) bool) error {
	query, _ := u.orZero().Query()
	if query == "" {
		return u.checkNotZero()
	}
	var w queryWriter
	w.begin(u, 0)
	form.Keep(query, form.AsBytes, del, w.add)
	return w.commit(u)
}

// SortQueryPairs orders the pairs by name. It agrees with [SearchParams.Sort] on names
// that are UTF-8; that takes all other bytes for U+FFFD, and this keeps them apart. Pairs
// with the same name keep their order, and a "&" that separates nothing is dropped.
func (u *URL) SortQueryPairs() error {
	query, _ := u.orZero().Query()
	if !strings.Contains(query, "&") {
		return u.checkNotZero()
	}
	var w queryWriter
	w.begin(u, 0)
	form.Sort(query, form.AsBytes, w.add)
	return w.commit(u)
}

// withQuery returns u with a query that needs no encoding, or with none if that is empty.
func (u URL) withQuery(query string) URL {
	mark := "?"[:min(1, len(query))]
	// With nothing to add, the concatenation is a slice of the old text.
	u.href = memory.Fit(u.href[:u.pathEnd]+mark+query+u.href[u.queryEnd():], len(u.href))
	return u
}

// A queryWriter writes a URL with a new query, from pairs that need no encoding.
type queryWriter struct {
	original  URL
	text      strings.Builder
	separator byte
}

// begin readies w for a query that is at most growth bytes longer than u's.
func (w *queryWriter) begin(u *URL, growth int) {
	w.original, w.separator = u.orZero(), '?'
	w.text.Grow(len(w.original.href) + growth)
	w.text.WriteString(w.original.href[:w.original.pathEnd])
}

func (w *queryWriter) add(pairs string) {
	w.text.WriteByte(w.separator)
	w.text.WriteString(pairs)
	w.separator = '&'
}

func (w *queryWriter) addPair(name, value string) {
	w.add(name)
	w.text.WriteByte('=')
	w.text.WriteString(value)
}

// commit stores the result in u. An empty query is removed.
func (w *queryWriter) commit(u *URL) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	edited := w.original
	if w.text.Len() == int(edited.pathEnd)+len("?") {
		edited = edited.withQuery("")
	} else {
		w.text.WriteString(edited.href[edited.queryEnd():])
		edited.href = memory.Fit(w.text.String(), w.text.Cap())
	}
	return u.become(edited)
}
