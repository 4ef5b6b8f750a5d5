package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/printable"
)

var queryCommand = subcommand{
	name:      "query",
	arguments: "[-json] [TEXT...]",
	summary:   "Print the decoded pairs of each URL or query",
	flagOrder: "json",
	example:   "$ weburl query 'https://example.org/?q=caf%C3%A9+au+lait&page=2'\nq\tcafé au lait\npage\t2",
	define:    defineQuery,
}

var buildCommand = subcommand{
	name:      "build",
	arguments: "[JSON]",
	summary:   "Print the query for a JSON object",
	example:   `$ weburl build '{"tag":["json","tools"],"debug":true}'` + "\ntag=json&tag=tools&debug=true",
	define:    func(*flag.FlagSet) func(*console) error { return build },
}

func defineQuery(flags *flag.FlagSet) func(*console) error {
	asJSON := flags.Bool("json", false, "print one JSON object a line, in place of a table")
	return func(c *console) error {
		separator := ""
		c.each(func(it item) error {
			params, err := weburl.FindSearchParams(it.text)
			switch {
			case err != nil:
				return err
			case *asJSON:
				c.stdout.Write(params.GroupedJSON())
				c.stdout.WriteByte('\n')
			default:
				fmt.Fprint(c.stdout, separator)
				c.printTable(params)
				separator = "\n"
			}
			if !strings.Contains(it.text, "=") { // a file's name reads as a URL with no pairs, or as a name with no value
				return errNothing
			}
			return nil
		})
		return nil
	}
}

// printTable lines the values up for a person. A program gets one tab before each, which cut can read.
func (c *console) printTable(params *weburl.SearchParams) {
	if c.toTerminal {
		c.printAligned(params)
		return
	}
	for name, value := range params.All() {
		c.writeEscaped(doubleBackslashes(name), printable.Append)
		c.stdout.WriteByte('\t')
		c.writeEscaped(doubleBackslashes(value), printable.Append)
		c.stdout.WriteByte('\n')
	}
}

func (c *console) printAligned(params *weburl.SearchParams) {
	// A longer name overflows its column, so that it cannot pad every other row.
	const widest = 48
	nameWidth := func(name string) int {
		return columns(printable.String(doubleBackslashes(printable.Piece(name, pieceSize))))
	}
	width := 0
	for name := range params.All() {
		if n := nameWidth(name); n <= widest {
			width = max(width, n)
		}
	}
	for name, value := range params.All() {
		c.writeEscaped(doubleBackslashes(name), printable.Append)
		if value != "" {
			c.stdout.WriteString(strings.Repeat(" ", max(0, width-nameWidth(name))+2))
			c.writeEscaped(doubleBackslashes(value), printable.Append)
		}
		c.stdout.WriteByte('\n')
	}
}

func build(c *console) error {
	place, source := "standard input", c.text()
	switch len(c.arguments) {
	case 0:
	case 1:
		place, source = "argument 1", strings.NewReader(c.arguments[0])
	default:
		return errors.New("build takes one JSON object; put it in quotes")
	}
	data, err := io.ReadAll(io.LimitReader(source, weburl.MaxLength+1))
	var params *weburl.SearchParams
	if err == nil {
		params, err = weburl.SearchParamsFromJSON(data)
	}
	if err != nil {
		c.fail(place, err)
		if len(c.arguments) == 1 {
			c.hintIfFile(item{text: c.arguments[0], number: 1})
		}
		return nil
	}
	c.writeLine(params.String())
	return nil
}
