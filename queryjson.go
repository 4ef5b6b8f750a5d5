package weburl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/printable"
	"github.com/weburl/weburl/internal/whitespace"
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
	r := jsonReader{text: string(data)}
	if err := r.readObject(); err != nil {
		return nil, err
	}
	return &SearchParams{list: r.list}, nil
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
	if !bytes.Contains(data, []byte(`\u`)) && utf8.Valid(data) {
		return -1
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

// A jsonReader reads one flat object. It finds the tokens itself, as json.Decoder is slow
// at that and quotes the input in its errors, and leaves escapes and numbers to encoding/json.
type jsonReader struct {
	text          string
	i             int
	list          form.List
	pairs, length int // of the list, with a "&" after each pair
}

// peek passes over white space, and returns the next byte or 0.
func (r *jsonReader) peek() byte {
	for r.i < len(r.text) && (r.text[r.i] == ' ' || whitespace.IsTab(r.text[r.i])) {
		r.i++
	}
	return ascii.At(r.text, r.i)
}

func (r *jsonReader) eat(c byte) bool {
	found := r.peek() == c
	if found {
		r.i++
	}
	return found
}

func (r *jsonReader) expected(what string) error {
	return fmt.Errorf("%w: expected %s", fatalAt(ErrJSONNotObject, r.i), what)
}

func (r *jsonReader) readObject() error {
	if !r.eat('{') {
		return r.expected("an object, which starts with {")
	}
	for first := true; !r.eat('}'); first = false {
		if !first && !r.eat(',') {
			return r.expected("a comma and a name in double quotes, or }")
		}
		name, ok := r.readString()
		if !ok {
			return r.expected("a name in double quotes")
		}
		if err := r.readMember(name); err != nil {
			return err
		}
	}
	if r.peek(); r.i < len(r.text) {
		return r.expected("nothing after the object")
	}
	return nil
}

// readMember reads what follows a name.
func (r *jsonReader) readMember(name string) error {
	const value = "a colon, and then a string, number, true, false, null or array"
	const element = "strings, numbers, true, false or null with commas between them, and then ]"
	if !r.eat(':') {
		return r.expected(value)
	}
	if !r.eat('[') {
		return r.readPair(name, value)
	}
	for first := true; !r.eat(']'); first = false {
		if !first && !r.eat(',') {
			return r.expected(element)
		}
		if err := r.readPair(name, element); err != nil {
			return err
		}
	}
	return nil
}

// readPair reads a plain value, and appends it to the list.
func (r *jsonReader) readPair(name, wanted string) error {
	if c := r.peek(); c == '{' || c == '[' {
		return fmt.Errorf("%w, under the key %.64q: expected a plain value", fatalAt(ErrJSONNested, r.i), name)
	}
	value, ok := r.readString()
	if !ok {
		value = r.text[r.i:ascii.Scheme.ShortSpan(r.text, r.i)] // a scheme has the bytes of a number or a keyword
		if !json.Valid([]byte(value)) {
			return r.expected(wanted)
		}
		if r.i += len(value); value == "null" {
			value = ""
		}
	}
	// A long name before a long array would multiply, so check as the list grows.
	r.pairs, r.length = r.pairs+1, r.length+form.SpelledSize(name, value)
	switch {
	case r.pairs > maxPairs:
		return refuse(ErrTooManyPairs)
	case r.length > MaxLength+len("&"):
		return refuse(ErrTooLong)
	}
	r.list.Append(name, value)
	return nil
}

// readString moves on only if a well-formed string is next.
func (r *jsonReader) readString() (s string, ok bool) {
	if r.peek() != '"' {
		return "", false
	}
	isPlain := true
	for end := r.i + 1; end < len(r.text); end++ {
		switch c := r.text[end]; {
		case c == '\\' || c < ' ':
			isPlain, end = false, end+1
		case c == '"' && isPlain:
			s, r.i = r.text[r.i+1:end], end+1
			return s, true
		case c == '"':
			var unescaped string
			if ok = json.Unmarshal([]byte(r.text[r.i:end+1]), &unescaped) == nil; ok {
				r.i = end + 1
			}
			return unescaped, ok
		}
	}
	return "", false
}
