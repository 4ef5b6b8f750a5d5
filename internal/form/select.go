package form

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// Keep calls write with each run of pairs for which del is false, as it is
// written. Joined with "&", the runs are the query without the other pairs.
func Keep(query string, reading Reading, del func(name, value string) bool, write func(run string)) {
	r, runStart := reader{query: query, reading: reading}, 0
	for at := 0; at < len(query); {
		name, value, end := r.pairAt(at)
		if end > at && del(name, value) {
			if runStart < at {
				write(query[runStart : at-1])
			}
			runStart = end + 1
		}
		at = end + 1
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
func Sort(query string, reading Reading, write func(pair string)) {
	type entry struct {
		key        string
		start, end int
	}
	entries := make([]entry, 0, 32)
	entries = slices.Grow(entries, estimateCount(query))
	for start := 0; start < len(query); {
		end := start + ascii.IndexOrEnd(query[start:], '&')
		if start < end {
			name, _ := cut(query[start:end])
			entries = append(entries, entry{sortKey(Decode(name, reading)), start, end})
		}
		start = end + 1
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return a.start - b.start // this makes the sort stable, and is quicker than SortStableFunc
	})
	for _, e := range entries {
		write(query[e.start:e.end])
	}
}

// sortKey respells a name so that byte order is the order of UTF-16, which
// JavaScript sorts by. That differs from UTF-8's only in putting U+E000 to
// U+FFFF, which the bytes 0xEE and 0xEF lead, last.
func sortKey(name string) string {
	if ascii.Valid(name) {
		return name
	}
	var key strings.Builder
	key.Grow(len(name))
	for _, c := range []byte(name) {
		switch {
		case c >= 0xF0: // the leads of U+10000 and up move down, to follow 0xED
			c -= 2
		case c >= 0xEE: // these two become 0xFE and 0xFF
			c += 0x10
		}
		key.WriteByte(c)
	}
	return key.String()
}
