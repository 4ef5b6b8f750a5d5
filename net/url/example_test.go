package url_test

import (
	"fmt"

	"github.com/weburl/weburl/net/url"
)

func ExampleParse() {
	for _, text := range []string{
		"https://NAS.test:443/bucket/../key?sig=a'b", // net/url reads this soundly, so it stays
		"https://bücher.example/100%?q=a b",          // the standard mends this
		`/\other.example/login`,                      // net/url finds no host, yet a browser would leave the site
	} {
		if u, err := url.Parse(text); err != nil {
			fmt.Println("refused")
		} else {
			fmt.Println(u)
		}
	}
	// Output:
	// https://NAS.test:443/bucket/../key?sig=a'b
	// https://xn--bcher-kva.example/100%25?q=a%20b
	// refused
}

// Unlike a weburl.URL, a reference can be edited and stay relative.
func ExampleParse_relative() {
	link, err := url.Parse("../sale/100%?page=1")
	if err != nil {
		return
	}
	query := link.Query()
	query.Set("page", "2")
	link.RawQuery = query.Encode()
	fmt.Println(link)
	// Output: ../sale/100%25?page=2
}

func ExampleResolve() {
	page, _ := url.Parse("https://example.org/docs/intro")
	link, _ := url.Resolve(page, ` ..\sale/50% off `)
	fmt.Println(link)
	// Output: https://example.org/sale/50%25%20off
}
