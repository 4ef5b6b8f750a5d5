package main

import (
	"flag"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/printable"
	"github.com/weburl/weburl/internal/secret"
)

var checkCommand = subcommand{
	name:      "check",
	arguments: "[-base URL] [URL...]",
	summary:   "Print each validation error, with a caret under its place",
	flagOrder: "base",
	example: `$ weburl check 'https://example.org/a b'
argument 1: warning: this character must be percent-encoded or removed (invalid-URL-unit at byte 21)
  https://example.org/a b
                       ^`,
	define: defineCheck,
}

func defineCheck(flags *flag.FlagSet) func(*console) error {
	var from source
	from.defineBase(flags)
	return func(c *console) error {
		if err := from.prepare(); err != nil {
			return err
		}
		c.takesTabs = true
		c.each(func(it item) error {
			if parses := c.check(it, from.base); !parses {
				return errNothing
			}
			return nil
		})
		return nil
	}
}

func (c *console) check(it item, base *weburl.URL) (parses bool) {
	parses = base.CanParse(it.text)
	secrets := secret.InInput(it.text, !parses, weburl.CanParse)
	masked := newMaskedText(it.text, secrets)
	// How often a problem occurs in a secret would tell of its length, so each is told once.
	told := map[weburl.Error]bool{}
	for problem := range weburl.Validate(it.text, base) {
		c.status = exitBadInput
		place, inSecret := masked.locate(problem.Offset)
		if inSecret {
			key := weburl.Error{Cause: problem.Cause, Offset: place, Fatal: problem.Fatal}
			if told[key] {
				continue
			}
			told[key] = true
		}
		problem.Offset = secret.SafeOffset(secrets, problem.Offset)
		severity := "warning"
		if problem.Fatal {
			severity = "error"
		}
		fmt.Fprintf(c.stdout, "%s: %s: %s\n", it.place(), severity, describe(problem))
		if place >= 0 {
			before, after := excerpt(masked.text, place)
			fmt.Fprintf(c.stdout, "  %s%s\n  %s^\n", before, after, strings.Repeat(" ", columns(before)))
		}
	}
	return parses
}

// A maskedText is an input with a mask of one size in place of each secret.
type maskedText struct {
	text    string
	secrets []secret.Span
	removed []int // by how much the masks before each secret shorten the text
}

func newMaskedText(input string, secrets []secret.Span) maskedText {
	removed := make([]int, len(secrets)+1)
	for i, s := range secrets {
		removed[i+1] = removed[i] + s.End - s.Start - len(secret.Mask)
	}
	return maskedText{secret.Replace(input, secrets), secrets, removed}
}

// locate returns where an offset of the input is in the text. Any place in a
// secret is the start of its mask.
func (m maskedText) locate(offset int) (place int, inSecret bool) {
	i := sort.Search(len(m.secrets), func(i int) bool { return offset < m.secrets[i].End })
	if i < len(m.secrets) && m.secrets[i].Start <= offset {
		return m.secrets[i].Start - m.removed[i], true
	}
	return offset - m.removed[i], false
}

// excerpt returns the printable text on each side of an offset, cut short if it is long.
func excerpt(text string, offset int) (before, after string) {
	const reach = 60
	boundary := func(i int) int {
		for back := 0; back < utf8.UTFMax-1 && i > 0 && !utf8.RuneStart(text[i]); back++ {
			i--
		}
		return i
	}
	before, after = text[:offset], text[offset:]
	if len(before) > reach {
		before = "..." + text[boundary(offset-reach):offset]
	}
	if len(after) > reach {
		after = text[offset:boundary(offset+reach)] + "..."
	}
	return printable.String(before), printable.String(after)
}
