package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// AppendQueryPair adds a pair at the end of the query.
//
// It, [URL.SetQueryPair] and [URL.DeleteQueryPair] leave every other byte of the
// query as it is, which signed URLs need and [SearchParams] cannot do. They
// write a space as "%20", keep bytes that are not UTF-8, and match a name by
// its decoded bytes.
func (u *URL) AppendQueryPair(name, value string) error {
	if len(name)+len(value) > MaxLength {
		return refuse(ErrTooLong)
	}
	query, _ := u.Query()
	if query != "" && !strings.HasSuffix(query, "&") {
		query += "&"
	}
	return u.SetSearch("?" + query + percent.Encode(name, ascii.KeptByRFC3986) + "=" + percent.Encode(value, ascii.KeptByRFC3986))
}

// SetQueryPair gives the first pair with the name the value, and removes the
// others with that name. If there is none, it appends the pair.
func (u *URL) SetQueryPair(name, value string) error {
	if len(value) > MaxLength {
		return refuse(ErrTooLong)
	}
	search, found := u.searchWithout(name, "="+percent.Encode(value, ascii.KeptByRFC3986))
	if !found {
		return u.AppendQueryPair(name, value)
	}
	return u.SetSearch(search)
}

// DeleteQueryPair removes every pair with the name, and the "?" if nothing is left.
func (u *URL) DeleteQueryPair(name string) error {
	search, found := u.searchWithout(name, "")
	if !found {
		return nil
	}
	return u.SetSearch(unlessBare(search))
}

// searchWithout returns "?" and the query without the pairs that have the name.
// With a replacement, the first of them stays and has that after its name.
func (u *URL) searchWithout(name, replacement string) (search string, found bool) {
	query, _ := u.Query()
	var b strings.Builder
	separator := "?"
	for pair := range strings.SplitSeq(query, "&") {
		if raw := pair[:ascii.IndexOrEnd(pair, '=')]; pair != "" && decodesTo(raw, name) {
			keep := !found && replacement != ""
			if found = true; !keep {
				continue
			}
			pair = raw + replacement
		}
		b.WriteString(separator)
		b.WriteString(pair)
		separator = "&"
	}
	return b.String(), found
}
