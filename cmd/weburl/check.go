package main

import (
	"flag"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl"
)

var checkCommand = subcommand{
	name:      "check",
	arguments: "[-base URL] [URL...]",
	summary:   "Print each validation error, with a caret under its place",
	example: `$ weburl check 'https://example.org/a b'
argument 1: warning: this character must be percent-encoded or removed (invalid-URL-unit at byte 21)
  https://example.org/a b
                       ^`,
	define: defineCheck,
}

func defineCheck(flags *flag.FlagSet) func(*console) error {
	parseBase := defineBase(flags)
	return func(c *console) error {
		base, err := parseBase()
		if err != nil {
			return err
		}
		c.each(func(it item) error {
			c.check(it, base)
			return nil
		})
		return nil
	}
}

func (c *console) check(it item, base *weburl.URL) {
	masked := weburl.MaskSecrets(it.text)
	for problem := range weburl.Validate(it.text, base) {
		c.status = exitBadInput
		severity := "warning"
		if problem.Fatal {
			severity = "error"
		}
		fmt.Fprintf(c.stdout, "%s: %s: %s\n", it.place(), severity, describe(problem))
		if problem.Offset >= 0 {
			before, after := excerpt(masked, problem.Offset)
			fmt.Fprintf(c.stdout, "  %s%s\n  %s^\n", before, after, strings.Repeat(" ", columns(before)))
		}
	}
}

// excerpt returns the printable text on each side of an offset, cut short if it is long.
func excerpt(text string, offset int) (before, after string) {
	const reach = 60
	boundary := func(i int) int {
		for back := 0; back < utf8.UTFMax-1 && i > 0 && !utf8.RuneStart(text[i]); back++ {
			i--
		}
		return i
	}
	before, after = text[:offset], text[offset:]
	if len(before) > reach {
		before = "..." + text[boundary(offset-reach):offset]
	}
	if len(after) > reach {
		after = text[offset:boundary(offset+reach)] + "..."
	}
	return printable(before), printable(after)
}
