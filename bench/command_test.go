package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkCommand times whole processes on a million lines, beside ./baseline.
func BenchmarkCommand(b *testing.B) {
	dir := b.TempDir()
	build := exec.Command("go", "build", "-o", dir, "./baseline", "github.com/weburl/weburl/cmd/weburl")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	const count = 1_000_000
	var text strings.Builder
	for i, list := 0, pages(b); i < count; i++ {
		text.WriteString(list[i%len(list)].text + "\n")
	}
	input := filepath.Join(dir, "input")
	if err := os.WriteFile(input, []byte(text.String()), 0o600); err != nil {
		b.Fatal(err)
	}
	process := func(name string, args ...string) func() {
		return func() {
			cmd := exec.Command(filepath.Join(dir, name), args...)
			stdin, err := os.Open(input)
			if err != nil {
				b.Fatal(err)
			}
			defer stdin.Close()
			cmd.Stdin = stdin
			if err := cmd.Run(); err != nil {
				b.Fatal(err)
			}
		}
	}
	compare(b, count, process("baseline", "parse"), contender{"parse", process("weburl", "parse")})
	compare(b, count, process("baseline", "edit"), contender{"edit", process("weburl", "parse", "-set-query", "page=2")})
	compare(b, count,
		process("baseline", "format"),
		contender{"format", process("weburl", "parse", "-format", "{hostname} {query:id}")})
}
