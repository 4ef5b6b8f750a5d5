package weburl_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	std "net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/net/url"
)

// These are the properties of masking. They are outside the package because the
// drop-in's errors must have them too.

// logsOf returns all that the library would put in a log about input, errors apart.
func logsOf(input string) string {
	u, err := weburl.Parse(input)
	if err != nil {
		return ""
	}
	logs := fmt.Sprintf("%s %v %+v", u.Redacted(), u.LogValue(), u)
	if isWebURL := u.IsSpecial() && u.Scheme() != "file"; !isWebURL {
		logs += u.Display()
	}
	return logs
}

func errorsOf(input string) string {
	_, dropInErr := url.Parse(input)
	_, requestErr := url.ParseRequestURI(input)
	_, resolveErr := url.Resolve(nil, input)
	_, err := weburl.Parse(input)
	return fmt.Sprintf("%v %#[1]v %v %#[2]v %v %v", dropInErr, requestErr, resolveErr, err)
}

// hostAsRead finds the host as RFC 3986's reader would. What follows a ";" or a ","
// in the host of a URL that is not special is a list of properties.
var hostAsRead = map[bool]*regexp.Regexp{
	true:  regexp.MustCompile(`^[^:]*:(?://(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*))?`),
	false: regexp.MustCompile(`^[^:]*:(?://(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:;,]*))?`),
}

var noMachinesName = regexp.MustCompile(`^[^.]*[!$()*+{}~][^.]*$`)

func checkHostShows(t *testing.T, input, _ string) {
	u, err := weburl.Parse(input)
	if err != nil {
		return
	}
	read := func(text string) string { return hostAsRead[u.IsSpecial()].FindStringSubmatch(text)[1] }
	for _, shown := range []string{u.Redacted(), u.Display()} {
		unicode, _ := weburl.ParseHost(read(shown))
		isOwn := read(shown) == read(u.Href()) || unicode == u.ParsedHost() && !unicode.IsZero()
		isMaskedPassword := strings.HasPrefix(read(shown), "xxxxx") &&
			u.Username()+u.Password() != "" &&
			noMachinesName.MatchString(u.Hostname())
		if !strings.HasPrefix(shown, u.Protocol()) || !isOwn && !isMaskedPassword {
			t.Fatalf("%q is shown as %q", u, shown)
		}
	}
}

func FuzzHostShows(f *testing.F) {
	weburl.AddInputsAndBases(f)
	f.Fuzz(checkHostShows)
}

func TestTheHostAlwaysShows(t *testing.T) {
	pieces := strings.Fields(`/ / ? # @ @ : :8 ; , & = \ . h bank.example key= ;key= %40 %3Fkey%3D1 u:p@ https:// a:// { "`)
	random := rand.New(rand.NewPCG(5, 6))
	for range 30_000 {
		input := []string{"https://", "db://", "db://h", "https://evil.example", "a:", "file://"}[random.IntN(6)]
		for range random.IntN(9) {
			input += pieces[random.IntN(len(pieces))]
		}
		checkHostShows(t, input, "")
	}
}

const mark = "s3cr3t"

// FuzzSecrets puts a marked password, with anything in its middle, after any username and before any host.
func FuzzSecrets(f *testing.F) {
	starts := []string{"https://", "postgres://", "//", " HT\tTP:\\", "", "file://", "blob:https://", "jdbc:mysql://"}
	for start := range starts {
		for _, middle := range []string{"", "/", "?", "#", "@", "%", " ", ":", "[", "\\", "&", "'", "=//", ";a=", "@l;T="} {
			f.Add(uint8(start), "ser", middle, "host/path")
			f.Add(uint8(start), `.name\#:@example.org`, middle, "host:x/@")
		}
	}
	f.Fuzz(func(t *testing.T, start uint8, user, middle, after string) {
		if strings.Contains(strings.ToLower(user+middle+after), mark[:3]) {
			return
		}
		input := starts[int(start)%len(starts)] + "x" + weburl.PercentEncode(user, weburl.RFC3986Set) + "_:" + mark + middle + mark + "@" + after
		shown := errorsOf(input)
		hasProperties := strings.HasPrefix(input, "jdbc:") && readsAsProperty.MatchString(middle)
		if !hasProperties && !readsAsAnotherURL.MatchString(middle) {
			shown += logsOf(input)
			// In a sentence, a space or a quote may end a URL.
			if !strings.ContainsFunc(middle, func(r rune) bool { return r <= ' ' || strings.ContainsRune("\"'`", r) }) {
				shown += weburl.MaskSecrets(input)
			}
		}
		if strings.Contains(shown, mark) {
			t.Fatalf("%q leaks: %s", input, shown)
		}
	})
}

// With these in a password, the text is a sound URL too: "a:b://c@h" has the scheme b,
// and "a://u:p@c/d@h" has the host c, which must show.
var readsAsAnotherURL = regexp.MustCompile(`(?s):\s*/\s*/|@.*[/\\?#]`)

// "jdbc:a://u:p@c;user=d@h" has the host c too, and then a property.
var readsAsProperty = regexp.MustCompile(`(?s)@.*;.*=`)

// FuzzNamedSecrets puts a marked value, encoded as a careful writer would, after any URL.
func FuzzNamedSecrets(f *testing.F) {
	names := []string{"password", "X-Amz-Signature", "user[pwd]", "code", "client_secret_2", "apikey"}
	befores := []string{
		"https://h.example/", "db://u:p@h:1/a@b?x=y", "a:b", "https://h/?next=https://g/", "db://h;a=b",
		"file:///#", "s:?'/s://",
	}
	for i, before := range befores {
		f.Add(before, uint8(i), "a b&c@d", uint8(i))
	}
	f.Fuzz(func(t *testing.T, before string, name uint8, middle string, layers uint8) {
		u, err := weburl.Parse(before)
		if err != nil || strings.Contains(strings.ToLower(u.Href()+middle), mark[:3]) {
			return
		}
		u.AppendQueryPair(names[int(name)%len(names)], mark+middle+mark)
		for range layers % 8 {
			inner := u.Href()
			u = weburl.MustParse("https://outer.example/")
			u.AppendQueryPair("next", inner)
		}
		shown := logsOf(u.Href())
		if !strings.ContainsAny(u.Href(), " \"'`") { // in a sentence, these may end a URL
			shown += weburl.MaskSecrets(u.Href())
		}
		if strings.Contains(shown, mark) {
			t.Fatalf("%q leaks: %s", u, shown)
		}
	})
}

// People paste generated passwords into URLs without escaping them.
func TestUnescapedPasswords(t *testing.T) {
	const trials = 10_000 // of each form
	const alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	cases := map[string]int{alphanumeric + "+/": 0, alphanumeric + "!#$%&()*+,-./:;<=>?@[]^_{|}~": 2 * trials / 100}
	for alphabet, allowed := range cases {
		random, leaks := rand.New(rand.NewPCG(9, 10)), 0
		for _, form := range []string{"postgres://alice:%s@db.example:5432/app", "https://alice:%s@db.example/app"} {
			for range trials {
				password := make([]byte, 20)
				for i := range password {
					password[i] = alphabet[random.IntN(len(alphabet))]
				}
				showsIn := func(text string) bool {
					for i := range len(password) - 4 {
						if strings.Contains(text, string(password[i:i+5])) {
							return true
						}
					}
					return false
				}
				input := fmt.Sprintf(form, password)
				if showsIn(logsOf(input) + weburl.MaskSecrets(input)) {
					leaks++
				}
				if showsIn(errorsOf(input)) {
					t.Fatalf("%q shows in an error: %s", input, errorsOf(input))
				}
			}
		}
		t.Logf("with %d characters, %d of %d show", len(alphabet), leaks, 2*trials)
		if leaks > allowed {
			t.Errorf("at most %d may show", allowed)
		}
	}
}

// A URL that is built from data has nothing that ends it early in a sentence.
func TestTextHidesWhatRedactedHides(t *testing.T) {
	random := rand.New(rand.NewPCG(40, 6))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	hostile := func(word string) string {
		symbols := func() (text string) {
			for range random.IntN(4) {
				text += pick(strings.Split(" \t\n!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~é\xFF", "")...)
			}
			return text
		}
		return symbols() + word + symbols() + word + symbols()
	}
	for range 20_000 {
		u := weburl.MustParse(pick("https://h.example/a", "postgres://db:5432/app?x=1", "redis://h", "ftp://[::1]/#f"))
		err := errors.Join(
			u.SetCredentials(pick("", "app", hostile("UUU")), pick("", hostile("PPP"), hostile("PPP"))),
			u.SetQueryPair(pick("token", "password", "code", "user[pwd]", "q"), hostile("VVV")),
		)
		if err != nil {
			t.Fatal(err)
		}
		sentence := fmt.Sprintf(pick("%s", "dial %s: refused", "see (%s), or not", "url='%s' failed", "Get %q: EOF"), u)
		masked := weburl.MaskSecrets(sentence)
		for _, word := range []string{"UUU", "PPP", "VVV"} {
			if strings.Contains(masked, word) && !strings.Contains(u.Redacted(), word) {
				t.Fatalf("%q is masked as %q, and redacted as %q", sentence, masked, u.Redacted())
			}
		}
	}
}

// net/url cuts a URL at its "#", so its error has a password with no "@" after it.
func TestARealErrorOfNetURLIsMasked(t *testing.T) {
	for _, username := range []string{"bob", "a.b", "localhost", "192.0.2.1", "Bob.Smith", `a.b\jo`} {
		input := "http://" + username + ":" + mark + "#x@h"
		_, err := std.Parse(input)
		if masked := weburl.MaskSecrets(err.Error()); strings.Contains(masked, mark) {
			t.Errorf("%q leaks: %s", input, masked)
		}
	}
}
