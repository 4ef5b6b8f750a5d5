package bench

import (
	"strings"
	"testing"

	"mvdan.cc/xurls/v2"

	"github.com/weburl/weburl/link"
)

func findLinks(text string) {
	for l := range link.Find(text) {
		sink += l.End
	}
}

// BenchmarkFind compares with xurls's Strict, which finds links but does not parse them. Its ns/op is for a byte.
func BenchmarkFind(b *testing.B) {
	const sentence = "The meeting moved to 10:30, so bring your notes (and the draft) to room 4; we will go over them. "
	const chinese = "会议改到十点半，请带上你的笔记和草稿，我们会一起看。"
	links, unicodeLinks := lines(b, "pages.txt"), lines(b, "unicode.txt")
	around := func(filler string, links []string) string {
		var text strings.Builder
		for i := 0; text.Len() < 200_000; i++ {
			text.WriteString(filler + links[i*31%len(links)] + " ")
		}
		return text.String()
	}
	strict := xurls.Strict()
	for _, c := range []struct{ name, text string }{
		{"dense", around("see ", links)},
		{"dense-unicode", around("see ", unicodeLinks)},
		{"chat", around(sentence, links)},
		{"prose", around(strings.Repeat(sentence, 50), links)},
		{"prose-chinese", around(strings.Repeat(chinese, 60), links)},
	} {
		baseline := func() { sink += len(strict.FindAllStringIndex(c.text, -1)) }
		compare(b, len(c.text), baseline, contender{c.name, func() { findLinks(c.text) }})
	}
}
