package weburl

import "strings"

// ChangeScheme sets the scheme, even between a special scheme and another, as
// from "git+https" to "https". [URL.SetProtocol] must refuse that.
//
// The host and port are read again by the new scheme's rules, and a backslash in
// the path stays part of its segment. It fails if the URL does not suit the
// scheme, as "mailto:a@example.org" does not suit "https".
func (u *URL) ChangeScheme(scheme string) error {
	scheme = strings.TrimSuffix(scheme, ":")
	if u.isZero() {
		return refuse(ErrZeroURL)
	}
	if scheme == "" || schemeLength(scheme) != len(scheme) {
		return refuse(ErrSchemeInvalid)
	}
	path := u.Pathname()
	if kind := kindOf(scheme); kind.isSpecial() {
		// The parser would take a host from the path of a URL that has none.
		if u.HasOpaquePath() || kind != schemeFile && u.Host() == "" {
			return refuse(ErrSchemeChange)
		}
		path = strings.ReplaceAll(path, `\`, "%5C")
	}
	err := u.SetHref(scheme + u.href[len(u.Scheme()):u.pathStart] + path + u.href[u.pathEnd:])
	if failure, ok := err.(*Error); ok {
		failure.Offset = -1 // the caller never saw that text
	}
	return err
}
