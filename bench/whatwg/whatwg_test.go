// Package whatwg times weburl beside the pure Go library whatwg-url. It is a module of
// its own because that library needs a newer Go than weburl does.
package whatwg

import (
	"flag"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	whatwg "github.com/nationallibraryofnorway/whatwg-url/url"

	"github.com/weburl/weburl"
)

var corpus = flag.String("corpus", "../sample", "the `folder` of inputs")

// sink keeps the compiler from dropping the work.
var sink int

// libraries each parse and serialize one URL. The first is the baseline.
var libraries = []struct {
	name  string
	parse func(string)
}{
	{"net-url", func(input string) {
		if u, err := url.Parse(input); err == nil {
			sink += len(u.String())
		}
	}},
	{"weburl", func(input string) {
		if u, err := weburl.Parse(input); err == nil {
			sink += len(u.Href())
		}
	}},
	{"whatwg-url", func(input string) {
		if u, err := whatwg.Parse(input); err == nil {
			sink += len(u.Href(false))
		}
	}},
}

// BenchmarkParse lets the libraries take turns, and reports how many times as fast as net/url each one's best pass is.
func BenchmarkParse(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	for _, name := range []string{"sites", "pages", "files", "unicode"} {
		data, err := os.ReadFile(filepath.Join(*corpus, name+".txt"))
		if err != nil {
			b.Fatal(err)
		}
		inputs := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
		b.Run(name, func(b *testing.B) {
			best := []time.Duration{time.Hour, time.Hour, time.Hour}
			for b.Loop() {
				for i, library := range libraries {
					start := time.Now()
					for _, input := range inputs {
						library.parse(input)
					}
					best[i] = min(best[i], time.Since(start))
				}
			}
			for i := 1; i < len(libraries); i++ {
				b.ReportMetric(float64(best[0])/float64(best[i]), "x-"+libraries[i].name)
			}
		})
	}
}
