package weburl_test

import (
	"errors"
	"math/rand/v2"
	std "net/url"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/net/url"
	"golang.org/x/text/unicode/norm"
)

// These tests are here, and not beside the drop-in, to share the invariant checker.

func TestDropInFollowsItsRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 30_000 {
		checkDropIn(t, weburl.RandomText(random), []string{"https://base.example/a/b?q", "http://u:p@base.example:443"}[i%2])
	}
}

func FuzzDropIn(f *testing.F) {
	weburl.AddInputsAndBases(f)
	for _, seed := range []string{"http://0:0", `///:\@h`, "https:1 #", "x:/%2F|:x", "db://u:{@h", "//a b@h", "//%61"} {
		f.Add(seed, "")
	}
	f.Fuzz(checkDropIn)
}

func checkDropIn(t *testing.T, input, baseText string) {
	checkParseRule(t, input)
	checkResolve(t, input, baseText)
}

var (
	// components is the generic syntax: scheme, authority, path, query and fragment.
	components  = regexp.MustCompile(`(?s)^(?:([A-Za-z][A-Za-z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$`)
	webScheme   = regexp.MustCompile(`^(?i:https?|wss?|ftp|)$`)
	control     = regexp.MustCompile(`[\x00-\x1F\x7F]`)
	stray       = regexp.MustCompile(`%([^[:xdigit:]]|.[^[:xdigit:]]|.?$)`)
	escape      = regexp.MustCompile(`%[[:xdigit:]]{2}`)
	asciiEscape = regexp.MustCompile(`%[0-7][[:xdigit:]]`)
	beyondLatin = regexp.MustCompile(`[^\x00-\xFF]`)
	port        = regexp.MustCompile(`:\d*$`)
	slash       = regexp.MustCompile(`%2[Ff]`)

	// A link that takes its page's host gives a different one on each of these.
	pages = [2]*weburl.URL{weburl.MustParse("https://one.invalid/"), weburl.MustParse("http://two.invalid/")}
)

// seesEmptyAuthority is true from Go 1.28 on. Before that, net/url takes all of "///a" for the path.
var seesEmptyAuthority = func() bool {
	u, _ := std.Parse("///a")
	return u.Path == "/a"
}()

// hostInABrowser returns the host that input names itself, or "".
func hostInABrowser(input string) string {
	if u, err := weburl.Parse(input); err == nil {
		return u.Hostname()
	}
	one, err := pages[0].Parse(input)
	if two, _ := pages[1].Parse(input); err == nil && two != nil && one.Hostname() == two.Hostname() {
		return one.Hostname()
	}
	return ""
}

// checkParseRule is the rule: each field is net/url's, or input is in a case that the rule names.
func checkParseRule(t *testing.T, input string) {
	got, err := url.Parse(input)
	want, theirErr := std.Parse(input)
	parts := components.FindStringSubmatch(input)
	scheme, authority, path, query, fragment := parts[1], parts[2], parts[3], parts[4], parts[5]
	if strings.HasPrefix(input, "///") && !seesEmptyAuthority {
		path = "//" + path
	}
	host := hostInABrowser(input)
	fail := func(why string) {
		t.Helper()
		t.Fatalf("%q %s: got %#v, %v; net/url gives %#v, %v", input, why, got, err, want, theirErr)
	}

	if err == nil {
		if _, again := url.Parse(got.String()); again != nil {
			fail("prints as text that is refused")
		}
	} else if theirErr == nil && printsAsRefusedText(want) {
		return
	}

	userinfo := authority[:strings.LastIndexByte(authority, '@')+1]
	hostAndPort := authority[len(userinfo):]
	staysRefused := control.MatchString(strings.TrimSuffix(input, fragment)) || strings.Contains(authority, `\`) ||
		strings.ContainsFunc(userinfo, unicode.IsSpace) || asciiEscape.MatchString(hostAndPort)
	isHalfEscaped := stray.MatchString(userinfo) && escape.MatchString(userinfo)
	hasStray := stray.MatchString(path) || stray.MatchString(fragment)
	// Go 1.26.0's net/url accepts these two, and later ones do not.
	losesText := strings.Contains(authority, `\`) || strings.LastIndexByte(hostAndPort, '[') > 0
	switch {
	case losesText:
		if err == nil {
			fail("must be refused")
		}
		return
	case theirErr != nil && (isHalfEscaped || (staysRefused && !strings.Contains(hostAndPort, "%25"))):
		if err == nil {
			fail("must be refused")
		}
		return
	case !webScheme.MatchString(scheme):
		if theirErr != nil && userinfo != "" { // the rest must be as net/url reads it without the userinfo
			want, theirErr = std.Parse(strings.Replace(input, "//"+userinfo, "//u@", 1))
			if theirErr == nil && printsAsRefusedText(want) {
				return
			}
			if theirErr == nil && err == nil {
				name, password, _ := strings.Cut(strings.TrimSuffix(userinfo, "@"), ":")
				gotPassword, _ := got.User.Password()
				if got.User.Username() != weburl.PercentDecode(name, false) ||
					gotPassword != weburl.PercentDecode(password, false) {
					fail("has lost its credentials")
				}
				want.User = got.User
			}
		}
		if (err == nil) != (theirErr == nil) || !cmp.Equal(want, got, cmp.AllowUnexported(std.Userinfo{})) {
			fail("has another scheme")
		}
		return
	case (host != "" && authority == "") || isDisguised(hostAndPort):
		if err == nil {
			fail("must be refused")
		}
		return
	case err != nil && strings.Contains(err.Error(), "respell") && beyondLatin.MatchString(weburl.PercentDecode(hostAndPort, false)):
		return // isDisguised may have another version of Unicode
	case err != nil:
		// net/url cannot carry a backtick or a brace in a host. Spaces at the end are not trimmed.
		if !strings.ContainsAny(host, "`{}") &&
			!errors.Is(err, weburl.ErrNetURLHost) &&
			!strings.Contains(err.Error(), "browser") &&
			theirErr == nil {
			fail("must be accepted")
		}
		if host != "" &&
			!strings.ContainsAny(host, "`{}") &&
			!control.MatchString(input) &&
			!strings.HasSuffix(authority, " ") {
			fail("must be mended")
		}
		return
	case host != "" && host[0] != '[' && !strings.EqualFold(got.Hostname(), strings.Trim(host, "[]")):
		fail("leads a browser to " + host)
	case theirErr != nil:
		if !hasStray && !strings.ContainsAny(authority, "@%") {
			fail("has nothing to mend")
		}
		if got.Opaque == "" && got.Path != weburl.PercentDecode(path, weburl.KeepPlus) ||
			got.Fragment != weburl.PercentDecode(fragment, weburl.KeepPlus) {
			fail("has lost text")
		}
		return
	}

	want.RawQuery = strings.ReplaceAll(query, " ", "%20")
	written := strings.TrimSuffix(strings.TrimSuffix(hostAndPort, ":"+want.Port()), ":")
	if other, err := weburl.ParseHost(written); err == nil && other.Kind() != weburl.IPv6Host &&
		strings.Map(lowerASCII, written) != other.String() && strings.Count(want.Host, ":") <= strings.Count(written, ":")+1 {
		want.Host = other.String() + hostAndPort[len(written):]
	}
	if slash.MatchString(path) && got.Opaque == "" {
		if strings.Count(got.EscapedPath(), "/") != strings.Count(path, "/") {
			fail("has lost an encoded slash")
		}
		want.RawPath = got.RawPath
	}
	if slash.MatchString(fragment) {
		want.RawFragment = got.RawFragment
	}
	if !cmp.Equal(want, got, cmp.AllowUnexported(std.Userinfo{})) {
		fail("differs")
	}
}

// isDisguised reports whether a browser reads a label of the host as more than the same letters.
func isDisguised(hostAndPort string) bool {
	name := weburl.PercentDecode(port.ReplaceAllString(hostAndPort, ""), weburl.KeepPlus)
	host, err := weburl.ParseHost(name)
	if err != nil || host.Kind() == weburl.IPv6Host {
		return false
	}
	written := strings.Split(norm.NFC.String(strings.ToLower(name)), ".")
	inASCII, inUnicode := strings.Split(host.String(), "."), strings.Split(host.Unicode(), ".")
	if len(written) != len(inASCII) {
		return true
	}
	for i, label := range written {
		if label != inASCII[i] && label != strings.ToLower(inUnicode[i]) {
			return true
		}
	}
	return false
}

// printsAsRefusedText reports whether net/url refuses what it prints for u, or reads another
// URL there, or whether a browser finds a host there that u lacks.
func printsAsRefusedText(u *std.URL) bool {
	again, err := std.Parse(u.String())
	if err != nil || again.String() != u.String() {
		return true
	}
	return u.Host == "" && webScheme.MatchString(u.Scheme) && again.Host+hostInABrowser(u.String()) != ""
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

func checkResolve(t *testing.T, ref, baseText string) {
	base, err := weburl.Parse(baseText)
	if err != nil {
		return
	}
	stdBase, err := base.NetURL()
	if err != nil || !strings.HasPrefix(base.Scheme(), "http") {
		return
	}
	want, wantErr := weburl.ParseChecked(t, ref, base)
	got, err := url.Resolve(stdBase, ref)
	if errors.Is(err, weburl.ErrNetURLHost) || errors.Is(err, weburl.ErrNetURLPath) || err != nil && wantErr != nil {
		return
	}
	if err != nil || wantErr != nil || got.Scheme != want.Scheme() || got.Host != want.Host() {
		t.Fatalf("%q against %q gives %v, %v; want %v, %v", ref, base, got, err, want, wantErr)
	}
}
