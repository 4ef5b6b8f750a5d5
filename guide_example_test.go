package weburl_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/webhttp"
)

// go-cmp does not look into unexported fields, so it needs to be told how to compare these types.
func Example_compareInATest() {
	options := cmp.Options{
		cmpopts.EquateComparable(weburl.URL{}, weburl.Host{}),
		cmp.Comparer(func(a, b weburl.Origin) bool { return a.String() == b.String() && a.IsZero() == b.IsZero() }),
		cmp.Comparer(func(a, b weburl.SearchParams) bool { return a.String() == b.String() }),
	}

	type page struct {
		URL    weburl.URL
		Host   weburl.Host
		Origin weburl.Origin
		Params weburl.SearchParams
	}
	pageAt := func(text string) page {
		u := weburl.MustParse(text)
		return page{*u, u.ParsedHost(), u.Origin(), *u.SearchParams()}
	}
	want := pageAt("https://example.org/?q=1")
	fmt.Println(cmp.Equal(want, pageAt("HTTPS://example.org:443?q=1"), options))
	fmt.Println(cmp.Equal(want, pageAt("https://example.org/?q=2"), options))
	// Output:
	// true
	// false
}

// The zero URL stands for no URL, so an optional one needs no pointer.
func Example_optionalURL() {
	page := template.Must(template.New("").Parse("{{if .Proxy.IsZero}}direct{{else}}via {{.Proxy.Redacted}}{{end}}\n"))
	for _, file := range []string{`{}`, `{"proxy": "http://app:hunter2@proxy.example:3128"}`} {
		var config struct {
			Proxy weburl.URL `json:"proxy,omitzero"`
		}
		if err := json.Unmarshal([]byte(file), &config); err != nil {
			log.Fatal(err)
		}
		if err := page.Execute(os.Stdout, &config); err != nil { // without the &, Redacted is not found
			log.Fatal(err)
		}
	}
	// Output:
	// direct
	// via http://xxxxx@proxy.example:3128/
}

// OAuth compares a redirect_uri as text. Only the port of a loopback address may vary.
func Example_oauthRedirectURI() {
	registered := []string{"https://app.example/callback", "http://127.0.0.1/callback"}
	isRegistered := func(given string) bool {
		if slices.Contains(registered, given) {
			return true
		}
		u, err := weburl.Parse(given)
		if err != nil || u.Href() != given { // the parser must have respelled nothing
			return false
		}
		isLoopback := u.Scheme() == "http" && (u.Hostname() == "127.0.0.1" || u.Hostname() == "[::1]")
		return isLoopback && u.SetPort("") == nil && slices.Contains(registered, u.Href())
	}

	for _, given := range []string{
		"https://app.example/callback",
		"https://app.example/x/../callback",
		"https://app.example:8443/callback",
		"http://127.0.0.1:49152/callback",
		"http://0x7f.1:49152/callback",
	} {
		fmt.Println(isRegistered(given), given)
	}
	// Output:
	// true https://app.example/callback
	// false https://app.example/x/../callback
	// false https://app.example:8443/callback
	// true http://127.0.0.1:49152/callback
	// false http://0x7f.1:49152/callback
}

// An origin has no wildcards, so its parts are checked one by one.
func Example_corsSubdomains() {
	domain := weburl.MustParse("https://example.org").ParsedHost()
	isAllowed := func(header string) bool {
		origin, err := weburl.ParseOrigin(header)
		return err == nil && origin.Scheme() == "https" && origin.Port() == "" && origin.Host().Within(domain)
	}

	for _, header := range []string{"https://example.org", "https://a.example.org", "https://notexample.org", "null"} {
		fmt.Println(isAllowed(header), header)
	}
	// Output:
	// true https://example.org
	// true https://a.example.org
	// false https://notexample.org
	// false null
}

// Programs escape a file's name in different ways, so the key is its path.
func Example_keyAnEditorsFiles() {
	ours, err := weburl.FromFilePath(`C:\app\@types\a.ts`, weburl.WindowsPath)
	if err != nil {
		log.Fatal(err)
	}
	editors := weburl.MustParse("file:///c%3A/app/%40types/a.ts")
	for _, u := range []*weburl.URL{ours, editors} {
		key, err := u.Normalized().FilePath(weburl.WindowsPath) // a program passes NativePath
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(u.Normalized(), key)
	}
	// Output:
	// file:///C:/app/@types/a.ts C:\app\@types\a.ts
	// file:///C:/app/%40types/a.ts C:\app\@types\a.ts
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

// An API client joins its own endpoint to the base, and then adds users' text as data.
func Example_apiClient() {
	base := weburl.MustParse("https://api.example/v1?api_key=s3cret")

	u, err := base.Join("/files?fields=name,size")
	if err != nil {
		log.Fatal(err)
	}
	id, search := "reports/100% done", "a&admin=1"
	if err := errors.Join(u.AppendPath(id), u.SetQueryPair("q", search)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Redacted())

	request, err := webhttp.NewRequest(context.Background(), "GET", u, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(request.URL.EscapedPath())
	// Output:
	// https://api.example/v1/files/reports%2F100%25%20done?api_key=xxxxx&fields=name,size&q=a%26admin%3D1
	// /v1/files/reports%2F100%25%20done
}

// An admin's entry must be a bare host. Anything more would seem to narrow what it allows, and would not.
func Example_allowList() {
	var allowed []weburl.Host
	for _, entry := range []string{"Example.org", "*.example.net", "example.com/docs", "example.com:8443"} {
		u, err := weburl.ParseAddress(entry, "https")
		if err != nil || u.Href() != "https://"+u.Hostname()+"/" {
			fmt.Println("not a bare host:", entry)
			continue
		}
		allowed = append(allowed, u.ParsedHost())
	}

	for _, text := range []string{"https://a.example.org/x", "https://notexample.org", "https://example.org:22"} {
		u, err := weburl.Parse(text)
		isUsual := err == nil && u.Scheme() == "https" && u.Port() == ""
		fmt.Println(isUsual && slices.ContainsFunc(allowed, u.ParsedHost().Within), text)
	}
	// Output:
	// not a bare host: *.example.net
	// not a bare host: example.com/docs
	// not a bare host: example.com:8443
	// true https://a.example.org/x
	// false https://notexample.org
	// false https://example.org:22
}

// Rebase compares whole segments, and refuses a path that could climb once it is decoded.
func Example_underABase() {
	base := weburl.MustParse("https://example.org/docs")
	for _, link := range []string{"/docs/intro", "/docs-old", "/docs/..%2Fadmin", "//other.example/docs"} {
		u, err := base.Parse(link)
		if err != nil {
			log.Fatal(err)
		}
		_, isUnder := u.Rebase(base, base)
		fmt.Println(isUnder, link)
	}
	// Output:
	// true /docs/intro
	// false /docs-old
	// false /docs/..%2Fadmin
	// false //other.example/docs
}

// A URL's last segment may hold slashes, dots or nothing, so it only suggests a file's name.
func Example_saveADownload() {
	folder, err := os.MkdirTemp("", "downloads")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	root, err := os.OpenRoot(folder)
	if err != nil {
		log.Fatal(err)
	}
	defer root.Close()

	for _, text := range []string{"https://h.test/f/caf%C3%A9.pdf", "https://h.test/f/..%2Fx", "https://h.test/f/"} {
		name := ""
		for segment := range weburl.MustParse(text).Segments() {
			name = filepath.Base(segment)
		}
		if !filepath.IsLocal(name) || strings.HasPrefix(name, ".") { // this also rules out a hidden file
			name = "download"
		}
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600) // it replaces no file
		if err != nil {
			log.Fatal(err)
		}
		file.Close()
		fmt.Println(name)
	}
	// Output:
	// café.pdf
	// x
	// download
}

// A refused request has no URL, so its own text is masked and logged.
func Example_logARefusedRequest() {
	withoutTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: withoutTime}))

	r := httptest.NewRequest("GET", "/a/../b?token=abc", nil) // a handler is given this
	u, err := webhttp.RequestURL(r, weburl.Origin{})
	if err != nil {
		logger.Warn("refused", "url", u.Redacted(), "target", weburl.MaskSecrets(r.RequestURI))
	}
	// Output: level=WARN msg=refused url="" target="/a/../b?token=***"
}

// A setter uses only the start of "8o8o" or "a/b", so a user's text is checked first.
func Example_hostAndPortFromAUser() {
	for _, typed := range [][2]string{{"Proxy.example", "8080"}, {"proxy.example", "8o8o"}, {"proxy.example/a", "8080"}} {
		host, hostErr := weburl.ParseHost(typed[0])
		_, portErr := strconv.ParseUint(typed[1], 10, 16)
		if hostErr != nil || portErr != nil {
			fmt.Println("refuse", typed)
			continue
		}
		u := weburl.MustParse("http://localhost/")
		if err := errors.Join(u.SetHostname(host.String()), u.SetPort(typed[1])); err != nil {
			log.Fatal(err)
		}
		fmt.Println(u)
	}
	// Output:
	// http://proxy.example:8080/
	// refuse [proxy.example 8o8o]
	// refuse [proxy.example/a 8080]
}
