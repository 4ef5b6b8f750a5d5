package webhttp

import (
	"net/http"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/neturl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
)

// Redirect answers the request with a redirect to target. Use it in place of
// [http.Redirect], which cleans the text that it is given, and so sends a client that
// should go to "/app#/../admin" to "/admin". It does not judge the target, so check one
// that came from the client first.
//
// The Location starts at the root if target has the request's own scheme and Host, so it
// stays right behind a proxy that ends TLS. Otherwise it is absolute. It never has the
// target's credentials. What Go's client would refuse or misread is escaped, so "/50%off"
// is sent as "/50%25off". The response has no body.
//
// The answer is 500 if target is nil or zero, or if code is not from 300 to 399.
func Redirect(w http.ResponseWriter, r *http.Request, target *weburl.URL, code int) {
	if target == nil || target.IsZero() || code < 300 || code > 399 {
		http.Error(w, "a redirect needs a URL, and a status from 300 to 399", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Location", beforePath(r, *target)+afterAuthority(*target))
	w.WriteHeader(code)
}

// afterAuthority returns target's path, query and fragment, as a Location should spell them.
func afterAuthority(target weburl.URL) string {
	path := target.Pathname()
	if !target.HasOpaquePath() { // net/url does not decode an opaque path
		path = neturl.MendEscapes(path)
	}
	query, hasQuery := target.Query()
	if hasQuery {
		query = "?" + query
	}
	fragment, hasFragment := target.Fragment()
	if percent.HasStray(fragment) {
		fragment = neturl.EscapeDisliked(fragment)
	}
	if hasFragment {
		fragment = "#" + fragment
	}
	return path + query + fragment
}

// beforePath returns what a Location needs of target's scheme and host.
func beforePath(r *http.Request, target weburl.URL) string {
	switch {
	case isOwnOrigin(r, target):
		return scan.PathGuard(target.Pathname())
	case target.ParsedHost().IsZero():
		return target.Protocol() + scan.PathGuard(target.Pathname())
	}
	return target.Protocol() + "//" + target.Host()
}

// isOwnOrigin reports whether target has the scheme and the Host of the request itself.
func isOwnOrigin(r *http.Request, target weburl.URL) bool {
	if r == nil || r.URL == nil {
		return false
	}
	name, host := schemeAndHost(r)
	if name != target.Scheme() || !isHTTP(name) {
		return false
	}
	if host == target.Host() {
		return true
	}
	// A client may spell its Host with capitals, or with the default port.
	own, err := weburl.ParseOrigin(name + "://" + host)
	return err == nil && own.SameOrigin(target.Origin())
}
