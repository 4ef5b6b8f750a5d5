package charset

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// ParseSearchParams is [weburl.ParseSearchParams] for a query whose bytes are in
// this encoding: "name=Jos%E9" in windows-1252 has the value "José". A malformed
// sequence becomes U+FFFD, though not always as many of them as in a browser.
func (e *Encoding) ParseSearchParams(query string) (*weburl.SearchParams, error) {
	params, err := weburl.ParseSearchParams(query)
	if err != nil || e.name == "" {
		return params, err
	}
	params = new(weburl.SearchParams)
	for name, value := range form.Pairs(strings.TrimPrefix(query, "?"), form.AsBytes) {
		params.Append(e.decode(name), e.decode(value))
	}
	return params, nil
}

// decode uses x/text's decoder, except where that differs from the standard.
func (e *Encoding) decode(bytes string) string {
	singleBytes, isSingleByte := e.source.(*charmap.Charmap)
	if e.name == "iso-8859-8-i" {
		singleBytes, isSingleByte = charmap.ISO8859_8, true
	}
	switch {
	case e.name != "iso-2022-jp" && ascii.Valid(bytes):
		return bytes
	case e.name == "gbk" || e.name == "gb18030":
		return decodeWithFixes(bytes, simplifiedchinese.GB18030, gb18030Fix)
	case e.name == "shift_jis":
		return decodeWithFixes(bytes, e.source, shiftJISFix)
	case isSingleByte:
		text := make([]byte, 0, 64)
		for _, b := range []byte(bytes) {
			r := singleBytes.DecodeByte(b)
			if r == utf8.RuneError && b < 0xA0 {
				r = rune(b) // x/text leaves out the C1 controls
			}
			text = utf8.AppendRune(text, r)
		}
		return string(text)
	}
	text, _ := e.source.NewDecoder().String(bytes) // it replaces, and never fails
	return text
}

// gb18030Changes has the codes that x/text, with the edition of 2000, lacks or reads otherwise.
var gb18030Changes = sync.OnceValue(func() map[string]rune {
	changes, decoder := map[string]rune{}, simplifiedchinese.GB18030.NewDecoder()
	x := indexFor("gb18030", simplifiedchinese.GB18030)
	for r, code := range x {
		if old, _ := decode(decoder, code); old != r {
			changes[code] = r
		}
	}
	for r := range movedIn2022 {
		changes[x[r]] = r
	}
	return changes
})

// A fix measures the code that bytes start with, and gives its code point if
// x/text would not. Otherwise r is 0.
type fix func(bytes string) (r rune, size int)

func decodeWithFixes(bytes string, source encoding.Encoding, fix fix) string {
	var text strings.Builder
	decoder, done := source.NewDecoder(), 0
	flush := func(end int) {
		decoded, _ := decoder.String(bytes[done:end])
		text.WriteString(decoded)
	}
	for i := 0; i < len(bytes); {
		r, size := fix(bytes[i:])
		if r != 0 {
			flush(i)
			text.WriteRune(r)
			done = i + size
		}
		i += size
	}
	flush(len(bytes))
	return text.String()
}

// https://encoding.spec.whatwg.org/#gb18030-decoder
func gb18030Fix(bytes string) (r rune, size int) {
	isLead := func(i int) bool { return 0x81 <= ascii.At(bytes, i) && bytes[i] <= 0xFE }
	switch second := ascii.At(bytes, 1); {
	case isLead(0) && ascii.IsDigit(second) && isLead(2) && ascii.IsDigit(ascii.At(bytes, 3)):
		size = 4
	case isLead(0) && second >= 0x40:
		size = 2
	default:
		return 0, 1
	}
	return gb18030Changes()[bytes[:size]], size
}

// shiftJISFix reads the user-defined codes, which stand for private-use code points.
// https://encoding.spec.whatwg.org/#shift_jis-decoder
func shiftJISFix(bytes string) (r rune, size int) {
	const trails = 188
	lead, trail := bytes[0], ascii.At(bytes, 1)
	switch {
	case lead <= 0x80 || 0xA0 <= lead && lead <= 0xDF || lead > 0xFC || trail < 0x40 || trail == 0x7F || trail > 0xFC:
		return 0, 1
	case lead < 0xF0 || lead > 0xF9:
		return 0, 2
	case trail > 0x7F:
		trail--
	}
	return 0xE000 + rune(lead-0xF0)*trails + rune(trail-0x40), 2
}
