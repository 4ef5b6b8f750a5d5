package charset

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// ParseSearchParams is [weburl.ParseSearchParams] for a query whose bytes are in
// this encoding: "name=Jos%E9" in windows-1252 has the value "José". Bytes that
// the encoding lacks become U+FFFD.
func (e *Encoding) ParseSearchParams(query string) (*weburl.SearchParams, error) {
	params, err := weburl.ParseSearchParams(query)
	if err != nil || e.name == "" {
		return params, err
	}
	params = new(weburl.SearchParams)
	form.Pairs(strings.TrimPrefix(query, "?"), form.AsBytes, func(name, value string) bool {
		params.Append(e.decode(name), e.decode(value))
		return true
	})
	return params, nil
}

// decode uses x/text's decoder, except where that differs from the standard.
func (e *Encoding) decode(bytes string) string {
	singleBytes, isSingleByte := e.source.(*charmap.Charmap)
	switch {
	case e.name != "iso-2022-jp" && ascii.Valid(bytes):
		return bytes
	case e.name == "gbk" || e.name == "gb18030":
		return decodeGB18030(bytes)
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

// https://encoding.spec.whatwg.org/#gb18030-decoder
func decodeGB18030(bytes string) string {
	var text strings.Builder
	decoder, done := simplifiedchinese.GB18030.NewDecoder(), 0
	flush := func(end int) {
		decoded, _ := decoder.String(bytes[done:end])
		text.WriteString(decoded)
	}
	isLead := func(i int) bool { return ascii.At(bytes, i)-0x81 < 0xFF-0x81 }
	for i, size := 0, 0; i < len(bytes); i += size {
		switch second := ascii.At(bytes, i+1); {
		case isLead(i) && ascii.IsDigit(second) && isLead(i+2) && ascii.IsDigit(ascii.At(bytes, i+3)):
			size = 4
		case isLead(i) && second >= 0x40:
			size = 2
		default:
			size = 1
		}
		if r, changed := gb18030Changes()[bytes[i:i+size]]; changed {
			flush(i)
			text.WriteRune(r)
			done = i + size
		}
	}
	flush(len(bytes))
	return text.String()
}
