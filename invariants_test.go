package weburl

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/secret"
)

func expectCause(t testing.TB, what string, want Cause, err error) {
	t.Helper()
	if _, typed := errors.AsType[*Error](err); !typed || !errors.Is(err, want) {
		t.Errorf("%s: got error %v, want %s", what, err, string(want))
	}
}

func pairsOf(params *SearchParams) [][2]string {
	pairs := [][2]string{}
	for name, value := range params.All() {
		pairs = append(pairs, [2]string{name, value})
	}
	return pairs
}

// checkURL holds what is true of every URL, however it was made.
func checkURL(t testing.TB, u *URL) {
	t.Helper()
	if strings.ContainsFunc(u.href, func(r rune) bool { return r < ' ' || r > '~' }) {
		t.Fatalf("%q is not printable ASCII", u.href)
	}
	if want := locate(u.href); want != *u {
		t.Fatalf("offsets of %q:\nwant %v\n got %v", u.href, want.offsets, u.offsets)
	}
	if again, err := Parse(u.href); err != nil || *again != *u && !becameFileURL(u) {
		t.Fatalf("%q parses back as %v, %v", u.href, again, err)
	}
	query, _ := u.Query()
	if want, got := referencePairs(query), pairsOf(u.SearchParams()); !slices.Equal(want, got) {
		t.Fatalf("pairs of %q: want %q, got %q", u.href, want, got)
	}
	checkNetURL(t, u)

	other := *u
	if u.Password() != "" && (other.SetPassword("other") != nil || other.LogValue().String() != u.Redacted()) {
		t.Fatalf("%q is logged as %q, which depends on the password", u, u.Redacted())
	}
	if u.Redacted() != secret.Replace(u.href, secret.InURL(u.href, CanParse)) {
		t.Fatalf("the quick test misses the secret in %q", u)
	}
}

// checkNetURL holds the conversion to its promise, also once net/url has written and read it again.
func checkNetURL(t testing.TB, u *URL) {
	n, err := u.NetURL()
	if errors.Is(err, ErrNetURLHost) || errors.Is(err, ErrNetURLPath) && !u.hasHost() {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	again, err := url.Parse(n.String())
	if err != nil {
		t.Fatalf("%q: %v", u, err)
	}
	query, _ := u.Query()
	username, password := u.Credentials()
	want := append([]string{u.Scheme(), username, password, u.Host(), query}, slices.Collect(u.Segments())...)
	for _, n := range []*url.URL{n, again} {
		password, _ := n.User.Password()
		got := []string{n.Scheme, n.User.Username(), password, n.Host, n.RawQuery}
		for _, segment := range strings.Split(n.EscapedPath(), "/")[1:] {
			got = append(got, PercentDecode(segment, KeepPlus))
		}
		if !slices.Equal(want, got) {
			t.Fatalf("%q in net/url: want %q, got %q", u, want, got)
		}
	}
}

// becameFileURL names the standard's two exceptions to the round trip. Changing
// the scheme to file keeps a host "localhost" and a first segment such as "C|",
// though parsing a file URL drops the one and respells the other.
func becameFileURL(u *URL) bool {
	path := u.Pathname()
	return u.Scheme() == "file" &&
		(u.Hostname() == "localhost" || ascii.At(path, 2) == '|' && startsWithDriveLetter(path[1:]))
}

// locate derives a record from its text alone, without the parser.
func locate(href string) URL {
	u := URL{href: href}
	rest, fragment, ok := strings.Cut(href, "#")
	if ok {
		u.hashLength = uint32(len(fragment) + 1)
	}
	rest, _, _ = strings.Cut(rest, "?")
	u.pathEnd = uint32(len(rest))
	scheme, rest, _ := strings.Cut(rest, ":")
	u.pathStart = uint32(len(scheme) + 1)
	if strings.HasPrefix(rest, "/.//") {
		u.pathStart += 2
	}
	if rest, ok = strings.CutPrefix(rest, "//"); ok {
		authority, _, _ := strings.Cut(rest, "/")
		u.hostStart = u.pathStart + uint32(2+strings.Index(authority, "@")+1)
		u.pathStart += uint32(2 + len(authority))
	}
	return u
}

// referencePairs is the form parser, written for plainness and not for speed.
func referencePairs(query string) [][2]string {
	decode := func(s string) string {
		var text []byte
		for s = strings.ReplaceAll(s, "+", " "); s != ""; {
			piece, size := s[:1], 1
			if decoded, err := url.PathUnescape(s[:min(3, len(s))]); s[0] == '%' && err == nil {
				piece, size = decoded, 3
			}
			text, s = append(text, piece...), s[size:]
		}
		return referenceUTF8(string(text))
	}
	pairs := [][2]string{}
	for _, pair := range strings.FieldsFunc(query, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		pairs = append(pairs, [2]string{decode(name), decode(value)})
	}
	return pairs
}

// referenceUTF8 is the Encoding Standard's UTF-8 decoder. It shares no code with the library's, or with x/text.
// https://encoding.spec.whatwg.org/#utf-8-decoder
func referenceUTF8(s string) string {
	var valid strings.Builder
	for s != "" {
		size, low, high := 0, byte(0x80), byte(0xBF) // size stays 0 if no character starts with s[0]
		switch lead := s[0]; {
		case lead <= 0x7F:
			size = 1
		case 0xC2 <= lead && lead <= 0xDF:
			size = 2
		case lead == 0xE0:
			size, low = 3, 0xA0
		case lead == 0xED:
			size, high = 3, 0x9F
		case 0xE1 <= lead && lead <= 0xEF:
			size = 3
		case lead == 0xF0:
			size, low = 4, 0x90
		case lead == 0xF4:
			size, high = 4, 0x8F
		case 0xF1 <= lead && lead <= 0xF3:
			size = 4
		}
		n := 1
		for ; n < min(size, len(s)) && low <= s[n] && s[n] <= high; n++ {
			low, high = 0x80, 0xBF
		}
		if n == size {
			valid.WriteString(s[:n])
		} else {
			valid.WriteString("\uFFFD")
		}
		s = s[n:]
	}
	return valid.String()
}

// referenceSerialization is the form serializer, written as plainly.
func referenceSerialization(pairs [][2]string) string {
	fix := strings.NewReplacer("~", "%7E", "%2A", "*")
	var parts []string
	for _, pair := range pairs {
		parts = append(parts, fix.Replace(url.QueryEscape(pair[0])+"="+url.QueryEscape(pair[1])))
	}
	return strings.Join(parts, "&")
}

// parseChecked parses input, and holds every other way into the parser to the same answer.
func parseChecked(t testing.TB, input string, base *URL) (*URL, error) {
	t.Helper()
	u, err := base.Parse(input)
	if machine, _ := new(URL).runMachine(input, base, scanned{}); machine.orZero() != u.orZero() {
		t.Fatalf("%q against %v: Parse gives %v, %v; the machine gives %v", input, base, u, err, machine)
	}
	if base.CanParse(input) != (err == nil) {
		t.Fatalf("%q against %v: CanParse disagrees with the error %v", input, base, err)
	}

	var fatal, want []Error
	for problem := range Validate(input, base) {
		if problem.Offset < 0 || problem.Offset > len(input) || sentences[problem.Cause] == "" {
			t.Fatalf("%q against %v: malformed validation error %#v", input, base, problem)
		}
		if problem.Fatal {
			fatal = append(fatal, *problem)
		}
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		want = append(want, *failure)
	} else {
		checkURL(t, u)
	}
	if !slices.Equal(want, fatal) {
		t.Fatalf("%q against %v: Parse fails with %v, and Validate with %v", input, base, want, fatal)
	}
	return u, err
}

var setters = map[string]func(*URL, string) error{
	"href": (*URL).SetHref, "protocol": (*URL).SetProtocol, "username": (*URL).SetUsername,
	"password": (*URL).SetPassword, "host": (*URL).SetHost, "hostname": (*URL).SetHostname,
	"port": (*URL).SetPort, "pathname": (*URL).SetPathname, "search": (*URL).SetSearch, "hash": (*URL).SetHash,
}

// editChecked runs an edit, and holds a refused one to changing nothing.
func editChecked(t testing.TB, u *URL, name string, edit func() error) error {
	t.Helper()
	before := *u
	err := edit()
	checkURL(t, u)
	if err != nil && name == "host" && (errors.Is(err, ErrPortInvalid) || errors.Is(err, ErrPortOutOfRange)) {
		// The standard's exception: the hostname is set though the port is refused.
		expect.Equal(t, "port", before.Port(), u.Port())
	} else if err != nil && before != *u {
		t.Fatalf("%s failed with %v, but changed %q to %q", name, err, before.href, u.href)
	}
	return err
}

// applyStep runs one step of a case: the name of an edit, then its arguments.
func applyStep(t testing.TB, u *URL, params *SearchParams, step []string) error {
	t.Helper()
	return editChecked(t, u, step[0], func() error {
		switch name := step[0]; {
		case name == "params.append":
			params.Append(step[1], step[2])
		case name == "params.set":
			params.Set(step[1], step[2])
		case name == "params.delete" && len(step) == 2:
			params.Delete(step[1])
		case name == "params.delete":
			params.DeleteValue(step[1], step[2])
		case name == "params.sort":
			params.Sort()
		default:
			return setters[name](u, step[1])
		}
		return nil
	})
}

// An editCase expects either a new serialization, or a refusal with a cause.
type editCase struct {
	input string
	edit  func(*URL) error
	want  string
}

func runEdits(t *testing.T, cases []editCase) {
	t.Helper()
	for _, c := range cases {
		u := MustParse(c.input)
		if err := editChecked(t, u, "", func() error { return c.edit(u) }); err != nil {
			expectCause(t, c.input, Cause(c.want), err)
		} else {
			expect.Equal(t, c.input, c.want, u.Href())
		}
	}
}
