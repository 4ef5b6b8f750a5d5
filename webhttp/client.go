package webhttp

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/weburl/weburl"
)

// NewRequest is [http.NewRequestWithContext] for a parsed URL. Passing u.String()
// to that would parse it again by other rules, which refuse "/100%" and can turn
// "%2F" into a slash.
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

// Transport returns a RoundTripper with which an [http.Client] follows a redirect
// to where a browser would. A nil next is [http.DefaultTransport].
//
// The client still does the following, so its redirect policy, its cookies and its
// care with credentials all apply. The transport only respells a Location header
// that the client would misread. A Location that a browser cannot parse is an error.
func Transport(next http.RoundTripper) http.RoundTripper { return &transport{next} }

type transport struct{ next http.RoundTripper }

func (t *transport) inner() http.RoundTripper {
	if t.next == nil {
		return http.DefaultTransport
	}
	return t.next
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := t.inner().RoundTrip(r)
	if err != nil || !isRedirect(response) {
		return response, err
	}
	written := response.Header.Get("Location")
	location, err := respell(written, r.URL)
	if err != nil {
		if response.Body != nil {
			response.Body.Close()
		}
		return nil, fmt.Errorf("webhttp: the Location of a redirect: %w", err)
	}
	if location != written {
		response.Header.Set("Location", location)
	}
	return response, nil
}

// CloseIdleConnections lets the client's method of that name reach the inner transport.
func (t *transport) CloseIdleConnections() {
	(&http.Client{Transport: t.inner()}).CloseIdleConnections()
}

func isRedirect(response *http.Response) bool {
	switch response.StatusCode {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return response.Header.Get("Location") != ""
	}
	return false
}

// respell returns a location from which net/url gets to where a browser does.
// https://fetch.spec.whatwg.org/#concept-response-location-url
func respell(location string, from *url.URL) (string, error) {
	base, err := weburl.FromNetURL(from)
	if err != nil {
		return location, nil // no browser could have made this request
	}
	next, err := base.Parse(location)
	if err != nil {
		return "", err
	}
	target, err := next.NetURL()
	if err != nil {
		return "", err
	}
	if _, ok := next.Fragment(); !ok {
		target.Fragment, target.RawFragment = from.Fragment, from.RawFragment
	}
	if theirs, err := from.Parse(location); err == nil && theirs.String() == target.String() {
		return location, nil
	}

	// A relative location stays one. The client keeps a custom Host header only
	// for those, and the request's credentials must not be written into a header.
	sameAuthority := next.Scheme() == base.Scheme() && next.Host() == base.Host() && next.Username() == base.Username() && next.Password() == base.Password()
	if written, err := url.Parse(location); !sameAuthority || !isHTTP(next.Scheme()) || err == nil && written.Host != "" && written.IsAbs() {
		return target.String(), nil
	}
	target.Scheme, target.User, target.Host = "", nil, ""
	if strings.HasPrefix(next.Pathname(), "//") {
		return "/." + target.String(), nil
	}
	return target.String(), nil
}
