package url_test

import (
	"fmt"

	"github.com/weburl/weburl/net/url"
)

func ExampleParse() {
	// net/url finds no host here, yet a browser would leave the site.
	u, _ := url.Parse(`/\other.example/login`)
	fmt.Println(u.Host, u.Path)
	// Output: other.example /login
}

func ExampleResolve() {
	page, _ := url.Parse("https://example.org/docs/intro")
	link, _ := url.Resolve(page, ` ..\sale/50% off `)
	fmt.Println(link)
	// Output: https://example.org/sale/50%25%20off
}
