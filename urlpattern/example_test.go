package urlpattern_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/urlpattern"
)

func ExampleCompile() {
	pattern, err := urlpattern.Compile("https://:shop.example.org/books/:id", nil)
	if err != nil {
		log.Fatal(err)
	}
	if m, ok := pattern.Exec(weburl.MustParse("https://paris.example.org/books/caf%C3%A9?page=2")); ok {
		fmt.Println(m.Group(urlpattern.Hostname, "shop"))
		fmt.Println(m.Decoded(urlpattern.Pathname, "id"))
	}
	// Output:
	// paris true
	// café <nil>
}

func Example_routeTable() {
	routes := []string{"/books/new", `/books/:name(\d+)`, "/files/:name+"}
	var patterns []*urlpattern.Pattern
	for _, route := range routes {
		pattern, err := urlpattern.CompileParts(urlpattern.Parts{urlpattern.Pathname: route}, nil)
		if err != nil {
			log.Fatal(err)
		}
		patterns = append(patterns, pattern)
	}
	table := urlpattern.NewList(patterns...)

	for _, path := range []string{"/books/%31", "/files/a/b%20c", "/files/..%2Fsecret", "/about"} {
		u := weburl.MustParse("https://example.org" + path).Normalized()
		i, m, ok := table.First(u)
		if !ok {
			fmt.Println("not found")
		} else if name, err := m.Decoded(urlpattern.Pathname, "name"); err != nil {
			fmt.Println("bad request")
		} else {
			fmt.Println(routes[i], name)
		}
	}
	// Output:
	// /books/:name(\d+) 1
	// /files/:name+ a/b c
	// bad request
	// not found
}

func Example_allowList() {
	var config struct{ Allow []*urlpattern.Pattern }
	err := json.Unmarshal([]byte(`{"Allow": ["https://{*.}?example.org", "http://localhost:*"]}`), &config)
	if err != nil {
		log.Fatal(err)
	}
	allowed := urlpattern.NewList(config.Allow...)

	inputs := []string{
		"https://cdn.example.org/a", "https://example.org:8443/", "https://example.org@other.example/",
		"http://localhost:3000",
	}
	for _, input := range inputs {
		_, _, ok := allowed.First(weburl.MustParse(input))
		fmt.Println(ok, input)
	}
	// Output:
	// true https://cdn.example.org/a
	// false https://example.org:8443/
	// false https://example.org@other.example/
	// true http://localhost:3000
}

func ExamplePattern_Generate() {
	pattern, _ := urlpattern.Compile("https://example.org/books/:id", nil)
	fmt.Println(pattern.Generate(urlpattern.Pathname, map[string]string{"id": "50% off?"}))
	_, err := pattern.Generate(urlpattern.Pathname, map[string]string{"id": ".."})
	fmt.Println(err)
	// Output:
	// /books/50%25%20off%3F <nil>
	// urlpattern: the group "id" cannot hold its value (pathname)
}

func ExampleRule() {
	from := urlpattern.MustCompile("https://:shop.example.org/api{/*}?", nil)
	rule, err := urlpattern.NewRule(from, "http://backend/{shop}/v4/{0}")
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range []string{"/api/group%2Fproject?page=2", "/api", "/api/..%2Fadmin"} {
		if m, ok := from.Exec(weburl.MustParse("https://paris.example.org" + path)); ok {
			fmt.Println(rule.Apply(m))
		}
	}
	// Output:
	// http://backend/paris/v4/group%2Fproject?page=2 <nil>
	// http://backend/paris/v4 <nil>
	// <nil> urlpattern: the path could climb once it is decoded (pathname)
}

// Parts are stored by the standard's names, so a config can have them.
func ExampleComponent_UnmarshalText() {
	var parts urlpattern.Parts
	if err := json.Unmarshal([]byte(`{"hostname": "*.example.org", "pathname": "/books/:id"}`), &parts); err != nil {
		log.Fatal(err)
	}
	fmt.Println(parts[urlpattern.Pathname])
	// Output: /books/:id
}
