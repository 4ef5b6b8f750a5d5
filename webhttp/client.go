package webhttp

import (
	"context"
	"io"
	"net/http"

	"github.com/weburl/weburl"
)

// NewRequest is [http.NewRequestWithContext] for a parsed URL. Passing u.String()
// to that would parse it again by other rules, which refuse "/100%" and can turn
// "%2F" into a slash.
//
// net/http cannot send every byte of a path as it is, so a "|" goes as "%7C" and a stray
// "%" as "%25". That matters to a signature over the path: sign the request's
// URL.EscapedPath(), and not u.Pathname().
func NewRequest(ctx context.Context, method string, u *weburl.URL, body io.Reader) (*http.Request, error) {
	target, err := u.NetURL()
	if err != nil {
		return nil, err
	}
	r, err := http.NewRequestWithContext(ctx, method, "", body)
	if err != nil {
		return nil, err
	}
	r.URL, r.Host = target, target.Host
	return r, nil
}
