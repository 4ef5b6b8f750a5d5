// Package expect compares values, and measures memory, in tests.
package expect

import (
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Equal fails the test if got differs from want. The message is cut short, as
// some inputs have many megabytes.
func Equal[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%.300q (-want +got):\n%.2000s", what, diff)
	}
}

// BytesAllocated returns how much memory work allocates in all.
func BytesAllocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
