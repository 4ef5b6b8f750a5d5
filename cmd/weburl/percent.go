package main

import (
	"errors"
	"flag"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/printable"
)

var encodeCommand = subcommand{
	name:      "encode",
	arguments: "[-as component|uri|form|rfc3986] [TEXT...]",
	summary:   "Percent-encode each text",
	flagOrder: "as",
	example:   "$ weburl encode 'café & bar'\ncaf%C3%A9%20%26%20bar",
	define:    defineEncode,
}

var decodeCommand = subcommand{
	name:      "decode",
	arguments: "[-plus] [TEXT...]",
	summary:   "Percent-decode each text once, to valid UTF-8",
	flagOrder: "plus",
	example:   "$ weburl decode -plus 'caf%C3%A9+%26+bar'\ncafé & bar",
	define:    defineDecode,
}

var encodeSets = map[string]weburl.EncodeSet{
	"component": weburl.ComponentSet, "uri": weburl.URISet, "form": weburl.FormSet, "rfc3986": weburl.RFC3986Set,
}

func defineEncode(flags *flag.FlagSet) func(*console) error {
	const names = "component, uri, form or rfc3986"
	as := flags.String("as", "component", "SET\t"+names)
	return func(c *console) error {
		set, ok := encodeSets[*as]
		if !ok {
			return errors.New("-as takes " + names)
		}
		c.takesTabs = true
		c.each(func(it item) error {
			c.writeLine(weburl.PercentEncode(it.text, set))
			return nil
		})
		return nil
	}
}

func defineDecode(flags *flag.FlagSet) func(*console) error {
	plus := flags.Bool("plus", false, "decode + as a space")
	return func(c *console) error {
		c.takesTabs = true
		c.each(func(it item) error {
			text, err := weburl.PercentDecodeStrict(it.text, weburl.PlusMode(*plus))
			if err != nil {
				return err
			}
			// A program gets the exact bytes, but a terminal would obey them.
			if c.toTerminal {
				c.writeEscaped(text, printable.Append)
				text = ""
			}
			c.writeLine(text)
			return nil
		})
		return nil
	}
}
