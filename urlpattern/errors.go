package urlpattern

import (
	"errors"
	"strconv"
	"strings"
)

// The errors of [Match.Decoded]. [Rule.Apply] wraps ErrDotSegment too.
var (
	ErrUnmatched  = errors.New("urlpattern: the group took no part in the match, or does not exist")
	ErrDotSegment = errors.New(`urlpattern: the value has a ".." segment`)
)

// wouldBeRespelled is the reason for refusing a generated or rewritten text that the parser would change.
const wouldBeRespelled = "a URL would not keep the result as it is"

// An Error is a fault in a pattern or a template, or a value that cannot be put into
// one. It wraps [errors.ErrUnsupported] for a pattern that the standard allows and this
// package does not. It never holds a value. Of a pattern it holds at most one character,
// or a group's name.
type Error struct {
	// Component is where the fault is. It is [NoComponent] when no one component is to blame.
	Component Component
	// Offset is the byte where the fault is, in the string given to [Compile] or
	// [NewRule], or in the part given to [CompileParts]. It is -1 when no one byte is to blame.
	Offset int
	Reason string
	cause  error
}

// Error returns the reason and its place.
func (e *Error) Error() string {
	var place []string
	if e.Component < components {
		place = append(place, e.Component.String())
	}
	if e.Offset >= 0 {
		place = append(place, "at byte "+strconv.Itoa(e.Offset))
	}
	if place == nil {
		return "urlpattern: " + e.Reason
	}
	return "urlpattern: " + e.Reason + " (" + strings.Join(place, " ") + ")"
}

// Unwrap returns errors.ErrUnsupported, [ErrDotSegment], the URL parser's cause, or nil.
func (e *Error) Unwrap() error { return e.cause }

// faultAt returns an error about no component, until a caller places it with in.
func faultAt(offset int, reason string) *Error { return causedFault(offset, reason, nil) }

func unsupportedAt(offset int, reason string) *Error {
	return causedFault(offset, reason, errors.ErrUnsupported)
}

func causedFault(offset int, reason string, cause error) *Error {
	return &Error{Component: NoComponent, Offset: offset, Reason: reason, cause: cause}
}

// in places e in a component whose text starts at an offset of what the caller gave.
func (e *Error) in(c Component, start int) *Error {
	e.Component = c
	if e.Offset >= 0 {
		e.Offset = max(e.Offset+start, -1)
	}
	return e
}
