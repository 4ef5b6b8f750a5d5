package url_test

import (
	"fmt"
	"log"
	"strings"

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

func ExampleResolve() {
	page, _ := url.Parse("https://example.org/docs/intro")
	link, _ := url.Resolve(page, ` ..\sale/50% off `)
	fmt.Println(link)
	// Output: https://example.org/sale/50%25%20off
}

// An object's key is one text, in which "//" and ".." mean nothing.
func ExampleParse_objectKey() {
	u, err := url.Parse("s3://bucket/logs//2026/../app%20one.log")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Host, strings.TrimPrefix(u.Path, "/"))
	// Output: bucket logs//2026/../app one.log
}
