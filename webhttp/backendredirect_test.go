package webhttp

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

// movedTo is a backend that answers every request with its locations.
type movedTo []string

func (locations movedTo) RoundTrip(*http.Request) (*http.Response, error) {
	header := http.Header{"Location": slices.Clone(locations)}
	return &http.Response{StatusCode: http.StatusFound, Header: header, Body: http.NoBody}, nil
}

// locationAfter returns what the client sees of the backend's location.
func locationAfter(request string, public weburl.Origin, target, location string) (string, error) {
	recorder := httptest.NewRecorder()
	proxy := &httputil.ReverseProxy{Transport: movedTo{location}}
	err := Forward(recorder, received(request), public, weburl.MustParse(target), proxy)
	return recorder.Header().Get("Location"), err
}

func TestARedirectLeadsBackThroughTheGateway(t *testing.T) {
	const public, same = "https://public.test:8443", ""
	for _, c := range []struct{ request, target, location, want string }{
		{"/docs/a/b?q", "http://b:8/v2/a/b?r", "http://b:8/v2/a/b/?s#t", public + "/docs/a/b/?s#t"},
		{"/docs/a/b", "http://u:p@b:8/v2/a/b", "HTTPS://u:p@B:8/v2/login", public + "/docs/login"},
		{"/docs/%61", "http://b/v2/a", "https://b/v2", public + "/docs"},
		{"/docs/", "http://b/", "https://b:80/a%2Fb/50%", public + "/docs/a%2Fb/50%25"},
		{"/docs", "http://b/v2", "http://b/v2/", public + "/docs/"},
		{"/a", "http://b/v2/a", "http://b/v2//other.test", public + "//other.test"},
		{"/a", "http://[::1]:443/a", "https://[0::1]/c", public + "/c"},

		{"/docs/a", "http://b/v2/a", "/v2/c", same},
		{"/docs/a", "http://b/v2/a", "//b/v2/c", same},
		{"/docs/a", "http://b/v2/a", "http:/b/v2/c", same},
		{"/docs/a", "http://b/v2/a", "ws://b/v2/c", same},
		{"/docs/a", "http://b/v2/a", "http://b:8/v2/c", same},
		{"/docs/a", "http://b/v2/a", "http://b@other.test/v2/c", same},
		{"/docs/a", "http://b/v2/a", "http://b/v22", same},
		{"/docs/a", "http://b/v2/a", "http://b/v2/../c", same},
		{"/docs/a", "http://b/v2/a", "http://b/v2/..%2Fc", same},
		{"/docs/a", "http://b/v2/a", "http://[", same},
	} {
		got, err := locationAfter(c.request, publicOrigin, c.target, c.location)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, c.location+" from "+c.target, cmp.Or(c.want, c.location), got)
	}
	for location, want := range map[string]string{"http://b/v2/a/": "/a/", "http://b/v2//other.test": "/.//other.test"} {
		got, _ := locationAfter("/a", weburl.Origin{}, "http://b/v2/a", location)
		expect.Equal(t, location+" with no public origin", want, got)
	}
}

func TestModifyResponseSeesEveryPublicLocation(t *testing.T) {
	var seen []string
	proxy := &httputil.ReverseProxy{Transport: movedTo{"http://b/x", "http://b/y"}}
	proxy.ModifyResponse = func(response *http.Response) error {
		seen = response.Header["Location"]
		return nil
	}
	err := Forward(httptest.NewRecorder(), received("/a"), weburl.Origin{}, weburl.MustParse("http://b/a"), proxy)
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "locations", []string{"/x", "/y"}, seen)
}

func TestARewrittenLocationStaysOnTheOrigin(t *testing.T) {
	random := rand.New(rand.NewPCG(41, 1))
	pick := func(choices string) string {
		list := strings.Split(choices, " ")
		return list[random.IntN(len(list))]
	}
	path := func() (text string) {
		for range random.IntN(5) {
			text += pick(`/ / // /a /a /v2 /other.test /. /.. /%2e%2e \ %2F %5C @ : ? # % ; ` + "\t")
		}
		return text
	}
	rewritten := 0
	for range 20_000 {
		shared := pick("/a / /a/")
		request, target := "/"+path()+shared, "http://b"+pick(" /v2 /")+shared
		location := pick(`http://b http://b https://b/v2 http://u:p@b http://other.test@b http://b\@other.test`) + path()
		public := []weburl.Origin{publicOrigin, {}}[random.IntN(2)]
		if _, err := url.ParseRequestURI(request); err != nil {
			continue
		}
		got, err := locationAfter(request, public, target, location)
		if err != nil || got == location {
			continue
		}
		rewritten++

		page, _ := RequestURL(received(request), public)
		inBrowser, err := page.Parse(got)
		if err != nil || !strings.HasPrefix(inBrowser.Href(), page.Origin().String()+"/") {
			t.Fatalf("for %q, %q becomes %q, which a browser reads as %v", request, location, got, inBrowser)
		}
		inGo, err := url.Parse(got)
		if err != nil || inGo.User != nil || (inGo.Host != "" && inGo.Host != page.Host()) {
			t.Fatalf("for %q, %q becomes %q, which net/url reads as %v", request, location, got, inGo)
		}
	}
	if rewritten < 3000 {
		t.Errorf("only %d locations were rewritten", rewritten)
	}
}
