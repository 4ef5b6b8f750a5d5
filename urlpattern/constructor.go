package urlpattern

import "github.com/weburl/weburl/internal/ascii"

// A splitter cuts a pattern string into components, at the delimiters that stand
// outside groups and braces. The standard's state machine rewinds where this looks ahead.
// https://urlpattern.spec.whatwg.org/#parse-a-constructor-string
type splitter struct {
	text   string
	pieces pieces
}

// A delimiter is the token that ends a component. Its char is 0 at the end of the text.
type delimiter struct {
	char       byte
	start, end int
}

// split also returns the compiled protocol, which decides how the rest is read.
func split(text string, opts *Options) (result pieces, protocol *component, err *Error) {
	s := splitter{text: text}
	colon := s.find(0, ":")
	if colon.char == 0 {
		s.fromPathOn(s.find(0, "?#"), 0)
		return s.pieces, nil, nil
	}
	s.take(Protocol, 0, colon.start)
	protocol, err = compileComponent(text[:colon.start], &protocolSyntax, false, opts)
	if err != nil {
		return result, nil, err.in(Protocol, 0)
	}

	special := protocol.matchesSpecialScheme()
	i := colon.end
	first := tokenAt(text, i)
	second := tokenAt(text, first.end)
	hasSlashes := s.charOf(first) == '/' && s.charOf(second) == '/'
	if hasSlashes {
		i = second.end
	}
	if !hasSlashes && !special { // as in "mailto:*", which has no authority
		s.take(Hostname, i, i)
		s.take(Port, i, i)
		s.take(Pathname, i, i)
		s.fromPathOn(s.find(i, "?#"), i)
		return s.pieces, protocol, nil
	}

	next := s.authority(i)
	if next.char == '/' {
		s.fromPathOn(s.find(next.start, "?#"), next.start)
	} else if next.char != 0 { // a search or a hash follows the authority, so the path is the shortest one
		s.take(Pathname, next.start, next.start)
		if special {
			s.pieces[Pathname].text = "/"
		}
		s.fromPathOn(next, next.start)
	}
	return s.pieces, protocol, nil
}

// authority takes the credentials, hostname and port, and returns what ends them.
func (s *splitter) authority(i int) delimiter {
	if sign := s.find(i, "@/?#"); sign.char == '@' {
		colon := s.find(i, ":@")
		s.take(Username, i, colon.start)
		if colon.char == ':' {
			s.take(Password, colon.end, sign.start)
		}
		i = sign.end
	}
	next := s.hostnameEnd(i)
	s.take(Hostname, i, next.start)
	// Without a port the pattern means the default one, since any other is another origin.
	i = next.start
	if next.char == ':' {
		i = next.end
		next = s.find(i, "/?#")
	}
	s.take(Port, i, next.start)
	return next
}

// hostnameEnd returns what ends the hostname at text[i]. A colon between brackets is part of an IPv6 address.
func (s *splitter) hostnameEnd(i int) delimiter {
	brackets := 0
	for {
		next := s.find(i, "[]:/?#")
		switch {
		case next.char == '[':
			brackets++
		case next.char == ']':
			brackets--
		case next.char != ':' || brackets == 0:
			return next
		}
		i = next.end
	}
}

// fromPathOn takes the pathname from text[i] to next, and then the search and the hash.
func (s *splitter) fromPathOn(next delimiter, i int) {
	if i < next.start || next.char == 0 {
		s.take(Pathname, i, next.start)
	}
	switch {
	case next.char == '?':
		i = next.end
		next = s.find(i, "#")
		s.take(Search, i, next.start)
	case next.char == '#' && s.pieces[Pathname].present:
		s.take(Search, next.start, next.start)
	}
	if next.char == '#' {
		s.take(Hash, next.end, len(s.text))
	}
}

func (s *splitter) take(c Component, start, end int) {
	s.pieces[c] = piece{text: s.text[start:end], start: start, present: true}
}

// find returns the first of the chars that is a delimiter in text[i:].
func (s *splitter) find(i int, chars string) delimiter {
	depth := 0          // of braces
	modifiable := false // a "?" here would be a modifier, and not start the search
	for {
		// Letters and digits are most of a pattern, and none is a delimiter.
		for ascii.Alphanumeric.Has(ascii.At(s.text, i)) {
			i++
			modifiable = false
		}
		t := tokenAt(s.text, i)
		c := s.charOf(t)
		switch {
		case t.kind == tokenEnd:
			return delimiter{0, t.start, t.end}
		case t.kind == tokenOpen:
			depth++
		case t.kind == tokenClose:
			depth = max(0, depth-1)
		case t.kind == tokenModifier && !modifiable:
			c = s.text[i]
		}
		for j := range len(chars) {
			if c == chars[j] && depth == 0 {
				return delimiter{c, t.start, t.end}
			}
		}
		i = t.end
		modifiable = t.kind == tokenName || t.kind == tokenRegexp || t.kind == tokenClose || t.kind == tokenAsterisk
	}
}

// charOf returns the character of a token that is not pattern syntax, or 0.
func (s *splitter) charOf(t token) byte {
	if t.kind == tokenChar || t.kind == tokenEscaped || t.kind == tokenInvalid {
		return s.text[t.end-1]
	}
	return 0
}
