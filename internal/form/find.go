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

// leads reports whether the name is that of the pair s.
func (name Name) leads(s string) bool {
	if name.inexact {
		raw, _ := cut(s)
		return Decode(raw, AsText) == name.text
	}
	i, matched := 0, 0
	for ; i < len(s) && s[i] != '='; matched++ {
		c, next := s[i], i+1
		if c == '+' {
			c = ' '
		} else if c == '%' {
			c, next = percent.DecodeAt(s, i)
		}
		if i = next; matched == len(name.text) || c != name.text[matched] {
			return false
		}
	}
	return matched == len(name.text)
}
