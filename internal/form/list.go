package form

// A List is an ordered list of pairs, held as text. A copy of a List is
// independent of it, and any number of goroutines may read one.
//
// The text is a string, so copies can share it. To make appending cheap they
// also share the buffer behind it, which only grows, and whichever list reaches
// the buffer's end may extend it:
//
//	a := "x=1"                 buffer 1: x=1
//	b := a
//	a.Append("y", "2")         buffer 1: x=1&y=2     b still sees its first 3 bytes
//	b.Append("z", "3")         buffer 2: x=1&z=3     b was not at the end, so it copied
//
// Every other edit writes a new string. The edits are in edit.go.
type List struct {
	text string
	// The pairs of a URL follow its first prefix bytes and a "?". Edits carry the
	// prefix along, so that they give the URL's new text in one piece.
	prefix  int
	spelled bool    // the pairs are written as the serializer writes them
	buffer  *buffer // nil unless the last edit was an append
	index   *index  // nil for a short list, and for one in a URL
	filter  nameFilter
}

// Init makes l, which is zero, the list of a query's pairs.
func (l *List) Init(query string) {
	l.text = query
	l.index = indexParsed(query)
}

// InitInURL makes l the list for a URL without its fragment, whose path ends at pathEnd.
func (l *List) InitInURL(url string, pathEnd int) { *l = List{text: url, prefix: pathEnd} }

// IsInURL reports whether the list came from [List.InitInURL].
func (l *List) IsInURL() bool { return l.prefix > 0 }

// URL returns the text with its prefix. After an edit, a list with no pairs has no "?".
func (l *List) URL() string { return l.text }

// Query returns the pairs as they are written.
func (l *List) Query() string {
	if l.prefix == 0 {
		return l.text
	}
	return l.text[min(l.prefix+len("?"), len(l.text)):]
}

// String returns the pairs' serialization.
func (l *List) String() string {
	if l.spelled {
		return l.Query()
	}
	respelled := List{text: l.Query()}
	respelled.spell()
	return respelled.text
}

// Len returns the number of pairs.
func (l *List) Len() int {
	switch {
	case !l.index.useTable():
		return Count(l.Query())
	case l.index.growing != nil:
		return l.index.growing.count(len(l.text))
	}
	return l.index.fixed.count()
}

// Lookup returns the value of the first pair with the name.
func (l *List) Lookup(name string) (value string, ok bool) {
	switch {
	case !l.index.useTable():
		return Lookup(l.Query(), name, AsText)
	case l.index.growing != nil:
		return l.index.growing.lookup(len(l.text), name)
	}
	return l.index.fixed.lookup(name)
}

// Values returns the value of each pair with the name.
func (l *List) Values(name string) []string {
	switch {
	case !l.index.useTable():
		return scanValues(l.Query(), name)
	case l.index.growing != nil:
		return l.index.growing.values(len(l.text), name)
	}
	return l.index.fixed.values(name)
}

// Has reports whether a pair has the name.
func (l *List) Has(name string) bool {
	switch {
	case l.filter.rulesOut(name):
		return false
	case l.index.useTable():
		return l.hasInTable(name)
	}
	start, _ := NameOf(name, AsText).Find(l.Query(), 0)
	return start >= 0
}

func (l *List) hasInTable(name string) bool {
	if l.index.growing != nil {
		return l.index.growing.has(len(l.text), name)
	}
	return l.index.fixed.has(name)
}
