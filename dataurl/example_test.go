package dataurl_test

import (
	"fmt"
	"log"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/dataurl"
)

func ExampleParse() {
	u, err := weburl.Parse("data:Text/Plain;charset=utf-8,Hi%20there?#top")
	if err != nil {
		log.Fatal(err)
	}
	data, err := dataurl.Parse(u)
	if err != nil {
		log.Fatal(err)
	}
	// The type is only what the URL's author says, so check it before you serve the body.
	fmt.Printf("%q %q\n", data.MIMEType, data.Body)
	// Output: "text/plain;charset=utf-8" "Hi there?"
}

func ExampleNew() {
	u, err := dataurl.New("text/plain", []byte("Hi"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(u)
	// Output: data:text/plain;base64,SGk=
}
