package url_test

import (
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	std "net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/net/url"
)

func exportedNames(t *testing.T, path string) (names []string) {
	pkg, err := build.Import(path, ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for name, object := range file.Scope.Objects {
			if token.IsExported(name) {
				names = append(names, object.Kind.String()+" "+name)
			}
		}
	}
	return names
}

func TestExportedNames(t *testing.T) {
	want, got := append(exportedNames(t, "net/url"), "func Resolve"), exportedNames(t, ".")
	expect.Equal(t, "names", slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
}

func TestForwardedFunctions(t *testing.T) {
	const text = "a b+/%41;é"
	both := func(s string, err error) string { return fmt.Sprint(s, err) }
	expect.Equal(t, "User", std.User(text), url.User(text))
	expect.Equal(t, "UserPassword", std.UserPassword("u", text), url.UserPassword("u", text))
	expect.Equal(t, "PathEscape", std.PathEscape(text), url.PathEscape(text))
	expect.Equal(t, "QueryEscape", std.QueryEscape(text), url.QueryEscape(text))
	expect.Equal(t, "PathUnescape", both(std.PathUnescape(text)), both(url.PathUnescape(text)))
	expect.Equal(t, "QueryUnescape", both(std.QueryUnescape(text)), both(url.QueryUnescape(text)))
	values, err := url.ParseQuery("a=1&b=;")
	expect.Equal(t, "ParseQuery", "map[a:[1]] true", fmt.Sprint(values, err != nil))
	u, _ := url.ParseRequestURI("//H/../a#b")
	expect.Equal(t, "ParseRequestURI", &std.URL{Path: "//H/../a#b", RawPath: "//H/../a#b"}, u)
}

func TestSoundReadingsStay(t *testing.T) {
	for _, input := range []string{
		"https://s3.example/bucket/../other/key", "https://h/.", "https://h/%2e%2e/a",
		"https://{tenantId}", "https://NAS.test:443", "HTTP://h:/", "http://:8080",
		"http://[fe80::1%25en0]:0080/", "http://[2001:DB8::1]", "http://[0:0:0:0:0:0:0:1]/",
		"http://[::ffff:192.0.2.1]:1", "https://%61pi.example/v1", "https://é%2Eexample", "https://",
		"https:///", "https:a:b", "http://h:99999", "http://a.123/", `https://h/a\b|é`,
		"https://h?sig=a'b&c=é<", "http://u:@h", "http://@h#", "https://h/a ", " /a", "//",
		"//H/a/../b?", "/.//x", `a\b`, "", "*", "?q", "file:app.db?a b", "file:///a",
		"postgres://u:p@h1:5432,h2:5432/db", "s3://Bücher/a/../b%2F|", "tcp://:8080", "localhost:8080",
	} {
		want, theirErr := std.Parse(input)
		got, err := url.Parse(input)
		expect.Equal(t, input, fmt.Sprint(theirErr), fmt.Sprint(err))
		expect.Equal(t, input, want, got)
	}
}

func TestMending(t *testing.T) {
	// Each result is what net/url gives for the text on the right.
	for input, same := range map[string]string{
		"HTTPS://Bücher.example:443/a/../b": "https://xn--bcher-kva.example:443/a/../b",
		"http://\u212A.example":             "http://k.example",
		"//bu\u0308cher.xn--9CA:80":         "//xn--bcher-kva.xn--9ca:80",
		"db://u:100%@h":                     "db://u:100%25@h",
		"db://u:%41^@h":                     "db://u:%41%5E@h",
		"http://b%C3%BCcher.example/":       "http://xn--bcher-kva.example/",
		"http://u^[:%zzé@H/":                "http://u%5E%5B:%25zz%C3%A9@H/",
		"ws://u^@[0:0::1]:":                 "ws://u%5E@[0:0::1]:",
		"postgres://app:b{c}@db/shop":       "postgres://app:b%7Bc%7D@db/shop",
		// Go 1.26.0 takes a list of hosts with ports only under this scheme.
		"postgres://u:100%|@h1:1,Bücher:2/%2F|?a b": "postgres://u:100%25%7C@h1:1,Bücher:2/%2F|?a b",

		"https://H/./100%|?%#%":    "https://H/./100%25%7C?%#%25",
		"http://[fe80::1%25en0]/%": "http://[fe80::1%25en0]/%25",
		"/%2f/x|":                  "/%2f/x%7C",
		"../é%2F?a b'#é":           "../%C3%A9%2F?a%20b'#é",
	} {
		want, err := std.Parse(same)
		if err != nil {
			t.Fatal(err)
		}
		got, err := url.Parse(input)
		expect.Equal(t, input, nil, err)
		expect.Equal(t, input, want, got)
	}
}

func TestErrors(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for input, want := range map[string]string{
		`/\other.example`:                              "a browser would find a host",
		`\\other.example`:                              "a browser would find a host",
		"///other.example":                             "a browser would find a host",
		" //other.example":                             "a browser would find a host",
		"https:other.example":                          "a browser would find a host",
		"https:/other.example#\n":                      "a browser would find a host",
		"https:///u:hunter2@other.example":             "a browser would find a host",
		"https://h/\r\nX-Extra: 1":                     "control character",
		"/\t/other.example":                            "control character",
		" https://h/%":                                 "first path segment",
		`http://good.example\@other.example/`:          "masked part",
		`http://good.example\a`:                        "invalid character",
		"https://a{b}/":                                "invalid character",
		"https://a\uFF5Bb/":                            "net/url-host",
		"127.0.0.1:8080":                               "first path segment in URL cannot contain colon",
		" javascript:x":                                "first path segment in URL cannot contain colon",
		"https://u:hun/ter2@h/":                        `"https://xxxxx@h/"`,
		"https://h:x/?token=hunter2":                   "invalid port",
		"postgres://u:hun/ter2@h/":                     "credentials",
		"postgres://u:hun#ter2@h/":                     "credentials",
		"postgres://u:hun ter2@h/":                     "credentials",
		"postgres://u:hun\\ter2@h/":                    "credentials",
		"https://h.example is mine, mail me@x.example": "credentials",
		"https://h.example\u3000me@x.example":          "credentials",
		"postgres://u:hu%zz%41@h/":                     "credentials",
		"https://hu%41:ter2%@h/":                       "credentials",
		"https://u:hunter2@0x7f.1/":                    "write it as 127.0.0.1",
		"http://10.0.0.010/a?email=a@b.c":              "respell the host; write it as 10.0.0.8",
		"http://10.0.0.010/a?email=a@b:c":              "respell the host; write it as 10.0.0.8",
		"http://u:p@ｈｕｎ/ter2@h":                        "respell the host",
		`////:\@h`:                                     "a browser would find a host",
		"https:1 #":                                    "a browser would find a host",
		"postgres://u:hunter2@h:x/":                    `invalid port ":x"`,
		"http://localhost:80a":                         `invalid port ":80a"`,
		"postgres://h:" + long:                         "invalid port",
		"https://u:hunter2@h:" + long + "/":            "invalid port",
	} {
		_, parseError := url.Parse(input)
		_, joinError := url.JoinPath(input, "a")
		for _, err := range []error{parseError, joinError} {
			failure, ok := err.(*url.Error)
			all := fmt.Sprintf("%v %#v", err, err)
			if !ok || !strings.Contains(failure.Error(), want) || len(failure.Error()) > 500 ||
				strings.Contains(all, "hu") || strings.Contains(all, "ter2") {
				t.Errorf("%.40q: got %.500v, want %q", input, err, want)
			}
		}
	}
	if _, err := url.ParseRequestURI("https://u:hun/ter2@h/"); err == nil || strings.Contains(err.Error(), "hun") {
		t.Errorf("ParseRequestURI: got %v", err)
	}
	if _, err := url.Resolve(nil, "https://h:65536"); !errors.Is(err, weburl.ErrPortOutOfRange) {
		t.Errorf("got %v, which does not wrap its cause", err)
	}
	if _, err := url.Parse("a:/%zz"); !errors.Is(err, url.EscapeError("%zz")) {
		t.Errorf("got %v, which is not net/url's error", err)
	}
}

// Whether net/url refuses this depends on the version of Go, and the drop-in follows it.
func TestAListOfHostsIsReadAsNetURLReadsIt(t *testing.T) {
	want, theirErr := std.Parse("db://a:1,b:2/c")
	got, err := url.Parse("db://a:1,b:2/c")
	expect.Equal(t, "refused", theirErr != nil, err != nil)
	expect.Equal(t, "result", want, got)
}

func TestErrorsDoNotShowASecretsLength(t *testing.T) {
	patterns := []string{
		"https://u:S@h:x/", "https://u:S/@h/", "db://u:S@h:x/", "https://h:x/?token=S", "//u:S@[",
		"db://h/%zz?pwd=S",
	}
	for _, pattern := range patterns {
		_, short := url.Parse(strings.ReplaceAll(pattern, "S", "q"))
		_, long := url.Parse(strings.ReplaceAll(pattern, "S", strings.Repeat("q", 300)))
		expect.Equal(t, pattern, short.Error(), long.Error())
	}
}

func TestResolveKeepsTheBasesEscapes(t *testing.T) {
	base, _ := std.Parse("http://h/pub/é%2F..%2F..%2Fadmin/x")
	u, err := url.Resolve(base, "y")
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "result", "http://h/pub/%C3%A9%2F..%2F..%2Fadmin/y", u.String())
}

func TestJoinPath(t *testing.T) {
	for want, parts := range map[string][]string{
		"https://H:443/a%2Fb%7C/d/?q": {"HTTPS://H:443/a%2Fb|?q", "c", "../d/"},
		"https://h/a%2Fb/%C3%A9":      {"https://h/a%2Fb", "é"},
		"https://xn--9ca/100%25/a":    {"https://é/100%", "a"},
		"%2F%2Fh/a%3F":                {"", "%2F%2Fh", "%", "..", "a?"},
		"s3://B/b":                    {"s3://B/a", "../b"},
	} {
		given := slices.Clone(parts)
		got, err := url.JoinPath(parts[0], parts[1:]...)
		expect.Equal(t, "the caller's elements", given, parts)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, "result", want, got)
	}
}

func TestResolve(t *testing.T) {
	base, _ := url.Parse("https://example.org:443/a/b?q#f")
	for ref, want := range map[string]string{
		"":                          "https://example.org/a/b?q",
		"https:c":                   "https://example.org/a/c",
		"1:2":                       "https://example.org/a/1:2",
		"%2e%2e/100%":               "https://example.org/100%25",
		"s3://B/a/../b":             "s3://B/b",
		"itms-services://?action=x": "itms-services://?action=x",
		"//a{b}":                    "",
		"//[":                       "",
	} {
		got := ""
		if u, err := url.Resolve(base, ref); err == nil {
			got = u.String()
		}
		expect.Equal(t, ref, want, got)
	}
	u, _ := url.Resolve(nil, "http://h")
	expect.Equal(t, "no base", "http://h/", u.String())
	if _, err := url.Resolve(&url.URL{Path: "/a"}, "b"); !errors.Is(err, weburl.ErrMissingScheme) {
		t.Errorf("relative base: got %v", err)
	}
}

func TestRequestsArriveWhole(t *testing.T) {
	origin := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		io.WriteString(w, r.RequestURI)
	}))
	defer origin.Close()
	target, _ := url.Parse(origin.URL)
	proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(target))
	defer proxy.Close()

	for c := byte(' '); c <= '~'; c++ {
		char, escape := string(c), fmt.Sprintf("%%%02X", c)
		inPath, inQuery := char, char
		if strings.Contains(" \"<>^`{}%|", char) {
			inPath = escape
		} else if c == '\\' {
			inPath = "/"
		}
		if strings.Contains(` "<>'`, char) {
			inQuery = escape
		}
		wants := map[string]string{
			"/x" + char + "y/..%2Fz":     "/x" + inPath + "y/..%2Fz",
			"/?x" + char + "y":           "/?x" + inQuery + "y",
			"/" + escape + "x?" + escape: "/" + escape + "x?" + escape,
		}
		if c == '#' {
			wants["/x#y/..%2Fz"], wants["/?x#y"] = "/x", "/?x"
		}
		for ref, want := range wants {
			for _, server := range []*httptest.Server{origin, proxy} {
				dropIn, err := url.Resolve(nil, server.URL+ref)
				converted, err2 := weburl.MustParse(server.URL + ref).NetURL()
				if err != nil || err2 != nil {
					t.Fatal(err, err2)
				}
				expect.Equal(t, ref, converted, dropIn)
				// NewRequest parses the text again, with net/url.
				request, _ := http.NewRequest("GET", dropIn.String(), nil)
				expect.Equal(t, ref, want, send(t, server, request))
				request.URL = dropIn
				expect.Equal(t, ref, want, send(t, server, request))
			}
		}
	}
}

func send(t *testing.T, server *httptest.Server, request *http.Request) string {
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func TestEdgesOfMending(t *testing.T) {
	for input, isAccepted := range map[string]bool{
		"/a#\x01%": false, "/a\x7F%": false, // mending must not hide a control character
		"http://[::1%25é]":              false, // net/url prints this zone in a form that it refuses
		`/\` + strings.Repeat("é", 300): false, // a browser has no limit on a label
	} {
		_, err := url.Parse(input)
		expect.Equal(t, input, isAccepted, err == nil)
	}
	// Only a web URL with "%2F" to keep has its elements escaped.
	for _, parts := range [][]string{{"s3://b/a%2Fb", "é"}, {"https://h/a", "(é)"}, {"https://h/a%2Fb", "%"}} {
		expect.Equal(t, parts[0], fmt.Sprint(std.JoinPath(parts[0], parts[1])), fmt.Sprint(url.JoinPath(parts[0], parts[1])))
	}
	_, err := url.Resolve(&url.URL{Path: "/a"}, "https://h/")
	expect.Equal(t, "a relative base is refused for every link", true, errors.Is(err, weburl.ErrMissingScheme))
}

// Go 1.26.0's net/url accepts each of these, with the host "[::1]".
func TestTextBeforeAnIPv6AddressIsRefused(t *testing.T) {
	for _, input := range []string{
		`https://a.example\[::1]/`, `db://a.example\[::1]`, "https://a.example[::1]", "//u@[[::1]/",
	} {
		u, err := url.Parse(input)
		_, isTyped := err.(*url.Error)
		expect.Equal(t, input+" is refused", true, u == nil && isTyped)
	}
}
