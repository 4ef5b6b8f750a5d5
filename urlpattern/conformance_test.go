package urlpattern

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

var casesFile = flag.String("cases", "../testdata/urlpattern.jsonl",
	"a `file` of cases in the format that testdata/README.md gives")

// arguments is a JavaScript argument list: a string or an object, then a base, then options.
type arguments struct {
	text       *string
	parts      Parts
	base       *string
	ignoreCase bool
	overloaded bool // only JavaScript can pass these together
}

func componentNamed(name string) Component {
	c := Protocol
	for c < components && c.String() != name {
		c++
	}
	return c
}

func (a *arguments) UnmarshalJSON(data []byte) error {
	var list []json.RawMessage
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	a.parts = Parts{}
	for i, raw := range list {
		var options struct{ IgnoreCase bool }
		var members map[string]json.RawMessage
		switch {
		case raw[0] == '"' && i == 0:
			json.Unmarshal(raw, &a.text)
		case raw[0] == '"':
			json.Unmarshal(raw, &a.base)
			a.overloaded = a.text == nil || i > 1
		case i > 0:
			json.Unmarshal(raw, &options)
			a.ignoreCase = options.IgnoreCase
		default:
			json.Unmarshal(raw, &members)
			json.Unmarshal(members["baseURL"], &a.base)
			for c := range Component(components) {
				var text string
				if json.Unmarshal(members[c.String()], &text) == nil {
					a.parts[c] = text
				}
			}
		}
	}
	return nil
}

func (a arguments) parseBase() (*weburl.URL, error) {
	if a.base == nil {
		return nil, nil
	}
	return weburl.Parse(*a.base)
}

func (a arguments) compile() (*Pattern, error) {
	base, err := a.parseBase()
	if err != nil {
		return nil, err
	}
	opts := &Options{Base: base, IgnoreCase: a.ignoreCase}
	if a.text != nil {
		return Compile(*a.text, opts)
	}
	return CompileParts(a.parts, opts)
}

type componentResult struct {
	Input  string
	Groups map[string]*string
}

// exec returns nil if there is no match.
func (a arguments) exec(t *testing.T, p *Pattern) map[string]componentResult {
	base, err := a.parseBase()
	if err != nil {
		return nil
	}
	m, ok := p.ExecParts(a.parts, base)
	if a.text != nil {
		u, _ := base.Parse(*a.text)
		m, ok = p.Exec(u)
		_, _, listed := NewList(p).First(u)
		expect.Equal(t, "Test and First of "+*a.text, []bool{ok, ok}, []bool{p.Test(u), listed})
	}
	if !ok {
		return nil
	}
	return resultOf(p, m)
}

func resultOf(p *Pattern, m Match) map[string]componentResult {
	result := map[string]componentResult{}
	for c := range Component(components) {
		groups := map[string]*string{}
		for _, name := range p.GroupNames(c) {
			groups[name] = nil
			if value, ok := m.Group(c, name); ok {
				groups[name] = &value
			}
		}
		result[c.String()] = componentResult{m.Input(c), groups}
	}
	return result
}

func partsOf(p *Pattern) map[string]string {
	parts := map[string]string{}
	for c := range Component(components) {
		parts[c.String()] = p.Part(c)
	}
	return parts
}

type wptCase struct {
	Pattern, Inputs arguments
	Object          json.RawMessage `json:"expected_obj"`
	Match           json.RawMessage `json:"expected_match"`
	Empty           []string        `json:"exactly_empty_components"`
}

// wantPart fills in a pattern string that the case leaves out.
func (w wptCase) wantPart(c Component) string {
	var stated map[string]string
	json.Unmarshal(w.Object, &stated)
	if text, ok := stated[c.String()]; ok || slices.Contains(w.Empty, c.String()) {
		return text
	}
	if text := w.Pattern.parts[c]; text != "" {
		return text
	}
	base, _ := w.Pattern.parseBase()
	for earlier := range w.Pattern.parts {
		if earlier < c && earlier != Username && earlier != Password {
			return "*"
		}
	}
	if base == nil || c == Username || c == Password {
		return "*"
	}
	return componentOf(base, c)
}

func (w wptCase) wantMatch() map[string]componentResult {
	var stated map[string]json.RawMessage
	json.Unmarshal(w.Match, &stated)
	if stated == nil {
		return nil
	}
	want := map[string]componentResult{}
	for c := range Component(components) {
		result := componentResult{Groups: map[string]*string{}}
		if raw := stated[c.String()]; raw != nil {
			json.Unmarshal(raw, &result)
		} else if !slices.Contains(w.Empty, c.String()) {
			result.Groups["0"] = new("")
		}
		want[c.String()] = result
	}
	return want
}

func TestWPT(t *testing.T) {
	ran := 0
	for _, raw := range shareddata.Objects[json.RawMessage](t, shareddata.Read(t, "wpt/urlpatterntestdata.json")) {
		var w wptCase
		if err := json.Unmarshal(raw, &w); err != nil {
			t.Fatal(err)
		}
		if w.Pattern.overloaded || w.Inputs.overloaded {
			continue
		}
		ran++
		what := strings.Join(strings.Fields(string(raw)), " ")
		p, err := w.Pattern.compile()
		if (err != nil) != (string(w.Object) == `"error"`) {
			t.Errorf("%s: got error %v", what, err)
		} else if err == nil {
			for c := range Component(components) {
				expect.Equal(t, c.String()+" of "+what, w.wantPart(c), p.Part(c))
			}
			expect.Equal(t, what, w.wantMatch(), w.Inputs.exec(t, p))
		}
	}
	shareddata.AtLeast(t, 366, ran)
}

func TestWPTGenerate(t *testing.T) {
	type generateCase struct {
		Pattern   json.RawMessage
		Component string
		Groups    map[string]string
		Expected  *string
	}
	cases := shareddata.Objects[generateCase](t, shareddata.Read(t, "wpt/urlpattern-generate-test-data.json"))
	for _, c := range cases {
		p := compileJSON(t, c.Pattern)
		var got *string
		if text, err := p.Generate(componentNamed(c.Component), c.Groups); err == nil {
			got = &text
		}
		expect.Equal(t, string(c.Pattern), c.Expected, got)
	}
	shareddata.AtLeast(t, 19, len(cases))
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
	for name, least := range map[string]int{"urlpattern": 4143, "lookaround": 1500} {
		lines, err := gzip.NewReader(bytes.NewReader(shareddata.Read(t, "cases/"+name+".jsonl.gz")))
		if err != nil {
			t.Fatal(err)
		}
		shareddata.AtLeast(t, least, runCases(t, lines))
	}
}

func runCases(t *testing.T, lines io.Reader) (cases int) {
	ran, unsupported := 0, 0
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var line json.RawMessage
		var c struct {
			Pattern, Inputs arguments
			Want            struct {
				Obj   json.RawMessage
				Re    bool
				Match map[string]componentResult
			}
		}
		if err := errors.Join(decoder.Decode(&line), shareddata.DecodeStrictly(line, &c)); err != nil {
			t.Fatal(err)
		}
		what, _, _ := strings.Cut(string(line), `"want"`)
		p, err := c.Pattern.compile()
		var parts map[string]string
		wantError := json.Unmarshal(c.Want.Obj, &parts) != nil
		switch {
		case !wantError && errors.Is(err, errors.ErrUnsupported) && refusedOnPurpose.MatchString(err.Error()):
			t.Logf("%s: %v", what, err)
			unsupported++
			continue
		case wantError != (err != nil):
			t.Errorf("%s: got error %v", what, err)
		case err == nil:
			expect.Equal(t, what, parts, partsOf(p))
			expect.Equal(t, "regexp groups in "+what, c.Want.Re, p.HasRegexpGroups())
			expect.Equal(t, what, c.Want.Match, c.Inputs.exec(t, p))
		}
		ran++
	}
	if ran == 0 {
		t.Error("no case ran")
	}
	t.Logf("%d cases, and %d more that are refused", ran, unsupported)
	return ran + unsupported
}

var refusedOnPurpose = regexp.MustCompile(`backreference|to a later group|alone as an IPv4 address`)

func compileJSON(t *testing.T, pattern json.RawMessage) *Pattern {
	var a arguments
	a.UnmarshalJSON([]byte("[" + string(pattern) + "]"))
	p, err := a.compile()
	if err != nil {
		t.Fatal(err)
	}
	return p
}
