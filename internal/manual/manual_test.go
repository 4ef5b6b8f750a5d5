// Package manual has only tests. They hold the manual to the code.
package manual

import (
	"flag"
	"fmt"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

var update = flag.Bool("update", false, "copy each Example into the manual")

// TestMain goes to the root of the repository, where the manual's paths start.
func TestMain(m *testing.M) {
	if err := os.Chdir("../.."); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// exampleBlock finds a comment that names a folder and an Example, and any Go block after it.
var exampleBlock = regexp.MustCompile("(?s)<!-- (\\S+) (Example\\w*) -->\n(?:```go\n.*?```\n)?")

// exampleCode returns the code and the output of an Example. One that has a file to itself
// needs the rest of that file, so it gives all that follows the imports.
func exampleCode(t *testing.T, folder, name string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*example_test.go"))
	for _, path := range paths {
		file := readFile(t, path)
		_, rest, found := strings.Cut(file, "\nfunc "+name+"() {")
		body, _, _ := strings.Cut(rest, "\n}\n")
		switch {
		case !found || !strings.Contains(body, "// Output:"):
			continue
		case filepath.Base(path) != "example_test.go" && strings.Count(file, "\nfunc Example") == 1:
			_, afterImports, _ := strings.Cut(file, "\n)\n\n")
			return afterImports
		}
		return strings.ReplaceAll(body, "\n\t", "\n")[1:] + "\n"
	}
	t.Fatalf("%s has no %s with output", folder, name)
	return ""
}

func TestTheManualsCodeIsFromExamples(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	blocks := 0
	for _, path := range append(pages, "README.md") {
		page := readFile(t, path)
		want := exampleBlock.ReplaceAllStringFunc(page, func(block string) string {
			blocks++
			match := exampleBlock.FindStringSubmatch(block)
			return fmt.Sprintf("<!-- %s %s -->\n```go\n%s```\n", match[1], match[2], exampleCode(t, match[1], match[2]))
		})
		if *update {
			page = want
			expect.Equal(t, "writing "+path, nil, os.WriteFile(path, []byte(page), 0o666))
		}
		expect.Equal(t, path+", which -update mends", want, page)
		expect.Equal(t, "Go blocks of "+path+" that name an Example",
			strings.Count(page, "```go\n"),
			len(exampleBlock.FindAllString(page, -1)))
	}
	if blocks == 0 {
		t.Error("the manual has no code")
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	link := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor := regexp.MustCompile(`[^\w -]`)
	for _, path := range append(pages, "README.md", "CONTRIBUTING.md", "CHANGELOG.md", "testdata/README.md") {
		for _, match := range link.FindAllStringSubmatch(readFile(t, path), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			found := match[2] == ""
			for _, title := range heading.FindAllStringSubmatch(readFile(t, target), -1) {
				anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
				found = found || "#"+anchor == match[2]
			}
			expect.Equal(t, path+" links to "+match[0], true, found)
		}
	}
}

// The README's table gives a link, and what net/url and a browser make of it on a page.
func TestTheReadmesDifferences(t *testing.T) {
	const page = "https://example.org/"
	row := regexp.MustCompile("(?m)^\\| `(.*?)` \\| (?:`(.*?)`|An error) \\| `(.*?)` \\| .* \\|$")
	rows := row.FindAllStringSubmatch(strings.ReplaceAll(readFile(t, "README.md"), `\|`, "|"), -1)
	expect.Equal(t, "rows", 5, len(rows))
	base, _ := url.Parse(page)
	for _, r := range rows {
		theirs := ""
		if u, err := base.Parse(r[1]); err == nil {
			theirs = u.String()
		}
		ours, _ := weburl.MustParse(page).Parse(r[1])
		expect.Equal(t, r[1], r[2:], []string{theirs, ours.Href()})
	}
}
