package weburl

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
	"github.com/weburl/weburl/internal/whitespace"
)

func TestParseAddress(t *testing.T) {
	for input, want := range map[string]string{
		" Example.org/x":        "https://example.org/x",
		"localhost:8080":        "https://localhost:8080/",
		"h:80?q":                "https://h:80/?q",
		"[::1]:80":              "https://[::1]:80/",
		"u:p@h":                 "https://u:p@h/",
		"u@h:22/a":              "https://u@h:22/a",
		"u@[::1]:8":             "https://u@[::1]:8/",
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
		"u:p@h:":        "port-invalid",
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
		"LocalHost:/x":  "port-invalid",
	} {
		u, err := ParseAddress(input, "https")
		cause, _ := errors.AsType[Cause](err)
		expect.Equal(t, input, want, string(cause)+u.orZero().href)
	}
	expectCause(t, "a port alone", ErrHostMissing, MustParse("https://h/").SetHostname(":8"))
}

func TestAnAddressHasTheHostThatWasWritten(t *testing.T) {
	for typed, want := range map[string]Cause{
		"www.example,com":          ErrDomainToASCII,
		".com":                     ErrDomainToASCII,
		"*.example.com":            ErrDomainToASCII,
		"a..example":               ErrDomainToASCII,
		"example.com..":            ErrDomainToASCII,
		"example.com'":             ErrDomainToASCII,
		"a~b.example":              ErrDomainToASCII,
		"example，com":              ErrDomainToASCII,
		"192.168.001.010":          ErrIPv4NonDecimalPart,
		"u:p@0x7f.0.0.1:80":        ErrIPv4NonDecimalPart,
		"127.1":                    ErrIPv4TooFewParts,
		"192.0.2.1.":               ErrIPv4EmptyPart,
		"１92.0.2.1":                ErrIPv4NonASCIIInput,
		"%3192.0.2.1":              ErrDomainPercentEncoded,
		"example.com:":             ErrPortInvalid,
		"example.com:/a":           ErrPortInvalid,
		"[::1]:":                   ErrPortInvalid,
		`CORP\bob:pw@proxy:3128`:   ErrInvalidReverseSolidus,
		`good.example\@evil.test/`: ErrInvalidReverseSolidus,
	} {
		for _, start := range []string{"//", "https://", " FTP:\t/", `ws:\\/`} {
			expectCause(t, start+typed, want, errorOf(ParseAddress(start+typed, "http")))
		}
		if typed != "example.com:/a" { // alone, this is an app's scheme and a path
			expectCause(t, typed, want, errorOf(ParseAddress(typed, "http")))
		}
	}
	expectCause(t, "two schemes", ErrPortInvalid, errorOf(ParseAddress("https://https://h/", "ssh")))
	for _, typed := range []string{"john@mail.example", " john.doe+a@mail.example\n", "u@[::1]", "u@fd00::5"} {
		expectCause(t, typed, ErrInvalidCredentials, errorOf(ParseAddress(typed, "https")))
	}

	for _, c := range []struct{ typed, scheme, want string }{
		{"ｅｘａｍｐｌｅ。com", "https", "https://example.com/"},
		{"_a-b.example.", "https", "https://_a-b.example./"},
		{`example.com\path`, "https", "https://example.com/path"},
		{"example.com/@me", "https", "https://example.com/@me"},
		{`example.com/a\@me`, "https", "https://example.com/a/@me"},
		{"fd00::", "https", "https://[fd00::]/"},
		{"https://u:p@192.0.2.1:443", "ssh", "https://u:p@192.0.2.1/"},
		{"https://john@mail.example", "https", "https://john@mail.example/"},
		{"//john@mail.example", "https", "https://john@mail.example/"},
		{"john@mail.example/", "https", "https://john@mail.example/"},
		{"john@mail.example:443", "https", "https://john@mail.example/"},
		{"john.doe:123/pw@proxy", "https", "https://john.doe:123/pw@proxy"},
		{"root@server", "ssh", "ssh://root@server"},
		{"a,b:/", "db", "db://a,b/"},
		{"sip:a@fd00::5", "https", "sip:a@fd00::5"},
		{"file:///a", "https", "file:///a"},
	} {
		u, err := ParseAddress(c.typed, c.scheme)
		expect.Equal(t, c.typed, nil, err)
		expect.Equal(t, c.typed, c.want, u.orZero().href)
	}
}

var plainName = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.?$`)

func TestAnAddressGivesOnlyAPlainHost(t *testing.T) {
	random := rand.New(rand.NewPCG(40, 1))
	accepted := 0
	for range 50_000 {
		typed := randomText(random)
		u, err := ParseAddress(typed, "https")
		if err != nil || !u.kind().IsNetwork() {
			continue
		}
		accepted++
		isPlain := plainName.MatchString(u.Hostname()) || u.ParsedHost().Kind() == IPv6Host
		isAsWritten := u.ParsedHost().Kind() != IPv4Host || strings.Contains(whitespace.Clean(typed), u.Hostname())
		if !isPlain || !isAsWritten {
			t.Fatalf("%q gives %v", typed, u)
		}
	}
	if accepted < 3000 {
		t.Errorf("only %d addresses were accepted", accepted)
	}
}

func TestRealAddressesAreAccepted(t *testing.T) {
	accepted := 0
	for _, name := range []string{"pages.txt", "unicode.txt"} {
		for line := range strings.Lines(string(shareddata.Read(t, "corpus/"+name))) {
			want, err := Parse(line)
			if err != nil || !want.kind().IsNetwork() {
				continue
			}
			_, withoutScheme, _ := strings.Cut(line, "://")
			for _, typed := range []string{line, withoutScheme} {
				got, err := ParseAddress(typed, want.Scheme())
				expect.Equal(t, typed, nil, err)
				expect.Equal(t, typed, want, got)
			}
			accepted++
		}
	}
	shareddata.AtLeast(t, 7900, accepted)
}
