package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/scheme"
)

// ChangeScheme sets the scheme, even between a special scheme and another, as
// from "git+https" to "https". [URL.SetProtocol] must refuse that.
//
// The host and port are read again by the new scheme's rules, and a backslash in
// the path stays part of its segment. It fails if the URL does not suit the
// scheme, as "mailto:a@example.org" does not suit "https".
func (u *URL) ChangeScheme(name string) error {
	name = strings.TrimSuffix(name, ":")
	if u.isZero() {
		return refuse(ErrZeroURL)
	}
	if name == "" || scheme.Length(name) != len(name) {
		return refuse(ErrSchemeInvalid)
	}
	path := u.Pathname()
	if kind := scheme.Of(name); kind.IsSpecial() {
		// The parser would take a host from the path of a URL that has none.
		if u.HasOpaquePath() || kind != scheme.File && u.Host() == "" {
			return refuse(ErrSchemeChange)
		}
		path = strings.ReplaceAll(path, `\`, "%5C")
	}
	err := u.SetHref(name + u.href[len(u.Scheme()):u.pathStart] + path + u.href[u.pathEnd:])
	if failure, ok := err.(*Error); ok {
		failure.Offset = -1 // the caller never saw that text
	}
	return err
}
