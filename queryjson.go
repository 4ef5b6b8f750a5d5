package weburl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/printable"
)

// SearchParamsFromJSON returns the members of a JSON object as an independent
// list, in their order. An array repeats its name, null is an empty value, and
// numbers and booleans keep their spelling. As the name is repeated, the list can be far
// longer than the JSON: 24 KB can give 64 MB.
//
// An object or array nested further is an [ErrJSONNested] error, whose message
// names the key. Text that is not UTF-8, or that escapes half of a surrogate pair,
// is an [ErrInvalidUTF8] error. The limits of [ParseSearchParams] apply.
func SearchParamsFromJSON(data []byte) (*SearchParams, error) {
	if len(data) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	// encoding/json would put U+FFFD in place of such bytes, and say nothing.
	if offset := firstMalformed(data); offset >= 0 {
		return nil, fatalAt(ErrInvalidUTF8, offset)
	}
	r := jsonReader{data: data, decoder: json.NewDecoder(bytes.NewReader(data))}
	r.decoder.UseNumber()
	if err := r.readObject(); err != nil {
		return nil, err
	}
	return &SearchParams{list: r.list}, nil
}

// firstMalformed returns the offset of the first byte that is not UTF-8, or of the
// first escape for half of a surrogate pair, or -1.
func firstMalformed(data []byte) int {
	if !bytes.Contains(data, []byte(`\u`)) && utf8.Valid(data) {
		return -1
	}
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		unit := escapedUnit(data[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			return i
		case bytes.HasPrefix(data[i:], []byte(`\\`)): // the second backslash starts no escape
			size = len(`\\`)
		case utf16.IsSurrogate(unit):
			second := escapedUnit(data[i+len(`\uD83D`):])
			if utf16.DecodeRune(unit, second) == utf8.RuneError {
				return i
			}
			size = len(`\uD83D\uDE00`)
		}
		i += size
	}
	return -1
}

// escapedUnit returns the UTF-16 code unit whose escape starts data, or else 0.
func escapedUnit(data []byte) rune {
	if len(data) < len(`\u0000`) || !bytes.HasPrefix(data, []byte(`\u`)) {
		return 0
	}
	unit, _ := strconv.ParseUint(string(data[2:6]), 16, 16)
	return rune(unit)
}

// A jsonReader reads one flat object with encoding/json. That package's errors quote the
// input, which may be secret, so the reader makes its own from the place where it stopped.
type jsonReader struct {
	data    []byte
	decoder *json.Decoder

	list          form.List
	pairs, length int // of the list, with a "&" after each pair
}

// next reads a token, which the separator must precede unless that is 0. The token is an
// error if the text is malformed there. place is where the token, or the fault, is.
func (r *jsonReader) next(separator byte) (token json.Token, place int, hadSeparator bool) {
	place = r.skipSpace(int(r.decoder.InputOffset()))
	hadSeparator = separator == 0
	if !hadSeparator && place < len(r.data) && r.data[place] == separator {
		place = r.skipSpace(place + 1)
		hadSeparator = true
	}
	token, err := r.decoder.Token()
	if err != nil {
		return err, place, hadSeparator
	}
	return token, place, hadSeparator
}

func (r *jsonReader) skipSpace(i int) int {
	return len(r.data) - len(bytes.TrimLeft(r.data[i:], " \t\r\n"))
}

func expectedAt(place int, what string) error {
	return fmt.Errorf("%w: expected %s", fatalAt(ErrJSONNotObject, place), what)
}

func (r *jsonReader) readObject() error {
	if token, place, _ := r.next(0); token != json.Delim('{') {
		return expectedAt(place, "an object, which starts with {")
	}
	for separator := byte(0); ; separator = ',' {
		token, place, hadSeparator := r.next(separator)
		name, isName := token.(string)
		switch {
		case token == json.Delim('}'):
			return r.readEnd()
		case !hadSeparator:
			return expectedAt(place, "a comma and a name in double quotes, or }")
		case !isName:
			return expectedAt(place, "a name in double quotes")
		}
		if err := r.readMember(name); err != nil {
			return err
		}
	}
}

func (r *jsonReader) readEnd() error {
	if place := r.skipSpace(int(r.decoder.InputOffset())); place < len(r.data) {
		return expectedAt(place, "nothing after the object")
	}
	return nil
}

// readMember reads what follows a name.
func (r *jsonReader) readMember(name string) error {
	const aValue = "a colon, and then a string, number, true, false, null or array"
	const elements = "strings, numbers, true, false or null with commas between them, and then ]"
	token, place, _ := r.next(':')
	if token != json.Delim('[') {
		return r.addValue(name, token, place, aValue)
	}
	for separator := byte(0); ; separator = ',' {
		token, place, _ := r.next(separator)
		if token == json.Delim(']') {
			return nil
		}
		if err := r.addValue(name, token, place, elements); err != nil {
			return err
		}
	}
}

// addValue appends a pair if the token is a plain value. wanted is for the error if it is malformed.
func (r *jsonReader) addValue(name string, token json.Token, place int, wanted string) error {
	switch value := token.(type) {
	case string:
		return r.add(name, value)
	case json.Number:
		return r.add(name, value.String())
	case bool:
		return r.add(name, strconv.FormatBool(value))
	case nil:
		return r.add(name, "")
	}
	if token == json.Delim('{') || token == json.Delim('[') {
		return fmt.Errorf("%w, under the key %.64q: expected a plain value", fatalAt(ErrJSONNested, place), name)
	}
	return expectedAt(place, wanted)
}

func (r *jsonReader) add(name, value string) error {
	// A long name before a long array would multiply, so check as the list grows.
	r.pairs++
	r.length += form.SpelledSize(name, value)
	switch {
	case r.pairs > maxPairs:
		return refuse(ErrTooManyPairs)
	case r.length > MaxLength+len("&"):
		return refuse(ErrTooLong)
	}
	r.list.Append(name, value)
	return nil
}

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
