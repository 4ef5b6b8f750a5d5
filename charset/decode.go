package charset

import (
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/refusal"
)

// ParseSearchParams is [weburl.ParseSearchParams] for a query whose bytes are in
// this encoding: "name=Jos%E9" in windows-1252 has the value "José". Malformed bytes
// become U+FFFD, as in a browser. The list, which is UTF-8, must be within the limits too.
func (e *Encoding) ParseSearchParams(query string) (*weburl.SearchParams, error) {
	params, err := weburl.ParseSearchParams(query)
	if err != nil || e.name == "" {
		return params, err
	}
	params = new(weburl.SearchParams)
	length := 0 // of the list, with a "&" after each pair
	fits := true
	form.Each(strings.TrimPrefix(query, "?"), form.AsBytes, func(name, value string) bool {
		name, value = e.decode(name), e.decode(value)
		length += form.SpelledSize(name, value)
		fits = length <= weburl.MaxLength+len("&")
		if fits {
			params.Append(name, value)
		}
		return fits
	})
	if !fits {
		return nil, refusal.For(weburl.ErrTooLong)
	}
	return params, nil
}

// https://encoding.spec.whatwg.org/#concept-encoding-run
func (e *Encoding) decode(bytes string) string {
	if ascii.KeptByC0Control.HasAll(bytes) {
		return bytes
	}
	x := e.index()
	if e.name == "iso-2022-jp" {
		return decodeISO2022JP(bytes, x)
	}
	var text strings.Builder
	text.Grow(2 * len(bytes))
	for bytes != "" {
		r, size := e.decodeRune(x, bytes)
		text.WriteRune(r)
		if size == 2 && e.name == "big5" {
			text.WriteString(big5Marks[bytes[:2]])
		}
		bytes = bytes[size:]
	}
	return text.String()
}

// big5Marks follow the letters of the four Big5 codes that stand for two code points.
// https://encoding.spec.whatwg.org/#big5-decoder
var big5Marks = map[string]string{
	"\x88\x62": "\u0304",
	"\x88\x64": "\u030C",
	"\x88\xA3": "\u0304",
	"\x88\xA5": "\u030C",
}

// decodeRune is the decoder of every encoding but ISO-2022-JP. They share one rule for a
// code that is not in the index: it is one error, and a last byte that is ASCII is read again.
func (e *Encoding) decodeRune(x *index, s string) (r rune, size int) {
	lead, second := s[0], ascii.At(s, 1)
	switch {
	case lead < utf8.RuneSelf:
		return rune(lead), 1
	case !x.isLead[lead]:
		size = 1
	case ascii.IsDigit(second) && (e.name == "gbk" || e.name == "gb18030"):
		return x.decodeFourBytes(s)
	case lead == jis0212Lead && 0xA1 <= second && second <= 0xFE && e.name == "euc-jp":
		size = min(3, len(s))
	default:
		size = min(2, len(s))
	}
	var c code
	for _, b := range []byte(s[:size]) {
		c = c<<8 | code(b)
	}
	if r, ok := x.runes[c]; ok {
		return r, size
	}
	if s[size-1] < utf8.RuneSelf {
		size--
	}
	return utf8.RuneError, size
}
