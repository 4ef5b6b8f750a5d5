package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/refusal"
	"github.com/weburl/weburl/internal/whitespace"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errTooLong = refusal.For(weburl.ErrTooLong)

// errNothing says that an item gave nothing of use, and that there is no more to report.
var errNothing = errors.New("the item gave nothing")

var errColumns = errors.New("the line has a tab inside it, and its columns would be read as one; " +
	"pick a column first, as with cut -f 2")

// An item is one argument, or one line of standard input.
type item struct {
	text   string
	number int
	isLine bool
}

func (it item) place() string {
	if it.isLine {
		return "line " + strconv.Itoa(it.number)
	}
	return "argument " + strconv.Itoa(it.number)
}

// hasColumns reports whether a line has a tab inside its text, which the parser would drop.
func hasColumns(line string) bool {
	return strings.Contains(whitespace.TrimEnd(whitespace.TrimStart(line)), "\t")
}

// text returns standard input without any byte-order mark, and as UTF-8 if that marks UTF-16.
func (c *console) text() io.Reader {
	buffered := bufio.NewReaderSize(flushFirst{c.stdin, c.stdout}, bufferSize)
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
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

// each handles the arguments, or else each line of standard input that is not
// blank. It reports an error and goes on.
func (c *console) each(handle func(item) error) {
	run := func(it item) (gaveSomething bool) {
		err := handle(it)
		if err != nil && err != errNothing {
			c.fail(it.place(), withoutSecretOffset(err, it.text))
		}
		return err == nil
	}
	for i, argument := range c.arguments {
		it := item{text: argument, number: i + 1}
		if !run(it) && !c.takesFiles {
			c.hintIfFile(it)
		}
	}
	if len(c.arguments) > 0 {
		return
	}

	reader := lineReader{input: c.text(), buffer: make([]byte, bufferSize)}
	it := item{isLine: true}
	for {
		lines, err := reader.next()
		switch {
		case errors.Is(err, io.EOF):
			return
		case err == errTooLong:
			it.number++
			c.fail(it.place(), err)
		case err != nil:
			c.failStream("standard input", err)
			return
		}
		mayHaveColumns := !c.takesTabs && strings.Contains(lines, "\t") // this spares most lines a search of their own
		for lines != "" {
			it.text, lines, _ = strings.Cut(lines, "\n")
			it.number++
			switch {
			case mayHaveColumns && hasColumns(it.text):
				c.fail(it.place(), errColumns)
			case !isBlank(it.text):
				run(it)
			}
		}
	}
}

// hintIfFile tells a user who gave a file's name, as one does to grep, how to have the file read.
func (c *console) hintIfFile(it item) {
	if len(it.text)-len(strings.TrimLeft(it.text, `/\`)) > 1 {
		return // on Windows, looking for "//host/a" would contact that host
	}
	if info, err := os.Stat(it.text); err == nil && !info.IsDir() {
		c.report(it.place(), "this names a file, but an argument is read as the text itself; to read a file, use < FILE")
	}
}

// eachLikeGrep is each with grep's exit status, which says whether anything was found.
func (c *console) eachLikeGrep(handle func(item) (found bool, err error)) {
	c.streamFailure = exitTrouble
	foundAny := false
	c.each(func(it item) error {
		found, err := handle(it)
		foundAny = foundAny || found
		if err == nil && !found {
			return errNothing
		}
		return err
	})
	if c.status != 0 {
		c.status = exitTrouble
	} else if !foundAny {
		c.status = exitNoMatch
	}
}

func isBlank(line string) bool {
	return line == "" || (line[0] <= ' ' && strings.Trim(line, " \t") == "")
}

// A lineReader reads many lines into one string, so that a line costs no allocation.
type lineReader struct {
	input   io.Reader
	buffer  []byte
	unread  []byte // the end of buffer
	afterCR bool   // the last read ended with a CR, so an LF that comes next belongs to it
}

// next returns whole lines, each ending in "\n" unless the input ends. It reads
// past a line that is too long, but does not keep it.
func (r *lineReader) next() (string, error) {
	var lines strings.Builder
	for size := 0; ; {
		if len(r.unread) == 0 {
			err := r.fill()
			if errors.Is(err, io.EOF) && size > 0 {
				r.unread = []byte("\n") // the last line had no end of its own
			} else if err != nil {
				return "", err
			}
		}
		// Take up to the last line end that has been read. Without one, take all and read on.
		first := bytes.IndexByte(r.unread, '\n')
		taken := len(r.unread)
		if first >= 0 {
			taken = bytes.LastIndexByte(r.unread, '\n') + 1
		}
		if first >= 0 && size+first > weburl.MaxLength {
			r.unread = r.unread[first+1:]
			return "", errTooLong
		}
		if size <= weburl.MaxLength {
			lines.Grow(taken)
			lines.Write(r.unread[:taken])
			size += taken
		}
		r.unread = r.unread[taken:]
		if first >= 0 {
			return lines.String(), nil
		}
	}
}

// fill reads more, and makes each CRLF or CR an LF. Left in a line, a CR would
// vanish in the parser and join two URLs into one.
func (r *lineReader) fill() error {
	n, err := io.ReadAtLeast(r.input, r.buffer, 1)
	r.unread = r.buffer[:n]
	if r.afterCR {
		r.unread = bytes.TrimPrefix(r.unread, []byte("\n"))
	}
	r.afterCR = bytes.HasSuffix(r.unread, []byte("\r"))
	if bytes.IndexByte(r.unread, '\r') >= 0 {
		r.unread = bytes.ReplaceAll(r.unread, []byte("\r\n"), []byte("\n"))
		r.unread = bytes.ReplaceAll(r.unread, []byte("\r"), []byte("\n"))
	}
	return err
}
