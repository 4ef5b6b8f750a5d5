package weburl

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

func wpt[T any](t *testing.T, name string, least int) []T {
	cases := shareddata.Objects[T](t, shareddata.Read(t, "wpt/"+name))
	shareddata.AtLeast(t, least, len(cases))
	return cases
}

func TestWPTParsing(t *testing.T) {
	for _, object := range wpt[json.RawMessage](t, "urltestdata.json", 896) {
		var c struct {
			testCase
			Failure      bool
			SearchParams *string
		}
		if err := json.Unmarshal(object, &c); err != nil {
			t.Fatal(err)
		}
		c.Want = object
		if c.Failure {
			c.Want = []byte("null")
		}
		c.run(t)
		if c.SearchParams != nil {
			var base *URL
			if c.Base != nil {
				base = MustParse(*c.Base)
			}
			u, _ := base.Parse(c.Input)
			expect.Equal(t, c.Input, *c.SearchParams, u.SearchParams().String())
		}
	}
}

func TestWPTSetters(t *testing.T) {
	var file map[string]json.RawMessage
	if err := json.Unmarshal(shareddata.Read(t, "wpt/setters_tests.json"), &file); err != nil {
		t.Fatal(err)
	}
	delete(file, "comment")
	type setterCase struct {
		Href     string
		Value    string `json:"new_value"`
		Expected json.RawMessage
	}
	count := 0
	for name, array := range file {
		for _, c := range shareddata.Objects[setterCase](t, array) {
			testCase{Input: c.Href, Steps: [][]string{{name, c.Value}}, Want: c.Expected}.run(t)
			count++
		}
	}
	shareddata.AtLeast(t, 278, count)
}

func TestWPTDomains(t *testing.T) {
	type domainCase struct{ Input, Output string }
	for name, least := range map[string]int{"toascii.json": 87, "IdnaTestV2.json": 2671, "IdnaTestV2-removed.json": 20} {
		for _, c := range wpt[domainCase](t, name, least) {
			if c.Input == "" {
				continue // "https:///x" would have the host "x"
			}
			got := ""
			if u, err := parseChecked(t, "https://"+c.Input+"/x", nil); err == nil {
				got = u.Host()
				expect.Equal(t, "path", "/x", u.Pathname())
			}
			expect.Equal(t, fmt.Sprintf("%+q", c.Input), c.Output, got)

			for _, setter := range []string{"host", "hostname"} {
				u := MustParse("https://x/x")
				if got = ""; applyStep(t, u, nil, []string{setter, c.Input}) == nil {
					got = u.Host()
				}
				expect.Equal(t, fmt.Sprintf("%s = %+q", setter, c.Input), c.Output, got)
			}
		}
	}
}

func TestWPTForms(t *testing.T) {
	type formCase struct {
		Input  string
		Output [][2]string
	}
	for _, c := range wpt[formCase](t, "urlencoded-parser.json", 35) {
		expect.Equal(t, c.Input, c.Output, pairsOf(mustParams(t, c.Input)))
	}
	for _, c := range wpt[formCase](t, "urlsearchparams-sort.json", 8) {
		for _, params := range []*SearchParams{mustParams(t, c.Input), MustParse("https://h/?" + c.Input).SearchParams()} {
			params.Sort()
			expect.Equal(t, c.Input, c.Output, pairsOf(params))
		}
	}
}
