package weburl

import (
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestSettersSayWhyTheyRefuse(t *testing.T) {
	for _, c := range []struct {
		input, setter, value string
		want                 Cause
	}{
		{"https://h/", "href", "/a", ErrMissingScheme},
		{"https://h/", "protocol", "a b", ErrSchemeInvalid},
		{"https://h/", "protocol", "git+https", ErrSchemeChange},
		{"https://h:1/", "protocol", "file", ErrSchemeChange},
		{"file://h/", "username", "u", ErrNoCredentialsPort},
		{"a:b", "password", "p", ErrNoCredentialsPort},
		{"a:///b", "port", "1", ErrNoCredentialsPort},
		{"https://h/", "port", "x", ErrPortInvalid},
		{"https://h/", "port", "65536", ErrPortOutOfRange},
		{"a:b", "host", "h", ErrOpaquePath},
		{"a:b", "pathname", "/", ErrOpaquePath},
		{"https://h/", "host", "", ErrHostMissing},
		{"a://u@h/", "hostname", "", ErrHostMissing},
		{"https://h/", "hostname", "g:1", ErrHostnameHasPort},
		{"https://h/", "hostname", "a b", ErrDomainToASCII},
	} {
		expectCause(t, c.setter+" = "+c.value, c.want, applyStep(t, MustParse(c.input), nil, []string{c.setter, c.value}))
	}

	u := MustParse("https://h:8/")
	expectCause(t, "bad port", ErrPortOutOfRange, u.SetHost("g:65536"))
	expect.Equal(t, "the hostname is still set", "https://g:8/", u.Href())
	for _, value := range []string{"http://b.example", "g:/x", "g:?", "g:#"} {
		expectCause(t, value, ErrPortInvalid, u.SetHost(value))
	}
	expect.Equal(t, "empty port", nil, u.SetHost("f:"))
}

func TestSetCredentials(t *testing.T) {
	texts := []string{"", "50%41off", "a:b@c/\t\xFF%", "é +"}
	for _, username := range texts {
		for _, password := range texts {
			u := MustParse("https://old:old@h/")
			expect.Equal(t, "error", nil, u.SetCredentials(username, password))
			checkURL(t, u)
			gotUsername, gotPassword := u.Credentials()
			expect.Equal(t, u.Href(), []string{username, password}, []string{gotUsername, gotPassword})
		}
	}
	u := MustParse("db://h/")
	expect.Equal(t, "error", nil, u.SetCredentials("a-._~$", "'!&()*+,"))
	expect.Equal(t, "symbols", "db://a-._~%24:%27%21%26%28%29%2A%2B%2C@h/", u.Href())
	expectCause(t, "file", ErrNoCredentialsPort, MustParse("file://h/").SetCredentials("u", "p"))
}

func TestChangeScheme(t *testing.T) {
	to := func(scheme string) func(*URL) error { return func(u *URL) error { return u.ChangeScheme(scheme) } }
	runEdits(t, []editCase{
		{"git+https://u:p@Example.org:443?'#f", to("https"), "https://u:p@example.org/?%27#f"},
		{`a://h/b\..\c`, to("HTTP:"), "http://h/b%5C..%5Cc"},
		{"https://h:8/a", to("git+https"), "git+https://h:8/a"},
		{"a:/b", to("file"), "file:///b"},
		{"a:b", to("c"), "c:b"},
		{"a:/other.example/", to("https"), string(ErrSchemeChange)},
		{"file:///other.example/", to("https"), string(ErrSchemeChange)},
		{"mailto:a@other.example", to("https"), string(ErrSchemeChange)},
		{"a://h.1/", to("https"), string(ErrIPv4NonNumericPart)},
		{"a://h:1/", to("file"), string(ErrDomainToASCII)},
		{"a://h/", to("https://other.example/#"), string(ErrSchemeInvalid)},
	})
}
