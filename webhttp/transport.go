package webhttp

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Transport returns a RoundTripper with which an [http.Client] follows a redirect
// to where a browser would. A nil next is [http.DefaultTransport].
//
// The transport only respells a Location header that the client would misread, and takes
// any fragment off a Referer. It is still the client that follows the redirect, so the
// client's policy and cookies apply, and net/http decides which method and which headers survive.
//
// As in a browser, it is an error to follow a Location that does not parse, that leads
// away from http and https, or that differs from another in the same response. A client
// that stops with [http.ErrUseLastResponse] gets the response with that header untouched.
// But if net/url refuses that Location too, it is an error even then, because the client
// parses the header before it asks its policy.
//
// The transport must be the one that the redirecting client calls. A wrapper that has a
// client of its own, such as retryablehttp, follows redirects in that client, so set the
// transport there and not around the wrapper.
//
// A transport that adds a token, such as oauth2's, adds it on every hop, to whatever host
// a redirect names. That is so with or without this one. Use CheckRedirect to keep such a
// client on its own origin.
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
			r.Body.Close() // a RoundTripper must do so, even when it fails
		}
		return nil, fmt.Errorf("webhttp: the Location of a redirect: %w", err)
	}
	if referer, _, hasFragment := strings.Cut(r.Referer(), "#"); hasFragment {
		r = r.Clone(r.Context()) // a RoundTripper must not change the caller's request
		r.Header.Set("Referer", referer)
	}
	response, err := t.inner().RoundTrip(r)
	if err != nil || response == nil || !isRedirect(response) {
		return response, err
	}
	response.Request = cmp.Or(response.Request, r) // checkRedirect needs it on the next hop
	if !hasOneLocation(response) {
		return response, nil
	}
	written := response.Header.Get("Location")
	location, err := respell(written, r.URL, firstRequest(r).URL)
	if err == nil && location != written {
		response.Header.Set("Location", location)
	}
	return response, nil // a bad Location is an error only if the client follows it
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
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther,
		http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return response.Header.Get("Location") != ""
	}
	return false
}
