package main

import (
	"cmp"
	"errors"
	"flag"
	"slices"
	"strings"

	"github.com/weburl/weburl"
)

var parseCommand = subcommand{
	name:      "parse",
	arguments: "[FLAGS] [URL...]",
	summary:   "Print each URL or its parts, after any edits in the order given",
	flagOrder: "base default-scheme file path-style set set-query append-query delete-query " +
		"sort-query append-segment normalize get format json relative-to",
	notes:   partNames,
	example: "$ weburl parse -delete-query 'utm_*' 'HTTPS://example.org/a?utm_id=7&q=1'\nhttps://example.org/a?q=1",
	define:  defineParse,
}

func defineParse(flags *flag.FlagSet) func(*console) error {
	var from source
	var changes edits
	var to output
	from.defineBase(flags)
	from.defineDefaultScheme(flags)
	from.defineFile(flags)
	changes.define(flags)
	to.define(flags)

	return func(c *console) error {
		if err := from.prepare(); err != nil {
			return err
		}
		show, err := to.printer(c, from.style)
		if err != nil || changes.misuse != nil {
			return cmp.Or(err, changes.misuse)
		}
		c.takesFiles = from.isFile
		u := new(weburl.URL)
		c.each(func(it item) (err error) {
			*u, err = from.read(c, it)
			if err == nil {
				err = changes.apply(u)
			}
			if err == nil {
				err = show(it, u)
			}
			return err
		})
		return nil
	}
}

// output holds the flags that say what to print.
type output struct {
	gets               []string
	format, relativeTo string
	asJSON             bool
}

func (o *output) define(flags *flag.FlagSet) {
	flags.Func("get", "PART\tprint a part; several are separated by tabs", func(name string) error {
		o.gets = append(o.gets, name)
		return nil
	})
	flags.StringVar(&o.format, "format", "", "TEXT\tprint text with parts: '{hostname} {query:id}'")
	flags.BoolVar(&o.asJSON, "json", false, "print the parts, pairs and segments as JSON")
	flags.StringVar(&o.relativeTo, "relative-to", "", "URL\tprint a link from the page at this URL")
}

// printer returns a function that prints one line for an item and its URL.
func (o *output) printer(c *console, style weburl.PathStyle) (func(item, *weburl.URL) error, error) {
	if countTrue(o.gets != nil, o.format != "", o.asJSON, o.relativeTo != "") > 1 {
		return nil, errors.New("-get, -format, -json and -relative-to do not go together")
	}
	if o.asJSON {
		return c.printURLAsJSON, nil
	}
	fields, err := o.fields()
	needsFile := slices.ContainsFunc(fields, func(f field) bool { return f.isFile })
	return func(it item, u *weburl.URL) (err error) {
		// The file path can fail, and then no part of the line may be written.
		file := ""
		if needsFile {
			file, err = u.FilePath(style)
		}
		if err == nil {
			c.printFields(fields, it, u, file)
		}
		return err
	}, err
}

// fields returns what makes up a line.
func (o *output) fields() ([]field, error) {
	switch {
	case o.format != "":
		return parseFormat(o.format)
	case o.gets != nil:
		return fieldsNamed(o.gets)
	case o.relativeTo != "":
		page, err := parseFlagURL("-relative-to", o.relativeTo)
		return []field{{get: func(u weburl.URL) string { return page.MakeRelative(&u) }}}, err
	}
	return []field{{get: weburl.URL.Href}}, nil
}

func (c *console) printFields(fields []field, it item, u *weburl.URL, file string) {
	for i := range fields {
		f := &fields[i]
		if f.text != "" {
			c.stdout.WriteString(f.text)
		}
		switch {
		case f.isInput:
			c.writeInLine(it.text)
		case f.isFile && strings.HasPrefix(file, "/"):
			c.writeDecoded(file)
		case f.isFile:
			c.writeInLine(file) // in a Windows path, a backslash is a separator
		case f.isDecoded:
			c.writeDecoded(f.get(*u))
		case f.get != nil:
			c.stdout.WriteString(f.get(*u))
		}
	}
	c.stdout.WriteByte('\n')
}

func fieldsNamed(names []string) (fields []field, err error) {
	for i, name := range names {
		f, ok := fieldNamed(name)
		if !ok {
			return nil, errors.New(`-get takes one of the parts that "weburl parse -h" lists`)
		}
		if i > 0 {
			f.text = "\t"
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func (c *console) printURLAsJSON(_ item, u *weburl.URL) error {
	before := "{"
	for _, p := range browserParts {
		c.writeJSONMember(before, p.name)
		c.writeJSON("", p.get(*u))
		before = ","
	}
	c.stdout.WriteString(`,"params":[`)
	before = "["
	for name, value := range u.SearchParams().All() {
		c.writeJSON(before, name)
		c.writeJSON(",", value)
		c.stdout.WriteByte(']')
		before = ",["
	}
	c.stdout.WriteString(`],"segments":[`)
	before = ""
	for segment := range u.Segments() {
		c.writeJSON(before, segment)
		before = ","
	}
	c.writeLine("]}")
	return nil
}
