package webhttp

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

func describe(u *weburl.URL, err error) string {
	switch {
	case errors.Is(err, ErrHost):
		return "bad host"
	case errors.Is(err, ErrTarget):
		return "bad target"
	case errors.Is(err, ErrAmbiguous):
		return "ambiguous"
	}
	return u.Href()
}

func echoURL(public weburl.Origin) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		io.WriteString(w, describe(RequestURL(r, public)))
	})
}

func bodyOf(t *testing.T, response *http.Response, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func get(t *testing.T, client *http.Client, address string) string {
	t.Helper()
	r, err := NewRequest(t.Context(), "GET", weburl.MustParse(address), nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := client.Do(r)
	return bodyOf(t, response, err)
}

func sendRaw(t *testing.T, handler http.Handler, head string) string {
	t.Helper()
	server := httptest.NewUnstartedServer(handler)
	server.Config.DisableGeneralOptionsHandler = true
	server.Start()
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	io.WriteString(conn, strings.ReplaceAll(head, "\n", "\r\n")+"\r\nConnection: close\r\n\r\n")
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	return bodyOf(t, response, err)
}

func TestRequestURLOfRawRequests(t *testing.T) {
	public, _ := weburl.ParseOrigin("https://public.example")
	for head, want := range map[string][2]string{
		"GET /a%20b|é?q=%zz' HTTP/1.1\nHost: H.example:80": {
			"http://h.example/a%20b|%C3%A9?q=%zz%27",
			"https://public.example/a%20b|%C3%A9?q=%zz%27",
		},
		"GET //other.example/x HTTP/1.1\nHost: [::1]:8": {
			"http://[::1]:8//other.example/x",
			"https://public.example//other.example/x",
		},
		"GET /a/../b HTTP/1.1\nHost: h": {"ambiguous", "ambiguous"},
		"GET /b\\..\\c#d?e#f HTTP/1.1\nHost: h": {
			"http://h/b%5C..%5Cc%23d?e%23f",
			"https://public.example/b%5C..%5Cc%23d?e%23f",
		},
		"GET /? HTTP/1.1\nHost: h\nX-Forwarded-Proto: https": {"http://h/?", "https://public.example/?"},
		"GET https://u:p@absolute.example:8?q=/ HTTP/1.1\nHost: h": {
			"http://absolute.example:8/?q=/",
			"https://public.example/?q=/",
		},
		"GET /x HTTP/1.0\nHost: h":            {"http://h/x", "https://public.example/x"},
		"GET /api/v1/x HTTP/1.0":              {"bad host", "https://public.example/api/v1/x"},
		"GET / HTTP/1.1\nHost: h:x":           {"bad host", "https://public.example/"},
		"GET / HTTP/1.1\nHost: :80":           {"bad host", "https://public.example/"},
		"OPTIONS * HTTP/1.1\nHost: h":         {"bad target", "bad target"},
		"CONNECT h:443 HTTP/1.1\nHost: h:443": {"bad target", "bad target"},
		"GET ftp://h/x HTTP/1.1\nHost: h":     {"bad target", "bad target"},
		"GET http:x HTTP/1.1\nHost: h":        {"bad target", "bad target"},
	} {
		expect.Equal(t, head, want, [2]string{sendRaw(t, echoURL(weburl.Origin{}), head), sendRaw(t, echoURL(public), head)})
	}
}

func TestRequestURLWithoutAServer(t *testing.T) {
	r, _ := http.NewRequest("GET", "http://u:p@h/é%41?q#f", nil)
	expect.Equal(t, "a client's request", "http://h/%C3%A9%41?q", describe(RequestURL(r, weburl.Origin{})))
	secure, _ := NewRequest(t.Context(), "GET", weburl.MustParse("https://h/a"), nil)
	expect.Equal(t, "its own scheme", "https://h/a", describe(RequestURL(secure, weburl.Origin{})))
	null, _ := weburl.ParseOrigin("null")
	app, _ := weburl.ParseOrigin("capacitor://localhost")
	for _, public := range []weburl.Origin{weburl.MustParse("example.org:8443").Origin(), null, app} {
		if u, err := RequestURL(r, public); err == nil {
			t.Errorf("the origin %v gives %v", public, u)
		}
	}
	// HTTP/2 lets more through than HTTP/1.1 does.
	for _, r.Host = range []string{"h/a", "u:p@h", "h?q", "h#f", `h\a`, "h\t", " h"} {
		expect.Equal(t, r.Host, "bad host", describe(RequestURL(r, weburl.Origin{})))
	}
	expect.Equal(t, "nil", "bad target", describe(RequestURL(nil, weburl.Origin{})))
}

func TestRequestsArriveWhole(t *testing.T) {
	for _, http2 := range []bool{false, true} {
		echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, r.ProtoMajor == 2, describe(RequestURL(r, weburl.Origin{})))
		})
		server := httptest.NewUnstartedServer(http.StripPrefix("/", echo))
		server.EnableHTTP2 = http2
		server.StartTLS()
		defer server.Close()
		for path, want := range map[string]string{"/100%": "/100%25", "/x|/a%2Fb?%|#f": "/x%7C/a%2Fb?%|", "//h/a": "//h/a"} {
			expect.Equal(t, path, fmt.Sprint(http2, server.URL+want), get(t, server.Client(), server.URL+path))
		}
	}
	if _, err := NewRequest(t.Context(), "GET", nil, nil); !errors.Is(err, weburl.ErrZeroURL) {
		t.Errorf("a nil URL: got %v", err)
	}
}

// redirector sends /from/… on to the location in its query, and describes any other request.
func redirector(t *testing.T) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if location := r.URL.Query().Get("to"); location != "" {
			http.SetCookie(w, &http.Cookie{Name: "c", Value: "1", Path: "/"})
			w.Header().Set("Location", location)
			w.WriteHeader(http.StatusTemporaryRedirect)
			return
		}
		body, _ := io.ReadAll(r.Body)
		secrets := r.Header.Get("Authorization") + r.Header.Get("Cookie")
		io.WriteString(w, strings.TrimSpace(r.RequestURI+" "+secrets+string(body)))
	}))
	t.Cleanup(server.Close)
	return server
}

func TestRedirects(t *testing.T) {
	server := redirector(t)
	client := &http.Client{Transport: Transport(nil)}
	defer client.CloseIdleConnections()
	host := strings.TrimPrefix(server.URL, "http://")
	for location, want := range map[string]string{
		"/docs/50%off":          "/docs/50%25off",
		`\docs\target`:          "/docs/target",
		"b|/c%2Fd?e f":          "/from/b%7C/c%2Fd?e%20f",
		"%2e%2e/x":              "/x",
		`/.//x\y`:               "//x/y",
		"http:x":                "/from/x",
		`HTTP:\\` + host + `\é`: "/%C3%A9",
		"///" + host:            "/",
		"plain":                 "/from/plain",
	} {
		expect.Equal(t, location, want, get(t, client, server.URL+"/from/a?to="+url.QueryEscape(location)))
	}
	_, err := client.Get(server.URL + "?to=" + url.QueryEscape("http://u:hunter2@h.1/"))
	if !errors.Is(err, weburl.ErrIPv4NonNumericPart) || strings.Contains(errors.Unwrap(err).Error(), "hunter2") {
		t.Errorf("a location that a browser refuses: got %v", err)
	}
}

func TestTheClientStaysInCharge(t *testing.T) {
	server := redirector(t)
	jar, _ := cookiejar.New(nil)
	client := &http.Client{Transport: Transport(server.Client().Transport), Jar: jar}
	post := func(location string) string {
		r, _ := NewRequest(
			t.Context(),
			"POST",
			weburl.MustParse(server.URL+"?to="+url.QueryEscape(location)),
			strings.NewReader("+body"),
		)
		r.Header.Set("Authorization", "token+")
		response, err := client.Do(r)
		return bodyOf(t, response, err)
	}
	expect.Equal(t, "same host", "/a token+c=1+body", post(`\a`))
	expect.Equal(t, "another host",
		"/a +body",
		post(`\\`+strings.Replace(server.Listener.Addr().String(), "127.0.0.1", "localhost", 1)+`\a`))

	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	cases := map[string]string{
		"../a":            "../a",
		`\a`:              "/a",
		"app:/done":       "app:/done",
		"myapp://?code=1": "myapp://?code=1",
		"http://a.7/":     "http://a.7/",
	}
	for location, want := range cases {
		response, err := client.Get(strings.Replace(server.URL, "//", "//u:hunter2@", 1) + "?to=" + url.QueryEscape(location))
		bodyOf(t, response, err)
		expect.Equal(t, location, want, response.Header.Get("Location"))
	}
}

// A script answers each URL with the Location headers that it has for it, and keeps the requests.
type script struct {
	locations map[string][]string
	requests  []*http.Request
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	s.requests = append(s.requests, r)
	response := &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: http.NoBody}
	if locations := s.locations[r.URL.Path]; locations != nil {
		response.StatusCode, response.Header["Location"] = http.StatusFound, locations
	}
	return response, nil
}

func follow(start string, locations map[string][]string) (last *http.Request, err error) {
	s := &script{locations: locations}
	r, _ := http.NewRequest("GET", start, nil)
	r.Header.Set("Authorization", "token")
	_, err = (&http.Client{Transport: Transport(s)}).Do(r)
	return s.requests[len(s.requests)-1], err
}

func TestARefererHasNoFragment(t *testing.T) {
	last, err := follow("http://h.test/a#key=1", map[string][]string{"/a": {"/b"}, "/b": {"http://g.test/c"}})
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "last request",
		[]string{"http://g.test/c#key=1", "http://h.test/b"},
		[]string{last.URL.String(), last.Referer()})
}

func TestRedirectsThatFetchRefuses(t *testing.T) {
	for want, cases := range map[string][][]string{
		"/a": {{"/b", "/c"}, {"/b", ""}, {"file:///b"}, {"ftp://h.test/b"}, {"http://a.7/b"}},
		"/b": {{"/b", "/b"}, {`\b`, `\b`}},
	} {
		for _, locations := range cases {
			last, err := follow("http://h.test/a", map[string][]string{"/a": locations})
			expect.Equal(t, fmt.Sprint(locations), fmt.Sprint(want, want == "/a"), fmt.Sprint(last.URL.Path, err != nil))
		}
	}
}

func TestCredentialsOutlastLetterCase(t *testing.T) {
	for location, want := range map[string]string{
		"http://Shop.Test:8/c": "token", "http://shop.test/c%": "token", "//www.Shop.Test/c": "token", "//MyShop.Test/c": "",
	} {
		last, err := follow("http://Shop.Test:8/a", map[string][]string{"/a": {"http://b.Shop.Test/b"}, "/b": {location}})
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, location, want, last.Header.Get("Authorization"))
	}
}

func TestHostsAreComparedAsParsed(t *testing.T) {
	for _, c := range []struct{ start, location, wantHost, wantToken string }{
		{"http://İzmir.test/a", "http://izmir.test/b", "izmir.test", ""},
		{"http://İzmir.test/a", "http://www.izmir.test/b", "www.izmir.test", ""},
		{"http://Bücher.test/a", "http://www.xn--bcher-kva.test/b", "www.Bücher.test", "token"},
		{"http://[0::1]/a", "http://[0::1]/b", "[0::1]", "token"},
		{"http://[0::1]:8/a", "http://[::1]:9/b", "[0::1]:9", "token"},
		{"http://[0::1]/a", "http://[::2]/b", "[::2]", ""},
	} {
		last, err := follow(c.start, map[string][]string{"/a": {c.location}})
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, c.location,
			[]string{c.wantHost, c.wantToken},
			[]string{last.URL.Host, last.Header.Get("Authorization")})
	}
}

func TestALocationKeepsItsKind(t *testing.T) {
	starts := []string{"http://backend:80/v1/dir/page", "http://u:@BACKEND:/v1/dir/page", "http://backend/v1/dir/page"}
	for _, start := range starts {
		from, _ := url.Parse(start)
		for location, want := range map[string]string{
			"next": "", "../dir/next?q": "", "?q": "", "/next": "", "http://other:80/": "", "//other/a": "",
			"50%": "50%25", `..\dir\a|%2F?b c`: "../dir/a%7C%2F?b%20c", "%2e%2E/a": "../a", "1:2": "./1:2", "?a b": "?a%20b",
			"http:a": "a", `\a`: "/a", `/.//a\b`: "/.//a/b", "http://other/%2e": "http://other/",
		} {
			got, err := respell(location, from, from)
			expect.Equal(t, location+" from "+start, cmp.Or(want, location)+"<nil>", got+fmt.Sprint(err))
		}
	}
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestAnInnerTransportThatReturnsNothing(t *testing.T) {
	broken := roundTripFunc(func(*http.Request) (*http.Response, error) { return nil, nil })
	_, err := (&http.Client{Transport: Transport(broken)}).Get("http://h.test/")
	expect.Equal(t, "the client's own error", true, strings.Contains(fmt.Sprint(err), "returned a nil *Response"))
}

type watchedBody struct {
	io.Reader
	isClosed bool
}

func (b *watchedBody) Close() error {
	b.isClosed = true
	return nil
}

func TestARefusalClosesTheBody(t *testing.T) {
	body := &watchedBody{Reader: strings.NewReader("a")}
	r, _ := http.NewRequest("POST", "http://h.test/b", body)
	r.Response = &http.Response{
		Request: httptest.NewRequest("POST", "http://h.test/a", nil),
		Header:  http.Header{"Location": {"/b", "/c"}},
	}
	_, err := Transport(&script{}).RoundTrip(r)
	expect.Equal(t, "refused, and closed", []bool{true, true}, []bool{err != nil, body.isClosed})
}

func TestTheCallersRequestIsUnchanged(t *testing.T) {
	r, _ := http.NewRequest("GET", "http://h.test/b", nil)
	r.Header.Set("Referer", "http://h.test/a#key=1")
	inner := &script{}
	_, err := Transport(inner).RoundTrip(r)
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "given, and sent",
		[]string{"http://h.test/a#key=1", "http://h.test/a"},
		[]string{r.Referer(), inner.requests[0].Referer()})
}

func TestALocationThatBothParsersRefuse(t *testing.T) {
	client := &http.Client{
		Transport:     Transport(&script{locations: map[string][]string{"/a": {"http://h:x/"}}}),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	_, err := client.Get("http://h.test/a")
	expect.Equal(t, "an error, whatever the policy", true, err != nil)
}

// RootRelative is tested here, as its promise is about net/http.
func FuzzRootRelative(f *testing.F) {
	for _, seed := range []string{"/.//g", `#/../\g`, `/a#/../../\g?`, "//u:p@h//g%", `/a/b?c#/../\`, "a://h/\\g"} {
		f.Add(seed)
	}
	page := weburl.MustParse("https://h/login/")
	f.Fuzz(func(t *testing.T, next string) {
		u, err := page.Parse(next)
		if err != nil {
			return
		}
		recorder := httptest.NewRecorder()
		http.Redirect(recorder, httptest.NewRequest("GET", page.Href(), nil), u.RootRelative(), http.StatusFound)
		for _, link := range []string{u.RootRelative(), recorder.Header().Get("Location")} {
			if got, err := page.Parse(link); err != nil || !strings.HasPrefix(got.Href(), "https://h/") {
				t.Fatalf("%q gives %q, which leads to %v, %v", next, link, got, err)
			}
		}
	})
}

func FuzzRespell(f *testing.F) {
	seeds := []string{`\\g\a%`, "/.//a|", "?", "#", "https:a", "//u@h:443", "https://u:p@h:443/a", `..\%2e/1:2|?'`}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, location string) {
		const page = "https://u:p@h/a/b?q"
		from, _ := url.Parse(page)
		respelled, err := respell(location, from, from)
		next, _ := weburl.MustParse(page).Parse(location)
		if err != nil || !isHTTP(next.Scheme()) {
			return
		}
		want, _ := next.NetURL()
		got, err := from.Parse(respelled)
		if err == nil {
			got.Host = strings.TrimSuffix(got.Host, map[string]string{"http": ":80", "https": ":443"}[got.Scheme])
		}
		if err != nil || got.String() != want.String() {
			t.Fatalf("%q becomes %q, which leads to %v, %v; want %v", location, respelled, got, err, want)
		}
	})
}

func TestRespellingAtTheEdges(t *testing.T) {
	for _, c := range []struct{ from, location, want string }{
		{"http://[fe80::1%25en0]/", `\a`, `\a`},       // no browser could have asked
		{"http://h/", "app:/a b", "app:/a b"},         // the client will not follow it
		{"http://h/", "http://h/%", "http://h/%25"},   // an absolute one stays absolute
		{"http://h/", "https:h/%", "https://h/%25"},   // the scheme changes
		{"http://u@h/", "//v@h/%", "http://v@h/%25"},  // so do the credentials
		{"http://h/", "///g/a", "http://g/a"},         // net/url would stay on h
		{"http://h/a/b", " ", "/a/b"},                 // an empty header would be no redirect
		{"http://h/a%2Fb|/c", "d", "/a%2Fb%7C/d"},     // net/url would decode the request's own path
		{"http://h/", "http://a{b}/", "net/url-host"}, // net/http could not send it
	} {
		from, _ := url.Parse(c.from)
		got, err := respell(c.location, from, from)
		if cause, ok := errors.AsType[weburl.Cause](err); ok {
			got = string(cause)
		}
		expect.Equal(t, c.location+" from "+c.from, c.want, got)
	}
}

func TestOnlyTheOneLocationOfARedirectIsRespelled(t *testing.T) {
	for status, locations := range map[int][]string{http.StatusCreated: {`\a`}, http.StatusFound: {`\a`, `\b`}} {
		inner := roundTripFunc(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: status, Header: http.Header{"Location": slices.Clone(locations)}}, nil
		})
		response, _ := Transport(inner).RoundTrip(httptest.NewRequest("GET", "http://h.test/", nil))
		expect.Equal(t, "locations", locations, response.Header.Values("Location"))
	}
}

func TestRedirectsBetweenSchemes(t *testing.T) {
	cases := map[string]string{"http://h.test/a": "https://h.test/b", "ftp://h.test/a": "ftp://h.test/b"}
	for start, location := range cases {
		last, err := follow(start, map[string][]string{"/a": {location}})
		expect.Equal(t, start, location+"<nil>", last.URL.String()+fmt.Sprint(err))
	}
}
