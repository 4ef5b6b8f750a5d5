package main

import (
	"flag"

	"github.com/weburl/weburl/link"
)

var findCommand = subcommand{
	name:      "find",
	arguments: "[TEXT...]",
	summary:   "Print each link in the text, as it is written",
	notes:     "The exit status is 0 if a link was printed, 1 if none was, and 2 for an error.",
	example: "$ weburl find 'See https://example.org/a, or (https://example.org/b).'\n" +
		"https://example.org/a\nhttps://example.org/b",
	define: func(*flag.FlagSet) func(*console) error { return find },
}

func find(c *console) error {
	c.takesTabs = true
	c.eachLikeGrep(func(it item) (found bool, err error) {
		for l := range link.Find(it.text) {
			c.writeInLine(it.text[l.Start:l.End])
			c.stdout.WriteByte('\n')
			found = true
		}
		return found, nil
	})
	return nil
}
