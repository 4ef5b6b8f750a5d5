// Package ucd reads Unicode's data files and writes Go tables, for the programs that
// generate ours. On any fault it stops the program.
package ucd

import (
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A Folder holds Unicode's data files.
type Folder string

// Read returns the content of a file.
func (f Folder) Read(name string) string {
	content, err := os.ReadFile(filepath.Join(string(f), name))
	if err != nil {
		log.Fatal(err)
	}
	return string(content)
}

// Categories returns the General_Category of each assigned code point, such as "Lu".
func (f Folder) Categories() map[rune]string {
	categories := map[rune]string{}
	var previous rune
	EachCodePoint(f.Read("UnicodeData.txt"), func(r rune, fields []string) {
		first := r
		if strings.HasSuffix(fields[1], "Last>") { // a range has a line for each of its ends
			first = previous
		}
		for c := first; c <= r; c++ {
			categories[c] = fields[2]
		}
		previous = r
	})
	return categories
}

// EachCodePoint reads a file whose lines start with a code point or a range.
func EachCodePoint(file string, visit func(r rune, fields []string)) {
	for line := range strings.Lines(file) {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Split(line, ";")
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		if fields[0] == "" {
			continue
		}
		bounds := CodePoints(strings.Replace(fields[0], "..", " ", 1))
		for r := bounds[0]; r <= bounds[len(bounds)-1]; r++ {
			visit(r, fields)
		}
	}
}

// CodePoints reads code points that are written in hex, with spaces between them.
func CodePoints(list string) (runes []rune) {
	for field := range strings.FieldsSeq(list) {
		runes = append(runes, rune(Number(field, 16)))
	}
	return runes
}

// Number reads a number that the data is sure to have.
func Number(digits string, base int) int {
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil {
		log.Fatal(err)
	}
	return int(n)
}
