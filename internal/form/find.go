package form

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// Lookup returns the decoded value of the first pair with the name, and decodes no other.
func Lookup(query, name string, reading Reading) (value string, ok bool) {
	start, end := NameOf(name, reading).Find(query, 0)
	if start < 0 {
		return "", false
	}
	_, value = cut(query[start:end])
	return Decode(value, reading), true
}

// scanValues returns the decoded value of each pair with the name.
func scanValues(query, name string) (values []string) {
	wanted := NameOf(name, AsText)
	for start, end := wanted.Find(query, 0); start >= 0; start, end = wanted.Find(query, end) {
		_, value := cut(query[start:end])
		values = append(values, Decode(value, AsText))
	}
	return values
}

// A Name is a name that is ready to be compared with undecoded pairs.
type Name struct {
	text    string
	inexact bool // text has U+FFFD, so it also matches bytes that are not UTF-8
}

// NameOf prepares a name.
func NameOf(name string, reading Reading) Name {
	if reading == AsBytes || ascii.Valid(name) {
		return Name{text: name}
	}
	name = ValidUTF8(name)
	return Name{text: name, inexact: strings.Contains(name, "\uFFFD")}
}

// Find returns the first pair of query[from:] that has the name, as
// query[start:end]. start is -1 if there is none.
func (name Name) Find(query string, from int) (start, end int) {
	for start = from; start < len(query); start = end + 1 {
		end = start + ascii.IndexOrEnd(query[start:], '&')
		// Most pairs differ in their first byte. Only one below ",", as "%" and "+" are, may stand for another.
		mayMatch := query[start] == ascii.At(name.text, 0) || query[start] < ',' || name.text == "" || name.inexact
		if mayMatch && start < end && name.leads(query[start:end]) {
			return start, end
		}
	}
	return -1, -1
}

// leads reports whether the name is that of the pair s. It decodes no more than it compares.
func (name Name) leads(s string) bool {
	if name.inexact {
		raw, _ := cut(s)
		return Decode(raw, AsText) == name.text
	}
	// Names often differ only at their end. A name that is written in as many bytes as
	// this one has can have no escape, so its last byte stands for itself, or is a "+".
	if n := len(name.text); 0 < n && n < len(s) && s[n] == '=' {
		if last := s[n-1]; last != name.text[n-1] && last != '+' {
			return false
		}
	}
	matched := 0
	for i := 0; i < len(s) && s[i] != '='; {
		c, next := s[i], i+1
		switch c {
		case '+':
			c = ' '
		case '%':
			c, next = percent.DecodeAt(s, i)
		}
		if matched == len(name.text) || c != name.text[matched] {
			return false
		}
		matched++
		i = next
	}
	return matched == len(name.text)
}
