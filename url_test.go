package weburl

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"text/template"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/weburl/weburl/internal/expect"
)

func TestRecord(t *testing.T) {
	type record struct {
		Scheme                        string
		Host                          HostKind
		Opaque, HasQuery, HasFragment bool
		Query, Fragment               string
		Segments                      []string
	}
	for input, want := range map[string]record{
		"HTTPS://h/a%2Fb/%FF+/?q#f": {"https", DomainHost, false, true, true, "q", "f", []string{"a/b", "\xFF+", ""}},
		"file:///?#":                {"file", EmptyHost, false, true, true, "", "", []string{""}},
		"a://1.2.3.4":               {Scheme: "a", Host: OpaqueHost},
		"a:/.//b":                   {Scheme: "a", Segments: []string{"", "b"}},
		"a:b/c#?":                   {Scheme: "a", Opaque: true, HasFragment: true, Fragment: "?"},
		"a:":                        {Scheme: "a", Opaque: true},
	} {
		u := MustParse(input)
		got := record{
			Scheme:   u.Scheme(),
			Host:     u.ParsedHost().Kind(),
			Opaque:   u.HasOpaquePath(),
			Segments: slices.Collect(u.Segments()),
		}
		got.Query, got.HasQuery = u.Query()
		got.Fragment, got.HasFragment = u.Fragment()
		expect.Equal(t, input, want, got)
	}
	for first := range MustParse("a:/b/c").Segments() {
		expect.Equal(t, "first segment", "b", first)
		break
	}
}

func TestEquivalence(t *testing.T) {
	a, b, bare := MustParse("HTTP://h:80/x/..#f"), MustParse("http://h#f"), MustParse("http://h/#")
	expect.Equal(t, "two spellings", true, a.Equal(b))
	expect.Equal(t, "another fragment", false, a.Equal(bare))
	expect.Equal(t, "a URL and nil", false, a.Equal(nil))
	expect.Equal(t, "nil and nil", true, (*URL)(nil).Equal(nil))
	expect.Equal(t, "as a map key", 1, map[URL]int{*a: 1}[*b])
	expect.Equal(t, "without fragments", *MustParse("http://h/"), *bare.WithoutFragment())
	expect.Equal(t, "original", "http://h/#", bare.String())
}

func TestSameOrigin(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"https://u:p@H:443/a", "https://h/b", true},
		{"blob:https://h/id", "https://h/", true},
		{"https://h/", "http://h/", false},
		{"https://h/", "https://h:444/", false},
		{"https://h/", "https://h./", false},
		{"file:///a", "file:///a", false},
		{"a://h/", "a://h/", false},
	} {
		expect.Equal(t, c.a+" and "+c.b, c.want, MustParse(c.a).Origin().SameOrigin(MustParse(c.b).Origin()))
	}
	origin, opaque := MustParse("wss://[::1]:8/").Origin(), Origin{}
	expect.Equal(t, "schemes", []string{"wss", ""}, []string{origin.Scheme(), opaque.Scheme()})
	expect.Equal(t, "hosts", []Host{{IPv6Host, "[::1]"}, {}}, []Host{origin.Host(), opaque.Host()})
}

func TestThePortOfAnOrigin(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:1@h:8443/": "8443", "https://h:443": "", "ws://[::1]": "", "ws://[::1]:0": "0",
		"http://192.0.2.1": "", "blob:https://h:8/id": "8", "a://h:8": "",
	} {
		expect.Equal(t, input, want, MustParse(input).Origin().Port())
	}
	app, _ := ParseOrigin("capacitor://localhost:80")
	expect.Equal(t, "an app's and the zero one", []string{"80", ""}, []string{app.Port(), Origin{}.Port()})
}

func TestZeroURL(t *testing.T) {
	var u URL
	params := u.SearchParams()
	params.Append("a", "b")
	params.Append("a", "b")
	params.Sort()
	expect.Equal(t, "the list", "a=b&a=b", params.String())
	expect.Equal(t, "getters", snapshot{Origin: "null", Params: [][2]string{}}, snapshotOf(&u))
	expect.Equal(t, "other text", "", u.Scheme()+u.Redacted()+u.Display()+u.WithoutFragment().Href()+u.MakeRelative(&u))
	expect.Equal(t, "opaque", false, u.HasOpaquePath())

	for name, set := range setters {
		if name != "href" {
			expectCause(t, name, ErrZeroURL, set(&u, "1"))
		}
	}
	_, conversion := u.NetURL()
	errs := []error{u.AppendPath("a"), u.ChangeScheme("a"), u.SetQueryPair("a", ""), u.SetSearchParams(nil), conversion}
	for _, err := range errs {
		expectCause(t, "edit", ErrZeroURL, err)
	}
	_, err := u.Parse("#f")
	expectCause(t, "as a base", ErrMissingScheme, err)
	expect.Equal(t, "after refusals", URL{}, u)
	expect.Equal(t, "SetHref", nil, u.SetHref("a:b"))
}

func TestErrorOffsets(t *testing.T) {
	for input, want := range map[string]Error{
		"//h":                     {ErrMissingScheme, 0, true},
		" \thttp://h\n:8\rx":      {ErrPortInvalid, 14, true},
		"http://é:99999":          {ErrPortOutOfRange, 10, true},
		"http://u:p@":             {ErrHostMissing, 11, true},
		"http://%41b%20c":         {ErrDomainToASCII, 11, true},
		"http://a.\xFF":           {ErrDomainToASCII, 7, true},
		"a://b^":                  {ErrHostInvalidCodePoint, 5, true},
		"http://1.256.3.4":        {ErrIPv4OutOfRangePart, 9, true},
		"http://１.256.3.4":        {ErrIPv4OutOfRangePart, 7, true},
		"http://[1::2::3]":        {ErrIPv6MultipleCompression, 12, true},
		"http://[::1.2.3.999]":    {ErrIPv4InIPv6OutOfRangePart, 16, true},
		"ws://" + longLabel + "é": {ErrLabelTooLong, 5, true},
	} {
		_, err := parseChecked(t, input, nil)
		expectCause(t, input, want.Cause, err)
		got, _ := errors.AsType[*Error](err)
		expect.Equal(t, input, &want, got)
	}
	expect.Equal(t, "longest label", true, CanParse("ws://"+longLabel))

	_, err := Parse("https://user:hunter2@h:x/")
	expect.Equal(t, "message", "weburl: the port is not a number (port-invalid at byte 23)", err.Error())
}

var longLabel = strings.Repeat("é", 256)

func TestCauseOfAnotherPackageGivesItsName(t *testing.T) {
	expect.Equal(t, "text", "no-such-cause", Cause("no-such-cause").Error())
}

func TestMustParsePanics(t *testing.T) {
	defer func() {
		err, _ := recover().(error)
		expectCause(t, "panic", ErrMissingScheme, err)
	}()
	MustParse("relative")
}

func TestBytesThatAreNotUTF8(t *testing.T) {
	u, _ := parseChecked(t, "a://\xFF:\xFE@\xC3/\xF0\x9F?\x80#\xED\xA0\x80", nil)
	expect.Equal(t, "href", "a://%FF:%FE@%C3/%F0%9F?%80#%ED%A0%80", u.Href())
}

// Every method with a pointer receiver is called on nil, with zero arguments.
func TestNilURL(t *testing.T) {
	byValue, nilURL := reflect.TypeFor[URL](), reflect.ValueOf((*URL)(nil))
	for method := range nilURL.Type().Methods() {
		if _, ok := byValue.MethodByName(method.Name); ok {
			continue
		}
		arguments := []reflect.Value{nilURL}
		for i := 1; i < method.Type.NumIn() && !(method.Type.IsVariadic() && i == method.Type.NumIn()-1); i++ {
			arguments = append(arguments, reflect.Zero(method.Type.In(i)))
		}
		for _, result := range method.Func.Call(arguments) {
			if result.Type() == reflect.TypeFor[error]() && result.IsNil() {
				t.Errorf("%s on nil gives no error", method.Name)
			}
		}
	}
	var params *SearchParams
	for _, empty := range []*SearchParams{params, params.Clone(), (*URL)(nil).SearchParams()} {
		expect.Equal(t, "pairs", [][2]string{}, pairsOf(empty))
	}
	expect.Equal(t, "MakeRelative of nil", "", MustParse("a:b").MakeRelative(nil))
	expect.Equal(t, "MakeRelative from nil", "a:b", (*URL)(nil).MakeRelative(MustParse("a:b")))
}

func TestCloneAndCompare(t *testing.T) {
	u := MustParse("https://h/a")
	clone := u.Clone()
	expect.Equal(t, "error", nil, clone.SetPathname("b"))
	ordered := []*URL{nil, {}, u, clone}
	for i, a := range ordered {
		for j, b := range ordered {
			expect.Equal(t, "Compare", cmp.Compare(i, j), a.Compare(b.Clone()))
		}
	}
	for input, want := range map[string]bool{"WS://h": true, "file:a": true, "httpx://h": false} {
		expect.Equal(t, "IsSpecial of "+input, want, MustParse(input).IsSpecial())
	}
	expect.Equal(t, "IsSpecial of the zero URL", false, URL{}.IsSpecial())
}

func TestParseOrigin(t *testing.T) {
	cases := map[string]string{
		"HTTPS://H:443/": "https://h",
		"ws://[::1]:8":   "ws://[::1]:8",
		" http://é\n":    "http://xn--9ca",
		"null":           "null",
	}
	for text, want := range cases {
		origin, err := ParseOrigin(text)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, text, want, origin.String())
		expect.Equal(t, "matches itself", text != "null", origin.SameOrigin(origin))
	}
	for _, text := range []string{
		"https://h/a", "https://h//", "https://h/a/..", "https://h?", "https://h/#", "https://u@h",
		"https://@h", "https:h", "file:///", "blob:https://h/",
	} {
		expectCause(t, text, ErrNotOrigin, errorOf(ParseOrigin(text)))
	}
	expectCause(t, "no scheme", ErrMissingScheme, errorOf(ParseOrigin("example.org")))
}

func TestTemplatesFindGettersOnAValue(t *testing.T) {
	var page strings.Builder
	getters := template.Must(template.New("").Parse("{{.U}} {{.U.Hostname}} {{.U.Origin}} {{.U.Display}}"))
	err := getters.Execute(&page, struct{ U URL }{*MustParse("https://h/a")})
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "page", "https://h/a h https://h https://h/a", page.String())
}

func TestOriginsOfApps(t *testing.T) {
	texts := []string{
		"capacitor://localhost", "ionic://localhost", "capacitor://localhost:80", "capacitor://Localhost",
		"http://localhost", "a://[::1]",
	}
	for _, text := range texts {
		origin, err := ParseOrigin(strings.ToUpper(text[:1]) + text[1:] + "/")
		expect.Equal(t, "error", nil, err)
		u := MustParse(text)
		expect.Equal(t, text, []string{text, u.Scheme()}, []string{origin.String(), origin.Scheme()})
		expect.Equal(t, "host of "+text, u.ParsedHost(), origin.Host())
		expect.Equal(t, "the URL's origin", u.IsSpecial(), origin.SameOrigin(u.Origin()))

		stored, _ := origin.MarshalText()
		for _, otherText := range texts {
			var again, other Origin
			expect.Equal(t, "error", nil, errors.Join(again.UnmarshalText(stored), other.UnmarshalText([]byte(otherText))))
			expect.Equal(t, text+" and "+otherText, text == otherText, again.SameOrigin(other))
		}
	}
	cases := []string{
		"a://", "a:b", "a:b://h", "a://h/b", "a://h//", "a://h?", "a://h#", "a://u@h", "a://@h", "file://h",
		"blob:https://h",
	}
	for _, text := range cases {
		expectCause(t, text, ErrNotOrigin, errorOf(ParseOrigin(text)))
	}
}

func TestNormalized(t *testing.T) {
	for input, want := range map[string]string{
		"https://%75:%3a@h/%7e%2f%c3%a9/%2e%2ea?%41=%2b+%26#%5f%ff": "https://u:%3A@h/~%2F%C3%A9/..a?A=%2B+%26#_%FF",
		"a://%48/%%34%31/%4%31/%%7e/%":                              "a://H/%%341/%4%31/%~/%",
		"file:///c%3a/a?q":                                          "file:///C:/a?q",
		"file:///%63|":                                              "file:///C:",
		"file:///c:a":                                               "file:///c:a",
		"file://h/%41|":                                             "file://h/A%7C",
		"file://h/c:/":                                              "file://h/c:/",
		"https://www.h/c:/index.html?b&a#":                          "https://www.h/c:/index.html?b&a#",
	} {
		expect.Equal(t, input, want, MustParse(input).Normalized().Href())
		checkNormalized(t, input, "")
	}
}

func TestRedactedInATemplateNeedsAPointer(t *testing.T) {
	page := template.Must(template.New("").Parse("{{.Proxy.Redacted}}"))
	config := struct{ Proxy URL }{*MustParse("http://u:hunter2@h/")}
	var text strings.Builder
	expect.Equal(t, "by value, it fails", true, page.Execute(&text, config) != nil)
	expect.Equal(t, "by pointer", nil, page.Execute(&text, &config))
	expect.Equal(t, "text", "http://xxxxx@h/", text.String())
}

// These are the options that the guide gives.
var guidesOptions = gocmp.Options{
	cmpopts.EquateComparable(URL{}, Host{}),
	gocmp.Comparer(func(a, b Origin) bool { return a.String() == b.String() && a.IsZero() == b.IsZero() }),
	gocmp.Comparer(func(a, b SearchParams) bool { return a.String() == b.String() }),
}

// checkCompares holds that the options find a equal to same and unequal to the others, as a field and behind a pointer.
func checkCompares[T any](t *testing.T, a, same T, others ...T) {
	t.Helper()
	type fields struct {
		Value        T
		Pointer, Nil *T
	}
	what := reflect.TypeFor[T]().String()
	expect.Equal(t, what, "", gocmp.Diff(fields{a, &a, nil}, fields{same, &same, nil}, guidesOptions))
	for _, other := range others {
		expect.Equal(t, what+" by value", false, gocmp.Equal(fields{Value: a}, fields{Value: other}, guidesOptions))
		expect.Equal(t, what+" by pointer", false, gocmp.Equal(fields{Pointer: &a}, fields{Pointer: &other}, guidesOptions))
	}
}

// The guide's Example shows neither pointers, zero values, an opaque origin nor each type alone.
func TestTheGuidesOptionsForCmp(t *testing.T) {
	a, same := MustParse("https://h/?q=a+b"), MustParse("HTTPS://H:443?q=a+b")
	alike, other := MustParse("https://u:p@h/a?q=a%20b"), MustParse("https://g/?q=c")
	opaque := MustParse("data:,").Origin()
	checkCompares(t, *a, *same, *alike, URL{})
	checkCompares(t, a.ParsedHost(), alike.ParsedHost(), other.ParsedHost(), Host{})
	checkCompares(t, a.Origin(), alike.Origin(), other.Origin(), opaque)
	checkCompares(t, opaque, opaque, Origin{})
	checkCompares(t, *a.SearchParams(), *alike.SearchParams().Clone(), *other.SearchParams(), SearchParams{})
}

// The guide says that these comparisons need no help.
func TestComparingWithoutOptions(t *testing.T) {
	a, same := MustParse("https://h/?q=a+b"), MustParse("HTTPS://H:443?q=a+b")
	expect.Equal(t, "reflect.DeepEqual of URLs", true, reflect.DeepEqual(a, same))
	expect.Equal(t, "reflect.DeepEqual of hosts", true, reflect.DeepEqual(a.ParsedHost(), same.ParsedHost()))
	expect.Equal(t, "== compiles on SearchParams", false, reflect.TypeFor[SearchParams]().Comparable())
	expect.Equal(t, "go-cmp on pointers", true, gocmp.Equal(a, same))
}
