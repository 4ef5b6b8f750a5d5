package bench

import (
	"net/url"
	"testing"

	"github.com/weburl/weburl"
	"github.com/valyala/fasthttp"
)

// BenchmarkQueryParse parses each query and reads every pair.
func BenchmarkQueryParse(b *testing.B) {
	queries := lines(b, "queries.txt")
	compare(b, len(queries), func() {
		for _, query := range queries {
			values, _ := url.ParseQuery(query)
			for name, list := range values {
				for _, value := range list {
					sink += len(name) + len(value)
				}
			}
		}
	}, contender{"weburl", func() {
		for _, query := range queries {
			params, _ := weburl.ParseSearchParams(query)
			for name, value := range params.All() {
				sink += len(name) + len(value)
			}
		}
	}}, contender{"fasthttp", func() {
		var args fasthttp.Args
		for _, query := range queries {
			args.Parse(query)
			for name, value := range args.All() {
				sink += len(name) + len(value)
			}
		}
	}})
}

type query struct {
	text  string
	pairs [][2]string
}

func queriesWithPairs(b *testing.B) (queries []query) {
	for _, text := range lines(b, "queries.txt") {
		params, err := weburl.ParseSearchParams(text)
		if err != nil {
			b.Fatal(err)
		}
		q := query{text: text}
		for name, value := range params.All() {
			q.pairs = append(q.pairs, [2]string{name, value})
		}
		if q.pairs != nil {
			queries = append(queries, q)
		}
	}
	return queries
}

// BenchmarkQueryGet reads the last pair of each parsed URL by its name.
func BenchmarkQueryGet(b *testing.B) {
	var names []string
	var std []*url.URL
	var web []*weburl.URL
	for _, q := range queriesWithPairs(b) {
		names = append(names, q.pairs[len(q.pairs)-1][0])
		std = append(std, &url.URL{RawQuery: q.text})
		web = append(web, weburl.MustParse("https://example.org/?"+q.text))
	}
	compare(b, len(names), func() {
		for i, name := range names {
			sink += len(std[i].Query().Get(name))
		}
	}, contender{"weburl", func() {
		for i, name := range names {
			sink += len(web[i].SearchParams().Get(name))
		}
	}})
}

// BenchmarkQueryBuild builds each query from its pairs.
func BenchmarkQueryBuild(b *testing.B) {
	queries := queriesWithPairs(b)
	compare(b, len(queries), func() {
		for _, q := range queries {
			values := url.Values{}
			for _, pair := range q.pairs {
				values.Add(pair[0], pair[1])
			}
			sink += len(values.Encode())
		}
	}, contender{"weburl", func() {
		for _, q := range queries {
			var params weburl.SearchParams
			for _, pair := range q.pairs {
				params.Append(pair[0], pair[1])
			}
			sink += len(params.String())
		}
	}}, contender{"fasthttp", func() {
		var args fasthttp.Args
		for _, q := range queries {
			args.Reset()
			for _, pair := range q.pairs {
				args.Add(pair[0], pair[1])
			}
			sink += len(args.String())
		}
	}})
}
