// Package url replaces the standard library's net/url. It gives the same results, except
// where net/url and a browser would disagree about the host, or where net/url refuses or
// garbles an everyday URL. To use it, change the import and nothing else:
//
//	import "github.com/weburl/weburl/net/url"
//
// [Parse] and [JoinPath] give net/url's result, field for field. That includes dot
// segments, letter case, ports, IPv6 addresses and their zones, and "http://:8080". They keep
// its refusal of a control character, a space before a scheme, a backslash in the authority,
// a space in userinfo and an escaped host. For http, https, ws, wss, ftp and relative
// references they depart from it in these cases:
//
//   - Where a browser finds a host and net/url finds none, as in "/\other.example"
//     or "https:///other.example", they return an error.
//   - Where a browser would respell the host, other than in letter case, NFC and
//     Punycode, they return an error. "0x7f.1" is such a host, and so is one in
//     full-width letters.
//   - Any other Unicode domain becomes the ASCII one that a browser looks up.
//   - A stray "%" in a path or a fragment is accepted.
//   - "%2F" stays encoded beside a raw "|" or "é", and a space in the query is escaped.
//
// For every scheme, symbols such as "{" and "^" are accepted in userinfo. So is a stray
// "%", unless the userinfo has an escape too. And whatever Parse accepts, it accepts again
// from the result's String, so it refuses the few odd inputs that net/url would print as
// something else. It refuses text before the "[" of an IPv6 address on every version of Go.
//
// [Resolve] is the one new function. It reads a link exactly as a browser does.
//
// The types are net/url's own, so URLs go straight into net/http. Their methods are
// net/url's too, so u.Parse and u.UnmarshalBinary still run net/url's parser.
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
