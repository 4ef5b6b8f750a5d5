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

// each handles the arguments, or else each line of standard input that is not
// blank. It reports an error and goes on.
func (c *console) each(handle func(item) error) {
	try := func(it item, err error) {
		if err == nil {
			err = handle(it)
		}
		if err != nil {
			c.fail(it.place(), withoutSecretOffset(err, it.text))
		}
	}
	for i, argument := range c.arguments {
		try(item{"argument", i + 1, argument}, nil)
	}
	if len(c.arguments) > 0 {
		return
	}

	lines := lineReader{reader: bufio.NewReader(flushFirst{c.text(), c.stdout})}
	for number := 1; ; number++ {
		line, err := lines.next()
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil && err != errTooLong:
			c.fail("standard input", err)
			return
		case err != nil || strings.Trim(line, " \t") != "":
			try(item{"line", number, line}, err)
		}
	}
}

// flushFirst sends the answers so far before it waits for more input.
type flushFirst struct {
	input  io.Reader
	output *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if f.output.Flush() != nil {
		return 0, io.EOF // run reports the failure
	}
	return f.input.Read(p)
}

// A lineReader ends a line at LF, CRLF or CR. Left in a line, a CR would vanish
// in the parser and join two URLs into one.
type lineReader struct {
	reader  *bufio.Reader
	afterCR bool
}

// next reads past a line that is too long, but does not keep it.
func (r *lineReader) next() (string, error) {
	var pieces []string
	size := 0
	for ended := false; !ended; {
		if _, err := r.reader.Peek(1); errors.Is(err, io.EOF) && size > 0 {
			break
		} else if err != nil {
			return "", err
		}
		piece, _ := r.reader.Peek(r.reader.Buffered())
		used, afterCR := len(piece), r.afterCR
		r.afterCR = false
		if end := bytes.IndexAny(piece, "\r\n"); end >= 0 {
			ended = !afterCR || piece[0] != '\n'
			piece, used, r.afterCR = piece[:end], end+1, piece[end] == '\r'
		}
		if size = min(size+len(piece), weburl.MaxLength+1); size <= weburl.MaxLength {
			pieces = append(pieces, string(piece))
		}
		r.reader.Discard(used)
	}
	if size > weburl.MaxLength {
		return "", errTooLong
	}
	return strings.Join(pieces, ""), nil
}
