// Package charset reads and writes queries in a page's legacy encoding, such as Shift_JIS
// or windows-1252, as a browser does for the links and forms of that page.
//
// It is separate from package weburl because it links about 1 MB of
// golang.org/x/text tables.
package charset

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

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
	switch name, _ := htmlindex.Name(source); name {
	case "utf-8", "utf-16be", "utf-16le", "replacement":
		return &Encoding{}, nil
	default:
		return &Encoding{name, indexFor(name, source)}, nil
	}
}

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
			if err := u.SetSearch("?" + e.percentEncode(query, weburl.SpecialQuerySet)); err != nil {
				return nil, err
			}
		}
	}
	return u, nil
}

// Serialize is [weburl.SearchParams.String] for a form in this encoding.
// https://url.spec.whatwg.org/#concept-urlencoded-serializer
func (e *Encoding) Serialize(params *weburl.SearchParams) string {
	if e.name == "" {
		return params.String()
	}
	var out strings.Builder
	for name, value := range params.All() {
		if out.Len() > 0 {
			out.WriteByte('&')
		}
		out.WriteString(e.percentEncode(name, weburl.FormSet))
		out.WriteByte('=')
		out.WriteString(e.percentEncode(value, weburl.FormSet))
	}
	return out.String()
}

// https://url.spec.whatwg.org/#string-percent-encode-after-encoding
func (e *Encoding) percentEncode(text string, set weburl.EncodeSet) string {
	if ascii.KeptByC0Control.HasAll(text) { // every encoding writes printable ASCII as it is
		return weburl.PercentEncode(text, set)
	}
	var out strings.Builder
	pending := make([]byte, 0, 128)
	var shift iso2022jp
	x := e.index()
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		var ok bool
		switch {
		case r == utf8.RuneError && size == 1:
			pending, ok = append(shift.to(pending, asciiMode), text[0]), true
		case e.name == "iso-2022-jp":
			pending, r, ok = shift.appendRune(pending, r, x)
		default:
			pending, ok = e.appendRune(pending, r, x)
		}
		if !ok {
			out.WriteString(weburl.PercentEncode(string(pending), set))
			out.WriteString("%26%23" + strconv.Itoa(int(r)) + "%3B")
			pending = pending[:0]
		}
		text = text[size:]
	}
	out.WriteString(weburl.PercentEncode(string(shift.to(pending, asciiMode)), set))
	return out.String()
}

// appendRune is the encoder of every encoding but ISO-2022-JP.
func (e *Encoding) appendRune(dst []byte, r rune, x *index) (_ []byte, ok bool) {
	if r < utf8.RuneSelf {
		return append(dst, byte(r)), true
	}
	c, ok := x.codes[r]
	if !ok && e.name == "gb18030" {
		var pointer int
		if pointer, ok = fourBytePointer(r); ok {
			c = fourByteCode(pointer)
		}
	}
	return c.appendTo(dst), ok
}
