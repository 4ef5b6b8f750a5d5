package charset_test

import (
	"fmt"
	"log"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/charset"
)

func ExampleEncoding_Parse() {
	encoding, err := charset.Lookup("windows-1252")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(encoding.Parse("/café?q=café", weburl.MustParse("https://example.org/")))
	// Output: https://example.org/caf%C3%A9?q=caf%E9 <nil>
}
