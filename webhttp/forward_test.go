package webhttp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/urlpattern"
)

var publicOrigin = weburl.MustParse("https://public.test:8443").Origin()

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// forwarded calls Forward with a transport that dials nothing, and returns the status and any request that was sent.
func forwarded(t *testing.T, r *http.Request, public weburl.Origin, target *weburl.URL,
	proxy httputil.ReverseProxy) (int, *http.Request) {
	inner := &script{}
	proxy.Transport = inner
	if proxy.ErrorLog == nil {
		proxy.ErrorLog = log.New(io.Discard, "", 0)
	}
	recorder := httptest.NewRecorder()
	err := Forward(recorder, r, public, target, &proxy)
	expect.Equal(t, "there is an error exactly if nothing was sent", len(inner.requests) == 0, err != nil)
	if len(inner.requests) == 0 {
		return recorder.Code, nil
	}
	return recorder.Code, inner.requests[0]
}

func decodedSegments(escapedPath string) (segments []string) {
	for segment := range strings.SplitSeq(escapedPath[len("/"):], "/") {
		decoded, _ := url.PathUnescape(segment)
		segments = append(segments, decoded)
	}
	return segments
}

func TestTheBackendGetsTheTarget(t *testing.T) {
	arrived := make(chan *http.Request, 1)
	backend := serve(t, func(_ http.ResponseWriter, r *http.Request) { arrived <- r })
	from := urlpattern.MustCompile("*://*:*/:id/*", nil)
	rule, err := urlpattern.NewRule(from, backend.URL+"/v2/{0}?id={id}")
	expect.Equal(t, "error", nil, err)
	proxy := &httputil.ReverseProxy{Transport: backend.Client().Transport}

	random := rand.New(rand.NewPCG(32, 3))
	served := 0
	for range 4000 {
		text := "/7" + hostileTarget(random)
		r := received(text)
		u, err := RequestURL(r, publicOrigin)
		if err != nil {
			continue
		}
		match, _ := from.Exec(u)
		target, err := rule.Apply(match)
		if err != nil {
			continue
		}
		recorder := httptest.NewRecorder()
		if err := Forward(recorder, r, publicOrigin, target, proxy); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		served++

		got := <-arrived
		expect.Equal(t, "path for "+text, slices.Collect(target.Segments()), decodedSegments(got.URL.EscapedPath()))
		want := url.Values{}
		for name, value := range target.QueryPairs() {
			want.Add(name, value)
		}
		expect.Equal(t, "id for "+text, []string{"7"}, want["id"])
		values, err := url.ParseQuery(got.URL.RawQuery)
		expect.Equal(t, "a pair that net/url skips, for "+text, nil, err)
		expect.Equal(t, "values for "+text, want, values)
	}
	if served < 2000 {
		t.Errorf("only %d requests were served", served)
	}
}

func TestWhatIsForwarded(t *testing.T) {
	for _, c := range []struct{ request, target, want string }{
		{"/p/7?id=8", "http://b/product?id=7", "http://b/product?id=7"},
		{"/p/7?x=1;id=8", "http://b/product?id=7&x=1;id=8", "http://b/product?id=7&x=1%3Bid=8"},
		{"/", "http://b/?z=~%2f+&a=%&&b;&a%3B", "http://b/?z=~%2f+&a=%25&&b%3B&a%3B"},
		{"/", "http://b/?f=wght@400;700&q=%3;%%41%4", "http://b/?f=wght@400%3B700&q=%253%3B%25%41%254"},
		{"/a?b", "https://u:p@b:8/c#d%", "https://b:8/c"},
		{"/", "http://b//a%2Fb|/50%?", "http://b//a%2Fb%7C/50%25?"},
		{"/", "http://public.test:8443/", "http://public.test:8443/"},
		{"/", "https://public.test/", "https://public.test/"},

		{"/a/../b", "http://b/", "400"},
		{"*", "http://b/", "400"},
		{"/", "http://b/?id=7&id=8;", "400"},
		{"/", "http://b/?" + strings.Repeat("&", maxPairs), "400"},
		{"/", "http://b/v2/..%2Fadmin", "400"},
		{"/", "http://b/v2/%2e%2E%5Cadmin", "400"},
		{"/", "http://b/v2/..;/admin", "400"},

		{"/", "https://public.test:8443/a", "502"},
		{"/", "https://u@PUBLIC.test:8443/a", "502"},
		{"/", "ws://b/", "502"},
		{"/", "file:///etc/hosts", "502"},
		{"/", "blob:http://b/", "502"},
		{"/", "http://a{b}/", "502"},
		{"/", "", "502"},
	} {
		target, _ := weburl.Parse(c.target)
		status, sent := forwarded(t, received(c.request), publicOrigin, target, httputil.ReverseProxy{})
		got := fmt.Sprint(status)
		if sent != nil {
			got = sent.URL.String()
		}
		expect.Equal(t, c.request+" to "+c.target, c.want, got)
	}
}

func TestATemplateThatIsAPathIsNoOpenProxy(t *testing.T) {
	from := urlpattern.MustCompile("*://*:*/docs/:m*", nil)
	rule, _ := urlpattern.NewRule(from, "/{m}")
	for _, public := range []weburl.Origin{{}, publicOrigin} {
		r := received("/docs/a")
		r.Host = "CHOSEN.test:80"
		u, _ := RequestURL(r, public)
		match, _ := from.Exec(u)
		target, _ := rule.Apply(match)
		status, sent := forwarded(t, r, public, target, httputil.ReverseProxy{})
		expect.Equal(t, "status, and nothing sent", "502 true", fmt.Sprint(status, sent == nil))
	}
}

func TestForwardedHeaders(t *testing.T) {
	backend := serve(t, func(w http.ResponseWriter, r *http.Request) {
		username, password, _ := r.BasicAuth()
		fmt.Fprintln(w, r.Host, username, password)
		for _, name := range []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "Forwarded"} {
			fmt.Fprint(w, r.Header[name])
		}
	})
	host := backend.Listener.Addr().String()
	for _, c := range []struct {
		public         weburl.Origin
		userinfo, want string
	}{
		{publicOrigin, "app:p%40ss@", " app p@ss\n[192.0.2.1][public.test:8443][https][]"},
		{weburl.Origin{}, "", " client own\n[192.0.2.1][h.test][http][]"},
	} {
		r := httptest.NewRequest("GET", "http://H.test:80/", nil)
		r.SetBasicAuth("client", "own")
		for _, name := range []string{"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "Forwarded"} {
			r.Header.Set(name, "forged")
		}
		r.Header.Set("Connection", "X-Forwarded-Host") // a client must not be able to remove ours
		before := r.Header.Clone()
		recorder := httptest.NewRecorder()
		Forward(recorder, r, c.public, weburl.MustParse("http://"+c.userinfo+host), nil)
		expect.Equal(t, "what the backend saw", host+c.want, recorder.Body.String())
		expect.Equal(t, "the request's own headers", before, r.Header)
	}
}

func TestTheProxysSettingsApply(t *testing.T) {
	target := weburl.MustParse("http://b/a")
	_, sent := forwarded(t, received("/"), publicOrigin, target, httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) {
		p.Out.Host = p.Out.Header.Get("X-Forwarded-Host") + p.Out.URL.Path
	}})
	expect.Equal(t, "Rewrite runs last", "public.test:8443/a", sent.Host)

	status, _ := forwarded(t, received("/"), publicOrigin, target, *httputil.NewSingleHostReverseProxy(&url.URL{}))
	expect.Equal(t, "a Director is an error", http.StatusBadGateway, status)

	var handled error
	handler := httputil.ReverseProxy{ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
		handled = err
		w.WriteHeader(http.StatusTeapot)
	}}
	status, _ = forwarded(t, received("/"), publicOrigin, new(weburl.URL), handler)
	expect.Equal(t, "ErrorHandler", "418 true", fmt.Sprint(status, errors.Is(handled, weburl.ErrZeroURL)))
	status, _ = forwarded(t, received("/"), weburl.MustParse("data:,").Origin(), target, handler)
	expect.Equal(t, "a bad origin is not the client's fault", "418 true", fmt.Sprint(status, handled == errPublicOrigin))

	var logged strings.Builder
	logger := httputil.ReverseProxy{ErrorLog: log.New(&logged, "", 0)}
	forwarded(t, received("/"), publicOrigin, weburl.MustParse("ftp://u:hunter2@b/"), logger)
	expect.Equal(t, "ErrorLog", "http: proxy error: "+errNotHTTP.Error()+"\n", logged.String())
}

func TestAClientCannotRespellOurHeaders(t *testing.T) {
	backend := serve(t, func(w http.ResponseWriter, r *http.Request) { r.Header.Write(w) })
	request, _ := http.NewRequest("GET", serve(t, gatewayTo(backend)).URL, nil)
	for _, name := range []string{"X_Forwarded_For", "x-forwarded_HOST", "X.Forwarded~Proto"} {
		request.Header[name] = []string{"forged"}
	}
	for name := range strings.FieldsSeq("X_Forwarded_Fox XaForwarded_For X_Forwarded_Fort X-Real-Ip X-Forwarded-Port") {
		request.Header[name] = []string{"kept"}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	seen, _ := io.ReadAll(response.Body)
	counts := []int{strings.Count(string(seen), "forged"), strings.Count(string(seen), "kept")}
	expect.Equal(t, string(seen), []int{0, 5}, counts)
}

func TestAPairThatTheFormLacksIsNotForwarded(t *testing.T) {
	for query, want := range map[string]error{"a=1;b": ErrAmbiguous, "a=50%": ErrAmbiguous, "a=1%3Bb": nil} {
		r := received("/?" + query)
		r.FormValue("a")
		inner, recorder := &script{}, httptest.NewRecorder()
		target := weburl.MustParse("http://b/?" + query)
		err := Forward(recorder, r, publicOrigin, target, &httputil.ReverseProxy{Transport: inner})
		expect.Equal(t, "error for "+query, true, errors.Is(err, want))
		expect.Equal(t, "400 for "+query, want != nil, recorder.Code == http.StatusBadRequest)
		expect.Equal(t, "sent", want == nil, len(inner.requests) == 1)
	}
}

func TestForwardSaysWhyItFailed(t *testing.T) {
	var logged strings.Builder
	proxy := &httputil.ReverseProxy{Transport: &script{}, ErrorLog: log.New(&logged, "", 0)}
	proxy.ModifyResponse = func(response *http.Response) error {
		return &url.Error{Op: "Get", URL: "http://b/?token=hunter2", Err: io.ErrUnexpectedEOF}
	}
	for _, c := range []struct {
		request, target string
		status          int
		want            error
	}{
		{"/a/../b?token=hunter2", "http://b/", 400, ErrAmbiguous},
		{"*", "http://b/", 400, ErrTarget},
		{"/", "http://b/..%2F?token=hunter2", 400, errClimbs},
		{"/", "http://b/?token=hunter2&token=;", 400, ErrAmbiguous},
		{"/", "https://u:hunter2@public.test:8443/", 502, errOwnOrigin},
		{"/", "http://b/?token=hunter2", 502, io.ErrUnexpectedEOF},
	} {
		recorder := httptest.NewRecorder()
		err := Forward(recorder, received(c.request), publicOrigin, weburl.MustParse(c.target), proxy)
		expect.Equal(t, "status for "+c.target, c.status, recorder.Code)
		expect.Equal(t, fmt.Sprint(err, " is ", c.want), true, errors.Is(err, c.want))
		shown := fmt.Sprintf("%v %+[1]v %#[1]v %s", err, &logged)
		expect.Equal(t, "a secret in "+shown, false, strings.Contains(shown, "hunter2"))
	}
}

// gatewayTo forwards each request to the same path and query on a backend, through one proxy.
func gatewayTo(backend *httptest.Server) http.HandlerFunc {
	proxy := &httputil.ReverseProxy{Transport: backend.Client().Transport}
	return func(w http.ResponseWriter, r *http.Request) {
		Forward(w, r, publicOrigin, weburl.MustParse(backend.URL+r.RequestURI), proxy)
	}
}

func TestAnUpgradePassesThrough(t *testing.T) {
	backend := serve(t, func(w http.ResponseWriter, r *http.Request) {
		conn, buffered, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer conn.Close()
		fmt.Fprintf(conn, "HTTP/1.1 101 \r\nConnection: Upgrade\r\nUpgrade: %s\r\n\r\n", r.Header.Get("Upgrade"))
		line, _ := buffered.ReadString('\n')
		fmt.Fprint(conn, r.RequestURI, " ", line)
	})
	conn, err := net.Dial("tcp", serve(t, gatewayTo(backend)).Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(time.Minute))
	fmt.Fprint(conn, "GET /chat HTTP/1.1\r\nHost: h\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
	reader := bufio.NewReader(conn)
	response, err := http.ReadResponse(reader, nil)
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(conn, "ping")
	echo, _ := reader.ReadString('\n')
	expect.Equal(t, "status and echo", "101/chat ping\n", fmt.Sprint(response.StatusCode, echo))
}

func serveHTTP2(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

// Each line is sent only once the last has come back, so a body that was buffered would stall.
func TestBodiesStreamOverHTTP2(t *testing.T) {
	backend := serveHTTP2(t, func(w http.ResponseWriter, r *http.Request) {
		flush := http.NewResponseController(w).Flush
		flush()
		for lines := bufio.NewScanner(r.Body); lines.Scan(); flush() {
			fmt.Fprintln(w, r.Proto, lines.Text())
		}
	})
	gateway := serveHTTP2(t, gatewayTo(backend))
	client := gateway.Client()
	client.Timeout = time.Minute
	body, send := io.Pipe()
	defer send.Close()
	response, err := client.Post(gateway.URL, "text/plain", body)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	expect.Equal(t, "protocol", "HTTP/2.0", response.Proto)
	echoes := bufio.NewReader(response.Body)
	for _, word := range []string{"one", "two"} {
		fmt.Fprintln(send, word)
		echo, _ := echoes.ReadString('\n')
		expect.Equal(t, "echo", "HTTP/2.0 "+word+"\n", echo)
	}
}

func TestOneProxyServesManyGoroutines(t *testing.T) {
	backend := serve(t, func(w http.ResponseWriter, r *http.Request) { io.WriteString(w, r.RequestURI) })
	gateway := gatewayTo(backend)
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			for j := range 20 {
				target := fmt.Sprintf("/%d?%d", i, j)
				recorder := httptest.NewRecorder()
				gateway(recorder, received(target))
				expect.Equal(t, "what the backend saw", target, recorder.Body.String())
			}
		})
	}
	group.Wait()
}
