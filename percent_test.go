package weburl

import (
	"errors"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestEncodeSets(t *testing.T) {
	const punctuation = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	for set, want := range map[EncodeSet]string{
		C0ControlSet:    punctuation,
		FragmentSet:     "!#$%&'()*+,-./:;=?@[\\]^_{|}~",
		QuerySet:        "!$%&'()*+,-./:;=?@[\\]^_`{|}~",
		SpecialQuerySet: "!$%&()*+,-./:;=?@[\\]^_`{|}~",
		PathSet:         "!$%&'()*+,-./:;=@[\\]_|~",
		UserinfoSet:     "!$%&'()*+,-._~",
		ComponentSet:    "!'()*-._~",
		FormSet:         "*-._",
		URISet:          "!#$&'()*+,-./:;=?@_~",
		RFC3986Set:      "-._~",
		200:             "-._~",
	} {
		kept := ""
		for _, c := range punctuation {
			if PercentEncode(string(c), set) == string(c) {
				kept += string(c)
			}
		}
		expect.Equal(t, "kept punctuation", want, kept)
		expect.Equal(t, "the rest", "azAZ09%00%1F%7F%C3%A9%FF", PercentEncode("azAZ09\x00\x1F\x7Fé\xFF", set))
	}
	expect.Equal(t, "spaces", "a+b a%20b", PercentEncode("a b", FormSet)+" "+PercentEncode("a b", ComponentSet))
}

func TestPercentDecode(t *testing.T) {
	const input = "%252F+%2b%c3%A9%FF%zz%4%"
	expect.Equal(t, "KeepPlus", "%2F++é\xFF%zz%4%", PercentDecode(input, KeepPlus))
	expect.Equal(t, "PlusIsSpace", "%2F +é\xFF%zz%4%", PercentDecode(input, PlusIsSpace))

	text, err := PercentDecodeStrict("%25zz+\xC3%A9%EF%BF%BD", PlusIsSpace)
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "strict", "%zz é\uFFFD", text)
	for input, want := range map[string]Error{
		"%C3%A9%":     {ErrInvalidEscape, 6, true},
		"é%4g":        {ErrInvalidEscape, 2, true},
		"%41%F0%9F%z": {ErrInvalidUTF8, 3, true},
		"a\xFF":       {ErrInvalidUTF8, 1, true},
	} {
		got, _ := errors.AsType[*Error](errorOf(PercentDecodeStrict(input, KeepPlus)))
		expect.Equal(t, input, &want, got)
	}
}
