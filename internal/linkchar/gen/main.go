// Gen writes package linkchar's tables.go, given a folder of Unicode data files.
// docs/conformance.md lists the files.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/linkchar"
	"github.com/weburl/weburl/internal/ucd"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: gen UNICODE_DIR OUTPUT_FILE")
	}
	folder := ucd.Folder(os.Args[1])
	out := folder.NewSource("linkchar")
	out.TwoLevelTable("classes", "Class", classesFrom(folder), linkchar.BlockSize)

	fmt.Fprint(out, "\nvar brackets = [...]bracketPair{\n")
	ucd.EachCodePoint(folder.Read("LinkBracket.txt"), func(closer rune, fields []string) {
		fmt.Fprintf(out, "{%#x, %#x},\n", ucd.CodePoints(fields[1])[0], closer)
	})
	fmt.Fprint(out, "}\n")
	out.Save(os.Args[2])
}

var terms = map[string]linkchar.Term{
	"Hard":    linkchar.Hard,
	"Include": linkchar.Include,
	"Soft":    linkchar.Soft,
	"Open":    linkchar.Open,
	"Close":   linkchar.Close,
}

// classesFrom returns the class of every code point.
func classesFrom(folder ucd.Folder) []int {
	classes := make([]int, unicode.MaxRune+1)
	ucd.EachCodePoint(folder.Read("LinkTerm.txt"), func(r rune, fields []string) {
		term, ok := terms[fields[1]]
		if !ok {
			log.Fatalf("%U has the unknown term %q", r, fields[1])
		}
		classes[r] = int(tailored(r, term))
	})

	ucd.EachCodePoint(folder.Read("LinkEmail.txt"), func(r rune, _ []string) {
		if r > unicode.MaxASCII || ascii.Alphanumeric.Has(byte(r)) {
			classes[r] |= int(linkchar.InHost)
		}
	})
	for _, r := range "-._\u0F0B" { // the last one separates Tibetan syllables
		classes[r] |= int(linkchar.InHost)
	}

	for r, category := range folder.Categories() {
		switch {
		case strings.HasPrefix(category, "L") || strings.HasPrefix(category, "M"):
			classes[r] |= int(linkchar.Letter)
		case category == "Nd":
			classes[r] |= int(linkchar.Digit)
		case category == "Cf":
			classes[r] |= int(linkchar.Format)
		}
		if unspacedBlocks.has(r) {
			classes[r] |= int(linkchar.Unspaced)
		}
	}
	return classes
}

// tailored changes a term for markup, and for text without spaces. docs/links.md gives the reasons.
func tailored(r rune, term linkchar.Term) linkchar.Term {
	switch {
	case r == '*':
		return linkchar.Soft
	case r == '<' || r == '`' || r == '\\' || r == unicode.ReplacementChar || bidiControls.has(r):
		return linkchar.Hard
	case cjkPunctuation.has(r) && term != linkchar.Include:
		return linkchar.Hard
	}
	return term
}

// ranges holds the first and the last code point of each range.
type ranges [][2]rune

func (list ranges) has(r rune) bool {
	for _, bounds := range list {
		if bounds[0] <= r && r <= bounds[1] {
			return true
		}
	}
	return false
}

var (
	bidiControls   = ranges{{0x061C, 0x061C}, {0x200E, 0x200F}, {0x202A, 0x202E}, {0x2066, 0x2069}}
	cjkPunctuation = ranges{{0x3000, 0x303F}, {0xFF00, 0xFF65}}

	unspacedBlocks = ranges{
		{0x0E00, 0x0E7F},   // Thai
		{0x1100, 0x11FF},   // Hangul jamo
		{0x3005, 0x303C},   // ideographic iteration marks and numerals
		{0x3040, 0x30FF},   // kana
		{0x3130, 0x318F},   // Hangul compatibility jamo
		{0x31F0, 0x31FF},   // small katakana
		{0x3400, 0x9FFF},   // Han
		{0xA960, 0xA97F},   // more Hangul jamo
		{0xAC00, 0xD7FF},   // Hangul syllables
		{0xF900, 0xFAFF},   // Han compatibility ideographs
		{0xFF66, 0xFFDC},   // half-width katakana and Hangul
		{0x1AFF0, 0x1B16F}, // more kana
		{0x20000, 0x3FFFF}, // more Han
	}
)
