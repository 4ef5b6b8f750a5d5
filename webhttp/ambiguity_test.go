package webhttp

import (
	"bufio"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

var (
	pathPieces = []string{
		"/", "/", "/", "a", "b", "bob", ".", "..", "%2e", "%2E", "%2F", "%2f", "%5C", `\`, "|", "é", "%C3%A9", "%FF", "%25",
		"%252e", "%", "%2", "#", ";", "^", "{", `"`, "'", "(", "[", "*", ":", "@", "%20", "%3F", "+", "https:",
	}
	queryPieces = []string{
		"&", "&", "&", "=", "=", "id", "id", "%69d", "x", "7", ";", "%3B", "%", "%zz", "%25", "+", "%20", "%26", "'", "#", "é",
		"%FF", "?", "/../",
	}
)

func randomText(random *rand.Rand, pieces []string, most int) string {
	var text strings.Builder
	for range random.IntN(most + 1) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func hostileTarget(random *rand.Rand) string {
	target := "/" + randomText(random, pathPieces, 6)
	if random.IntN(3) > 0 {
		target += "?" + randomText(random, queryPieces, 9)
	}
	return target
}

// received returns the request that a server makes of a target, or nil if it refuses that itself.
func received(target string) *http.Request {
	r, _ := http.ReadRequest(bufio.NewReader(strings.NewReader("GET " + target + " HTTP/1.1\r\nHost: h.test\r\n\r\n")))
	return r
}

// valuesOf returns the values that u has for each of the names in theirs.
func valuesOf(u *weburl.URL, theirs url.Values) url.Values {
	ours := url.Values{}
	for name, value := range u.QueryPairs() {
		if theirs.Has(name) {
			ours.Add(name, value)
		}
	}
	return ours
}

// segmentMux calls handle with the segments that it routed by, for a path of up to seven.
func segmentMux(handle func(r *http.Request, segments []string)) *http.ServeMux {
	mux := http.NewServeMux()
	names := strings.Split("abcdefg", "")
	for n := range len(names) + 1 {
		pattern := ""
		for _, name := range names[:n] {
			pattern += "/{" + name + "}"
		}
		handler := func(last ...string) http.HandlerFunc {
			return func(_ http.ResponseWriter, r *http.Request) {
				var segments []string
				for _, name := range names[:n] {
					segments = append(segments, r.PathValue(name))
				}
				handle(r, append(segments, last...))
			}
		}
		mux.Handle(pattern+"/{$}", handler(""))
		if n > 0 {
			mux.Handle(pattern, handler())
		}
	}
	return mux
}

func TestAnAcceptedRequestIsReadAsTheMuxReadsIt(t *testing.T) {
	var target string
	var accepted, refused int
	mux := segmentMux(func(r *http.Request, segments []string) {
		u, err := RequestURL(r, weburl.Origin{})
		if err != nil {
			expect.Equal(t, target+" is ambiguous", true, errors.Is(err, ErrAmbiguous))
			refused++
			return
		}
		accepted++
		ours := slices.Collect(u.Segments())
		if last := len(ours) - 1; ours[last] == "/" {
			ours[last] = "" // the mux gives its own mark for a last slash to the segment "%2F" too
		}
		expect.Equal(t, "segments of "+target, segments, ours)
		expect.Equal(t, "values of "+target, r.URL.Query(), valuesOf(u, r.URL.Query()))
	})

	random := rand.New(rand.NewPCG(32, 1))
	for range 20_000 {
		target = hostileTarget(random)
		if r := received(target); r != nil {
			mux.ServeHTTP(httptest.NewRecorder(), r)
		}
		if r, err := http.NewRequest("GET", "http://h.test"+target, nil); err == nil {
			mux.ServeHTTP(httptest.NewRecorder(), r)
		}
	}
	if accepted < 10_000 || refused < 1000 {
		t.Errorf("only %d requests were accepted, and %d refused", accepted, refused)
	}
}

// A query is refused only if it must be.
func TestARefusedQueryHasTwoReadings(t *testing.T) {
	random := rand.New(rand.NewPCG(32, 2))
	for range 20_000 {
		query := strings.ReplaceAll(randomText(random, queryPieces, 9), "#", "%23")
		theirs, _ := url.ParseQuery(query)
		differs := valuesOf(weburl.MustParse("http://h/?"+query), theirs).Encode() != theirs.Encode()
		_, err := RequestURL(received("/?"+query), weburl.Origin{})
		expect.Equal(t, query, differs, err != nil)
	}
}

func TestAmbiguousRequests(t *testing.T) {
	for target, isAmbiguous := range map[string]bool{
		"/t/bob/%2e%2e/alice/list": true, "/a/.%2E": true, "/./a": true, "/a/.": true, "/..?a": true,
		"/a/...": false, "/a/..%2Fb": false, "/a/%252e": false, "/a?/../": false, "//a//b": false,

		"/t/bob%2Fx/list|": true, "/é%2f": true, `/\%2F`: true,
		"/t/bob%2Fx/list": false, "/t/bob/list|": false, "/%2F(a)[b]!'*": false, "/%2F?|": false, "/|?%2F": false,

		"/?id=7;&id=8": true, "/?id=7&%69d=%": true, "/?a+b=;&a%20b": true, "/?%zz&%25zz": true, "/?=;&=": true,
		"/?x=1;id=8&id=7": false, "/?a=;&a=%": false, "/?a=1&a=2&b=;": false, "/?=;&&a": false,
		"/?%FF=1;&%FE=2": false,

		"/?a" + strings.Repeat("&", 10_000): true,
		"/?a" + strings.Repeat("&", 9_999):  false,
	} {
		unserved, _ := http.NewRequest("GET", "http://h.test"+target, nil)
		for _, r := range []*http.Request{received(target), unserved} {
			_, err := RequestURL(r, weburl.Origin{})
			expect.Equal(t, target, [2]bool{isAmbiguous, isAmbiguous}, [2]bool{err != nil, errors.Is(err, ErrAmbiguous)})
		}
	}

	_, withMost := url.ParseQuery(strings.Repeat("&", maxPairs-1))
	_, withMore := url.ParseQuery(strings.Repeat("&", maxPairs))
	expect.Equal(t, "net/url has our limit", [2]bool{false, true}, [2]bool{withMost != nil, withMore != nil})

	edited, _ := http.NewRequest("GET", "http://h.test/a%2F|", nil)
	edited.URL.Path = "/b"
	expect.Equal(t, "a raw path that is out of date", "http://h.test/b", describe(RequestURL(edited, weburl.Origin{})))
	expect.Equal(t, "no path", "http://h.test/?a", describe(RequestURL(received("http://h.test?a"), weburl.Origin{})))
}

func TestNoRealLinkIsRefused(t *testing.T) {
	ran := 0
	for line := range strings.Lines(string(shareddata.Read(t, "corpus/pages.txt"))) {
		link, err := weburl.Parse(line)
		if err != nil || !isHTTP(link.Scheme()) {
			continue
		}
		r := received(link.Pathname() + link.Search()) // this is what a browser sends
		if r == nil {
			continue // net/http itself refuses a stray "%" in a path
		}
		ran++
		if _, err := RequestURL(r, link.Origin()); err != nil {
			t.Errorf("%v: %v", link, err)
		}
	}
	shareddata.AtLeast(t, 7000, ran)
}
