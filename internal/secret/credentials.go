package secret

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

// An Authority has the offsets of "user:password@host:port", and its URL's kind.
type Authority struct {
	Kind                      scheme.Kind
	Start, Host, HostEnd, End int
}

// What follows these is public, though it may look like "password@host".
var addressSchemes = strings.Fields("mailto sip sips xmpp acct im pres cid mid news npm pkg tel urn data magnet file javascript")

// colon reads what follows a scheme, a username or a property's name.
func (f *finder) colon(i int) int {
	start := ascii.Scheme.SpanBack(f.text, i)
	name, hasSlashes := f.text[start:i], strings.HasPrefix(f.text[i:], "://")
	if start == f.rawUntil {
		f.rawUntil = i + 1 // a scheme is no part of an encoded path
	}
	switch {
	case scheme.Of(name).IsNetwork() && (hasSlashes || f.hostEnd == 0):
		return f.url(name, f.skipSlashes(i+1), false)
	case hasSlashes:
		return f.url(name, i+len("://"), ascii.At(f.text, start-1) == ':')
	case i >= f.passwordDone && !slices.Contains(addressSchemes, strings.ToLower(name)):
		f.barePassword(i)
	}
	return f.pair(i)
}

func (f *finder) skipSlashes(i int) int { return len(f.text) - len(strings.TrimLeft(f.text[i:], `/\`)) }

// url reads a URL in text, from the start of its authority.
func (f *finder) url(name string, start int, afterPrefix bool) int {
	end := f.wordEnd
	if f.hostEnd > 0 || f.inQuery { // a nested URL ends at the next one, or with its value
		own, _, _ := strings.Cut(f.text[start:end], "//")
		end = f.valueOrWordEnd(start, start+len(own))
	}
	text := f.text[start:ascii.Authority.Span(f.text[:end], start)]
	if scheme.Of(name).IsSpecial() {
		text = text[:ascii.IndexOrEnd(text, '\\')]
	} else if afterPrefix || !strings.Contains(text, "@") {
		text = text[:indexAny(text, ";,")] // as in "jdbc:db://h;user=a@b" and "db://h1:1,h2:2"
	}
	at := start + strings.LastIndexByte(f.text[start:end], '@')
	if f.prose && start+len(text) == f.wordEnd {
		if text = strings.TrimRight(text, ".,:;!)>"); strings.Contains(text, ":") {
			at = f.lastAt // a space or a quote may have cut a password short
		}
	}
	kind := scheme.Of(name[strings.LastIndexByte(name, '+')+1:]) // git+https is as https
	a := Authority{Kind: kind, Start: start, Host: start + strings.LastIndexByte(text, '@') + 1, End: start + len(text)}
	a.HostEnd = a.Host + strings.IndexByte(f.text[a.Host:a.End], ']') + 1
	a.HostEnd += ascii.IndexOrEnd(f.text[a.HostEnd:a.End], ':')
	if isRefused := f.refused && f.hostEnd == 0; !isRefused && (ascii.LowerDomain.HasAll(text) || f.canParse(name+"://"+text)) {
		return f.parsedURL(a, end)
	}
	f.maskUserinfo(a, at)
	if _, err := strconv.ParseUint(strings.TrimPrefix(f.text[a.HostEnd:a.End], ":"), 10, 16); err != nil && at < start && f.hostEnd == 0 {
		f.mask(a.HostEnd+1, a.End) // a password that has lost its "@"
	}
	f.rawUntil = max(f.rawUntil, a.End)
	return start
}

// parsedURL masks the credentials of a URL that stops at text[end], and returns where pairs may start.
func (f *finder) parsedURL(a Authority, end int) int {
	hasUserinfo, host := a.Host > a.Start, f.text[a.Host:a.HostEnd]
	f.hostEnd = cmp.Or(f.hostEnd, a.End)
	if hasUserinfo {
		f.maskUserinfo(a, a.Host-1)
	}
	if at := lastAtOutsideValues(f.text[a.End:end]); at >= 0 && host != "" && a.Kind != scheme.File {
		isBare := !strings.ContainsAny(host, ".[") && !strings.EqualFold(host, "localhost")
		if hasUserinfo || isBare || !a.Kind.IsSpecial() {
			f.maskInPlace(a.HostEnd+1, a.End+at)
		}
		if hasSymbol := strings.ContainsAny(host, "!$()*+{}~") || f.prose && strings.ContainsAny(host, "%&,;="); hasUserinfo && isBare && hasSymbol {
			f.mask(a.Host, a.HostEnd) // no machine has such a name, so it is the password's middle
		}
	}
	next := len(strings.TrimSuffix(f.text[:a.End], ":")) // that colon may end another scheme
	if !a.Kind.IsSpecial() {
		next = a.Host + indexAny(f.text[a.Host:max(a.Host, next)], ";,")
	}
	f.rawUntil = max(f.rawUntil, min(next+1, a.End))
	return next
}

// maskUserinfo leaves the username if there is a password and the URL is not special. Otherwise it may be a token.
func (f *finder) maskUserinfo(a Authority, at int) {
	if n := strings.IndexByte(f.text[a.Start:a.End], ':'); !a.Kind.IsSpecial() && a.Start+n+1 < at {
		a.Start += n + 1
	}
	f.mask(a.Start, at)
}

// barePassword masks what follows the colon at text[i] in "user:password@host".
func (f *finder) barePassword(i int) {
	start := i
	for start > 0 && strings.IndexByte("/:=?#&", f.text[start-1]) < 0 && !f.endsWord(start-1) {
		start--
	}
	before, next := ascii.At(f.text, start-1), ascii.At(f.text, i+1)
	inPath := before == '/' || f.hostEnd > 0 && strings.IndexByte("=?#&", before) < 0
	isTime, lacksUser := ascii.IsDigit(f.text[start]) && ascii.IsDigit(next), start == i && i > 0
	if isSentence := next == ' ' && f.layer > 0; inPath || isTime || lacksUser || isSentence {
		return
	}
	for f.passwordDone = i; ascii.At(f.text, f.passwordDone) == ':'; f.passwordDone = ascii.Scheme.Span(f.text, f.passwordDone+1) {
		if strings.HasPrefix(f.text[f.passwordDone:], "://") {
			return // the colon ends a prefix, as in "jdbc:mysql://"
		}
	}
	f.passwordDone = f.valueOrWordEnd(i, f.wordEnd)
	at := i + strings.LastIndexByte(f.text[i:f.passwordDone], '@')
	host := f.text[at+1 : ascii.Scheme.Span(f.text, at+1)]
	isNumber := host != "" && !ascii.IsAlpha(host[0]) && strings.Count(host, ".") < 3 // as in "?family=Roboto:wght@400"
	if inValue := f.inQuery || f.layer > 0; !isNumber || !inValue {
		f.maskInPlace(i+1, at)
	}
}

// valueOrWordEnd returns end, or in a query any "&" from text[i] up to there.
func (f *finder) valueOrWordEnd(i, end int) int {
	if f.inQuery {
		return i + ascii.IndexOrEnd(f.text[i:end], '&')
	}
	return end
}

// maskInPlace masks text[start:end] but for its delimiters, so that the URL keeps its shape.
func (f *finder) maskInPlace(start, end int) {
	for next := 0; start < end; start = next + 1 {
		next = ascii.SpecialAuthority.Span(f.text[:end], start)
		f.mask(start, next)
	}
}
