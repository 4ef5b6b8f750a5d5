package weburl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// GroupedJSON returns the list as a JSON object, with names in the order that
// they first appear. A repeated name has an array, and any other a string.
// Grouping loses the order between names, so this is not how a list marshals.
func (p *SearchParams) GroupedJSON() []byte {
	var names []string
	values := map[string][]string{}
	for name, value := range p.All() {
		if values[name] == nil {
			names = append(names, name)
		}
		values[name] = append(values[name], value)
	}

	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	// Strings always encode, and a Buffer takes any write.
	b.WriteByte('{')
	for i, name := range names {
		if i > 0 {
			b.WriteByte(',')
		}
		encoder.Encode(name)
		b.WriteByte(':')
		if list := values[name]; len(list) == 1 {
			encoder.Encode(list[0])
		} else {
			encoder.Encode(list)
		}
	}
	b.WriteByte('}')
	return bytes.ReplaceAll(b.Bytes(), []byte("\n"), nil) // Encode ends each value with one
}

// SearchParamsFromJSON returns the members of a JSON object as an independent
// list, in their order. An array repeats its name, null is an empty value, and
// numbers and booleans keep their spelling.
//
// An object or array nested further is an [ErrJSONNested] error, whose message
// names the key. The limits of [ParseSearchParams] apply.
func SearchParamsFromJSON(data []byte) (*SearchParams, error) {
	if len(data) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	r := jsonReader{decoder: json.NewDecoder(bytes.NewReader(data))}
	r.decoder.UseNumber()
	if token, err := r.decoder.Token(); err != nil || token != json.Delim('{') {
		return nil, &Error{Cause: ErrJSONNotObject, Fatal: true}
	}
	for {
		token, err := r.decoder.Token()
		if err != nil {
			return nil, r.errorHere(ErrJSONNotObject)
		}
		name, isName := token.(string)
		if !isName {
			break
		}
		if err := r.readValue(name); err != nil {
			return nil, err
		}
	}
	trailing := r.errorHere(ErrJSONNotObject)
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, trailing
	}
	return &r.params, nil
}

type jsonReader struct {
	decoder *json.Decoder
	params  SearchParams
	pairs   int
}

// errorHere leaves out the decoder's own message, which quotes the input.
func (r *jsonReader) errorHere(cause Cause) *Error {
	return &Error{Cause: cause, Offset: int(r.decoder.InputOffset()), Fatal: true}
}

// readValue appends the pairs for the value that comes next.
func (r *jsonReader) readValue(name string) error {
	for inArray := false; ; {
		token, err := r.decoder.Token()
		if err != nil {
			return r.errorHere(ErrJSONNotObject)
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
			nested := r.errorHere(ErrJSONNested)
			nested.Offset--
			return fmt.Errorf("%w, under the key %.64q", nested, name)
		}

		// A long name before a long array would multiply, so check as it grows.
		r.params.Append(name, value)
		if r.pairs++; r.pairs > maxPairs {
			return refuse(ErrTooManyPairs)
		}
		if len(r.params.query) > MaxLength {
			return refuse(ErrTooLong)
		}
		if !inArray {
			return nil
		}
	}
}
