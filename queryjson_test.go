package weburl

import (
	"errors"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestFindSearchParams(t *testing.T) {
	for text, want := range map[string]string{
		" https://h/a=b?q=1%262#x=2\n": `{"q":"1&2"}`,
		"https://h/a=b":                `{}`,
		"https://h/??a":                `{"?a":""}`,
		"https://h/#?a=1":              `{}`,
		"mailto:a@h?subject=x":         `{"subject":"x"}`,
		"mailto:a@h":                   `{}`,
		"/a=b":                         `{}`,
		"../a":                         `{}`,
		"a/b=c?d":                      `{"d":""}`,
		"page?a=1":                     `{"a":"1"}`,
		"?a=1":                         `{"a":"1"}`,
		"debug":                        `{"debug":""}`,
		"a=1#b=2":                      `{"a":"1"}`,
		"dc:title=a/b":                 `{"dc:title":"a/b"}`,
		"a/b=1":                        `{"a/b":"1"}`,
		"next=https://h/?a":            `{"next":"https://h/?a"}`,
		"bare&next=/p?a=1":             `{"bare":"","next":"/p?a=1"}`,

		"?tag=json&debug&tag=tools&name=&%22%0A=<%FF>": `{"tag":["json","tools"],"debug":"","name":"","\"\n":"<` + "\uFFFD" + `>"}`,
	} {
		params, err := FindSearchParams(text)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, text, want, string(params.GroupedJSON()))
	}
}

func TestSearchParamsFromJSON(t *testing.T) {
	for object, want := range map[string]string{
		`{"tag":["json","tools"],"debug":true,"empty":null,"skip":[]}`: "tag=json&tag=tools&debug=true&empty=",

		` {"z":9007199254740993,"a":[1.50,-1E400,false,null],"z":"é &"} `: "z=9007199254740993&a=1.50&a=-1E400&a=false&a=&z=%C3%A9+%26",
		`{}`: "",
	} {
		params, err := SearchParamsFromJSON([]byte(object))
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, object, want, params.String())
	}
	texts := []string{
		"", "[]", `"a"`, "{", `{"a"`, `{"a":`, `{"a":1`, `{"a":1,}`, `{"a":[1,]}`, `{"a":[1}`, `{1:2}`,
		`{"a":1]`, "{}{}", "{}x",
	}
	for _, text := range texts {
		expectCause(t, text, ErrJSONNotObject, errorOf(SearchParamsFromJSON([]byte(text))))
	}
	for _, value := range []string{"{}", "[[]]", `[1,{"a":1}]`} {
		_, err := SearchParamsFromJSON([]byte(`{"ok":1,"filter` + strings.Repeat("x", 1000) + `":` + value + "}"))
		expectCause(t, value, ErrJSONNested, err)
		if message := err.Error(); !strings.Contains(message, `"filterx`) || len(message) > 200 {
			t.Errorf("%s: the message is %q", value, message)
		}
	}
}

func TestJSONThatIsNotUnicode(t *testing.T) {
	cases := map[string]int{
		"{\"a\":\"é\xFF\"}":          8,
		"{\"\xC3\":1}":               2,
		`{"a":"\ud83d"}`:             6,
		`{"a":"\ud83d\ude00\ude00"}`: 18,
	}
	for text, offset := range cases {
		got, _ := errors.AsType[*Error](errorOf(SearchParamsFromJSON([]byte(text))))
		expect.Equal(t, text, &Error{ErrInvalidUTF8, offset, true}, got)
	}
	for _, text := range []string{`{"a":"` + "\uFFFD" + `\u0041"}`, `{"a":"\u0041xxd83d"}`} {
		expect.Equal(t, text, nil, errorOf(SearchParamsFromJSON([]byte(text))))
	}
	expectCause(t, "an escape that is cut short",
		ErrJSONNotObject,
		errorOf(SearchParamsFromJSON([]byte(`{"a":"\u`)[:8:8])))
	params, err := SearchParamsFromJSON([]byte(`{"a":"\\ud83d\ud83d\ude00\ufffd"}`))
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "value", `\ud83d😀`+"\uFFFD", params.Get("a"))
}

func TestJSONErrorsNameThePlaceAndNoValue(t *testing.T) {
	// The fault is at the "^", which is not part of the text.
	for marked, want := range map[string]string{
		` ^hunter2`:                  "an object",
		`{^hunter2:1}`:               "expected a name",
		`{"a":1 ^"hunter2":2}`:       "a comma",
		`{"a":1, ^}`:                 "expected a name",
		`{"a" ^"hunter2"}`:           "a colon",
		`{"a" : ^hunter2}`:           "a colon",
		`{"a":^"hunter2\x"}`:         "a colon",
		`{"a":^"hunter2`:             "a colon",
		`{"a":[^,"hunter2"]}`:        "commas",
		`{"a":["hunter2" ^1]}`:       "commas",
		`{"a":["hunter2", ^]}`:       "commas",
		`{"a":["hunter2", ^{}]}`:     "nested",
		`{"a":"hunter2"} ^"hunter2"`: "nothing after",
	} {
		err := errorOf(SearchParamsFromJSON([]byte(strings.Replace(marked, "^", "", 1))))
		failure, _ := errors.AsType[*Error](err)
		expect.Equal(t, marked, strings.Index(marked, "^"), failure.Offset)
		if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", marked, err, want)
		}
	}
}

func TestJSONThatStartsWithNUL(t *testing.T) {
	got, _ := errors.AsType[*Error](errorOf(SearchParamsFromJSON([]byte("\x00{}"))))
	expect.Equal(t, "error", &Error{Cause: ErrJSONNotObject, Offset: 0, Fatal: true}, got)
}
