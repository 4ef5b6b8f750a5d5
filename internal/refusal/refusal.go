// Package refusal makes the root package's errors for the packages that are built on it.
package refusal

import "github.com/weburl/weburl"

// For returns a fatal error that has no place in an input.
func For(cause weburl.Cause) error { return &weburl.Error{Cause: cause, Offset: -1, Fatal: true} }
