package form

import "strings"

// Append adds a pair at the end.
func (l *List) Append(name, value string) {
	if l.text == "" {
		l.filter.isComplete = true
	}
	l.filter.add(name)
	if l.buffer != nil && l.appendInPlace(name, value) {
		return
	}
	room := len("&=") + (len(name)+len(value))*5/4 // a guess that allows for a few escapes

	if l.IsInURL() && !l.spelled { // most URLs get one edit, which a buffer would only slow
		var w Writer
		l.writeSpelled(&w, room)
		w.encodePair(name, value)
		l.adopt(&w)
		return
	}
	const roomForMore = 96
	b := new(buffer)
	l.writeSpelled(&b.Writer, room+roomForMore)
	b.encodePair(name, value)
	l.spelled = true
	l.setText(b.text.String(), b)
}

// appendInPlace fails if a copy of the list has extended the buffer first.
func (l *List) appendInPlace(name, value string) (ok bool) {
	b := l.buffer
	b.Lock()
	ok = b.text.Len() == len(l.text)
	if ok {
		b.encodePair(name, value)
		l.text = b.text.String()
	}
	b.Unlock()
	l.indexIfLong()
	return ok
}

// Set gives the first pair with the name the value and removes the others, or
// else appends the pair.
func (l *List) Set(name, value string) {
	if l.isKnownToLack(name) {
		l.Append(name, value)
		return
	}
	wanted := NameOf(name, AsText)
	start, end := wanted.Find(l.Query(), 0)
	if start < 0 {
		l.Append(name, value)
		return
	}
	if l.spell() { // the pair has moved
		start, end = wanted.Find(l.Query(), 0)
	}
	var w Writer
	l.startWriter(&w, len(name)+len("=")+len(value)*5/4-(end-start))
	if start > 0 {
		w.Copy(l.Query()[:start-len("&")])
	}
	w.encodePair(name, value)
	wanted.Without(l.Query(), end+len("&"), w.Copy)
	l.adopt(&w)
}

// isKnownToLack reports whether the filter or the index shows that no pair has the name. It never scans the text.
func (l *List) isKnownToLack(name string) bool {
	return l.filter.rulesOut(name) || (l.index.useTable() && !l.hasInTable(name))
}

// Delete removes every pair with the name.
func (l *List) Delete(name string) {
	l.spell()
	query, wanted := l.Query(), NameOf(name, AsText)
	start, end := wanted.Find(query, 0)
	if start < 0 {
		return
	}
	var w Writer
	l.startWriter(&w, start-end)
	if start > 0 {
		w.Copy(query[:start-len("&")])
	}
	wanted.Without(query, end+len("&"), w.Copy)
	l.adopt(&w)
}

// DeleteFunc removes every pair for which del is true.
func (l *List) DeleteFunc(del func(name, value string) bool) {
	l.spell()
	var w Writer
	l.startWriter(&w, 0)
	Keep(l.Query(), AsText, del, w.Copy)
	l.adopt(&w)
}

// Sort sorts the pairs by name, and keeps the order of those with the same one.
func (l *List) Sort() {
	if strings.Contains(l.Query(), "&") {
		var w Writer
		l.startWriter(&w, 0)
		Sort(l.Query(), AsText, w.Copy) // before spelling, which may make the text nine times as long
		l.setText(w.Result(""), nil)
	}
	l.spell()
}

// spell makes the text what the serializer writes for its pairs, and reports whether it wrote it anew.
func (l *List) spell() (isRewritten bool) {
	if l.spelled {
		return false
	}
	// An empty query may still have a "?" to lose.
	if query := l.Query(); query != "" && spelledLength(query) == len(query) {
		l.spelled = true
		return false
	}
	var w Writer
	l.writeSpelled(&w, 0)
	l.adopt(&w)
	return true
}

// startWriter begins text that is about growth bytes longer than l's, with no pairs yet.
func (l *List) startWriter(w *Writer, growth int) {
	size := len(l.text) + len("?") + growth
	if l.IsInURL() {
		w.StartInLink(l.text[:l.prefix], size)
	} else {
		w.Start(size)
	}
}

// writeSpelled is startWriter, followed by l's pairs in the serializer's spelling.
func (l *List) writeSpelled(w *Writer, growth int) {
	query := l.Query()
	n := len(query)
	if !l.spelled {
		n = spelledLength(query)
	}
	l.startWriter(w, growth+growthOf(query[n:]))
	if n > 0 {
		w.Copy(query[:n])
	}
	if n < len(query) {
		w.respell(query[n:])
	}
}

// adopt makes the spelled pairs that w wrote the list's text.
func (l *List) adopt(w *Writer) {
	l.spelled = true
	l.setText(w.Result(""), nil)
}

// setText replaces the text, and with it the buffer and the index. b may be nil.
func (l *List) setText(text string, b *buffer) {
	l.text = text
	l.buffer = b
	l.index = nil
	l.indexIfLong()
}

func (l *List) indexIfLong() {
	switch {
	case len(l.text) < longEdited || l.IsInURL():
	case len(l.text) > maxIndexed:
		l.index = nil
	case l.index == nil:
		l.index = indexEdited(l.text, l.buffer)
	}
}
