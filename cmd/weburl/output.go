package main

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/printable"
	"golang.org/x/text/width"
)

const pieceSize = 1024

// writeEscaped writes text through one of package printable's functions, a piece
// at a time, as the escapes of a long text are several times its size.
func (c *console) writeEscaped(text string, escape func([]byte, string) []byte) {
	for text != "" {
		piece := printable.Piece(text, pieceSize)
		c.stdout.Write(escape(c.stdout.AvailableBuffer(), piece))
		text = text[len(piece):]
	}
}

// writeInLine writes any bytes without ending the line. A program gets them
// exactly unless they have a control character.
func (c *console) writeInLine(text string) {
	breaksLine := func(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }
	hasBreak := !ascii.KeptByC0Control.HasAll(text) && strings.ContainsFunc(text, breaksLine)
	if c.toTerminal || hasBreak {
		c.writeEscaped(text, printable.Append)
	} else {
		c.stdout.WriteString(text)
	}
}

// writeDecoded is writeInLine with each backslash doubled, so that no text passes for an escape.
func (c *console) writeDecoded(text string) { c.writeInLine(doubleBackslashes(text)) }

func doubleBackslashes(text string) string { return strings.ReplaceAll(text, `\`, `\\`) }

// writeJSON writes some punctuation, and then text as a JSON string.
func (c *console) writeJSON(before, text string) {
	if len(text) <= pieceSize {
		c.stdout.Write(printable.AppendJSON(append(c.stdout.AvailableBuffer(), before...), text))
		return
	}
	c.stdout.WriteString(before + `"`)
	c.writeEscaped(text, printable.AppendJSONContent)
	c.stdout.WriteByte('"')
}

func (c *console) writeJSONMember(before, name string) {
	c.writeJSON(before, name)
	c.stdout.WriteByte(':')
}

// columns returns how wide printable text is on a terminal.
func columns(s string) (n int) {
	for _, r := range s {
		kind := width.LookupRune(r).Kind()
		switch {
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Me):
			// A combining mark takes no column of its own.
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

func (c *console) writeLine(text string) {
	c.stdout.WriteString(text)
	c.stdout.WriteByte('\n')
}
