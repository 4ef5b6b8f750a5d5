package main

import (
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// database holds what the tables need from Unicode's data files.
type database struct {
	version, licence string

	valid          map[rune]bool
	mapped         map[rune]string // an ignored code point maps to ""
	category       map[rune]byte   // the first letter of General_Category
	combiningClass map[rune]int
	bidi, joining  map[rune]string
	composites     map[rune][2]rune // the primary composites of NFC
	secondParts    map[rune]bool
}

func load(dir string) *database {
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			log.Fatal(err)
		}
		return string(content)
	}
	data := &database{
		licence:        read("LICENSE"),
		valid:          map[rune]bool{},
		mapped:         map[rune]string{},
		category:       map[rune]byte{},
		combiningClass: map[rune]int{},
		bidi:           map[rune]string{},
		joining:        map[rune]string{},
		composites:     map[rune][2]rune{},
		secondParts:    map[rune]bool{},
	}
	data.loadStatuses(read("IdnaMappingTable.txt"))
	data.loadCharacters(read("UnicodeData.txt"), read("CompositionExclusions.txt"))
	eachCodePoint(read("DerivedBidiClass.txt"), func(r rune, fields []string) { data.bidi[r] = fields[1] })
	eachCodePoint(read("DerivedJoiningType.txt"), func(r rune, fields []string) { data.joining[r] = fields[1] })
	return data
}

func (data *database) loadStatuses(file string) {
	data.version = regexp.MustCompile(`Version: (\S+)`).FindStringSubmatch(file)[1]
	eachCodePoint(file, func(r rune, fields []string) {
		switch fields[1] {
		case "valid", "deviation":
			data.valid[r] = true
		case "ignored":
			data.mapped[r] = ""
		case "mapped":
			data.mapped[r] = string(codePoints(fields[2]))
		case "disallowed":
		default:
			log.Fatalf("%U has the unknown status %q", r, fields[1])
		}
	})
}

func (data *database) loadCharacters(file, exclusions string) {
	previous := rune(0)
	eachCodePoint(file, func(r rune, fields []string) {
		first := r
		if strings.HasSuffix(fields[1], "Last>") {
			first = previous
		}
		for c := first; c <= r; c++ {
			data.category[c] = fields[2][0]
		}
		previous = r
		data.combiningClass[r] = number(fields[3], 10)

		if fields[5] == "" || fields[5][0] == '<' {
			return
		}
		// Package uts46 refuses a disallowed code point before it normalizes.
		if _, mapped := data.mapped[r]; !mapped && !data.valid[r] {
			log.Fatalf("%U is disallowed but has a canonical decomposition", r)
		}
		if parts := codePoints(fields[5]); len(parts) == 2 {
			data.composites[r] = [2]rune(parts)
		}
	})
	eachCodePoint(exclusions, func(r rune, _ []string) { delete(data.composites, r) })
	for r, pair := range data.composites {
		if data.combiningClass[r] != 0 || data.combiningClass[pair[0]] != 0 {
			delete(data.composites, r)
		} else {
			data.secondParts[pair[1]] = true
		}
	}
}

// composesBackward reports whether NFC may merge r, or the start of its
// decomposition, into the code point before it.
func (data *database) composesBackward(r rune) bool {
	hangulVowelOrFinal := 0x1161 <= r && r <= 0x1175 || 0x11A8 <= r && r <= 0x11C2
	pair, composite := data.composites[r]
	return hangulVowelOrFinal || data.secondParts[r] || composite && data.composesBackward(pair[0])
}

// eachCodePoint reads a file whose lines start with a code point or a range.
func eachCodePoint(file string, visit func(r rune, fields []string)) {
	for line := range strings.Lines(file) {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Split(line, ";")
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		if fields[0] == "" {
			continue
		}
		bounds := codePoints(strings.Replace(fields[0], "..", " ", 1))
		for r := bounds[0]; r <= bounds[len(bounds)-1]; r++ {
			visit(r, fields)
		}
	}
}

func codePoints(list string) (runes []rune) {
	for field := range strings.FieldsSeq(list) {
		runes = append(runes, rune(number(field, 16)))
	}
	return runes
}

func number(digits string, base int) int {
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil {
		log.Fatal(err)
	}
	return int(n)
}
