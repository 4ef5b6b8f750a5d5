// Package bench times weburl beside other Go URL parsers. Each benchmark takes
// turns with a baseline, which is net/url unless it says otherwise, and
// reports how many times faster it is.
// ../docs/performance.md has the command and the results.
package bench

import (
	"flag"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

var corpus = flag.String("corpus", "sample", "the `folder` of inputs")

// sink keeps the compiler from dropping the work.
var sink int

func lines(b *testing.B, name string) []string {
	data, err := os.ReadFile(filepath.Join(*corpus, name))
	if err != nil {
		b.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

// A contender makes one pass over a workload's inputs.
type contender struct {
	name string
	pass func()
}

// compare runs each contender in turns with the baseline's pass. Each side keeps its
// best time, so that a busy machine affects both alike.
func compare(b *testing.B, inputs int, baseline func(), contenders ...contender) {
	// With more room, the best pass has no collection, which would mostly slow the others.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	for _, c := range contenders {
		b.Run(c.name, func(b *testing.B) {
			theirs, ours := time.Hour, time.Hour
			for b.Loop() {
				theirs, ours = min(theirs, timed(baseline)), min(ours, timed(c.pass))
			}
			b.ReportMetric(float64(ours)/float64(inputs), "ns/op")
			b.ReportMetric(float64(theirs)/float64(ours), "x-baseline")
			b.ReportMetric(testing.AllocsPerRun(1, c.pass)/float64(inputs), "allocs/input")
		})
	}
}

func timed(pass func()) time.Duration {
	start := time.Now()
	pass()
	return time.Since(start)
}
