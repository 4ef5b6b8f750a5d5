// Package form reads and writes application/x-www-form-urlencoded text, and keeps an
// ordered list of pairs in it.
//
// The functions in read.go, find.go and select.go work on a query's text, and a [Writer]
// writes one. A [List] is built on those. The rest only makes a List quick:
//
//   - spelled.go sees that text needs no rewriting, so an edit can copy it;
//   - filter.go sees that a name is new, so Set can append it;
//   - index.go decides when a long list is worth a table (fixed.go or growing.go).
package form
