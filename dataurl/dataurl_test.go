package dataurl

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

// outcome is the type and the body, or nil for a failure.
func outcome(input string) []string {
	u, _ := weburl.Parse(input)
	data, err := Parse(u)
	if err != nil {
		return nil
	}
	return []string{data.MIMEType.String(), string(data.Body)}
}

func TestParse(t *testing.T) {
	const plain = "text/plain;charset=US-ASCII"
	for input, want := range map[string][]string{
		"data:,a%FF+%?b#c":                       {plain, "a\xFF+%?b"},
		"DATA: Text/HTML ;A=b;a=c;x; BASE64 ,YQ": {"text/html;a=b", "a"},
		`data:;q="a\";b"c;e="",`:                 {`text/plain;q="a\";b";e=""`, ""},
		"data:nonsense;base64,Y%0AW J%6A":        {plain, "abc"},
		"data:;base64,YQ==":                      {plain, "a"},
		"data:;base64;x=y,YQ":                    {"text/plain;x=y", "YQ"},
	} {
		expect.Equal(t, input, want, outcome(input))
	}
	for input, want := range map[string]error{
		"https://h/,":       ErrNotDataURL,
		"data:a#,":          ErrNoComma,
		"data:;base64,YQ=":  ErrBase64,
		"data:;base64,Y":    ErrBase64,
		"data:;base64,Y-_Q": ErrBase64,
	} {
		_, err := Parse(weburl.MustParse(input))
		expect.Equal(t, input, true, errors.Is(err, want))
	}
}

func TestNewRefuses(t *testing.T) {
	cases := map[string]error{
		"":            ErrMIMEType,
		"text":        ErrMIMEType,
		`a/b;c="d,e"`: ErrTypeInURL,
		"a/b#c":       ErrTypeInURL,
		"a/b;c=é":     ErrTypeInURL,
	}
	for mimeType, want := range cases {
		_, err := New(mimeType, nil)
		expect.Equal(t, mimeType, true, errors.Is(err, want))
	}
	_, err := New("a/b", make([]byte, weburl.MaxLength+1))
	expect.Equal(t, "too long", true, errors.Is(err, weburl.ErrTooLong))
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(`Image/SVG+xml; a="b c;\"";d=?`, []byte("\x00\xFF#"))
	f.Fuzz(func(t *testing.T, text string, body []byte) {
		outcome("data:" + text)
		mimeType, err := ParseMIMEType(text)
		if err != nil {
			return
		}
		again, _ := ParseMIMEType(mimeType.String())
		expect.Equal(t, text, mimeType, again)
		if u, err := New(text, body); err == nil {
			if data, err := Parse(u); err != nil || !cmp.Equal(mimeType, data.MIMEType) || !bytes.Equal(body, data.Body) {
				t.Fatalf("%v gives %v, %v", u, data, err)
			}
		}
	})
}

// Each row is the input, then any type, then the bytes; null is a failure.
func TestWPTBodies(t *testing.T) {
	for name, prefix := range map[string]string{"data-urls.json": "", "base64.json": "data:;base64,"} {
		rows := shareddata.Objects[[]json.RawMessage](t, shareddata.Read(t, "wpt/"+name))
		for _, row := range rows {
			input, mimeType, body := "", "text/plain;charset=US-ASCII", []byte{}
			json.Unmarshal(row[0], &input)
			json.Unmarshal(row[len(row)-1], &body)
			if len(row) == 3 {
				json.Unmarshal(row[1], &mimeType)
			}
			want := []string{mimeType, string(body)}
			if string(row[1]) == "null" {
				want = nil
			}
			expect.Equal(t, input, want, outcome(prefix+input))
		}
		shareddata.AtLeast(t, map[string]int{"data-urls.json": 72, "base64.json": 80}[name], len(rows))
	}
}

func TestWPTMIMETypes(t *testing.T) {
	for name, least := range map[string]int{"mime-types.json": 74, "generated-mime-types.json": 881} {
		cases := shareddata.Objects[struct{ Input, Output string }](t, shareddata.Read(t, "wpt/"+name))
		for _, c := range cases {
			mimeType, err := ParseMIMEType(c.Input)
			expect.Equal(t, c.Input, c.Output, mimeType.String())
			expect.Equal(t, c.Input, c.Output == "", err != nil)
		}
		shareddata.AtLeast(t, least, len(cases))
	}
}
