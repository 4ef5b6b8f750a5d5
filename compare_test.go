package weburl_test

import (
	"reflect"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

// These are the options that the guide gives.
var guidesOptions = cmp.Options{
	cmpopts.EquateComparable(weburl.URL{}, weburl.Host{}),
	cmp.Comparer(func(a, b weburl.Origin) bool { return a.String() == b.String() && a.IsZero() == b.IsZero() }),
	cmp.Comparer(func(a, b weburl.SearchParams) bool { return a.String() == b.String() }),
}

// checkCompares holds that the options find a equal to same and unequal to the others, as a field and behind a pointer.
func checkCompares[T any](t *testing.T, a, same T, others ...T) {
	t.Helper()
	type fields struct {
		Value        T
		Pointer, Nil *T
	}
	what := reflect.TypeFor[T]().String()
	expect.Equal(t, what, "", cmp.Diff(fields{a, &a, nil}, fields{same, &same, nil}, guidesOptions))
	for _, other := range others {
		expect.Equal(t, what+" by value", true, cmp.Diff(fields{Value: a}, fields{Value: other}, guidesOptions) != "")
		expect.Equal(t, what+" by pointer", false, cmp.Equal(fields{Pointer: &a}, fields{Pointer: &other}, guidesOptions))
	}
}

func TestTheGuidesOptionsForCmp(t *testing.T) {
	a, same := weburl.MustParse("https://h/?q=a+b"), weburl.MustParse("HTTPS://H:443?q=a+b")
	alike, other := weburl.MustParse("https://u:p@h/a?q=a%20b"), weburl.MustParse("https://g/?q=c")
	opaque := weburl.MustParse("data:,").Origin()
	checkCompares(t, *a, *same, *alike, weburl.URL{})
	checkCompares(t, a.ParsedHost(), alike.ParsedHost(), other.ParsedHost(), weburl.Host{})
	checkCompares(t, a.Origin(), alike.Origin(), other.Origin(), opaque)
	checkCompares(t, opaque, opaque, weburl.Origin{})
	checkCompares(t, *a.SearchParams(), *alike.SearchParams().Clone(), *other.SearchParams(), weburl.SearchParams{})

	expect.Equal(t, "reflect.DeepEqual", true, reflect.DeepEqual(a, same) && reflect.DeepEqual(a.ParsedHost(), alike.ParsedHost()))
	expect.Equal(t, "a pointer needs no option", true, cmp.Equal(a, same))
}

func TestRedactedInATemplateNeedsAPointer(t *testing.T) {
	page := template.Must(template.New("").Parse("{{.Proxy.Redacted}}"))
	config := struct{ Proxy weburl.URL }{*weburl.MustParse("http://u:hunter2@h/")}
	var text strings.Builder
	expect.Equal(t, "by value, it fails", true, page.Execute(&text, config) != nil)
	expect.Equal(t, "by pointer", nil, page.Execute(&text, &config))
	expect.Equal(t, "text", "http://xxxxx@h/", text.String())
}
