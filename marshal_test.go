package weburl

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"flag"
	"testing"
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
	expect(t, "error", nil, json.Unmarshal([]byte(stored), &c))
	expect(t, "value", *MustParse("https://u:p@h/%FF?#"), c.Value)
	expect(t, "pairs", [][2]string{{"?b", "1 2"}, {"a", ""}}, pairsOf(&c.Params))
	text, err := json.Marshal(c)
	expect(t, "error", nil, err)
	expect(t, "text", stored, string(text))

	expectCause(t, "bad URL", ErrMissingScheme, json.Unmarshal([]byte(`{"Pointer":"/a"}`), &c))
	expect(t, "after a bad URL", "a:/.//b", c.Pointer.Href())
}

func TestTiedListUnmarshals(t *testing.T) {
	u := MustParse("https://h/?old#f")
	expect(t, "error", nil, u.SearchParams().UnmarshalText([]byte("a=b c")))
	expect(t, "href", "https://h/?a=b+c#f", u.Href())
}

func TestFlag(t *testing.T) {
	var u URL
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.TextVar(&u, "endpoint", MustParse("https://default.example/"), "")
	expect(t, "default", "https://default.example/", u.Href())
	expect(t, "error", nil, flags.Parse([]string{"-endpoint", "HTTP://h"}))
	expect(t, "set", "http://h/", u.Href())
}

func TestSQL(t *testing.T) {
	u := MustParse("https://u:p@h/?#")
	for _, c := range []struct{ argument, want driver.Value }{{u, u.Href()}, {*u, u.Href()}, {URL{}, nil}, {(*URL)(nil), nil}} {
		got, err := driver.DefaultParameterConverter.ConvertValue(c.argument)
		expect(t, "error", nil, err)
		expect(t, "stored", c.want, got)
	}

	var scanned URL
	var scanner sql.Scanner = &scanned
	buffer := []byte(u.Href())
	expect(t, "error", nil, scanner.Scan(buffer))
	clear(buffer) // drivers reuse theirs
	expectCause(t, "a number", ErrNotText, scanner.Scan(int64(1)))
	expectCause(t, "bad text", ErrMissingScheme, scanner.Scan("/a"))
	expect(t, "scanned", *u, scanned)
	expect(t, "error", nil, scanner.Scan(nil))
	expect(t, "NULL", URL{}, scanned)
}
