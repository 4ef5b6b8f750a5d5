// Package charset reads and writes queries in a page's legacy encoding, such as Shift_JIS
// or windows-1252, as a browser does for the links and forms of that page.
//
// It is separate from package weburl because it links about 1 MB of
// golang.org/x/text tables.
package charset

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/whitespace"
	"golang.org/x/text/encoding/htmlindex"
)

// ErrUnknownLabel is [Lookup]'s error for a label that names no encoding.
var ErrUnknownLabel = errors.New("charset: no encoding has the label")

// An Encoding is one of the Encoding Standard's encodings. The zero Encoding is
// UTF-8. Any number of goroutines may use one at once.
type Encoding struct {
	name  string // "" for UTF-8
	index func() *index
}

// Lookup returns the encoding for a label such as "latin1" or "Shift_JIS". The
// labels of UTF-16 and of the replacement encoding give UTF-8, as they do in a
// browser's URLs. https://encoding.spec.whatwg.org/#concept-encoding-get
func Lookup(label string) (*Encoding, error) {
	source, err := htmlindex.Get(label)
	// htmlindex folds and trims all of Unicode, and the standard only ASCII.
	if err != nil || !ascii.Valid(label) || strings.Contains(label, "\v") {
		return nil, fmt.Errorf("%w %.40q", ErrUnknownLabel, label)
	}
	name, _ := htmlindex.Name(source)
	switch name {
	case "utf-8", "utf-16be", "utf-16le", "replacement":
		return &Encoding{}, nil
	default:
		return &Encoding{name, indexFor(name, source)}, nil
	}
}

// String returns the encoding's name in lower case, such as "shift_jis", which [Lookup] takes as a label.
func (e Encoding) String() string { return cmp.Or(e.name, "utf-8") }

// Parse is [weburl.URL.Parse] for a link on a page in this encoding. base may be
// nil. The encoding applies only to a query in input, and only if the scheme is
// http, https, ftp or file. A character that the encoding lacks is written as an
// escaped "&#N;", and bytes that are not UTF-8 are percent-encoded as they are.
func (e *Encoding) Parse(input string, base *weburl.URL) (*weburl.URL, error) {
	u, err := base.Parse(input)
	if err != nil || e.name == "" {
		return u, err
	}
	switch u.Scheme() {
	case "http", "https", "ftp", "file":
		// In every state of the parser, the first "?" before any "#" starts the query.
		input, _, _ = strings.Cut(whitespace.Clean(input), "#")
		if _, query, ok := strings.Cut(input, "?"); ok {
			err = e.setQuery(u, query)
		}
	}
	if err != nil {
		return nil, err
	}
	return u, nil
}

func (e *Encoding) setQuery(u *weburl.URL, query string) error {
	search := written(func(out *output) {
		out.write("?")
		e.percentEncode(out, query, weburl.SpecialQuerySet)
	})
	return u.SetSearch(search)
}

// Serialize is [weburl.SearchParams.String] for a form in this encoding. Like String, it
// cannot fail, and the result may pass [weburl.MaxLength]: a character that the encoding
// lacks takes up to 16 bytes. It takes little more memory than the result.
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (e *Encoding) Serialize(params *weburl.SearchParams) string {
	if e.name == "" && params != nil { // nil is an empty list, but String would panic on it
		return params.String()
	}
	pairs := params.All()
	return written(func(out *output) {
		separator := ""
		for name, value := range pairs {
			out.write(separator)
			e.percentEncode(out, name, weburl.FormSet)
			out.write("=")
			e.percentEncode(out, value, weburl.FormSet)
			separator = "&"
		}
	})
}
