package form

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// Keep calls write with each run of pairs for which del is false, as it is
// written. Joined with "&", the runs are the query without the other pairs.
func Keep(query string, reading Reading, del func(name, value string) bool, write func(run string)) {
	d := decoder{reading: reading}
	runStart := 0
	for i := 0; i < len(query); i++ {
		if query[i] == '&' {
			continue
		}
		name, value, length := d.firstPair(query[i:])
		if del(name, value) {
			if runStart < i {
				write(query[runStart : i-1])
			}
			runStart = i + length + 1
		}
		i += length
	}
	if runStart <= len(query) {
		write(query[runStart:])
	}
}

// Without is [Keep] for the pairs of query[from:] that do not have the name. It decodes none.
func (name Name) Without(query string, from int, write func(run string)) {
	for start, end := name.Find(query, from); start >= 0; start, end = name.Find(query, from) {
		if from < start {
			write(query[from : start-1])
		}
		from = end + 1
	}
	if from <= len(query) {
		write(query[from:])
	}
}

// Sort calls write with each pair as it is written, in the order of the decoded
// names. Pairs with the same name keep their order.
// https://url.spec.whatwg.org/#dom-urlsearchparams-sort
func Sort(query string, write func(pair string)) {
	type entry struct {
		key        string
		start, end int
	}
	entries := make([]entry, 0, 32)
	entries = slices.Grow(entries, strings.Count(query, "&")+1)
	for start := 0; start < len(query); {
		end := start + ascii.IndexOrEnd(query[start:], '&')
		if start < end {
			name, _ := cut(query[start:end])
			entries = append(entries, entry{sortKey(name), start, end})
		}
		start = end + 1
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return a.start - b.start
	})
	for _, e := range entries {
		write(query[e.start:e.end])
	}
}

// sortKey decodes a name so that byte order is the order of UTF-16, which
// JavaScript sorts by. That differs from UTF-8's only in putting U+E000 to
// U+FFFF, which the bytes 0xEE and 0xEF lead, last.
func sortKey(name string) string {
	decoded := Decode(name, AsBytes)
	if ascii.Valid(decoded) {
		return decoded
	}
	key := []byte(decoded)
	for i, c := range key {
		if c >= 0xF0 {
			key[i] -= 2
		} else if c >= 0xEE {
			key[i] += 0x10
		}
	}
	return string(key)
}
