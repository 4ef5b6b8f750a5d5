package webhttp

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/weburl/weburl"
)

// Transport returns a RoundTripper with which an [http.Client] follows a redirect
// to where a browser would. A nil next is [http.DefaultTransport].
//
// The client still does the following, so its redirect policy, its cookies and its
// care with credentials all apply. The transport only respells a Location header
// that the client would misread, and takes any fragment off a Referer.
//
// As in a browser, it is an error to follow a Location that does not parse, that leads
// away from http and https, or that differs from another in the same response. A client
// that stops with [http.ErrUseLastResponse] gets the response with that header untouched.
func Transport(next http.RoundTripper) http.RoundTripper { return &transport{next} }

type transport struct{ next http.RoundTripper }

func (t *transport) inner() http.RoundTripper {
	if t.next == nil {
		return http.DefaultTransport
	}
	return t.next
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	// The client sets Response only on a request that follows a redirect.
	if err := checkRedirect(r.Response, r.URL); err != nil {
		if r.Body != nil {
			r.Body.Close()
		}
		return nil, fmt.Errorf("webhttp: the Location of a redirect: %w", err)
	}
	if referer, _, hasFragment := strings.Cut(r.Referer(), "#"); hasFragment {
		r = r.Clone(r.Context())
		r.Header.Set("Referer", referer)
	}
	response, err := t.inner().RoundTrip(r)
	if err != nil || !isRedirect(response) {
		return response, err
	}
	response.Request = cmp.Or(response.Request, r)
	if written := response.Header.Get("Location"); hasOneLocation(response) {
		if location, err := respell(written, r.URL, firstRequest(r).URL); err == nil && location != written {
			response.Header.Set("Location", location)
		}
	}
	return response, nil
}

// checkRedirect says why a browser would not follow a response to target.
// https://fetch.spec.whatwg.org/#http-redirect-fetch
func checkRedirect(response *http.Response, target *url.URL) error {
	if response == nil || response.Request == nil {
		return nil
	}
	from := response.Request.URL
	switch {
	case !hasOneLocation(response):
		return errors.New("there are several, and they differ")
	case !isHTTP(target.Scheme) && target.Scheme != from.Scheme:
		return errors.New("its scheme is neither http nor https")
	}
	_, err := respell(response.Header.Get("Location"), from, from)
	return err
}

func hasOneLocation(response *http.Response) bool {
	locations := response.Header.Values("Location")
	return !slices.ContainsFunc(locations, func(location string) bool { return location != locations[0] })
}

// firstRequest returns the request from which redirects led to r.
func firstRequest(r *http.Request) *http.Request {
	for r.Response != nil && r.Response.Request != nil {
		r = r.Response.Request
	}
	return r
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

// respell returns a location from which net/url gets to where a browser does. from is
// the URL that answered, and first the one that the client asked for.
// https://fetch.spec.whatwg.org/#concept-response-location-url
func respell(location string, from, first *url.URL) (string, error) {
	base, err := weburl.FromNetURL(from)
	if err != nil {
		return location, nil // no browser could have made this request
	}
	next, err := base.Parse(location)
	if err != nil {
		return "", err
	}
	if !isHTTP(next.Scheme()) {
		return location, nil // the header is for the caller to read, not for the client to follow
	}
	target, err := next.NetURL()
	if err != nil {
		return "", err
	}
	// The client keeps credentials for the first host and its subdomains, but only in the same letter case.
	if own := strings.ToLower(first.Hostname()); strings.HasSuffix("."+target.Hostname(), "."+own) {
		at := strings.Index(target.Host, target.Hostname()) + len(target.Hostname()) - len(own)
		target.Host = target.Host[:at] + first.Hostname() + target.Host[at+len(own):]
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
	written, err := url.Parse(location)
	if wasAbsolute := err == nil && written.Host != "" && written.IsAbs(); wasAbsolute || !sameAuthority {
		return target.String(), nil
	}
	target.Scheme, target.User, target.Host = "", nil, ""
	if strings.HasPrefix(next.Pathname(), "//") {
		return "/." + target.String(), nil
	}
	return target.String(), nil
}
