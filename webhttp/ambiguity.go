package webhttp

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/percent"
)

// These say why net/url and the URL Standard read a request differently.
var (
	errDotSegment   = fmt.Errorf(`%w: its path has a "." or ".." segment`, ErrAmbiguous)
	errEncodedSlash = fmt.Errorf("%w: its path has %%2F, and a byte that must be escaped too", ErrAmbiguous)
	errSkippedPair  = fmt.Errorf("%w: its query repeats a name in a pair that has a ; or a stray %%", ErrAmbiguous)
	errUnseenPair   = fmt.Errorf("%w: its form was read, and lacks a pair that has a ; or a stray %%", ErrAmbiguous)
	errTooManyPairs = fmt.Errorf("%w: its query has more than 10,000 pairs", ErrAmbiguous)
)

// maxPairs is net/url's limit, past which it reads no pair at all. It counts empty pairs too.
const maxPairs = 10_000

// losesEncodedSlash reports whether net/url would make a real slash of a "%2F" in a raw
// path. One byte that it dislikes makes it encode the decoded path anew, so that
// ServeMux routes "/bob%2Fx/list|" as "/bob/x/list%7C".
func losesEncodedSlash(rawPath string) bool {
	if !percent.HasEncodedSlash(rawPath) {
		return false
	}
	theirs := url.URL{Path: percent.Decode(rawPath, false), RawPath: rawPath}
	return theirs.EscapedPath() != rawPath
}

// hasSkippedPair reports whether net/url skips any pair of a query. It takes a single pair too.
func hasSkippedPair(query string) bool {
	return strings.Contains(query, ";") || percent.HasStray(query)
}

// checkQuery refuses a query in which net/url finds other values for a name than we do. In
// "id=7;&id=8" it finds only 8, and we find "7;" first. A name that it never finds is no
// such case, as a handler then has no second reading to act on.
func checkQuery(query string) error {
	if strings.Count(query, "&") >= maxPairs {
		return errTooManyPairs
	}
	if !hasSkippedPair(query) {
		return nil
	}
	wasSkipped := map[string]bool{}
	for pair := range strings.SplitSeq(query, "&") {
		if pair == "" {
			continue
		}
		name, _, _ := strings.Cut(pair, "=")
		name = form.Decode(name, form.AsBytes)
		isSkipped := hasSkippedPair(pair)
		if earlier, isRepeated := wasSkipped[name]; isRepeated && earlier != isSkipped {
			return errSkippedPair
		}
		wasSkipped[name] = isSkipped
	}
	return nil
}

// escapeSkippedPairs escapes each ";" and each stray "%", so that net/url and every backend read our pairs.
func escapeSkippedPairs(query string) string {
	var escaped strings.Builder
	for i, c := range []byte(query) {
		switch {
		case c == ';':
			escaped.WriteString("%3B")
		case c == '%' && !percent.IsEscape(query, i):
			escaped.WriteString("%25")
		default:
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}
