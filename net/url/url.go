// Package url is a drop-in for the standard library's net/url that reads web
// URLs by the URL Standard, as browsers do. Change the import, and nothing else:
//
//	import "github.com/weburl/weburl/net/url"
//
// Its types are net/url's own, so its URLs go straight into net/http. Their
// methods are net/url's too, so u.Parse and u.UnmarshalBinary still run net/url's
// parser; use [Resolve] to follow a link. docs/migrating.md lists every difference.
package url

import "net/url"

// These are net/url's types.
type (
	// A URL is a parsed URL or relative reference.
	URL = url.URL
	// Userinfo is a username and an optional password.
	Userinfo = url.Userinfo
	// Values maps the names of a query to their values.
	Values = url.Values
	// An Error is a failed operation on a URL. Those from this package have
	// secrets masked, and a long URL cut short.
	Error = url.Error
	// An EscapeError is a malformed percent-escape.
	EscapeError = url.EscapeError
	// An InvalidHostError is a character that net/url allows in no host.
	InvalidHostError = url.InvalidHostError
)

// User calls [net/url.User].
func User(username string) *Userinfo { return url.User(username) }

// UserPassword calls [net/url.UserPassword].
func UserPassword(username, password string) *Userinfo { return url.UserPassword(username, password) }

// PathEscape calls [net/url.PathEscape].
func PathEscape(s string) string { return url.PathEscape(s) }

// PathUnescape calls [net/url.PathUnescape].
func PathUnescape(s string) (string, error) { return url.PathUnescape(s) }

// QueryEscape calls [net/url.QueryEscape].
func QueryEscape(s string) string { return url.QueryEscape(s) }

// QueryUnescape calls [net/url.QueryUnescape].
func QueryUnescape(s string) (string, error) { return url.QueryUnescape(s) }

// ParseQuery calls [net/url.ParseQuery], so it agrees with u.Query().
func ParseQuery(query string) (Values, error) { return url.ParseQuery(query) }

// ParseRequestURI calls [net/url.ParseRequestURI], so it agrees with net/http.
func ParseRequestURI(rawURL string) (*URL, error) {
	u, err := url.ParseRequestURI(rawURL)
	if err != nil {
		return nil, sanitized(rawURL, err, url.ParseRequestURI)
	}
	return u, nil
}

// JoinPath is [net/url.JoinPath] with base read by [Parse].
func JoinPath(base string, elem ...string) (result string, err error) {
	u, err := Parse(base)
	if err != nil {
		return "", err
	}
	return url.JoinPath(u.String(), elem...)
}
