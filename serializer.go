package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/memory"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
)

// Href returns the URL's serialization, which is ASCII.
// https://url.spec.whatwg.org/#concept-url-serializer
func (u URL) Href() string { return u.href }

// String is [URL.Href]. It includes any password; for logs, see [URL.Redacted].
func (u URL) String() string { return u.href }

// WithoutFragment returns a copy of u that has no fragment, to serialize or
// compare URLs regardless of theirs.
func (u URL) WithoutFragment() *URL {
	u.href = u.href[:u.queryEnd()]
	u.hashLength = 0
	return &u
}

// A serializer writes a URL's text while the parser reads it. The text is the
// input with edits, made from left to right, so input that needs none is never
// copied. At any moment the text is head + edited + input[done:].
//
// For the link "../C d" on the page https://h/a/b:
//
//	step                     head           edited             input[done:]
//	start from the base      https://h/a/                      ../C d
//	shorten the base's path  https://h/                        ../C d
//	drop "../"                              https://h/         C d
//	encode from the space                   https://h/C%20d
type serializer struct {
	input  string
	head   string          // what precedes the input, such as part of a base
	edited strings.Builder // takes over head at the first edit
	done   int
	room   int  // the most that edits may add, so that one allocation is enough
	dryRun bool // for CanParse: nothing is written, and the parser stops at the path
}

// reserve makes room for n more bytes. It counts only before the first edit.
func (s *serializer) reserve(n int) { s.room += n }

// startWith makes head stand for input[:i]. It comes before any edit.
func (s *serializer) startWith(head string, i int) { s.head, s.done = head, i }

// offset returns where input[i] will be in the text.
func (s *serializer) offset(i int) uint32 {
	return uint32(len(s.head) + s.edited.Len() + i - s.done)
}

// drop leaves input[from:to] out of the text.
func (s *serializer) drop(from, to int) {
	if from < to {
		s.open(from, to)
	}
}

// open drops input[from:to], and reports whether to write its replacement to edited.
func (s *serializer) open(from, to int) bool {
	if s.dryRun {
		return false
	}
	if s.edited.Cap() == 0 {
		// The spare bytes are for slashes that the input lacks.
		s.edited.Grow(len(s.head) + len(s.input) - s.done + s.room + len("//"))
		s.write(s.head)
		s.head = ""
	}
	s.write(s.input[s.done:from])
	s.done = to
	return true
}

func (s *serializer) write(text string) {
	if text != "" {
		s.edited.WriteString(text)
	}
}

func (s *serializer) replace(from, to int, text string) {
	if s.open(from, to) {
		s.edited.WriteString(text)
	}
}

// respell replaces input[from:to] only if text differs from it.
func (s *serializer) respell(from, to int, text []byte) {
	if string(text) != s.input[from:to] {
		s.reserve(max(0, len(text)-(to-from)))
		if s.open(from, to) {
			s.edited.Write(text)
		}
	}
}

// lowercase lowers the ASCII text input[from:to].
func (s *serializer) lowercase(from, to int) {
	for _, c := range []byte(s.input[from:to]) {
		if ascii.IsUpper(c) {
			s.respell(from, to, ascii.AppendLower(make([]byte, 0, 32), s.input[from:to]))
			return
		}
	}
}

// encode percent-encodes the bytes of input[from:to] that are outside kept.
func (s *serializer) encode(from, to int, kept ascii.Class) {
	if from < to && kept.Has(s.input[from]) {
		from = kept.Span(s.input[:to], from)
	}
	if from < to && s.open(from, to) {
		percent.Write(&s.edited, s.input[from:to], kept)
	}
}

// text returns the text up to input[end], followed by tail.
func (s *serializer) text(end int, tail string) string {
	if s.edited.Cap() == 0 { // nothing was edited
		if tail == "" && s.head == s.input[:s.done] {
			return s.input[:end]
		}
		s.edited.Grow(len(s.head) + end - s.done + len(tail))
		s.write(s.head)
	}
	s.write(s.input[s.done:end])
	s.write(tail)
	return memory.Fit(s.edited.String(), s.edited.Cap())
}

// withPathGuard adds or removes the "/." that keeps a path starting with "//"
// from being read as a host, in a URL that has no host.
func (u URL) withPathGuard() URL {
	guard := scan.PathGuard(u.Pathname())
	hasGuard := u.href[u.pathStart-1] == '.'
	if hasGuard != (guard != "") {
		protocol := u.Protocol()
		u.href = protocol + guard + u.href[u.pathStart:]
		u.movePath(uint32(len(protocol) + len(guard)))
	}
	return u
}

// movePath records that the text from the path on now begins at start.
func (o *offsets) movePath(start uint32) {
	length := o.pathEnd - o.pathStart
	o.pathStart = start
	o.pathEnd = start + length
}

// moveHost records that the text from the host on now begins at start.
func (o *offsets) moveHost(start uint32) {
	o.movePath(start + (o.pathStart - o.hostStart))
	o.hostStart = start
}
