package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/weburl/weburl"
)

var parseCommand = subcommand{
	name:      "parse",
	arguments: "[-base URL] [-set PART=VALUE]... [-get PART] [-json] [URL...]",
	summary:   "Print each URL's serialization, or its parts",
	example:   "$ weburl parse -base https://EXAMPLE.org/a/b -set hash=top ../c\nhttps://example.org/c#top",
	define:    defineParse,
}

type part struct {
	name string
	get  func(*weburl.URL) string
	set  func(*weburl.URL, string) error
}

var parts = []part{
	{"href", (*weburl.URL).Href, (*weburl.URL).SetHref},
	{"origin", func(u *weburl.URL) string { return u.Origin().String() }, nil},
	{"protocol", (*weburl.URL).Protocol, (*weburl.URL).SetProtocol},
	{"username", (*weburl.URL).Username, (*weburl.URL).SetUsername},
	{"password", (*weburl.URL).Password, (*weburl.URL).SetPassword},
	{"host", (*weburl.URL).Host, (*weburl.URL).SetHost},
	{"hostname", (*weburl.URL).Hostname, (*weburl.URL).SetHostname},
	{"port", (*weburl.URL).Port, (*weburl.URL).SetPort},
	{"pathname", (*weburl.URL).Pathname, (*weburl.URL).SetPathname},
	{"search", (*weburl.URL).Search, (*weburl.URL).SetSearch},
	{"hash", (*weburl.URL).Hash, (*weburl.URL).SetHash},
}

const settableParts = "href, protocol, username, password, host, hostname, port, pathname, search or hash"

// partNamed returns the zero part if there is none.
func partNamed(name string) part {
	if i := slices.IndexFunc(parts, func(p part) bool { return p.name == name }); i >= 0 {
		return parts[i]
	}
	return part{}
}

type edit struct {
	part  part
	value string
}

// defineBase declares -base, and returns a function that parses it. The flag
// package would repeat a bad value, password and all.
func defineBase(flags *flag.FlagSet) func() (*weburl.URL, error) {
	text := flags.String("base", "", "resolve relative input against this `URL`")
	return func() (*weburl.URL, error) {
		if *text == "" {
			return nil, nil
		}
		base, err := weburl.Parse(*text)
		if err != nil {
			return nil, fmt.Errorf("-base: %s", describe(withoutSecretOffset(err, *text)))
		}
		return base, nil
	}
}

func defineParse(flags *flag.FlagSet) func(*console) error {
	parseBase := defineBase(flags)
	var gets []part
	flags.Func("get", "print only this `PART`: origin, "+settableParts, func(name string) error {
		gets = append(gets, partNamed(name))
		return nil
	})
	asJSON := flags.Bool("json", false, "print all the parts, as one JSON object a line")
	var edits []edit
	flags.Func("set", "apply `PART=VALUE` to each URL; may be repeated", func(s string) error {
		name, value, ok := strings.Cut(s, "=")
		if !ok {
			name = ""
		}
		edits = append(edits, edit{partNamed(name), value})
		return nil
	})

	return func(c *console) error {
		show := (*weburl.URL).Href
		if *asJSON {
			show = partsAsJSON
		} else if gets != nil {
			show = func(u *weburl.URL) string {
				var values []string
				for _, p := range gets {
					values = append(values, p.get(u))
				}
				return strings.Join(values, "\t")
			}
		}
		base, err := parseBase()
		switch {
		case err != nil:
			return err
		case *asJSON && gets != nil:
			return errors.New("-get and -json do not go together")
		case slices.ContainsFunc(gets, func(p part) bool { return p.get == nil }):
			return errors.New("-get takes origin, " + settableParts)
		case slices.ContainsFunc(edits, func(e edit) bool { return e.part.set == nil }):
			return errors.New("-set takes PART=VALUE, where PART is " + settableParts)
		}
		c.each(func(it item) error {
			u, err := base.Parse(it.text)
			if err != nil {
				return err
			}
			for _, e := range edits {
				if err := e.part.set(u, e.value); err != nil {
					return fmt.Errorf("-set %s: %w", e.part.name, err)
				}
			}
			fmt.Fprintln(c.stdout, show(u))
			return nil
		})
		return nil
	}
}

func partsAsJSON(u *weburl.URL) string {
	members := make([]string, len(parts))
	for i, p := range parts {
		// A part is printable ASCII, which Go and JSON quote alike.
		members[i] = fmt.Sprintf("%q:%q", p.name, p.get(u))
	}
	return "{" + strings.Join(members, ",") + "}"
}
