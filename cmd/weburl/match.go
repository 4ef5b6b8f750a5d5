package main

import (
	"errors"
	"flag"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/whitespace"
	"github.com/weburl/weburl/urlpattern"
)

var matchCommand = subcommand{
	name:      "match",
	arguments: "[FLAGS] PATTERN [URL...]",
	summary:   "Print the URLs that match a URL pattern, as grep does lines",
	flagOrder: "i v json rewrite base default-scheme",
	notes: "A pattern that starts with / matches on any origin, unless there is a -base.\n" +
		"The exit status is 0 if a URL was printed, 1 if none was, and 2 for an error.",
	example: "$ weburl match '/books/:id' https://example.org/books/7 https://example.org/\n" +
		"https://example.org/books/7",
	define: defineMatch,
}

// matcher holds the flags of match, and what is compiled from them.
type matcher struct {
	from                       source
	ignoreCase, invert, asJSON bool
	template                   string

	pattern *urlpattern.Pattern
	rule    *urlpattern.Rule // nil without -rewrite
}

func defineMatch(flags *flag.FlagSet) func(*console) error {
	var m matcher
	m.from.defineBase(flags)
	m.from.defineDefaultScheme(flags)
	flags.BoolVar(&m.ignoreCase, "i", false, "ignore letter case in the path, query and fragment")
	flags.BoolVar(&m.invert, "v", false, "print the URLs that do not match")
	flags.BoolVar(&m.asJSON, "json", false, "print each URL with its groups, as JSON")
	flags.StringVar(&m.template, "rewrite", "", "TEMPLATE\tprint each match as this URL or path: '/v2/{id}'")
	return m.run
}

func (m *matcher) run(c *console) error {
	if len(c.arguments) == 0 || countTrue(m.invert, m.asJSON, m.template != "") > 1 {
		return errors.New("match takes a pattern, and at most one of -v, -json and -rewrite")
	}
	if err := m.prepare(c.arguments[0]); err != nil {
		return err
	}
	c.arguments = c.arguments[1:]
	c.eachLikeGrep(func(it item) (found bool, err error) {
		// Text that is no URL is reported, but like any line in grep it only fails to match.
		u, err := m.from.read(c, it)
		if err != nil {
			c.report(it.place(), describe(withoutSecretOffset(err, it.text)))
		}
		if m.pattern.Test(&u) == m.invert {
			return false, nil
		}
		return true, m.print(c, it, &u)
	})
	return nil
}

func (m *matcher) prepare(pattern string) (err error) {
	if err := m.from.prepare(); err != nil {
		return err
	}
	m.pattern, err = m.compile(pattern)
	if err != nil {
		return errors.New("the pattern: " + describe(err))
	}
	if m.template == "" {
		return nil
	}
	m.rule, err = urlpattern.NewRule(m.pattern, m.template)
	if err != nil {
		return errors.New("-rewrite: " + describe(err))
	}
	return nil
}

func (m *matcher) compile(text string) (*urlpattern.Pattern, error) {
	// Without a base, the text is read as in a config file, where a path matches on any origin.
	if m.from.base == nil {
		var stored urlpattern.Pattern
		if err := stored.UnmarshalText([]byte(text)); err != nil {
			return nil, err
		}
		text = stored.String()
	}
	return urlpattern.Compile(text, &urlpattern.Options{Base: m.from.base, IgnoreCase: m.ignoreCase})
}

func (m *matcher) print(c *console, it item, u *weburl.URL) error {
	switch {
	case m.rule != nil:
		match, _ := m.pattern.Exec(u)
		rewritten, err := m.rule.Apply(match)
		if err != nil {
			return err
		}
		c.writeLine(rewritten.Href())
	case m.asJSON:
		c.printMatchAsJSON(m.pattern, u)
	default:
		c.writeInLine(whitespace.Clean(it.text))
		c.stdout.WriteByte('\n')
	}
	return nil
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
