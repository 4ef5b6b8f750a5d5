package weburl_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/webhttp"
)

func ExampleParse() {
	u, err := weburl.Parse("https://EXAMPLE.org:443/a/../b?q=hello world#top")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Hostname(), u.Pathname(), u.SearchParams().Get("q"))

	u.SearchParams().Append("page", "2")
	fmt.Println(u)
	// Output:
	// example.org /b hello world
	// https://example.org/b?q=hello+world&page=2#top
}

// A crawler resolves each link against its page, and visits each resource once.
// Its key leaves out what this site is known to ignore.
func Example_crawler() {
	page := weburl.MustParse("https://example.org/docs/intro")
	scope := weburl.MustParse("https://example.org/docs")
	seen := map[weburl.URL]bool{*page: true}
	for _, href := range []string{
		"setup?os=linux&v=2", "./%73etup?v=2&os=linux#step1", "//EXAMPLE.org:443/docs/setup?os=linux&utm_source=mail&v=2",
		"#top", "caf%c3%a9", "café", "../blog", "mailto:a@example.org", "http://[",
	} {
		link, _ := page.Parse(href)
		if _, ok := link.Rebase(scope, scope); !ok {
			continue
		}
		key := link.WithoutFragment().Normalized()
		isTracking := func(name, _ string) bool { return strings.HasPrefix(name, "utm_") }
		if err := errors.Join(key.DeleteQueryPairsFunc(isTracking), key.SortQueryPairs()); err == nil && !seen[*key] {
			seen[*key] = true
			fmt.Println(key)
		}
	}
	// Output:
	// https://example.org/docs/setup?os=linux&v=2
	// https://example.org/docs/caf%C3%A9
}

func ExampleParseAddress() {
	for _, typed := range []string{"example.org/x", "localhost:8080", "mailto:a@example.org"} {
		fmt.Println(weburl.ParseAddress(typed, "https"))
	}
	// Output:
	// https://example.org/x <nil>
	// https://localhost:8080/ <nil>
	// mailto:a@example.org <nil>
}

// A redirect stays on the site if it has the site's origin. Send the URL that was
// checked, not the text that it came from.
func Example_redirectCheck() {
	site := weburl.MustParse("https://app.example/login")
	for _, next := range []string{
		"/home?tab=2",
		"/.//other.example",
		`/\other.example`,
		"https://app.example@other.example",
		"javascript:alert(1)",
		"blob:https://app.example/id",
	} {
		target, err := site.Parse(next)
		// A blob URL has the origin of the URL inside it, so check the scheme too.
		if err != nil || target.Scheme() != site.Scheme() || !target.Origin().SameOrigin(site.Origin()) {
			fmt.Println("refuse", next)
			continue
		}
		w, r := httptest.NewRecorder(), httptest.NewRequest("POST", site.Href(), nil) // a handler is given these
		webhttp.Redirect(w, r, target, http.StatusSeeOther)
		fmt.Println("redirect to", w.Header().Get("Location"))
	}
	// Output:
	// redirect to /home?tab=2
	// redirect to /.//other.example
	// refuse /\other.example
	// refuse https://app.example@other.example
	// refuse javascript:alert(1)
	// refuse blob:https://app.example/id
}

// An allow-list for CORS may hold the origins of apps as well as of sites.
func ExampleParseOrigin() {
	var allowed []weburl.Origin
	for _, text := range []string{"https://app.example", "capacitor://localhost"} {
		origin, err := weburl.ParseOrigin(text)
		if err != nil {
			log.Fatal(err)
		}
		allowed = append(allowed, origin)
	}

	for _, header := range []string{"https://app.example", "capacitor://localhost", "https://app.example.net", "null"} {
		origin, err := weburl.ParseOrigin(header)
		fmt.Println(header, err == nil && slices.ContainsFunc(allowed, origin.SameOrigin))
	}
	// Output:
	// https://app.example true
	// capacitor://localhost true
	// https://app.example.net false
	// null false
}

// SearchParams spells the whole query anew, and SetQueryPair changes only one pair.
func Example_twoQueryAPIs() {
	const signed = "https://example.org/?name=caf%E9&sig=a~b&page=1"

	asText := weburl.MustParse(signed)
	asText.SearchParams().Set("page", "2")
	fmt.Println(asText)

	asBytes := weburl.MustParse(signed)
	if err := asBytes.SetQueryPair("page", "2"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(asBytes)
	// Output:
	// https://example.org/?name=caf%EF%BF%BD&sig=a%7Eb&page=2
	// https://example.org/?name=caf%E9&sig=a~b&page=2
}

// A page's address is parsed once, and is then the base for each of its links.
func Example_pageLinks() {
	address := "https://example.org/docs/intro"
	page, err := weburl.Parse(address)
	if err != nil {
		log.Fatal(err)
	}
	for _, href := range []string{"setup", " ../50% off ", "//cdn.example/a.js", "#top", "javascript:go()", "http://["} {
		link, err := page.Parse(href)
		if err != nil || (link.Scheme() != "https" && link.Scheme() != "http") {
			continue // a browser would load no page from this
		}
		fmt.Println(link)
	}
	// Output:
	// https://example.org/docs/setup
	// https://example.org/50%%20off
	// https://cdn.example/a.js
	// https://example.org/docs/intro#top
}

// Unmarshalling checks that the text is a URL. The program checks that it is the right kind.
func Example_config() {
	for _, file := range []string{`{"Backend": "HTTP://localhost:9090"}`, `{"Backend": "localhost:9090"}`, `{}`} {
		var config struct{ Backend weburl.URL }
		if err := json.Unmarshal([]byte(file), &config); err != nil {
			log.Fatal(err)
		}
		switch scheme := config.Backend.Scheme(); scheme {
		case "http", "https":
			fmt.Println("backend:", config.Backend.Redacted())
		default:
			fmt.Printf("the backend's scheme is %q, not http or https\n", scheme)
		}
	}
	// Output:
	// backend: http://localhost:9090/
	// the backend's scheme is "localhost", not http or https
	// the backend's scheme is "", not http or https
}

func Example_logging() {
	u := weburl.MustParse("postgres://app:hunter2@db.example/shop?sslpassword=swordfish")
	fmt.Println(u.Redacted())
	fmt.Println(slog.Any("database", u).Value.Resolve()) // this is what slog records

	err := errors.New(`Get "https://api.example/?access_token=abc": EOF`)
	fmt.Println(weburl.MaskSecrets(err.Error()))
	// Output:
	// postgres://app:xxxxx@db.example/shop?sslpassword=xxxxx
	// postgres://app:xxxxx@db.example/shop?sslpassword=xxxxx
	// Get "https://api.example/?access_token=***": EOF
}

// A masked line of JSON is still JSON.
func ExampleMaskSecrets() {
	const line = `{"err":"Get \"https://h.example/?token=abc\u0026page=2\": EOF","level":"ERROR"}`
	fmt.Println(weburl.MaskSecrets(line))
	// Output: {"err":"Get \"https://h.example/?token=***\u0026page=2\": EOF","level":"ERROR"}
}

// An API client copies its base URL, and adds users' text as data.
func Example_apiClient() {
	base := weburl.MustParse("https://api.example/v1/?api_key=s3cret")

	endpoint := *base
	if err := endpoint.AppendPath("files", "reports/100% done"); err != nil {
		log.Fatal(err)
	}
	endpoint.SearchParams().Set("q", "a&admin=1")
	fmt.Println(endpoint.Redacted())

	requestURL, err := endpoint.NetURL() // for http.Request.URL
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(requestURL.EscapedPath())
	// Output:
	// https://api.example/v1/files/reports%2F100%25%20done?api_key=xxxxx&q=a%26admin%3D1
	// /v1/files/reports%2F100%25%20done
}

func ExampleURL_Parse() {
	base := weburl.MustParse("https://example.org/a/b")
	for _, ref := range []string{"c", "../c", "?q", "a:b", "./a:b"} {
		fmt.Println(base.Parse(ref))
	}
	// Output:
	// https://example.org/a/c <nil>
	// https://example.org/c <nil>
	// https://example.org/a/b?q <nil>
	// a:b <nil>
	// https://example.org/a/a:b <nil>
}

func ExampleError() {
	_, err := weburl.Parse("https://example.org:99999/")
	fmt.Println(err)
	if failure, ok := errors.AsType[*weburl.Error](err); ok {
		fmt.Println(errors.Is(err, weburl.ErrPortOutOfRange), failure.Offset)
	}
	// Output:
	// weburl: the port is above 65535 (port-out-of-range at byte 20)
	// true 20
}

func ExampleSearchParams() {
	var params weburl.SearchParams
	params.Append("tag", "x")
	params.Append("q", "a b+c")
	params.Append("tag", "y")
	params.Sort()
	fmt.Println(params, params.GetAll("tag"))
	// Output: q=a+b%2Bc&tag=x&tag=y [x y]
}

func ExampleURL_SetQueryPair() {
	u := weburl.MustParse("https://example.org/?sig=a~%2f&page=1")
	if err := u.SetQueryPair("page", "last one"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u)
	// Output: https://example.org/?sig=a~%2f&page=last%20one
}

func ExampleValidate() {
	for problem := range weburl.Validate(`https://example.org\a b`, nil) {
		fmt.Println(problem.Offset, string(problem.Cause), problem.Fatal)
	}
	// Output:
	// 19 invalid-reverse-solidus false
	// 21 invalid-URL-unit false
}

func ExampleParseHost() {
	domain, _ := weburl.ParseHost("Bücher.example")
	fmt.Println(domain, domain.Unicode())

	host, _ := weburl.ParseHost("0x7f.1")
	if addr, ok := host.Addr(); ok {
		fmt.Println(addr, addr.IsLoopback())
	}
	// Output:
	// xn--bcher-kva.example bücher.example
	// 127.0.0.1 true
}

func ExampleFromFilePath() {
	u, _ := weburl.FromFilePath(`C:\notes\50% #1.txt`, weburl.WindowsPath)
	fmt.Println(u)
	fmt.Println(u.FilePath(weburl.WindowsPath))
	// Output:
	// file:///C:/notes/50%25%20%231.txt
	// C:\notes\50% #1.txt <nil>
}

func ExamplePercentEncode() {
	text := weburl.PercentEncode("café & bar", weburl.ComponentSet)
	fmt.Println(text)
	fmt.Println(weburl.PercentDecode(text, weburl.KeepPlus))
	// Output:
	// caf%C3%A9%20%26%20bar
	// café & bar
}

func ExampleURL_MarshalText() {
	var config struct {
		Endpoint weburl.URL
		Allow    []weburl.Origin
	}
	const file = `{"Endpoint": "HTTPS://user:pw@api.example", "Allow": ["https://app.example/"]}`
	err := json.Unmarshal([]byte(file), &config)
	if err != nil {
		log.Fatal(err)
	}
	stored, _ := json.Marshal(config)
	fmt.Printf("%s\n%+v\n", stored, config)
	// Output:
	// {"Endpoint":"https://user:pw@api.example/","Allow":["https://app.example"]}
	// {Endpoint:https://xxxxx@api.example/ Allow:[https://app.example]}
}

// Where a browser would ignore a value, a setter says why, and changes nothing.
func ExampleURL_SetPort() {
	u := weburl.MustParse("https://example.org:8443/")
	fmt.Println(u.SetPort("99999"))
	fmt.Println(u)
	// Output:
	// weburl: the port is above 65535 (port-out-of-range at byte 0)
	// https://example.org:8443/
}

func ExampleURL_ChangeScheme() {
	u := weburl.MustParse("git+https://Example.org:443/repo.git")
	fmt.Println(errors.Is(u.SetProtocol("https"), weburl.ErrSchemeChange))
	fmt.Println(u.ChangeScheme("https"), u)
	// Output:
	// true
	// <nil> https://example.org/repo.git
}

func ExampleURL_MakeRelative() {
	page := weburl.MustParse("https://example.org/docs/guide/intro")
	fmt.Println(page.MakeRelative(weburl.MustParse("https://example.org/docs/api?v=2")))
	// Output: ../api?v=2
}

func ExampleURL_Display() {
	u := weburl.MustParse("https://user:pw@xn--bcher-kva.example/caf%C3%A9%2Fbar")
	fmt.Println(u.Display())
	// Output: https://bücher.example/café%2Fbar
}

func ExampleURL_Redacted() {
	u := weburl.MustParse("postgres://app:hunter2@db.example/shop?sslmode=require&sslpassword=swordfish")
	fmt.Println(u.Redacted())
	// Output: postgres://app:xxxxx@db.example/shop?sslmode=require&sslpassword=xxxxx
}

// Parse returns a pointer, so == on its results compares addresses.
func ExampleURL_Equal() {
	a, b := weburl.MustParse("HTTP://example.org:80"), weburl.MustParse("http://example.org/")
	fmt.Println(a.Equal(b), *a == *b, a == b)
	// Output: true true false
}

func ExampleFindSearchParams() {
	params, _ := weburl.FindSearchParams("https://example.org/?tag=json&tag=tools&debug#top")
	fmt.Printf("%s\n", params.GroupedJSON())
	// Output: {"tag":["json","tools"],"debug":""}
}
