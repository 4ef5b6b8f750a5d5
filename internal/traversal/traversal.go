// Package traversal recognizes a path with which a request could climb out of the
// folder that it was sent to.
package traversal

import "strings"

// CanClimb reports whether a server might read a ".." segment in a decoded path.
// Some servers take a backslash for a slash, and some drop what follows a ";" in a
// segment, so `a\..\b` and "a/..;x/b" can climb too.
func CanClimb(decoded string) bool {
	if !strings.Contains(decoded, "..") {
		return false
	}
	isSeparator := func(r rune) bool { return r == '/' || r == '\\' }
	for segment := range strings.FieldsFuncSeq(decoded, isSeparator) {
		if name, _, _ := strings.Cut(segment, ";"); name == ".." {
			return true
		}
	}
	return false
}
