package main

import (
	"errors"
	"flag"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/whitespace"
	"github.com/weburl/weburl/urlpattern"
)

var matchCommand = subcommand{
	name:      "match",
	arguments: "[FLAGS] PATTERN [URL...]",
	summary:   "Print the URLs that match a URL pattern, as grep does lines",
	flagOrder: "i v json rewrite base default-scheme",
	notes:     "A pattern that starts with / matches on any origin, unless there is a -base.\nThe exit status is 0 if a URL was printed, 1 if none was, and 2 for an error.",
	example:   "$ weburl match '/books/:id' https://example.org/books/7 https://example.org/\nhttps://example.org/books/7",
	define:    defineMatch,
}

// grep's exit statuses.
const (
	exitNoMatch = 1
	exitTrouble = 2
)

func defineMatch(flags *flag.FlagSet) func(*console) error {
	var from source
	from.defineBase(flags)
	from.defineDefaultScheme(flags)
	ignoreCase := flags.Bool("i", false, "ignore letter case in the path, query and fragment")
	invert := flags.Bool("v", false, "print the URLs that do not match")
	asJSON := flags.Bool("json", false, "print each URL with its groups, as JSON")
	rewrite := flags.String("rewrite", "", "PATTERN\tprint each match as this pattern, filled with its groups")

	return func(c *console) error {
		if err := from.prepare(); err != nil {
			return err
		}
		if len(c.arguments) == 0 || countTrue(*invert, *asJSON, *rewrite != "") > 1 {
			return errors.New("match takes a pattern, and at most one of -v, -json and -rewrite")
		}
		pattern, err := compilePattern(c.arguments[0], &urlpattern.Options{Base: from.base, IgnoreCase: *ignoreCase})
		if err != nil {
			return errors.New("the pattern: " + describe(err))
		}
		var destination *urlpattern.Pattern
		if *rewrite != "" {
			if destination, err = compilePattern(*rewrite, &urlpattern.Options{Base: from.base}); err != nil {
				return errors.New("-rewrite: " + describe(err))
			}
		}
		c.arguments, c.streamFailure = c.arguments[1:], exitTrouble

		printed := false
		c.each(func(it item) error {
			// Text that is no URL is reported, but like any line in grep it only fails to match.
			u, err := from.read(c, it)
			if err != nil {
				c.report(it.place(), describe(withoutSecretOffset(err, it.text)))
			}
			if pattern.Test(&u) == *invert {
				return nil
			}
			printed = true
			switch {
			case destination != nil:
				return c.printRewritten(pattern, destination, &u)
			case *asJSON:
				c.printMatchAsJSON(pattern, &u)
			default:
				c.writeInLine(whitespace.Clean(it.text))
				c.stdout.WriteByte('\n')
			}
			return nil
		})
		if c.status != 0 {
			c.status = exitTrouble
		} else if !printed {
			c.status = exitNoMatch
		}
		return nil
	}
}

func compilePattern(text string, opts *urlpattern.Options) (*urlpattern.Pattern, error) {
	prefix := ""
	if opts.Base == nil && strings.HasPrefix(text, "/") {
		prefix = "*://*:*"
	}
	pattern, err := urlpattern.Compile(prefix+text, opts)
	if failure, ok := errors.AsType[*urlpattern.Error](err); ok && failure.Offset >= 0 {
		failure.Offset -= len(prefix)
	}
	return pattern, err
}

func (c *console) printRewritten(pattern, destination *urlpattern.Pattern, u *weburl.URL) error {
	m, _ := pattern.Exec(u)
	rewritten, err := destination.Rewrite(m)
	if err == nil {
		c.writeLine(rewritten.Href())
	}
	return err
}

// printMatchAsJSON leaves out the components that have no groups, or are just "*".
func (c *console) printMatchAsJSON(pattern *urlpattern.Pattern, u *weburl.URL) {
	m, _ := pattern.Exec(u)
	c.writeJSON(`{"href":`, u.Href())
	for component := urlpattern.Protocol; component <= urlpattern.Hash; component++ {
		names := pattern.GroupNames(component)
		// Part writes the pattern out anew for each URL, so ask it only about a first group that has no name.
		isUnconstrained := len(names) > 0 && names[0] == "0" && pattern.Part(component) == "*"
		if len(names) == 0 || isUnconstrained {
			continue
		}
		c.writeJSONMember(",", component.String())
		before := "{"
		for _, name := range names {
			c.writeJSONMember(before, name)
			if value, ok := m.Group(component, name); ok {
				c.writeJSON("", value)
			} else {
				c.stdout.WriteString("null")
			}
			before = ","
		}
		c.stdout.WriteByte('}')
	}
	c.writeLine("}")
}
