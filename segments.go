package weburl

import (
	"iter"
	"net/url"
	"strings"
)

// Segments yields the segments of the path, percent-decoded: "/a%2Fb/" has the
// two segments "a/b" and "". An opaque path has none.
func (u URL) Segments() iter.Seq[string] {
	path, isList := strings.CutPrefix(u.Pathname(), "/")
	return func(yield func(string) bool) {
		if !isList {
			return
		}
		for segment := range strings.SplitSeq(path, "/") {
			if !yield(PercentDecode(segment, KeepPlus)) {
				return
			}
		}
	}
}

// AppendPath adds each argument to the path as exactly one segment, which
// [URL.Segments] reads back as the same bytes. The first takes the place of an
// empty last segment, so no slash is doubled. It refuses "", "." and "..", which
// would lead to another resource.
func (u *URL) AppendPath(segments ...string) error {
	if err := u.checkEditable(); err != nil || len(segments) == 0 {
		return err
	}
	var path strings.Builder
	path.WriteString(strings.TrimSuffix(u.Pathname(), "/"))
	for _, segment := range segments {
		if segment == "" || segment == "." || segment == ".." {
			return refuse(ErrInvalidSegment)
		}
		if path.Len()+len(segment) > MaxLength {
			return refuse(ErrTooLong)
		}
		path.WriteByte('/')
		path.WriteString(url.PathEscape(segment))
	}
	return u.SetPathname(path.String())
}
