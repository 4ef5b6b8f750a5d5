package weburl_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/weburl/weburl"
)

func Example() {
	u, err := weburl.Parse("https://EXAMPLE.org:443/a/../api?q=hello world")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Hostname(), u.SearchParams().Get("q"))
	fmt.Println(u.Join("/v1/users?page=2"))   // an endpoint stays under its base
	fmt.Println(u.Parse(`\\other.example\c`)) // a link goes where a browser would
	// Output:
	// example.org hello world
	// https://example.org/api/v1/users?q=hello%20world&page=2 <nil>
	// https://other.example/c <nil>
}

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

func ExampleParseAddress() {
	for _, typed := range []string{"example.org/x", "localhost:8080", "mailto:a@example.org", "www.example,org"} {
		fmt.Println(weburl.ParseAddress(typed, "https"))
	}
	// Output:
	// https://example.org/x <nil>
	// https://localhost:8080/ <nil>
	// mailto:a@example.org <nil>
	// <nil> weburl: the host is not a valid domain name (domain-to-ASCII)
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

// A masked line of JSON is still JSON.
func ExampleMaskSecrets() {
	const line = `{"err":"Get \"https://h.example/?token=abc\u0026page=2\": EOF","level":"ERROR"}`
	fmt.Println(weburl.MaskSecrets(line))
	// Output: {"err":"Get \"https://h.example/?token=***\u0026page=2\": EOF","level":"ERROR"}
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

func ExampleURL_Join() {
	base := weburl.MustParse("https://example.org/api?key=k")
	for _, endpoint := range []string{"/v1/users/?x=1", "projects/g%2Fp", "m:generate"} {
		fmt.Println(base.Join(endpoint))
	}
	_, err := base.Join("../admin")
	fmt.Println(errors.Is(err, weburl.ErrInvalidEndpoint))
	// Output:
	// https://example.org/api/v1/users/?key=k&x=1 <nil>
	// https://example.org/api/projects/g%2Fp?key=k <nil>
	// https://example.org/api/m:generate?key=k <nil>
	// true
}

func ExampleReference() {
	link := weburl.Reference("../sale/100%?tags=a;b&page=1#top")
	if err := link.SetQueryPair("page", "2"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(link)
	// Output: ../sale/100%?tags=a;b&page=2#top
}

func ExampleReference_QueryPair() {
	fmt.Println(weburl.Reference("/search?q=caf%C3%A9+au+lait#top").QueryPair("q"))
	// Output: café au lait true
}

func ExampleReference_QueryPairs() {
	for name, value := range weburl.Reference("?tag=a&tag=b").QueryPairs() {
		fmt.Println(name, value)
	}
	// Output:
	// tag a
	// tag b
}

func ExampleReference_AppendQueryPair() {
	link := weburl.Reference("list?tag=a#top")
	if err := link.AppendQueryPair("tag", "b&c"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(link)
	// Output: list?tag=a&tag=b%26c#top
}

func ExampleReference_SetQueryPair() {
	var link weburl.Reference // the empty link, to the page itself
	if err := link.SetQueryPair("page", "2"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(link)
	// Output: ?page=2
}

func ExampleReference_DeleteQueryPair() {
	for _, link := range []weburl.Reference{"list?page=2", "?page=2"} {
		if err := link.DeleteQueryPair("page"); err != nil {
			log.Fatal(err)
		}
		fmt.Println(link)
	}
	// Output:
	// list
	// ?
}

func ExampleReference_DeleteQueryPairsFunc() {
	link := weburl.Reference("//example.org/?utm_source=a&id=7&utm_medium=b")
	isTracking := func(name, _ string) bool { return strings.HasPrefix(name, "utm_") }
	if err := link.DeleteQueryPairsFunc(isTracking); err != nil {
		log.Fatal(err)
	}
	fmt.Println(link)
	// Output: //example.org/?id=7
}

func ExampleReference_SortQueryPairs() {
	link := weburl.Reference("list?b=%7e&a=1")
	if err := link.SortQueryPairs(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(link)
	// Output: list?a=1&b=%7e
}

func ExampleReference_IsLocal() {
	for _, next := range []string{"/cart?step=2", "//other.example", `/./\other.example`, ""} {
		if !weburl.Reference(next).IsLocal() {
			next = "/"
		}
		w, r := httptest.NewRecorder(), httptest.NewRequest("POST", "/login", nil) // a handler is given these
		http.Redirect(w, r, next, http.StatusSeeOther)
		fmt.Println("redirect to", w.Header().Get("Location"))
	}
	// Output:
	// redirect to /cart?step=2
	// redirect to /
	// redirect to /
	// redirect to /
}

func ExampleHost_Within() {
	domain, err := weburl.ParseHost("example.org")
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"https://example.org", "https://A.example.org.", "https://notexample.org"} {
		fmt.Println(weburl.MustParse(text).ParsedHost().Within(domain), text)
	}
	// Output:
	// true https://example.org
	// true https://A.example.org.
	// false https://notexample.org
}

func ExampleOrigin_Port() {
	for _, text := range []string{"https://example.org:8443/a", "https://example.org:443/a"} {
		fmt.Printf("%q\n", weburl.MustParse(text).Origin().Port())
	}
	// Output:
	// "8443"
	// ""
}
