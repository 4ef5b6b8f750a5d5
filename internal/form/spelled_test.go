package form

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func respelled(query string) string {
	var w Writer
	Each(query, AsText, func(name, value string) bool {
		w.encodePair(name, value)
		return true
	})
	return w.text.String()
}

func TestSpelledLength(t *testing.T) {
	good := []string{"a", "+", "abcdefghijklm", "%2F", "%00", "%C3%A9", "%E2%82%AC", "%F0%9F%98%80", "&n=", "&="}
	bad := []string{"=", "&", "~", "%", "%2", "%2f", "%20", "%41", "%C3", "%A9", "%C3%a9", "%ED%A0%80", "%FF", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		query := "n="[:random.IntN(8)/2%3]
		for range random.IntN(10) {
			if random.IntN(8) == 0 {
				query += bad[random.IntN(len(bad))]
			} else {
				query += good[random.IntN(len(good))]
			}
		}
		n := spelledLength(query)
		if (n == len(query)) != (respelled(query) == query) ||
			respelled(query[:n]) != query[:n] ||
			0 < n && n < len(query) && query[n] != '&' {
			t.Fatalf("%q is spelled up to %d, but the serializer writes %q", query, n, respelled(query))
		}
	}
}

// spelledLength reads 32 bytes at a time, so every short run of delimiters is tried at every place around a block's end.
func TestSpelledLengthAtTheEndOfABlock(t *testing.T) {
	runs := []string{""}
	for i := 0; len(runs[i]) < 6; i++ {
		runs = append(runs, runs[i]+"=", runs[i]+"&", runs[i]+"x")
	}
	for _, start := range []string{"n", "n="} {
		for padding := 22; padding < 34; padding++ {
			for _, run := range runs {
				query := start + strings.Repeat("x", padding) + run
				n := spelledLength(query)
				if (n == len(query)) != (respelled(query) == query) || respelled(query[:n]) != query[:n] {
					t.Fatalf("%q is spelled up to %d, but the serializer writes %q", query, n, respelled(query))
				}
			}
		}
	}
}
