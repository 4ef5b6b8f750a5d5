package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errTooLong = &weburl.Error{Cause: weburl.ErrTooLong, Offset: -1, Fatal: true}

// An item is one argument, or one line of standard input.
type item struct {
	kind   string
	number int
	text   string
}

func (it item) place() string { return it.kind + " " + strconv.Itoa(it.number) }

// text returns standard input without any byte-order mark, and as UTF-8 if that marks UTF-16.
func (c *console) text() io.Reader {
	return transform.NewReader(c.stdin, unicode.BOMOverride(transform.Nop))
}

// each handles the arguments, or else each line of standard input that has more
// than the characters in blank. It reports an error and goes on.
func (c *console) each(blank string, handle func(item) error) {
	try := func(it item, err error) {
		if err == nil {
			err = handle(it)
		}
		if err != nil {
			c.fail(it.place(), err)
		}
	}
	for i, argument := range c.arguments {
		try(item{"argument", i + 1, argument}, nil)
	}
	if len(c.arguments) > 0 {
		return
	}

	reader := bufio.NewReader(c.text())
	for number := 1; ; number++ {
		// Someone may be waiting for the answers so far.
		if waiting, _ := reader.Peek(reader.Buffered()); !bytes.Contains(waiting, []byte("\n")) && c.stdout.Flush() != nil {
			return
		}
		line, err := readLine(reader)
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil && err != errTooLong:
			c.fail("standard input", err)
			return
		case err != nil || strings.Trim(line, blank) != "":
			try(item{"line", number, line}, err)
		}
	}
}

// readLine reads past a line that is too long, but does not keep it.
func readLine(reader *bufio.Reader) (string, error) {
	var pieces []string
	size := 0
	for more := true; more; {
		piece, isPrefix, err := reader.ReadLine()
		if err != nil && (size == 0 || !errors.Is(err, io.EOF)) {
			return "", err
		}
		if size = min(size+len(piece), weburl.MaxLength+1); size <= weburl.MaxLength {
			pieces = append(pieces, string(piece))
		}
		more = isPrefix
	}
	if size > weburl.MaxLength {
		return "", errTooLong
	}
	return strings.Join(pieces, ""), nil
}
