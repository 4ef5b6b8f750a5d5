package main

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"io/fs"
	"mime"
	"os"
	"path/filepath"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/dataurl"
	"github.com/weburl/weburl/internal/printable"
)

var dataCommand = subcommand{
	name:      "data",
	arguments: "[-type] [URL...] | -file [-mime TYPE] [FILE...]",
	summary:   "Print the bytes or type of each data: URL, or make one from a file",
	flagOrder: "type file mime",
	example:   "$ weburl data -type 'data:Text/HTML;base64,PGI+'\ntext/html",
	define:    defineData,
}

func defineData(flags *flag.FlagSet) func(*console) error {
	typeOnly := flags.Bool("type", false, "print the MIME type in place of the bytes")
	fromFile := flags.Bool("file", false, "make a URL of each file, or of standard input")
	mimeType := flags.String("mime", "", "TYPE\tthe type for -file, in place of its extension's")
	return func(c *console) error {
		strayType, strayMIME := *typeOnly && *fromFile, *mimeType != "" && !*fromFile
		if strayType || strayMIME {
			return errors.New("-type goes with URLs, and -mime with -file")
		}
		if *mimeType != "" {
			if _, err := dataurl.New(*mimeType, nil); err != nil {
				return errors.New("-mime: " + describe(err))
			}
		}
		if !*fromFile {
			c.each(func(it item) error { return c.printData(it.text, *typeOnly) })
			return nil
		}
		c.takesFiles = true
		if len(c.arguments) == 0 {
			c.arguments = []string{"-"}
		}
		c.each(func(it item) error {
			err := c.printFileAsURL(it.text, *mimeType)
			if failure, ok := errors.AsType[*fs.PathError](err); ok {
				return failure.Err // the name may be a URL that was given by mistake
			}
			return err
		})
		return nil
	}
}

func (c *console) printData(text string, typeOnly bool) error {
	u, err := weburl.Parse(text)
	if err != nil {
		return err
	}
	data, err := dataurl.Parse(u)
	switch {
	case err != nil:
		return err
	case typeOnly:
		c.writeLine(data.MIMEType.String())
	case c.toTerminal:
		c.writeEscaped(string(data.Body), printable.Append)
		c.stdout.WriteByte('\n')
	default:
		c.stdout.Write(data.Body)
	}
	return nil
}

func (c *console) printFileAsURL(name, mimeType string) error {
	input := c.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	body, err := io.ReadAll(io.LimitReader(input, weburl.MaxLength+1))
	if err != nil {
		return err
	}
	mimeType = cmp.Or(mimeType, mime.TypeByExtension(filepath.Ext(name)), "application/octet-stream")
	u, err := dataurl.New(mimeType, body)
	if err == nil {
		c.writeLine(u.Href())
	}
	return err
}
