package weburl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/printable"
)

// GroupedJSON returns the list as a JSON object, with names in the order that
// they first appear. A repeated name has an array, and any other a string.
// Characters that a terminal would obey or hide are escaped.
//
// Grouping loses the order between names, so this is not how a list marshals.
func (p *SearchParams) GroupedJSON() []byte {
	var names []string
	values := map[string][]string{}
	size := len("{}")
	for name, value := range p.All() {
		if values[name] == nil {
			names = append(names, name)
			size += printable.JSONLength(name) + len(":[]")
		}
		values[name] = append(values[name], value)
		size += printable.JSONLength(value) + len(",")
	}

	text := append(make([]byte, 0, size), '{')
	for i, name := range names {
		if i > 0 {
			text = append(text, ',')
		}
		text = printable.AppendJSON(text, name)
		text = append(text, ':')
		list := values[name]
		if len(list) == 1 {
			text = printable.AppendJSON(text, list[0])
			continue
		}
		separator := byte('[')
		for _, value := range list {
			text = append(text, separator)
			text = printable.AppendJSON(text, value)
			separator = ','
		}
		text = append(text, ']')
	}
	return append(text, '}')
}

// SearchParamsFromJSON returns the members of a JSON object as an independent
// list, in their order. An array repeats its name, null is an empty value, and
// numbers and booleans keep their spelling.
//
// An object or array nested further is an [ErrJSONNested] error, whose message
// names the key. Text that is not UTF-8, or that escapes half of a surrogate pair,
// is an [ErrInvalidUTF8] error. The limits of [ParseSearchParams] apply.
func SearchParamsFromJSON(data []byte) (*SearchParams, error) {
	if len(data) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	// The decoder would put U+FFFD in place of such bytes, and say nothing.
	if offset := firstMalformed(data); offset >= 0 {
		return nil, &Error{Cause: ErrInvalidUTF8, Offset: offset, Fatal: true}
	}
	r := jsonReader{data: data, decoder: json.NewDecoder(bytes.NewReader(data))}
	r.decoder.UseNumber()
	if token, err := r.decoder.Token(); err != nil || token != json.Delim('{') {
		return nil, expected("an object, which starts with {", 0)
	}
	for wanted := "a name in double quotes, or }"; ; wanted = "a comma and a name in double quotes, or }" {
		token, err := r.decoder.Token()
		if err != nil {
			return nil, expected(wanted, r.offset())
		}
		name, isName := token.(string)
		if !isName {
			break
		}
		if err := r.readValue(name); err != nil {
			return nil, err
		}
	}
	end := r.offset()
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, expected("nothing after the object", end)
	}
	return &r.params, nil
}

// expected stands in for the decoder's own message, which quotes the input.
func expected(what string, offset int) error {
	return fmt.Errorf("%w: expected %s", &Error{Cause: ErrJSONNotObject, Offset: offset, Fatal: true}, what)
}

// firstMalformed returns the offset of the first byte that is not UTF-8, or of the
// first escape for half of a surrogate pair, or -1.
func firstMalformed(data []byte) int {
	escapedUnit := func(i int) rune {
		if i+len(`\u0000`) > len(data) || data[i] != '\\' || data[i+1] != 'u' {
			return 0
		}
		unit, _ := strconv.ParseUint(string(data[i+2:i+6]), 16, 16)
		return rune(unit)
	}
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			return i
		case r != '\\':
		case !utf16.IsSurrogate(escapedUnit(i)):
			if i+1 < len(data) && data[i+1] == '\\' {
				size++
			}
		case utf16.DecodeRune(escapedUnit(i), escapedUnit(i+6)) == utf8.RuneError:
			return i
		default:
			size = len(`\uD83D\uDE00`)
		}
		i += size
	}
	return -1
}

type jsonReader struct {
	data    []byte
	decoder *json.Decoder
	params  SearchParams
	length  int // of params, with a "&" after each pair
}

// offset returns where the next token starts.
func (r *jsonReader) offset() int {
	return len(r.data) - len(bytes.TrimLeft(r.data[r.decoder.InputOffset():], " \t\r\n"))
}

// readValue appends the pairs for the value that comes next.
func (r *jsonReader) readValue(name string) error {
	for inArray := false; ; {
		token, err := r.decoder.Token()
		if err != nil && inArray {
			return expected("strings, numbers, true, false or null with commas between them, and then ]", r.offset())
		} else if err != nil {
			return expected("a colon, and then a string, number, true, false, null or array", r.offset())
		}
		value := ""
		switch token := token.(type) {
		case string:
			value = token
		case json.Number:
			value = token.String()
		case bool:
			value = strconv.FormatBool(token)
		case json.Delim:
			if token == ']' {
				return nil
			}
			if token == '[' && !inArray {
				inArray = true
				continue
			}
			nested := &Error{Cause: ErrJSONNested, Offset: int(r.decoder.InputOffset()) - 1, Fatal: true}
			return fmt.Errorf("%w, under the key %.64q: expected a plain value", nested, name)
		}

		// A long name before a long array would multiply, so check as it grows.
		if r.params.Len() == maxPairs {
			return refuse(ErrTooManyPairs)
		}
		r.length += percent.Length(name, ascii.KeptByForm) + percent.Length(value, ascii.KeptByForm) + len("=&")
		if r.length > MaxLength+len("&") {
			return refuse(ErrTooLong)
		}
		r.params.Append(name, value)
		if !inArray {
			return nil
		}
	}
}
