package secret

import (
	"iter"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

// A url has the offsets of one URL in the text:
//
//	db://user:password@host:5432;name=value/path?query
//	|    |             |   |    |                     |
//	|    authority     |   |    authorityEnd          end
//	start              |   hostEnd
//	                   host
type url struct {
	opening
	host, hostEnd, authorityEnd, end int

	blankEnd int  // from here on, the rules for logins and values read the URL
	parses   bool // the authority is one that the parser accepts
}

// An opening is a scheme and its slashes.
type opening struct {
	start, authority int
	scheme           string
	isFirst          bool // no other URL comes before it in its word
}

func (o opening) kind() scheme.Kind { return scheme.Of(o.scheme) }

// isWeb reports whether the scheme is special, or is one such as "git+https" that is used like it.
func (o opening) isWeb() bool {
	transport := o.scheme[strings.LastIndexByte(o.scheme, '+')+1:]
	return scheme.Of(transport).IsSpecial()
}

func (u url) hasUserinfo() bool { return u.host > u.authority }

// urlsIn yields the URLs of a word. Each stops where the next one starts, so a list
// of servers is read as a list, and no byte is read as part of two URLs.
func (s source) urlsIn(w word) iter.Seq[url] {
	return func(yield func(url) bool) {
		this, found := s.firstOpening(w)
		for found {
			next, hasNext := s.nextOpening(w, this)
			end := w.end
			if hasNext {
				end = next.start
			}
			if !yield(s.readURL(w, this, w.valueEnd(s.text, this.start, end))) {
				return
			}
			this, found = next, hasNext
		}
	}
}

// firstOpening finds a word's first URL. It may be written as loosely as a browser
// allows, as "//h" and "https:h" are.
func (s source) firstOpening(w word) (_ opening, found bool) {
	if authority := skipSlashes(s.text[:w.end], w.start); authority >= w.start+len("//") {
		return opening{start: w.start, authority: authority, scheme: "https", isFirst: true}, true
	}
	nextColon := func(i int) int { return i + ascii.IndexOrEnd(s.text[i:w.end], ':') }
	for colon := nextColon(w.start); colon < w.end; colon = nextColon(colon + 1) {
		o := s.openingAt(w, colon)
		if o.kind().IsNetwork() || strings.HasPrefix(s.text[colon:], "://") {
			o.isFirst = true
			return o, true
		}
	}
	return opening{}, false
}

// nextOpening finds the next "scheme://" after a URL's own.
func (s source) nextOpening(w word, previous opening) (_ opening, found bool) {
	// In "db://alice://pw@h" the password starts with two slashes, and "alice" is no scheme.
	from := previous.authority
	for from < w.end && (ascii.KeptByRFC3986.Has(s.text[from]) || isOneOf(s.text[from], ":%@")) {
		from++
	}
	n := strings.Index(s.text[from:w.end], "://")
	if n < 0 {
		return opening{}, false
	}
	return s.openingAt(w, from+n), true
}

// openingAt reads the scheme before a colon, and the slashes after it.
func (s source) openingAt(w word, colon int) opening {
	start := ascii.Scheme.SpanBack(s.text, colon)
	o := opening{start: start, authority: colon + len("://"), scheme: s.text[start:colon]}
	if o.kind().IsNetwork() {
		o.authority = skipSlashes(s.text[:w.end], colon+1)
	}
	return o
}

func skipSlashes(text string, i int) int { return len(text) - len(strings.TrimLeft(text[i:], `/\`)) }

// readURL measures the URL that an opening starts, and that stops at text[end].
func (s source) readURL(w word, o opening, end int) url {
	u := url{opening: o, end: end}
	// What a parser has said of the whole text holds for the URL that the text starts with.
	isWholeText := o.start == w.start && (s.form == parsedURL || s.form == refusedInput)
	isKnownToParse := isWholeText && s.form == parsedURL

	authority := s.text[o.authority:ascii.Authority.Span(s.text[:end], o.authority)]
	kind := o.kind()
	if s.form == inParseError {
		kind = scheme.NotSpecial // net/url reads every scheme alike, so a backslash ends nothing
	}
	if kind.IsSpecial() {
		authority = authority[:ascii.IndexOrEnd(authority, '\\')]
	}
	if !isKnownToParse && s.mayHaveList(o, authority, end) {
		authority = authority[:indexAny(authority, 0, len(authority), ";,")]
	}
	if !isWholeText && o.authority+len(authority) == end {
		authority = trimPunctuation(authority)
	}
	u.authorityEnd = o.authority + len(authority)
	u.host = o.authority + strings.LastIndexByte(authority, '@') + 1
	u.hostEnd = u.host + hostLength(s.text[u.host:u.authorityEnd])

	switch {
	case isKnownToParse:
		u.parses = true
	case isWholeText:
		u.end = w.end // any part of a refused URL may be its password, even another "://"
	default:
		u.parses = s.authorityParses(kind, authority)
		if !u.parses && s.form == prose && end == w.end {
			u.end = s.reachPastWord(w, u)
		}
	}
	u.blankEnd = s.blankEnd(w, u)
	return u
}

// mayHaveList reports whether a ";" or a "," in the authority would end the host, and
// start a list of properties or of more hosts.
func (s source) mayHaveList(o opening, authority string, end int) bool {
	before := ascii.At(s.text, o.start-1)
	if o.kind().IsSpecial() { // as in "Endpoint=https://h;Secret=a"
		return before == '=' && !strings.Contains(s.text[o.authority:end], "@")
	}
	// These are "jdbc:db://h;user=a@b" and "db://h1:1,h2:2".
	return before == ':' || !strings.Contains(authority, "@")
}

// trimPunctuation removes what a sentence or a struct dump puts after a host or a port.
func trimPunctuation(authority string) string {
	trimmed := strings.TrimRight(authority, ".,:;!)]}>")
	host := strings.LastIndexByte(authority, '@') + 1
	if ascii.At(authority, host) == '[' { // the first "]" belongs to an IPv6 address
		bracketEnd := host + strings.IndexByte(authority[host:], ']') + 1
		return authority[:max(len(trimmed), bracketEnd)]
	}
	return trimmed
}

// hostLength returns how much of a host with an optional port is the host.
func hostLength(hostAndPort string) int {
	bracketEnd := 0
	if strings.HasPrefix(hostAndPort, "[") {
		bracketEnd = strings.IndexByte(hostAndPort, ']') + 1
	}
	return indexAny(hostAndPort, bracketEnd, len(hostAndPort), ":")
}

// authorityParses asks the parser, unless the authority is a plain name with no room for a password.
func (s source) authorityParses(kind scheme.Kind, authority string) bool {
	switch {
	case ascii.LowerDomain.HasAll(authority):
		return true
	case kind.IsSpecial():
		return s.canParse(kind.Prefix() + authority)
	}
	return s.canParse("x://" + authority)
}

// reachPastWord returns where a URL in prose ends if it does not parse. A space may have cut
// its password short, so it goes on through the next word. After an opening quote it goes on
// to the closing one instead, and at the start of a line as far as its first "@".
func (s source) reachPastWord(w word, u url) int {
	hasColon := strings.Contains(s.text[u.authority:u.authorityEnd], ":")
	isComplete := u.hasUserinfo() && isOneOf(ascii.At(s.text, u.authorityEnd), "/?#")
	if !hasColon || isComplete {
		return w.end
	}
	end := s.nextWordEnd(w.end)
	from := max(w.start-1, 0)
	quote := strings.LastIndexAny(s.text[from:u.start], quotes)
	isPlaceholder := isOneOf(ascii.At(s.text, u.host), "${<%") // as in "http://$HOST:$PORT"
	switch {
	case quote >= 0:
		end = w.end + ascii.IndexOrEnd(s.text[w.end:], s.text[from+quote])
	case w.isFirst && !isPlaceholder:
		firstAt := u.authority + ascii.IndexOrEnd(s.text[u.authority:], '@')
		end = max(end, s.wordEnd(firstAt))
	}
	beforeNextURL, _, _ := strings.Cut(s.text[w.end:end], "://")
	return w.end + len(beforeNextURL)
}

// blankEnd returns where the part of a URL ends in which no pair can start.
func (s source) blankEnd(w word, u url) int {
	end := u.authorityEnd
	if !u.parses {
		end = u.host // what follows may be anything, as in "http://h:80&token=a"
	}
	switch {
	case u.start > w.equals: // the URL is in a pair's value, and other pairs may follow
		return indexAny(s.text, u.authority, end, ";,&")
	case !u.isWeb(): // properties may follow the host, as in "db://h;password=a"
		return indexAny(s.text, u.host, end, ";,")
	}
	return end
}
