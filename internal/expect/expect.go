// Package expect compares values, and measures memory, in tests.
package expect

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// allFields lets go-cmp look into a URL and its kin, whose fields are unexported.
var allFields = cmp.Exporter(func(reflect.Type) bool { return true })

// Equal fails the test if got differs from want. The message is cut short, as
// some inputs have many megabytes.
func Equal[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, allFields); diff != "" {
		t.Errorf("%.300q (-want +got):\n%.2000s", what, diff)
	}
}

// Allocations fails the test unless work allocates so many times.
func Allocations(t *testing.T, what string, want float64, work func()) {
	t.Helper()
	if testing.CoverMode() != "" || raceEnabled {
		t.Skip("instrumentation changes what is inlined and allocated")
	}
	Equal(t, "allocations for "+what, want, testing.AllocsPerRun(10, work))
}

// BytesAllocated returns how much memory work allocates in all.
func BytesAllocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
