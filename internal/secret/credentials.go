package secret

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// A credentialFinder masks from where a password may start to the last "@" that
// may end it. It cannot stop where the parser does, because a password that has
// a "/", "?" or "#" makes the parser misread the URL:
//
//	postgres://alice:12/34@db/app    has the host alice, the port 12 and the path /34@db/app
//
// So after a host with a colon, each later "@" extends the secret, unless it
// stands where paths and queries often have one:
//
//	https://blog.example:8443/@alice
//	https://cdn.example:8443/pkg@1.2.3/logo@2x.png
//	https://shop.example:8443/orders?email=alice@example.org
type credentialFinder struct {
	text    string
	context Context
	spans   []Span

	open          opening
	wordStart     int  // where a scheme or a username would start, or -1
	inValue       bool // one of "=?#&" has passed
	pastFirstWord bool
}

// An opening is the start of what is a secret if an "@" follows.
type opening struct {
	kind  openingKind
	start int
	depth int32

	inValue   bool // it is nested in a pair's value, so "&" ends it
	leadsText bool // it is in the first word, which is then likely all there is
	realHost  bool // what follows has a host that looks like one
	webHost   bool // it has a name such as example.org, in a web URL without credentials
	mayBeUser bool // that host may be a username, so even an encoded "@" counts
	progress  int  // how many of "/", "?" and "=" have followed that host, in this order
}

type openingKind uint8

const (
	closed     openingKind = iota
	afterHost              // a URL that reads well, as in https://h:8443/
	afterName              // db://alice/pw@h, which is what the parser makes of db://alice:/pw@h
	afterColon             // no slashes, as in root:pw@tcp(db)/app
	afterUser              // a port that is no number, as in https://alice:pw/
)

func findCredentials(text string, context Context) []Span {
	if _, n := scheme.CommonPrefix(text); n > 0 && isPlainlyWithoutCredentials(text[n:]) {
		return nil
	}
	f := credentialFinder{text: text, context: context, wordStart: len(text) - len(whitespace.TrimStart(text))}
	for i := f.wordStart; i < len(text); {
		i = ascii.KeptByRFC3986.ShortSpan(text, i)
		if i < len(text) {
			i = f.step(i)
		}
	}
	return f.spans
}

// isPlainlyWithoutCredentials is a quick test of the text after a URL's "//". It
// has no "@", and any colon is that of a nested "=https://", where no password starts.
func isPlainlyWithoutCredentials(s string) bool {
	if strings.IndexByte(s, '@') >= 0 {
		return false
	}
	followsScheme := func(colon, next int) bool {
		first := charAt(s, next)
		isHTTP := strings.HasSuffix(s[:colon], "=http") || strings.HasSuffix(s[:colon], "=https")
		return isHTTP && first.value == '/' && charAt(s, first.next).value == '/'
	}
	for i := ascii.IndexOrEnd(s, ':'); i < len(s); i += 1 + ascii.IndexOrEnd(s[i+1:], ':') {
		if !followsScheme(i, i+1) {
			return false
		}
	}
	for i := nextEscapeOf(s, 0, ':', '@'); i < len(s); i = nextEscapeOf(s, i+1, ':', '@') {
		if c := escapeAt(s, i); c.value == '@' || !followsScheme(i, c.next) {
			return false
		}
	}
	return true
}

// step handles the punctuation at text[i], and returns where to go on.
func (f *credentialFinder) step(i int) int {
	c, open := charAt(f.text, i), &f.open
	if c.depth <= open.depth && open.progress < len("/?=") && c.value == "/?="[open.progress] {
		open.progress++
	}
	if open.kind == afterName && i >= open.start && (c.value == '/' || c.value == '=') {
		open.kind = closed
	}
	switch c.value {
	case ':':
		return f.colon(i, c)
	case '@':
		f.atSign(i, c)
	case '/', '\\':
		if i == f.wordStart && open.kind != afterColon {
			if start, slashes := f.skipSlashes(i, len(f.text)); slashes >= 2 {
				return f.authority(start, c.depth, true)
			}
		}
		if f.text[i] == '/' { // a username may have the others, as in DOMAIN\alice
			f.wordStart = -1
		}
	case '=', '?', '#':
		f.wordStart, f.inValue = c.next, f.inValue || c.depth == 0
	case '&':
		if c.depth < open.depth || c.depth == open.depth && open.inValue && open.kind != afterUser {
			open.kind = closed
		}
		f.wordStart, f.inValue = c.next, f.inValue || c.depth == 0
	case ' ', '\n', '"', '\'', '`':
		if !open.outlastsWord() && f.context.endsWord(f.text, i) {
			open.kind, f.inValue = closed, false
		}
		if c.depth == 0 {
			f.wordStart, f.pastFirstWord = c.next, true
		}
	}
	return c.next
}

// outlastsWord reports whether a password may well go on past a space or a quote,
// as it is a common reason that a URL fails.
func (open *opening) outlastsWord() bool {
	hostIsInDoubt := open.progress == 0 && (open.mayBeUser || !open.realHost)
	return open.kind == afterUser || open.leadsText && (open.kind == afterColon || open.kind == afterHost && hostIsInDoubt)
}

// colon handles what may end a scheme or a username.
func (f *credentialFinder) colon(i int, c char) int {
	name := schemeBefore(f.text[:i])
	kind := scheme.Of(name[strings.LastIndexByte(name, '+')+1:]) // git+https is as https
	if start, slashes := f.skipSlashes(c.next, 2); slashes == 2 || kind.IsNetwork() {
		if kind.IsNetwork() {
			start, _ = f.skipSlashes(start, len(f.text))
		}
		return f.authority(start, c.depth, kind.IsSpecial())
	}
	switch {
	case f.open.kind != closed && c.depth < f.open.depth: // the encoded text before may all be a username
		f.open = opening{kind: afterColon, start: f.open.start, depth: c.depth, inValue: f.inValue, leadsText: !f.pastFirstWord}
	case f.wordStart < 0 || f.open.kind != closed && f.open.kind != afterHost:
	case kind == scheme.File || namesAnAddress(name):
		f.wordStart = c.next
	case c.next < len(f.text) && f.text[c.next] != ' ' && (f.open.kind == closed || f.open.inQueryValue()):
		f.open = opening{kind: afterColon, start: c.next, depth: c.depth, inValue: f.inValue, leadsText: !f.pastFirstWord}
	}
	return c.next
}

// namesAnAddress knows the schemes whose "name@host" is public.
func namesAnAddress(name string) bool {
	switch name {
	case "mailto", "sip", "sips", "xmpp", "acct", "im", "pres", "cid", "mid", "news", "npm", "pkg", "tel", "urn", "data", "magnet":
		return true
	}
	return false
}

// schemeBefore returns the scheme that text ends with, in lower case.
func schemeBefore(text string) string {
	start := len(text)
	for start > 0 && (ascii.Scheme.Has(text[start-1]) || text[start-1] == '\t') {
		start--
	}
	if ascii.At(text, start-1) == '%' {
		start = min(charAt(text, start-1).next, len(text))
	}
	return strings.ToLower(whitespace.RemoveTabs(text[start:]))
}

// skipSlashes passes over slashes and backslashes, up to most of them.
func (f *credentialFinder) skipSlashes(i, most int) (next, slashes int) {
	for slashes < most {
		c := charAt(f.text, i)
		if c.value == '/' || c.value == '\\' {
			slashes++
		} else if c.depth > 0 || !whitespace.IsTab(c.value) {
			break
		}
		i = c.next
	}
	return i, slashes
}

// authority reads from text[start] to the end of a host and port, which it
// returns. In a web URL the username is secret too, as tokens are passed there.
func (f *credentialFinder) authority(start int, depth int32, isWeb bool) (end int) {
	hostStart, inBrackets := start, false
	firstColon, port := -1, -1 // each is the position after a colon
	for end = start; end < len(f.text); {
		c := charAt(f.text, end)
		if c.depth <= depth && !ascii.Authority.Has(c.value) || c.depth < depth && c.value == '&' ||
			f.context.endsWord(f.text, end) && c.value != '\t' {
			break
		}
		switch {
		case c.depth > depth:
		case c.value == '@':
			if isWeb || firstColon < 0 || firstColon == end {
				f.mask(start, end)
			} else {
				f.mask(firstColon, end)
			}
			hostStart, port, inBrackets = c.next, -1, false
		case c.value == '[' && end == hostStart:
			inBrackets = true
		case c.value == ':' && port < 0:
			port = c.next
			if firstColon < 0 {
				firstColon = c.next
			}
		case c.value == ']' && inBrackets:
			inBrackets = false
			port = -1 // the colons were an IPv6 address's
			if firstColon >= hostStart {
				firstColon = -1
			}
		}
		end = c.next
	}

	next := opening{kind: afterHost, start: firstColon, depth: depth, inValue: f.inValue, leadsText: !f.pastFirstWord}
	if isWeb {
		next.start = start
	}
	host := f.text[hostStart:end]
	hasPort := port >= 0 && isPort(f.text[port:end])
	isName := strings.ContainsAny(host, ".]") || host == "localhost" || strings.HasPrefix(host, "localhost:")
	next.realHost = hasPort && port < end || port < 0 && isName
	next.webHost = next.realHost && isName && isWeb && hostStart == start
	next.mayBeUser = !isWeb && !isName && hostStart == start
	switch {
	case firstColon < 0 && next.mayBeUser && host != "" && end < len(f.text) && !f.context.endsWord(f.text, end):
		next.kind, next.start = afterName, charAt(f.text, end).next
	case firstColon < 0:
		next.kind = closed
	case hostStart == start && !hasPort && !inBrackets:
		f.mask(port, end) // the "@" may have been lost, or encoded
		next.kind = afterUser
	}
	if f.open.kind != afterUser {
		f.open = next
	}
	f.wordStart = -1
	return end
}

// isPort reports whether text is a port, alone or before other hosts or properties.
func isPort(text string) bool {
	digits := 0
	for ascii.IsDigit(ascii.At(text, digits)) {
		digits++
	}
	if _, err := strconv.ParseUint(text[:digits], 10, 16); err != nil {
		return text == ""
	}
	// In a sentence, punctuation may follow.
	return strings.Trim(text[digits:], ".:)>") == "" || strings.IndexByte(`,;&\`, charAt(text, digits).value) >= 0
}

// atSign handles an "@" outside an authority.
func (f *credentialFinder) atSign(i int, c char) {
	open := &f.open
	switch {
	case open.kind == closed || open.kind == afterName && (i == open.start || c.depth > open.depth || isVersion(f.text[c.next:])):
	case open.kind == afterHost && (c.depth > open.depth && !open.mayBeUser || open.inQueryValue()):
	case open.realHost && f.text[i-1] == '/' && open.kind == afterHost, open.webHost && isVersion(f.text[c.next:]):
	default:
		f.mask(open.start, i)
		*open = opening{kind: afterHost, start: open.start, depth: open.depth, inValue: open.inValue, leadsText: open.leadsText}
	}
}

func (open *opening) inQueryValue() bool { return open.realHost && open.progress == len("/?=") }

// isVersion reports whether text starts as "1.2.3" or "2x" does, and not as an IPv4 address.
func isVersion(text string) bool {
	text = text[:min(len(text), len("255.255.255."))]
	return ascii.IsDigit(ascii.At(text, 0)) && strings.Count(text[:ascii.Scheme.ShortSpan(text, 0)], ".") < 3
}

// mask adds a secret, which takes in any that were found inside it.
func (f *credentialFinder) mask(start, end int) {
	for len(f.spans) > 1 && start <= f.spans[len(f.spans)-2].End {
		f.spans = f.spans[:len(f.spans)-1]
	}
	if start < end {
		f.spans = add(f.spans, Span{start, end})
	}
}
