package secret

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

// appendCredentials applies the rules for an authority.
func (s source) appendCredentials(spans []Span, u url) []Span {
	if !u.parses {
		return s.appendUnparsed(spans, u)
	}
	if u.hasUserinfo() {
		spans = s.appendUserinfo(spans, u, u.host-len("@"))
	}
	return s.appendMisread(spans, u)
}

// appendUserinfo masks the userinfo that ends at text[at]. The username shows only
// beside a password, and never in a web URL, because tokens are passed as usernames.
func (s source) appendUserinfo(spans []Span, u url, at int) []Span {
	colon := indexAny(s.text, u.authority, u.authorityEnd, ":")
	hasPassword := colon < u.authorityEnd && colon+1 < at
	if hasPassword && !u.isWeb() {
		return appendSpan(spans, colon+1, at)
	}
	return appendSpan(spans, u.authority, at)
}

// appendMisread masks a password that the parser took for a port and a path. In
// "db://alice:12/34@h" it finds the host "alice", but the writer meant the host "h".
func (s source) appendMisread(spans []Span, u url) []Span {
	if !s.hostMayBeUsername(u) {
		return spans
	}
	at := lastAtOutsideValues(s.text[u.authorityEnd:u.end])
	if at < 0 {
		return spans
	}
	if s.hostIsPartOfPassword(u) {
		spans = appendSpan(spans, u.host, u.hostEnd)
	}
	return appendPieces(spans, s.text, u.hostEnd+1, u.authorityEnd+at)
}

// hostMayBeUsername is false for the hosts of ordinary web URLs, whose paths often
// have an "@", as "https://blog.example/@alice" does.
func (s source) hostMayBeUsername(u url) bool {
	host := s.text[u.host:u.hostEnd]
	if host == "" || u.kind() == scheme.File {
		return false
	}
	hasEmptyPort := u.authorityEnd == u.hostEnd+len(":")
	mayBeWindowsDomain := ascii.At(s.text, u.authorityEnd) == '\\' // as in `http://corp.example\bob:pw@h`
	return !u.isWeb() || u.hasUserinfo() || hasEmptyPort || mayBeWindowsDomain || isBareName(host)
}

// isBareName reports whether a host is one word, other than "localhost".
func isBareName(host string) bool {
	return !strings.ContainsAny(host, ".[") && !strings.EqualFold(host, "localhost")
}

// hostIsPartOfPassword recognizes the middle of a password that has an "@", such as the
// "s$s" of "https://user:p@s$s/w@h". Real hosts do not have such symbols.
func (s source) hostIsPartOfPassword(u url) bool {
	symbols := "!$()*+{}~"
	if s.form == prose {
		symbols += "%&,;=" // only a parsed URL must keep an escaped host, or its properties, in sight
	}
	host := s.text[u.host:u.hostEnd]
	return u.hasUserinfo() && isBareName(host) && strings.ContainsAny(host, symbols)
}

// lastAtOutsideValues returns the last "@" in what follows an authority, or -1. It
// passes over the values of pairs, where an e-mail address is at home.
func lastAtOutsideValues(tail string) int {
	at := -1
	inQuery := false
	for i := 0; i < len(tail); i++ {
		c := tail[i]
		if c == '?' || c == '#' {
			inQuery = true
		}
		isSeparator := c == '?' || c == '#' || c == ';' || (c == '&' && inQuery)
		switch {
		case c == '@':
			at = i
		case isSeparator && startsPair(tail[i+1:]):
			i = indexAny(tail, i+1, len(tail), "&#") - 1
		}
	}
	return at
}

// appendUnparsed masks a URL that does not parse up to its last "@". If it has none, a
// port that is no number may be a password whose "@" was cut off or escaped.
func (s source) appendUnparsed(spans []Span, u url) []Span {
	if at := lastIndex(s.text, u.authority, u.end, '@'); at >= 0 {
		return s.appendUserinfo(spans, u, at)
	}
	lacksUsername := u.host == u.hostEnd // as in "redis://:password"
	// In net/url's errors nothing tells whether an "@" was cut off, so there any host may be a username.
	mayBeLogin := lacksUsername || s.hostMayBeUsername(u) || s.form == inParseError
	if !u.isFirst || u.hostEnd == u.authorityEnd || !mayBeLogin {
		return spans
	}
	port := u.hostEnd + len(":")
	if _, err := strconv.ParseUint(s.text[port:u.authorityEnd], 10, 16); err == nil {
		return spans
	}
	return appendSpan(spans, port, u.authorityEnd)
}
