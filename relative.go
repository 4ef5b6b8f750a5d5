package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/scan"
)

// MakeRelative returns a link from u to target: [URL.Parse] on u gives target back.
//
// The link is relative to u's directory, as in "../style.css" or "post.html?page=2",
// so it still works when the site is mirrored or served under a prefix. It is the
// fragment alone if nothing else differs, and the whole URL for another scheme, host
// or user.
func (u *URL) MakeRelative(target *URL) string {
	if u == nil || target == nil {
		return target.orZero().href
	}
	fragment := target.href[target.queryEnd():]
	if fragment != "" && u.WithoutFragment().Equal(target.WithoutFragment()) {
		return fragment
	}
	if u.href[:u.pathStart] != target.href[:target.pathStart] || !strings.HasPrefix(target.Pathname(), "/") {
		return target.href
	}
	// Drive letters and empty segments make many exceptions, so each form is tried, not reasoned about.
	link := relativePath(u.Pathname(), target.Pathname()) + target.href[target.pathEnd:]
	for _, ref := range []string{link, "./" + link, target.href[target.pathStart:]} {
		if resolved, _ := u.Parse(ref); resolved.Equal(target) {
			return ref
		}
	}
	return target.href
}

// RootRelative returns the path, query and fragment as a link that stays on the origin.
// Use it in place of Pathname() + Search(), which for "https://h//other.example" would
// lead to another host. It is "" if the path is opaque, or u is zero.
//
// For a redirect, use webhttp.Redirect. The link stays on the origin through
// http.Redirect too, but that function may change which page it leads to.
func (u URL) RootRelative() string {
	if u.IsZero() || u.HasOpaquePath() {
		return ""
	}
	// http.Redirect resolves ".." in all that precedes a "?", which may be a fragment.
	// That could bring a backslash to the front, where a browser takes it for a slash.
	link := u.href[u.pathStart:]
	end := len(u.Pathname())
	beforeQuestionMark, _, _ := strings.Cut(link, "?")
	if strings.Contains(beforeQuestionMark, "/../") {
		end = len(beforeQuestionMark)
	}
	link = strings.ReplaceAll(link[:end], `\`, "%5C") + link[end:]
	if !strings.HasPrefix(link, "/") {
		return "/" + link
	}
	return scan.PathGuard(link) + link
}

// relativePath climbs from one path's directory to what it shares with another,
// and then descends.
func relativePath(from, to string) string {
	shared := 0
	for i := 0; i < len(from) && i < len(to) && from[i] == to[i]; i++ {
		if from[i] == '/' {
			shared = i + 1
		}
	}
	up := strings.Count(from[shared:], "/")
	down := to[shared:]
	firstSegment, _, _ := strings.Cut(down, "/")
	// Alone, these would read as no path, an absolute path, or a scheme.
	if up == 0 && (firstSegment == "" || strings.Contains(firstSegment, ":")) {
		return "./" + down
	}
	return strings.Repeat("../", up) + down
}
