package weburl

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestJSON(t *testing.T) {
	type config struct {
		Value, Zero  URL
		Pointer, Nil *URL
		Keys         map[URL]int
		Params       SearchParams
	}
	// Users have stored this text, so it must always open.
	const stored = `{"Value":"https://u:p@h/%FF?#","Zero":"","Pointer":"a:/.//b","Nil":null,"Keys":{"ws://h/":1},"Params":"%3Fb=1+2\u0026a="}`
	var c config
	expect.Equal(t, "error", nil, json.Unmarshal([]byte(stored), &c))
	expect.Equal(t, "value", *MustParse("https://u:p@h/%FF?#"), c.Value)
	expect.Equal(t, "pairs", [][2]string{{"?b", "1 2"}, {"a", ""}}, pairsOf(&c.Params))
	text, err := json.Marshal(c)
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "text", stored, string(text))

	expectCause(t, "bad URL", ErrMissingScheme, json.Unmarshal([]byte(`{"Pointer":"/a"}`), &c))
	expect.Equal(t, "after a bad URL", "a:/.//b", c.Pointer.Href())
}

func TestTiedListUnmarshals(t *testing.T) {
	u := MustParse("https://h/?old#f")
	expect.Equal(t, "error", nil, u.SearchParams().UnmarshalText([]byte("a=b c")))
	expect.Equal(t, "href", "https://h/?a=b+c#f", u.Href())
}

func TestFlag(t *testing.T) {
	var u URL
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.TextVar(&u, "endpoint", MustParse("https://default.example/"), "")
	expect.Equal(t, "default", "https://default.example/", u.Href())
	expect.Equal(t, "error", nil, flags.Parse([]string{"-endpoint", "HTTP://h"}))
	expect.Equal(t, "set", "http://h/", u.Href())
}

func TestSQL(t *testing.T) {
	u := MustParse("https://u:p@h/?#")
	cases := []struct{ argument, want driver.Value }{{u, u.Href()}, {*u, u.Href()}, {URL{}, nil}, {(*URL)(nil), nil}}
	for _, c := range cases {
		got, err := driver.DefaultParameterConverter.ConvertValue(c.argument)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, "stored", c.want, got)
	}

	var scanned URL
	var scanner sql.Scanner = &scanned
	buffer := []byte(u.Href())
	expect.Equal(t, "error", nil, scanner.Scan(buffer))
	clear(buffer) // drivers reuse theirs
	expectCause(t, "a number", ErrNotText, scanner.Scan(int64(1)))
	expectCause(t, "bad text", ErrMissingScheme, scanner.Scan("/a"))
	expect.Equal(t, "scanned", *u, scanned)
	expect.Equal(t, "error", nil, scanner.Scan(nil))
	expect.Equal(t, "NULL", URL{}, scanned)
}

func TestEveryEncodingRoundTrips(t *testing.T) {
	type record struct {
		URL, Zero       URL
		Params          SearchParams
		Origin, Opaque  Origin
		Domain, Address Host
	}
	u := MustParse("https://u:p@é.example:8/a?b=c%20d")
	original := record{
		URL:     *u,
		Params:  *u.SearchParams(),
		Origin:  u.Origin(),
		Domain:  u.ParsedHost(),
		Address: MustParse("ws://[::1]").ParsedHost(),
	}
	for name, roundTrip := range map[string]func(*bytes.Buffer, *record) error{
		"JSON": func(b *bytes.Buffer, r *record) error {
			return errors.Join(json.NewEncoder(b).Encode(original), json.NewDecoder(b).Decode(r))
		},
		"XML": func(b *bytes.Buffer, r *record) error {
			return errors.Join(xml.NewEncoder(b).Encode(original), xml.NewDecoder(b).Decode(r))
		},
		"gob": func(b *bytes.Buffer, r *record) error {
			return errors.Join(gob.NewEncoder(b).Encode(original), gob.NewDecoder(b).Decode(r))
		},
	} {
		var got record
		expect.Equal(t, name, nil, roundTrip(new(bytes.Buffer), &got))
		expect.Equal(t, name,
			"{https://u:p@xn--9ca.example:8/a?b=c%20d  b=c+d https://xn--9ca.example:8 null xn--9ca.example [::1]}",
			fmt.Sprint(got))
		expect.Equal(t, name, "DomainHost IPv6Host", fmt.Sprint(got.Domain.Kind(), got.Address.Kind()))
	}
	text, err := u.AppendText([]byte("see "))
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "AppendText", "see "+u.Href(), string(text))
	expectCause(t, "an opaque host", ErrOpaqueHost, errorOf(MustParse("redis://Cache").ParsedHost().MarshalText()))
}

func TestStoredOrigins(t *testing.T) {
	// Users have stored this text, so it must always open.
	const stored = `["https://h:8","null",""]`
	var origins []Origin
	expect.Equal(t, "error", nil, json.Unmarshal([]byte(stored), &origins))
	expect.Equal(t, "null is opaque", true, origins[1].IsOpaque())
	expect.Equal(t, "null is zero", false, origins[1].IsZero())
	expect.Equal(t, "empty text is zero", true, origins[2].IsZero())
	text, _ := json.Marshal(origins)
	expect.Equal(t, "text", stored, string(text))
}

func TestIsZero(t *testing.T) {
	type zeroer interface{ IsZero() bool }
	u := MustParse("https://h/?a")
	for want, values := range map[bool][]zeroer{
		true: {URL{}, SearchParams{}, *MustParse("a:?&").SearchParams(), Origin{}, Host{}},
		false: {
			*u, *u.SearchParams(), *mustParams(t, "="), u.Origin(), MustParse("a:b").Origin(),
			u.ParsedHost(), MustParse("file:///").ParsedHost(),
		},
	} {
		for _, value := range values {
			expect.Equal(t, fmt.Sprintf("%T %[1]v", value), want, value.IsZero())
		}
	}
}
