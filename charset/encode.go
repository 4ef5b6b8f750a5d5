package charset

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
)

// An output collects encoded text. Past its limit it only counts the bytes.
type output struct {
	text        strings.Builder
	size, limit int
}

func (o *output) write(s string) {
	o.size += len(s)
	if o.size <= o.limit {
		o.text.WriteString(s)
	}
}

// written returns what produce writes. A long text is produced twice, first to measure it,
// because growing a buffer again and again would take several times its size.
func written(produce func(*output)) string {
	first := output{limit: 1 << 20}
	produce(&first)
	if first.size <= first.limit {
		return first.text.String()
	}
	second := output{limit: first.size}
	second.text.Grow(first.size)
	produce(&second)
	return second.text.String()
}

// https://url.spec.whatwg.org/#string-percent-encode-after-encoding
func (e *Encoding) percentEncode(out *output, text string, set weburl.EncodeSet) {
	if ascii.KeptByC0Control.HasAll(text) { // every encoding writes printable ASCII as it is
		out.write(weburl.PercentEncode(text, set))
		return
	}
	const maxPending = 120
	pending := make([]byte, 0, maxPending+8) // bytes in the encoding, which are not yet percent-encoded
	flush := func() {
		out.write(weburl.PercentEncode(string(pending), set))
		pending = pending[:0]
	}

	var mode iso2022jp // it stays asciiMode in every other encoding
	x := e.index()
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		ok := true
		switch {
		case r == utf8.RuneError && size == 1: // a byte that is not UTF-8 goes as it is
			pending = mode.to(pending, asciiMode)
			pending = append(pending, text[0])
		case e.name == "iso-2022-jp":
			pending, r, ok = mode.appendRune(pending, r, x)
		default:
			pending, ok = e.appendRune(pending, r, x)
		}
		if !ok || len(pending) > maxPending {
			flush()
		}
		if !ok { // the encoding lacks r, so it goes as an escaped "&#N;"
			digits := strconv.AppendInt(make([]byte, 0, 8), int64(r), 10)
			out.write("%26%23" + string(digits) + "%3B")
		}
		text = text[size:]
	}
	pending = mode.to(pending, asciiMode)
	flush()
}

// appendRune is the encoder of every encoding but ISO-2022-JP.
func (e *Encoding) appendRune(dst []byte, r rune, x *index) (_ []byte, ok bool) {
	if r < utf8.RuneSelf {
		return append(dst, byte(r)), true
	}
	if c, ok := x.codes[r]; ok {
		return c.appendTo(dst), true
	}
	if e.name == "gb18030" {
		if pointer, ok := fourBytePointer(r); ok {
			return fourByteCode(pointer).appendTo(dst), true
		}
	}
	return dst, false
}
