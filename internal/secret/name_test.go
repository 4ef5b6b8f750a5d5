package secret

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

// wordsInManual returns the words of one row of the manual's table of names.
func wordsInManual(t *testing.T, row string) (words []string) {
	page, err := os.ReadFile("../../docs/logging.md")
	if err != nil {
		t.Fatal(err)
	}
	_, line, _ := strings.Cut(string(page), "\n| "+row)
	cells := strings.Split(line, "|")
	if len(cells) < 2 {
		t.Fatalf("docs/logging.md has no row %q", row)
	}
	for _, match := range regexp.MustCompile("`([a-z]+)`").FindAllStringSubmatch(cells[1], -1) {
		words = append(words, match[1])
	}
	return words
}

// The manual is the table of this test, so no word can leave the code or the manual alone.
func TestEachName(t *testing.T) {
	for _, c := range []struct {
		row                            string
		words                          []string
		alone, joinedOn, goesOnFurther bool
	}{
		{"It contains", stems, true, true, true},
		{"It ends in", endings, true, true, false},
		{"Its last word is", lastWords, true, false, false},
		{"It is not secret", harmless, false, true, false},
	} {
		listed := wordsInManual(t, c.row)
		expect.Equal(t, c.row, slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(c.words)))
		for _, word := range listed {
			expect.Equal(t, word, c.alone, IsName(word))
			expect.Equal(t, word+" in capitals", c.alone, IsName(strings.ToUpper(word)))
			expect.Equal(t, "my"+word, c.joinedOn, IsName("my"+word))
			expect.Equal(t, "my_"+word, true, IsName("my_"+word))
			expect.Equal(t, word+"_type", c.goesOnFurther, IsName(word+"_type"))
		}
	}
}

func TestSpellingsOfNames(t *testing.T) {
	for name, want := range map[string]bool{
		"userPw": true, "user%5Bpw%5D": true, "PIN2": true, "X-Amz-Signature": true, "%74oken": true, "code": true,
		"id_token_hint": true, "token_hash": true, "oobCode": true, "activation_code": true,

		"": false, "USERPW": false, "zip_code": false, "max_tokens": false, "token_type_hint": false,
	} {
		expect.Equal(t, name, want, IsName(name))
	}
}
