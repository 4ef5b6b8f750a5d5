package main

import (
	"log"

	"github.com/weburl/weburl/internal/ucd"
)

// database holds what the tables need from Unicode's data files.
type database struct {
	valid          map[rune]bool
	mapped         map[rune]string // an ignored code point maps to ""
	category       map[rune]string
	combiningClass map[rune]int
	bidi, joining  map[rune]string
	composites     map[rune][2]rune // the primary composites of NFC
	secondParts    map[rune]bool
}

func load(folder ucd.Folder) *database {
	data := &database{
		valid:          map[rune]bool{},
		mapped:         map[rune]string{},
		category:       folder.Categories(),
		combiningClass: map[rune]int{},
		bidi:           map[rune]string{},
		joining:        map[rune]string{},
		composites:     map[rune][2]rune{},
		secondParts:    map[rune]bool{},
	}
	data.loadStatuses(folder.Read("IdnaMappingTable.txt"))
	data.loadCharacters(folder.Read("UnicodeData.txt"), folder.Read("CompositionExclusions.txt"))
	ucd.EachCodePoint(folder.Read("DerivedBidiClass.txt"), func(r rune, fields []string) {
		data.bidi[r] = fields[1]
	})
	ucd.EachCodePoint(folder.Read("DerivedJoiningType.txt"), func(r rune, fields []string) {
		data.joining[r] = fields[1]
	})
	return data
}

func (data *database) loadStatuses(file string) {
	ucd.EachCodePoint(file, func(r rune, fields []string) {
		switch fields[1] {
		case "valid", "deviation":
			data.valid[r] = true
		case "ignored":
			data.mapped[r] = ""
		case "mapped":
			data.mapped[r] = string(ucd.CodePoints(fields[2]))
		case "disallowed":
		default:
			log.Fatalf("%U has the unknown status %q", r, fields[1])
		}
	})
}

func (data *database) loadCharacters(file, exclusions string) {
	ucd.EachCodePoint(file, func(r rune, fields []string) {
		data.combiningClass[r] = ucd.Number(fields[3], 10)

		if fields[5] == "" || fields[5][0] == '<' {
			return
		}
		// Package uts46 refuses a disallowed code point before it normalizes.
		if _, mapped := data.mapped[r]; !mapped && !data.valid[r] {
			log.Fatalf("%U is disallowed but has a canonical decomposition", r)
		}
		if parts := ucd.CodePoints(fields[5]); len(parts) == 2 {
			data.composites[r] = [2]rune(parts)
		}
	})
	ucd.EachCodePoint(exclusions, func(r rune, _ []string) { delete(data.composites, r) })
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
	hangulVowelOrFinal := (0x1161 <= r && r <= 0x1175) || (0x11A8 <= r && r <= 0x11C2)
	pair, composite := data.composites[r]
	return hangulVowelOrFinal || data.secondParts[r] || (composite && data.composesBackward(pair[0]))
}
