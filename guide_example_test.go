package weburl_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/urlpattern"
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

// An origin has no wildcards, so subdomains take a pattern.
func Example_corsSubdomains() {
	allowed := urlpattern.MustCompile("https://{*.}?example.org", nil)
	isAllowed := func(header string) bool {
		origin, err := weburl.ParseOrigin(header)
		if err != nil {
			return false
		}
		u, err := weburl.Parse(origin.String())
		return err == nil && allowed.Test(u)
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
