package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/percent"
)

// A splitLink is the text of a URL or of a [Reference], cut around its query:
//
//	https://h/a?x=1&y=2#top
//	head        query  tail
//
// Each edit returns the whole of the new text. If it leaves the query empty, that has no "?".
type splitLink struct{ text, head, query, tail string }

// start readies w for a query that is at most growth bytes longer than l's.
func (l *splitLink) start(w *form.Writer, growth int) { w.StartInLink(l.head, len(l.text)+growth) }

func (l *splitLink) appendPair(name, value string) (string, error) {
	if len(name)+len(value) > MaxLength {
		return "", refuse(ErrTooLong)
	}
	name = percent.Encode(name, ascii.KeptByRFC3986)
	value = percent.Encode(value, ascii.KeptByRFC3986)
	var w form.Writer
	l.start(&w, len(name)+len(value)+len("?&="))
	if l.query != "" {
		w.Copy(strings.TrimSuffix(l.query, "&"))
	}
	w.CopyPair(name, value)
	return w.Result(l.tail), nil
}

func (l *splitLink) setPair(name, value string) (string, error) {
	wanted := form.NameOf(name, form.AsBytes)
	start, end := wanted.Find(l.query, 0)
	if start < 0 {
		return l.appendPair(name, value)
	}
	if len(value) > MaxLength {
		return "", refuse(ErrTooLong)
	}
	value = percent.Encode(value, ascii.KeptByRFC3986)
	var w form.Writer
	l.start(&w, len(value)+len("="))
	nameEnd := start + ascii.IndexOrEnd(l.query[start:end], '=')
	w.CopyPair(l.query[:nameEnd], value) // the pairs before it, and its own name, keep their spelling
	wanted.Without(l.query, end+1, w.Copy)
	return w.Result(l.tail), nil
}

func (l *splitLink) deletePair(name string) string {
	wanted := form.NameOf(name, form.AsBytes)
	if start, _ := wanted.Find(l.query, 0); start < 0 {
		return l.text
	}
	var w form.Writer
	l.start(&w, 0)
	wanted.Without(l.query, 0, w.Copy)
	return w.Result(l.tail)
}

func (l *splitLink) deletePairs(del func(name, value string) bool) string {
	if l.query == "" {
		return l.text
	}
	var w form.Writer
	l.start(&w, 0)
	form.Keep(l.query, form.AsBytes, del, w.Copy)
	return w.Result(l.tail)
}

func (l *splitLink) sortPairs() string {
	if !strings.Contains(l.query, "&") {
		return l.text
	}
	var w form.Writer
	l.start(&w, 0)
	form.Sort(l.query, form.AsBytes, w.Copy)
	return w.Result(l.tail)
}
