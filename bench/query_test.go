package bench

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/charset"
)

// A query is one list of pairs in each form that a benchmark may start from.
type query struct {
	page
	query string
	pairs [][2]string
	json  []byte
}

func queriesOf(texts []string) (queries []query) {
	for _, text := range texts {
		q := query{query: text}
		q.std = &url.URL{Scheme: "https", Host: "example.org", RawQuery: text}
		q.web = weburl.MustParse("https://example.org/?" + text)
		for name, value := range q.web.SearchParams().All() {
			q.pairs = append(q.pairs, [2]string{name, value})
		}
		if q.pairs != nil {
			q.json, _ = json.Marshal(q.web.SearchParams().Values())
			queries = append(queries, q)
		}
	}
	return queries
}

// forms makes lists of n distinct names, whose values need decoding.
func forms(n int) (texts []string) {
	for form := range 6000 / n {
		var pairs []string
		for i := range n {
			pairs = append(pairs, fmt.Sprintf("item%d=size+%d", i*613%4999, form+i))
		}
		texts = append(texts, strings.Join(pairs, "&"))
	}
	return texts
}

func BenchmarkQuery(b *testing.B) {
	for _, set := range []struct {
		name  string
		texts []string
	}{{"real", lines(b, "queries.txt")}, {"20-names", forms(20)}, {"2000-names", forms(2000)}} {
		b.Run(set.name, func(b *testing.B) { runJobs(b, queriesOf(set.texts), queryJobs()) })
	}
}

func queryJobs() []job[query] {
	parsed := func(q query) *weburl.SearchParams {
		params, _ := weburl.ParseSearchParams(q.query)
		return params
	}
	readWithStd := func(q query) {
		for name, values := range q.std.Query() {
			sink += len(name) + len(values)
		}
	}
	onURL := func(name string, viaStd func(url.Values), viaWeb func(*weburl.URL)) job[query] {
		edit := editJob(name, onValues(viaStd), viaWeb)
		return job[query]{name, func(q query) { edit.std(q.page) }, func(q query) { edit.web(q.page) }}
	}
	threeEdits := func(values url.Values) {
		values.Set("page", "3")
		values.Add("tag", "new")
		values.Del("utm_medium")
	}
	latin1, _ := charset.Lookup("latin1")
	return []job[query]{
		{"read-all", readWithStd, func(q query) { readAll(parsed(q)) }},
		{"get-one", func(q query) {
			sink += len(q.std.Query().Get(q.pairs[len(q.pairs)-1][0]))
		}, func(q query) {
			sink += len(q.web.SearchParams().Get(q.pairs[len(q.pairs)-1][0]))
		}},
		{"get-each", func(q query) {
			values := q.std.Query()
			for _, pair := range q.pairs {
				sink += len(values.Get(pair[0]))
			}
		}, func(q query) {
			params, _ := weburl.ParseSearchParams(q.query)
			for _, pair := range q.pairs {
				sink += len(params.Get(pair[0]))
			}
		}},
		{"append-each", func(q query) { buildWithStd(q, url.Values.Add) }, func(q query) {
			var params weburl.SearchParams
			for _, pair := range q.pairs {
				params.Append(pair[0], pair[1])
			}
			sink += len(params.String())
		}},
		{"set-each", func(q query) { buildWithStd(q, url.Values.Set) }, func(q query) {
			var params weburl.SearchParams
			for _, pair := range q.pairs {
				params.Set(pair[0], pair[1])
			}
			sink += len(params.String())
		}},
		onURL("sort", func(url.Values) {}, func(u *weburl.URL) { u.SearchParams().Sort() }),
		onURL("three-edits", threeEdits, func(u *weburl.URL) {
			u.SearchParams().Set("page", "3")
			u.SearchParams().Append("tag", "new")
			u.SearchParams().Delete("utm_medium")
		}),
		onURL("three-pair-edits", threeEdits, func(u *weburl.URL) {
			u.SetQueryPair("page", "3")
			u.AppendQueryPair("tag", "new")
			u.DeleteQueryPair("utm_medium")
		}),
		{"JSON-both-ways", func(q query) {
			text, _ := json.Marshal(q.std.Query())
			var values url.Values
			json.Unmarshal(text, &values)
			sink += len(values.Encode())
		}, func(q query) {
			params, _ := weburl.SearchParamsFromJSON(parsed(q).GroupedJSON())
			sink += len(params.String())
		}},
		{"from-JSON", func(q query) {
			var values url.Values
			json.Unmarshal(q.json, &values)
			sink += len(values)
		}, func(q query) {
			params, _ := weburl.SearchParamsFromJSON(q.json)
			sink += len(params.String())
		}},
		{"charset-both-ways", func(q query) { sink += len(q.std.Query().Encode()) }, func(q query) {
			params, _ := latin1.ParseSearchParams(q.query)
			sink += len(latin1.Serialize(params))
		}},
	}
}

func buildWithStd(q query, put func(url.Values, string, string)) {
	values := url.Values{}
	for _, pair := range q.pairs {
		put(values, pair[0], pair[1])
	}
	sink += len(values.Encode())
}
