// Package form reads and writes application/x-www-form-urlencoded text, and
// keeps an ordered list of pairs in it.
package form

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"golang.org/x/text/encoding/unicode"
)

// A Reading says what becomes of decoded bytes that are not UTF-8.
type Reading bool

// The readings.
const (
	AsText  Reading = false // they become U+FFFD, as in the standard
	AsBytes Reading = true  // they are kept
)

// Pairs yields the decoded pairs of a query.
// https://url.spec.whatwg.org/#concept-urlencoded-parser
func Pairs(query string, reading Reading) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		var d decoder
		d.reading = reading
		for rest := query; rest != ""; {
			name, value, end := d.firstPair(rest)
			if end > 0 && !yield(name, value) {
				return
			}
			rest = rest[min(end+1, len(rest)):]
		}
	}
}

// Count returns the number of pairs in a query.
func Count(query string) (n int) {
	for pair := range strings.SplitSeq(query, "&") {
		if pair != "" {
			n++
		}
	}
	return n
}

// cut splits a pair. It is strings.Cut without the search for a longer separator.
func cut(pair string) (name, value string) {
	if equals := strings.IndexByte(pair, '='); equals >= 0 {
		return pair[:equals], pair[equals+1:]
	}
	return pair, ""
}

// A decoder decodes many names and values into a few allocations.
type decoder struct {
	reading Reading
	decoded strings.Builder
	scratch [128]byte
}

// firstPair decodes the pair that query starts with, and returns its length.
func (d *decoder) firstPair(query string) (name, value string, end int) {
	// Most pairs need no decoding, and the search for their end shows it.
	stop := percent.NextStop(query)
	end = stop
	if stop < len(query) && query[stop] != '&' {
		end += ascii.IndexOrEnd(query[stop:], '&')
	}
	name, value = cut(query[:end])
	if stop < len(name) {
		name = d.decode(name, len(query))
	}
	if stop < end {
		value = d.decode(value, len(query)-end)
	}
	return name, value, end
}

// decode decodes s. At most ahead more bytes will be decoded after it.
func (d *decoder) decode(s string, ahead int) string {
	if len(s) > len(d.scratch) {
		return Decode(s, d.reading)
	}
	n, found := percent.DecodeInto(d.scratch[:], s, true)
	if n == len(s) && string(d.scratch[:n]) == s {
		return d.reading.finish(s, found)
	}
	if size := d.decoded.Cap(); size-d.decoded.Len() < n {
		// The size is capped, as one value that is kept holds on to all of it.
		d.decoded.Reset()
		d.decoded.Grow(n + min(ahead, 16*size, 1024))
	}
	d.decoded.Write(d.scratch[:n])
	return d.reading.finish(d.decoded.String()[d.decoded.Len()-n:], found)
}

// Decode decodes one name or value.
func Decode(s string, reading Reading) string {
	switch stop := percent.NextStop(s); {
	case stop == len(s):
		return s
	case s[stop] != '%' && s[stop] != '+' && !percent.NeedsDecoding(s[stop:], true):
		return reading.finish(s, percent.NonASCII)
	}
	return reading.finish(percent.DecodeAll(s, true))
}

func (reading Reading) finish(decoded string, found percent.Findings) string {
	if reading == AsText && found&percent.NonASCII != 0 {
		return ValidUTF8(decoded)
	}
	return decoded
}

// ValidUTF8 replaces ill-formed bytes as the Encoding Standard counts them,
// which strings.ToValidUTF8 does not.
func ValidUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	valid := make([]byte, len("\uFFFD")*len(s))
	n, _, _ := unicode.UTF8.NewDecoder().Transform(valid, []byte(s), true) // with this much room, it cannot fail
	return string(valid[:n])
}

// A Name is a name that is ready to be compared with undecoded pairs.
type Name struct {
	text    string
	plain   bool // it is written as it is, unless a pair has needless escapes
	inexact bool // it has U+FFFD, so it matches bytes other than its own
}

// NameOf prepares a name.
func NameOf(name string, reading Reading) Name {
	if percent.NextStop(name) == len(name) {
		return Name{text: name, plain: strings.IndexByte(name, '=') < 0}
	}
	if reading == AsBytes {
		return Name{text: name}
	}
	name = ValidUTF8(name)
	return Name{text: name, inexact: strings.Contains(name, "\uFFFD")}
}

// Find returns the first pair of query[from:] that has the name, as
// query[start:end]. start is -1 if there is none.
func (name Name) Find(query string, from int) (start, end int) {
	first, n := ascii.At(name.text, 0), len(name.text)
	escape := -1 // the next "%"
	for start = from; start < len(query); start = end + 1 {
		end = start + ascii.IndexOrEnd(query[start:], '&')
		pair := query[start:end]
		if pair == "" {
			continue
		}
		if name.plain && n > 0 {
			if pair[0] != first && pair[0] != '%' || len(pair) < n {
				continue
			}
			if (len(pair) == n || pair[n] == '=') && pair[:n] == name.text {
				return start, end
			}
			// Any other spelling of the name has an escape in its first n bytes.
			if escape < start {
				escape = start + ascii.IndexOrEnd(query[start:], '%')
			}
			if escape >= start+n {
				continue
			}
		}
		if name.leads(pair) {
			return start, end
		}
	}
	return -1, -1
}

// leads reports whether the name is that of the pair s.
func (name Name) leads(s string) bool {
	if name.inexact {
		raw, _ := cut(s)
		return Decode(raw, AsText) == name.text
	}
	endsName := func(i int) bool { return i == len(s) || s[i] == '=' }
	i := 0
	for _, want := range []byte(name.text) {
		if endsName(i) {
			return false
		}
		c, next := s[i], i+1
		if c == '+' {
			c = ' '
		} else if c == '%' {
			c, next = percent.DecodeAt(s, i)
		}
		if c != want {
			return false
		}
		i = next
	}
	return endsName(i)
}
