package weburl

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

var casesFile = flag.String("cases", "testdata/cases.jsonl",
	"a `file` of cases in the format that testdata/README.md gives")

// snapshot is what a browser shows of a URL.
type snapshot struct {
	Href, Origin, Protocol, Username, Password, Host, Hostname, Port, Pathname, Search, Hash string

	Params [][2]string
}

func snapshotOf(u *URL) snapshot {
	return snapshot{
		u.Href(), u.Origin().String(), u.Protocol(), u.Username(), u.Password(), u.Host(), u.Hostname(),
		u.Port(), u.Pathname(), u.Search(), u.Hash(), pairsOf(u.SearchParams()),
	}
}

// expectParts compares the parts that want, a JSON object, names.
func expectParts(t *testing.T, what string, want []byte, u *URL) {
	t.Helper()
	parts := snapshotOf(u)
	if err := json.Unmarshal(want, &parts); err != nil {
		t.Fatal(err)
	}
	expect.Equal(t, what, parts, snapshotOf(u))
}

type testCase struct {
	Input      string
	Base       *string
	Steps      [][]string
	Want       json.RawMessage
	Validation []Cause
}

func TestCases(t *testing.T) {
	file, err := os.Open(*casesFile)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	runCases(t, file)
}

func TestSharedCases(t *testing.T) {
	for name, least := range map[string]int{"reported.jsonl": 29, "idna.jsonl": 18} {
		shareddata.AtLeast(t, least, runCases(t, bytes.NewReader(shareddata.Read(t, "cases/"+name))))
	}
	generated, err := gzip.NewReader(bytes.NewReader(shareddata.Read(t, "cases/generated.jsonl.gz")))
	if err != nil {
		t.Fatal(err)
	}
	shareddata.AtLeast(t, 20_000, runCases(t, generated))
}

// nextCase refuses a case that has an unknown key, or nothing to check.
func nextCase(decoder *json.Decoder) (c testCase, err error) {
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c); err != nil {
		return c, err
	}
	if len(c.Want) <= len("{}") {
		return c, errors.New(`"want" is missing or empty`)
	}
	return c, shareddata.DecodeStrictly(c.Want, new(snapshot))
}

func TestMalformedCasesAreRefused(t *testing.T) {
	lines := []string{
		`{"input":"a:","want":{"pathnme":""}}`, `{"input":"a:","bse":"","want":null}`, `{"input":"a:"}`,
		`{"input":"a:","want":{}}`,
	}
	for _, line := range lines {
		if _, err := nextCase(json.NewDecoder(strings.NewReader(line))); err == nil {
			t.Errorf("%s is accepted", line)
		}
	}
}

func runCases(t *testing.T, lines io.Reader) (count int) {
	for decoder := json.NewDecoder(lines); decoder.More(); count++ {
		c, err := nextCase(decoder)
		if err != nil {
			t.Fatalf("case %d: %v", count+1, err)
		}
		c.run(t)
	}
	if count == 0 {
		t.Error("no case ran")
	}
	t.Logf("%d cases", count)
	return count
}

func (c testCase) run(t *testing.T) {
	var base, u *URL
	var err error
	if c.Base != nil {
		base, err = parseChecked(t, *c.Base, nil)
	}
	what := fmt.Sprintf("%+q against %v, then %+q", c.Input, base, c.Steps)
	if err == nil {
		u, err = parseChecked(t, c.Input, base)
	}
	if c.Validation != nil {
		causes := []Cause{}
		for problem := range Validate(c.Input, base) {
			causes = append(causes, problem.Cause)
		}
		slices.Sort(causes)
		expect.Equal(t, "validation of "+what, c.Validation, slices.Compact(causes))
	}
	if (err != nil) != (string(c.Want) == "null") {
		t.Errorf("%s: got %v, %v; want %s", what, u, err, c.Want)
	} else if err == nil {
		params := u.SearchParams()
		for _, step := range c.Steps {
			applyStep(t, u, params, step)
		}
		expectParts(t, what, c.Want, u)
	}
}
