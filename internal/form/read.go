package form

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// A Reading says what becomes of decoded bytes that are not UTF-8.
type Reading bool

// The readings.
const (
	AsText  Reading = false // they become U+FFFD, as in the standard
	AsBytes Reading = true  // they are kept
)

// Each calls yield with the decoded pairs of a query, until that returns false.
// https://url.spec.whatwg.org/#concept-urlencoded-parser
func Each(query string, reading Reading, yield func(name, value string) bool) {
	r := reader{query: query, reading: reading}
	for at := 0; at < len(query); {
		name, value, end := r.pairAt(at)
		if end > at && !yield(name, value) {
			return
		}
		at = end + 1
	}
}

// Count returns the number of pairs in a query.
func Count(query string) (n int) {
	for query != "" {
		end := ascii.IndexOrEnd(query, '&')
		if end > 0 {
			n++
		}
		query = query[min(end+1, len(query)):]
	}
	return n
}

// estimateCount is a quicker Count, for the size of a slice. It is never too low.
func estimateCount(query string) int {
	if len(query) > 4096 {
		return Count(query) // its "&"s may separate nothing
	}
	return strings.Count(query, "&") + 1
}

// cut splits a pair. It is strings.Cut without the search for a longer separator.
func cut(pair string) (name, value string) {
	if equals := strings.IndexByte(pair, '='); equals >= 0 {
		return pair[:equals], pair[equals+1:]
	}
	return pair, ""
}

// A reader decodes the pairs of a query, in order, into a few allocations.
type reader struct {
	query   string
	reading Reading
	decoded strings.Builder
	scratch [128]byte

	// In a form, many pairs have a "+" and nothing else to decode. spaced is such pairs,
	// from query[spacedAt] on, decoded in one piece.
	spaced   string
	spacedAt int
}

// pairAt decodes the pair query[at:end].
func (r *reader) pairAt(at int) (name, value string, end int) {
	if at-r.spacedAt < len(r.spaced) {
		pair := r.spaced[at-r.spacedAt:]
		pair = pair[:ascii.IndexOrEnd(pair, '&')]
		name, value = cut(pair)
		return name, value, at + len(pair)
	}
	// Most pairs need no decoding, and the search for their end shows it.
	rest := r.query[at:]
	stop := percent.NextStop(rest)
	if stop == len(rest) || rest[stop] == '&' {
		name, value = cut(rest[:stop])
		return name, value, at + stop
	}
	if rest[stop] == '+' && r.spaceFrom(at) {
		return r.pairAt(at)
	}
	length := stop + ascii.IndexOrEnd(rest[stop:], '&')
	name, value = cut(rest[:length])
	if stop < len(name) {
		name = r.decode(name, len(rest))
	}
	return name, r.decode(value, len(rest)-length), at + length
}

// spaceFrom fills r.spaced from query[at] on, and reports whether that pair is in it.
func (r *reader) spaceFrom(at int) bool {
	text := r.query[at:min(at+maxShared, len(r.query))]
	text = text[:ascii.IndexOrEnd(text, '%')]
	if at+len(text) < len(r.query) { // the last pair is cut short, so leave it out
		text = text[:max(0, strings.LastIndexByte(text, '&'))]
	}
	if text == "" || !ascii.Valid(text) {
		return false
	}
	r.spaced, r.spacedAt = percent.PlusToSpace(text), at
	return true
}

// maxShared caps an allocation that values share, as one that is kept holds on to all of it.
const maxShared = 1024

// decode decodes s. At most ahead more bytes will be decoded after it.
func (r *reader) decode(s string, ahead int) string {
	if len(s) > len(r.scratch) {
		return Decode(s, r.reading)
	}
	n, found := percent.DecodeInto(r.scratch[:], s, true)
	if n == len(s) && string(r.scratch[:n]) == s {
		return r.reading.finish(s, found)
	}
	// The first allocation has room for the end of a short query, and later ones grow quickly.
	if size := r.decoded.Cap(); size-r.decoded.Len() < n {
		r.decoded.Reset()
		r.decoded.Grow(n + min(ahead, max(16*size, len(r.scratch)), maxShared))
	}
	r.decoded.Write(r.scratch[:n])
	return r.reading.finish(r.decoded.String()[r.decoded.Len()-n:], found)
}

// Decode decodes one name or value.
func Decode(s string, reading Reading) string {
	stop := percent.NextStop(s)
	switch {
	case stop == len(s):
		return s
	case s[stop] != '%' && s[stop] != '+' && !percent.NeedsDecoding(s[stop:], true):
		return reading.finish(s, percent.NonASCII) // there is nothing to decode, but it may not be UTF-8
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
