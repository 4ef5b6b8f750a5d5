// Package esregexp runs an ECMAScript regular expression, written for the "v"
// flag, on Go's regexp, so that matching takes linear time.
//
// The text is never passed through, as Go reads much of it differently. It is
// parsed by ECMAScript's grammar and written anew. Both the expression and the
// text to match must be ASCII, and the text must have no newline.
//
// https://tc39.es/ecma262/#sec-regexp-regular-expression-objects
package esregexp

import (
	"regexp"
	"strconv"
	"strings"
)

// An Error is a fault in an expression, or a feature that this package lacks.
type Error struct {
	Offset      int
	Reason      string
	Unsupported bool // ECMAScript would accept it
}

func (e *Error) Error() string { return e.Reason }

// A Regexp is a compiled expression. Any number of goroutines may use one at once.
type Regexp struct {
	translated *regexp.Regexp
	groupOf    []int // for each of Go's groups, the one of ours that it is a copy of
}

// Compile compiles an expression.
func Compile(source string, ignoreCase bool) (*Regexp, *Error) {
	p := newParser(source, ignoreCase)
	root, err := p.parse()
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	root.write(&text)
	translated, goErr := regexp.Compile(text.String())
	if goErr != nil { // the text is well formed, so it is past one of Go's limits
		return nil, &Error{Reason: "repetitions that multiply to over 1000, or groups nested that deep, are not supported", Unsupported: true}
	}
	re := &Regexp{translated: translated}
	for _, name := range translated.SubexpNames()[1:] {
		group, _ := strconv.Atoi(name)
		re.groupOf = append(re.groupOf, group)
	}
	return re, nil
}

// MayConsume reports whether a match of the expression could include c.
func MayConsume(source string, c byte) bool {
	p := newParser(source, false)
	_, err := p.parse()
	return err != nil || p.consumed.has(c)
}

// Match reports whether the expression matches in text. It stores the start and
// end of as many groups as spans has room for, or -1 for one that took no part.
func (re *Regexp) Match(text string, spans []int32) bool {
	if len(spans) == 0 {
		return re.translated.MatchString(text)
	}
	found := re.translated.FindStringSubmatchIndex(text)
	if found == nil {
		return false
	}
	for i := range spans {
		spans[i] = -1
	}
	for i, group := range re.groupOf {
		if start, end := int32(found[2*i+2]), int32(found[2*i+3]); 2*group < len(spans) && end > spans[2*group+1] {
			spans[2*group], spans[2*group+1] = start, end
		}
	}
	return true
}
