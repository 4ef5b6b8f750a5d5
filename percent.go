package weburl

import (
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// An EncodeSet says which bytes [PercentEncode] encodes. Every set encodes
// controls and all that is not ASCII.
type EncodeSet uint8

// These sets encode "%", so that decoding gives the text back.
const (
	ComponentSet EncodeSet = iota // as JavaScript's encodeURIComponent
	FormSet                       // as SearchParams, with "+" for a space
	URISet                        // as JavaScript's encodeURI, which keeps delimiters
	RFC3986Set                    // all but letters, digits and "-._~"
)

// These are the sets that the parser applies to text that is URL syntax already. They are not
// for data: "%" stays as it is, and "a&b=c" passes QuerySet unchanged, as "../" does PathSet.
// For data use [ComponentSet], or better [URL.SetQueryPair] and [URL.AppendPath].
// https://url.spec.whatwg.org/#c0-control-percent-encode-set
const (
	C0ControlSet    EncodeSet = RFC3986Set + 1 + iota // for an opaque path, not for data
	FragmentSet                                       // for a whole fragment, not for data
	QuerySet                                          // for a whole query, not for data
	SpecialQuerySet                                   // for the whole query of a special URL, not for data
	PathSet                                           // for a whole path, not for data
	UserinfoSet                                       // for credentials that may have escapes, not for data
)

var keptBy = [...]ascii.Class{
	ComponentSet:    ascii.KeptByComponent,
	FormSet:         ascii.KeptByForm,
	URISet:          ascii.KeptByURI,
	RFC3986Set:      ascii.KeptByRFC3986,
	C0ControlSet:    ascii.KeptByC0Control,
	FragmentSet:     ascii.KeptByFragment,
	QuerySet:        ascii.KeptByQuery,
	SpecialQuerySet: ascii.KeptBySpecialQuery,
	PathSet:         ascii.KeptByPath,
	UserinfoSet:     ascii.KeptByUserinfo,
}

// PercentEncode percent-encodes the bytes of s that are in the set, whether or
// not s is UTF-8. A set that is none of the constants acts as [RFC3986Set].
func PercentEncode(s string, set EncodeSet) string {
	if int(set) >= len(keptBy) {
		set = RFC3986Set
	}
	return percent.Encode(s, keptBy[set])
}

// A PlusMode says how to decode "+".
type PlusMode bool

// The two readings of "+".
const (
	KeepPlus    PlusMode = false // as in a path or a fragment
	PlusIsSpace PlusMode = true  // as in a form or most queries
)

// PercentDecode decodes s once, as the standard does: a "%" without two hex
// digits stays as it is, and the result need not be UTF-8.
func PercentDecode(s string, plus PlusMode) string {
	return percent.Decode(s, bool(plus))
}

// PercentDecodeStrict is [PercentDecode], but fails on a "%" without two hex
// digits, and on a result that is not UTF-8. Its error is an [*Error] with the
// offset of the first fault.
func PercentDecodeStrict(s string, plus PlusMode) (string, error) {
	if !percent.NeedsDecoding(s, bool(plus)) && utf8.ValidString(s) {
		return s, nil
	}
	text, found := percent.DecodeAll(s, bool(plus))
	isUTF8 := found&percent.NonASCII == 0 || utf8.ValidString(text)
	if found&percent.StrayPercent != 0 || !isUTF8 {
		return "", firstDecodingFault(s, text)
	}
	return text, nil
}

// firstDecodingFault walks through s and its decoded text together, to find the offset
// of a fault that is known to be there.
func firstDecodingFault(s, decoded string) error {
	for i := 0; ; {
		r, size := utf8.DecodeRuneInString(decoded)
		switch {
		case s[i] == '%' && !percent.IsEscape(s, i):
			return fatalAt(ErrInvalidEscape, i)
		case r == utf8.RuneError && size == 1:
			return fatalAt(ErrInvalidUTF8, i)
		}
		for range size {
			_, i = percent.DecodeAt(s, i)
		}
		decoded = decoded[size:]
	}
}
