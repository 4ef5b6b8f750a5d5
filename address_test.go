package weburl

import (
	"errors"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestParseAddress(t *testing.T) {
	for input, want := range map[string]string{
		" Example.org/x":        "https://example.org/x",
		"localhost:8080":        "https://localhost:8080/",
		"h:80?q":                "https://h:80/?q",
		"[::1]:80":              "https://[::1]:80/",
		"u:p@h":                 "https://u:p@h/",
		"u@h:22/a":              "https://u@h:22/a",
		"u@[::1]":               "https://u@[::1]/",
		"//h/x":                 "https://h/x",
		"192.0.2.1:8":           "https://192.0.2.1:8/",
		"h/?next=http://g":      "https://h/?next=http://g",
		"bücher.example":        "https://xn--bcher-kva.example/",
		"mailto:a@b":            "mailto:a@b",
		"tel:911":               "tel:911",
		"HTTP://h":              "http://h/",
		"http:h":                "http://h/",
		"about:blank":           "about:blank",
		"com.example.app:/done": "com.example.app:/done",
		"fd00::5":               "https://[fd00::5]/",
		"::1/x":                 "https://[::1]/x",
		"u:p@2001:db8::1":       "https://u:p@[2001:db8::1]/",
		"localhost//x":          "https://localhost//x",
	} {
		u, err := ParseAddress(input, "https")
		expect.Equal(t, input, nil, err)
		expect.Equal(t, input, want, u.orZero().href)
	}
	for input, want := range map[string]Cause{
		"":                   ErrHostMissing,
		"/x":                 ErrHostMissing,
		"?q":                 ErrHostMissing,
		"../x":               ErrHostMissing,
		"///x":               ErrHostMissing,
		"two words":          ErrHostMissing,
		"8080":               ErrHostMissing,
		":8080":              ErrHostMissing,
		`C:\a`:               ErrHostMissing,
		"git@h:org/repo.git": ErrSCPAddress,
		"git@h:/srv/repo":    ErrSCPAddress,
		"example.org:http":   ErrPortInvalid,
		"h:99999":            ErrPortOutOfRange,
		"fd00::5:99999":      ErrIPv6InvalidCodePoint,
		"fe80::1%eth0":       ErrIPv6InvalidCodePoint,
		"http//a.test/x":     ErrSchemeInvalid,
		"htps;//a.test":      ErrSchemeInvalid,
		"https/a.test":       ErrSchemeInvalid,
	} {
		expectCause(t, input, want, errorOf(ParseAddress(input, "https")))
	}
	expect.Equal[error](t, "offset", &Error{ErrPortInvalid, 7, true}, errorOf(ParseAddress(" //h\t:8x", "ws")))
	expectCause(t, "default", ErrSchemeInvalid, errorOf(ParseAddress("h", "https://g/")))
}

func TestEdgesOfAnAddress(t *testing.T) {
	for input, want := range map[string]string{
		"a b@h.example": "host-missing",
		"git@h:/repo":   "scp-address",
		"u@h/x":         "https://u@h/x",
		"u@h:":          "https://u@h/",
		"u@h//x":        "https://u@h//x",
		"h:8//x":        "https://h:8//x",
		"h.example//x":  "https://h.example//x",
		"localhost//x":  "https://localhost//x",
		"h//x":          "scheme-invalid",
		"http/x":        "scheme-invalid",
		"h/x":           "https://h/x",
		"http":          "https://http/",
		"s://h":         "s://h",
		"s:text":        "s:text",
		"LocalHost:/x":  "https://localhost/x",
	} {
		u, err := ParseAddress(input, "https")
		cause, _ := errors.AsType[Cause](err)
		expect.Equal(t, input, want, string(cause)+u.orZero().href)
	}
	expectCause(t, "a port alone", ErrHostMissing, MustParse("https://h/").SetHostname(":8"))
}
