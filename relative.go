package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// MakeRelative returns a short reference from u to target: [URL.Parse] on u
// gives target back. It is target's whole serialization if nothing shorter will
// do, and "" if target is u without its fragment.
func (u *URL) MakeRelative(target *URL) string {
	if u == nil || target == nil {
		return target.orZero().href
	}
	best := target.href
	afterPath := target.href[target.pathEnd:]
	// Drive letters and empty segments make many exceptions, so each form is
	// tried, not reasoned about. Among equals, the first wins.
	for _, ref := range []string{
		target.href[target.queryEnd():],
		afterPath,
		relativePath(u.Pathname(), target.Pathname()) + afterPath,
		target.href[target.pathStart:],
		target.href[len(target.Protocol()):],
	} {
		if len(ref) < len(best) {
			if resolved, err := u.Parse(ref); err == nil && resolved.Equal(target) {
				best = ref
			}
		}
	}
	return best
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
	up, down := strings.Count(from[shared:], "/"), to[shared:]
	// Alone, these would read as no path, an absolute path, or a scheme.
	if up == 0 && (down == "" || down[0] == '/' || strings.Contains(down[:ascii.IndexOrEnd(down, '/')], ":")) {
		return "./" + down
	}
	return strings.Repeat("../", up) + down
}
