package webhttp

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

func redirected(r *http.Request, target *weburl.URL, code int) string {
	recorder := httptest.NewRecorder()
	Redirect(recorder, r, target, code)
	return fmt.Sprint(recorder.Code, " ", recorder.Header().Get("Location"))
}

func TestLocations(t *testing.T) {
	for target, want := range map[string]string{
		"http://h.test/app#/../admin":           "/app#/../admin",
		"http://h.test/new/https://x.example/a": "/new/https://x.example/a",
		"http://h.test/50%off?50%#50%":          "/50%25off?50%#50%25",
		"http://h.test/a|b?#":                   "/a|b?#",
		"http://h.test/a|%2F#a|%2F#":            "/a%7C%2F#a|%2F#",
		"http://h.test//other.test":             "/.//other.test",
		"http://u:p@h.test/a":                   "/a",
		"http://u:p@other.test//a":              "http://other.test//a",
		"https://h.test/a":                      "https://h.test/a",
		"http://h.test:8/a":                     "http://h.test:8/a",
		"http://h.test./a":                      "http://h.test./a",
		"blob:http://h.test/a":                  "blob:http://h.test/a",
		"myapp://u@done?code=1":                 "myapp://done?code=1",
		"myapp://?code=1":                       "myapp://?code=1",
		"myapp:/.//a":                           "myapp:/.//a",
		"mailto:100%|@h.test":                   "mailto:100%|@h.test",
	} {
		for _, host := range []string{"h.test", "H.test:80"} {
			r := received("/from/a")
			r.Host = host
			expect.Equal(t, target, "303 "+want, redirected(r, weburl.MustParse(target), http.StatusSeeOther))
		}
	}
}

func TestRedirectAtTheEdges(t *testing.T) {
	target := weburl.MustParse("https://h.test/a")
	secure := httptest.NewRequest("GET", "https://h.test/", nil)
	expect.Equal(t, "over TLS", "300 /a", redirected(secure, target, 300))
	expect.Equal(t, "no request", "399 https://h.test/a", redirected(nil, target, 399))
	expect.Equal(t, "an empty request", "302 https://h.test/a", redirected(&http.Request{}, target, 302))
	secure.Host = "other.test@h.test"
	expect.Equal(t, "a Host that is no host", "302 https://h.test/a", redirected(secure, target, 302))
	app, _ := http.NewRequest("GET", "myapp://done", nil)
	expect.Equal(t, "no path to start at", "302 myapp://done", redirected(app, weburl.MustParse("myapp://done"), 302))

	for _, code := range []int{0, 299, 400} {
		expect.Equal(t, "a status of no redirect", "500 ", redirected(secure, target, code))
	}
	for _, none := range []*weburl.URL{nil, {}} {
		expect.Equal(t, "no target", "500 ", redirected(secure, none, http.StatusFound))
	}
}

// A place is what a URL means, however its path and fragment are escaped.
type place struct {
	Origin, Query, Fragment string
	Segments                []string
}

func placeOf(u *weburl.URL) place {
	fragment, _ := u.Fragment()
	return place{u.Origin().String(), u.Search(), weburl.PercentDecode(fragment, weburl.KeepPlus), slices.Collect(u.Segments())}
}

func TestARedirectLandsOnItsTarget(t *testing.T) {
	targets := make(chan *weburl.URL, 1)
	handler := func(w http.ResponseWriter, r *http.Request) {
		select {
		case target := <-targets:
			Redirect(w, r, target, http.StatusFound)
		default:
			w.Header().Set("Arrived-At", "http://"+r.Host+r.RequestURI)
		}
	}
	own, other := serve(t, handler), serve(t, handler)
	page := weburl.MustParse(own.URL + "/from/page?q")

	random := rand.New(rand.NewPCG(32, 4))
	for i := range 2000 {
		origin := []string{own.URL, own.URL, other.URL, strings.Replace(other.URL, "//", "//u:p@", 1)}[i%4]
		target := weburl.MustParse(origin + hostileTarget(random))
		targets <- target
		response, err := own.Client().Get(page.Href())
		bodyOf(t, response, err)

		arrived := weburl.MustParse(response.Header.Get("Arrived-At") + "#" + response.Request.URL.EscapedFragment())
		expect.Equal(t, "Go's client, for "+target.Href(), placeOf(target), placeOf(arrived))
		inBrowser, err := page.Parse(response.Request.Response.Header.Get("Location"))
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, "a browser, for "+target.Href(), placeOf(target), placeOf(inBrowser))
		expect.Equal(t, "credentials", "", inBrowser.Username()+inBrowser.Password())
	}
}
