package weburl

import (
	"iter"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// Segments yields the segments of the path, percent-decoded: "/a%2Fb/" has the
// two segments "a/b" and "". An opaque path has none.
//
// A segment is no safe file name: the last one of "/f/..%2Fx" is "../x". To save a download,
// take filepath.Base of it, check that with filepath.IsLocal, and create the file through an os.Root.
func (u URL) Segments() iter.Seq[string] {
	// This is small enough to inline, so a loop over it allocates nothing.
	return func(yield func(string) bool) { eachSegment(u.Pathname(), yield) }
}

func eachSegment(path string, yield func(string) bool) {
	for ascii.At(path, 0) == '/' {
		end := segmentStart(path, 1)
		if !yield(percent.Decode(path[len("/"):end], false)) {
			return
		}
		path = path[end:]
	}
}

// AppendPath adds each argument to the path as exactly one segment, which
// [URL.Segments] reads back as the same bytes. The first takes the place of an
// empty last segment, so no slash is doubled. A "+" is written as "%2B", since some
// servers would read it as a space.
//
// It is for data, such as an id: "a/b" becomes "a%2Fb". To add an endpoint such as
// "/v1/users?x=1", use [URL.Join], and to follow a link, use [URL.Parse].
//
// It refuses "", "." and "..", which would lead to another resource: with an empty id,
// AppendPath("users", id) would name all the users. To end the path with a slash, call
// SetPathname(u.Pathname() + "/").
func (u *URL) AppendPath(segments ...string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	if len(segments) == 0 {
		return nil
	}
	if slices.Contains(segments, "") {
		return refuse(ErrInvalidSegment)
	}
	return u.spliceSegments(strings.TrimSuffix(u.Pathname(), "/"), segments, "")
}

// ReplaceSegments replaces the segments from i up to j, as slices.Replace would
// on those that [URL.Segments] yields. With no new segments it removes them. The
// new ones follow the rules of [URL.AppendPath], except that the path's last may be "", as
// Segments yields that for a last slash. The others keep their spelling.
func (u *URL) ReplaceSegments(i, j int, segments ...string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	path := u.Pathname()
	if !u.HasOpaquePath() && (i < 0 || j < i || j > strings.Count(path, "/")) {
		return refuse(ErrSegmentRange)
	}
	return u.spliceSegments(path[:segmentStart(path, i)], segments, path[segmentStart(path, j):])
}

// segmentStart returns where the slash before segment n is, or len(path).
func segmentStart(path string, n int) (i int) {
	for ; n > 0 && i < len(path); n-- {
		i += 1 + ascii.IndexOrEnd(path[i+1:], '/')
	}
	return i
}

// spliceSegments sets the path to the segments between two serialized pieces.
func (u *URL) spliceSegments(before string, segments []string, after string) error {
	size := len(before) + len(after)
	for i, segment := range segments {
		endsPath := i == len(segments)-1 && after == ""
		isGap := segment == "" && !endsPath
		if isGap || segment == "." || segment == ".." {
			return refuse(ErrInvalidSegment)
		}
		size += len("/") + percent.Length(segment, ascii.KeptInSegment)
		if size > MaxLength {
			return refuse(ErrTooLong)
		}
	}
	if u.HasOpaquePath() {
		return refuse(ErrOpaquePath)
	}

	// Nothing here needs the parser, except a path that may be empty or start with a drive.
	var text strings.Builder
	text.Grow(len(u.href) - len(u.Pathname()) + size)
	text.WriteString(u.href[:u.pathStart])
	text.WriteString(before)
	for _, segment := range segments {
		text.WriteByte('/')
		text.WriteString(percent.Encode(segment, ascii.KeptInSegment))
	}
	text.WriteString(after)
	if !u.kind().IsNetwork() || size == 0 {
		return u.setSerializedPath(text.String()[u.pathStart:])
	}
	text.WriteString(u.href[u.pathEnd:])
	edited := URL{text.String(), u.offsets}
	edited.pathEnd = u.pathStart + uint32(size)
	return u.become(edited)
}

// setSerializedPath is SetPathname for a path that is made of other URLs'
// segments, which must not take on a new meaning here.
func (u *URL) setSerializedPath(path string) error {
	if u.IsSpecial() {
		path = strings.ReplaceAll(path, `\`, "%5C")
	}
	if u.kind() == scheme.File && path != "" {
		path = "/" + withoutFalseDrive(path[len("/"):])
	}
	return u.SetPathname(path)
}

// withoutFalseDrive takes the path of a file URL after its first slash. It escapes the bar
// of a first segment such as "C|", which the parser would turn into the drive "C:".
func withoutFalseDrive(segments string) string {
	if ascii.At(segments, 1) == '|' && startsWithDriveLetter(segments) {
		return strings.Replace(segments, "|", "%7C", 1)
	}
	return segments
}
