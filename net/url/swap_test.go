package url_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

// TestTheManualsSwap runs the commands of docs/migrating.md on a tree of awkward files.
func TestTheManualsSwap(t *testing.T) {
	for _, program := range []string{"sh", "git", "perl", "xargs", "gofmt"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("the commands need", program)
		}
	}
	page, err := os.ReadFile("../../docs/migrating.md")
	if err != nil {
		t.Fatal(err)
	}
	commands := regexp.MustCompile("(?s)```sh\n(git grep.*?)go mod tidy\n```").FindStringSubmatch(string(page))[1]

	// Each file is given with @ for the import path, and with whether that must change.
	files := map[string]struct {
		text    string
		changes bool
	}{
		"plain.go":          {"package p\n\nimport \"@\"\n\nvar _ url.URL\n", true},
		"a folder/b c.go":   {"package p\n\nimport (\n\tstd \"@\" // comment\n)\n", true},
		"windows.go":        {"package p\r\n\r\nimport (\r\n\t\"@\"\r\n)\r\n", true},
		"unformatted.go":    {"package  p\n", false},
		"mentions.go":       {"// It is like \"@\".\npackage  p\n\nfunc name() string {\n\treturn \"@\"\n}\n", false},
		"vendor/v/v.go":     {"package v\n\nimport \"@\"\n", false},
		"sub/vendor/v.go":   {"package v\n\nimport \"@\"\n", false},
		"z after a body.go": {"package p\n\nimport \"@\"\n", true},
	}
	t.Chdir(t.TempDir())
	for name, file := range files {
		text := strings.Replace(file.text, "@", "net/url", 1)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := exec.Command("sh", "-ec", "git init -q; git add .\n"+commands).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for name, file := range files {
		want := strings.Replace(file.text, "@", "net/url", 1)
		if file.changes {
			want = strings.NewReplacer("@", "github.com/weburl/weburl/net/url", "\r", "").Replace(file.text)
		}
		got, _ := os.ReadFile(name)
		expect.Equal(t, name, want, string(got))
	}
}
