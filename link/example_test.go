package link_test

import (
	"fmt"
	"html"
	"strings"

	"github.com/weburl/weburl/link"
)

func ExampleFind() {
	const text = "See https://Example.org/Go_(game), or 请访问https://example.com获取更多."
	for l := range link.Find(text) {
		fmt.Println(text[l.Start:l.End], l.URL.Hostname())
	}
	// Output:
	// https://Example.org/Go_(game) example.org
	// https://example.com example.com
}

// A chat server turns a message into HTML. All of the message is escaped, inside links
// too. Each link has a direction of its own, so that right-to-left text around it cannot
// move its parts.
func ExampleFind_html() {
	const message = `<b>Sale!</b> https://example.org/?a=1&b=2"><script>`
	var page strings.Builder
	done := 0
	for l := range link.Find(message) {
		page.WriteString(html.EscapeString(message[done:l.Start]))
		href := html.EscapeString(l.URL.Href())
		label := html.EscapeString(message[l.Start:l.End])
		fmt.Fprintf(&page, `<bdi dir="ltr"><a href="%s" rel="nofollow ugc">%s</a></bdi>`, href, label)
		done = l.End
	}
	page.WriteString(html.EscapeString(message[done:]))
	fmt.Println(page.String())
	// Output:
	// &lt;b&gt;Sale!&lt;/b&gt; <bdi dir="ltr"><a href="https://example.org/?a=1&amp;b=2" rel="nofollow ugc">https://example.org/?a=1&amp;b=2</a></bdi>&#34;&gt;&lt;script&gt;
}
