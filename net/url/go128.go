//go:build go1.28

package url

import "net/url"

// QueryLimits bounds what [ParseQueryWithLimits] reads.
type QueryLimits = url.QueryLimits

// MustParse is [Parse] for text that is known to be good. It panics with Parse's
// error, in which secrets are masked.
func MustParse(rawURL string) *URL {
	u, err := Parse(rawURL)
	if err != nil {
		panic(err)
	}
	return u
}

// ParseQueryWithLimits calls [net/url.ParseQueryWithLimits].
func ParseQueryWithLimits(query string, limits QueryLimits) (Values, error) {
	return url.ParseQueryWithLimits(query, limits)
}
