package urlpattern

import (
	"errors"
	"strconv"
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
	Component Component
	// Offset is the byte where the fault is, in the string given to [Compile] or
	// [NewRule], or in the part given to [CompileParts]. It is -1 when no one byte is to blame.
	Offset int
	Reason string
	cause  error
}

// Error returns the reason and its place.
func (e *Error) Error() string {
	place := ""
	if e.Offset >= 0 {
		place = " at byte " + strconv.Itoa(e.Offset)
	}
	return "urlpattern: " + e.Reason + " (" + e.Component.String() + place + ")"
}

// Unwrap returns errors.ErrUnsupported, [ErrDotSegment], the URL parser's cause, or nil.
func (e *Error) Unwrap() error { return e.cause }

// faultAt returns an error whose Component the caller fills in.
func faultAt(offset int, reason string) *Error { return &Error{Offset: offset, Reason: reason} }

func unsupportedAt(offset int, reason string) *Error {
	return &Error{Offset: offset, Reason: reason, cause: errors.ErrUnsupported}
}

// in places e in a component whose text starts at an offset of what the caller gave.
func (e *Error) in(c Component, start int) *Error {
	e.Component = c
	if e.Offset >= 0 {
		e.Offset = max(e.Offset+start, -1)
	}
	return e
}
