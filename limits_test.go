package weburl

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func errorOf[T any](_ T, err error) error { return err }

func TestInputOverMaxLength(t *testing.T) {
	long := "a:" + strings.Repeat("a", MaxLength-1)
	u := MustParse("https://h/?a")
	var params SearchParams
	for name, err := range map[string]error{
		"Parse":                errorOf(Parse(long)),
		"URL.Parse":            errorOf(u.Parse(long[1:])),
		"ParseHost":            errorOf(ParseHost(long)),
		"ParseSearchParams":    errorOf(ParseSearchParams(long)),
		"FindSearchParams":     errorOf(FindSearchParams(long)),
		"SearchParamsFromJSON": errorOf(SearchParamsFromJSON([]byte(long))),
		"FromFilePath":         errorOf(FromFilePath(long, POSIXPath)),
		"UnmarshalText":        params.UnmarshalText([]byte(long)),
		"Join":                 errorOf(u.Join(long)),
		"AppendPath":           u.AppendPath(long),
		"AppendQueryPair":      u.AppendQueryPair(long, ""),
		"SetQueryPair":         u.SetQueryPair("a", long),
		"Validate":             slices.Collect(Validate(long, nil))[0],
	} {
		expectCause(t, name, ErrTooLong, err)
	}
	for name, set := range setters {
		expectCause(t, name, ErrTooLong, set(u, long))
	}
	expect.Equal(t, "URL", "https://h/?a", u.Href())
	expect.Equal(t, "CanParse", []bool{true, false}, []bool{CanParse(long[:MaxLength]), CanParse(long)})
}

// The limit is on the input too, even where all that is over it would be dropped.
func TestLongInputWithAShortResult(t *testing.T) {
	tabs := strings.Repeat("\t", MaxLength)
	u := MustParse("https://h/")
	expectCause(t, "ParseAddress", ErrTooLong, errorOf(ParseAddress("h"+tabs, "https")))
	expectCause(t, "FindSearchParams", ErrTooLong, errorOf(FindSearchParams("a"+tabs)))
	expectCause(t, "SearchParamsFromJSON", ErrTooLong, errorOf(SearchParamsFromJSON([]byte("{}"+tabs))))
	expectCause(t, "Join", ErrTooLong, errorOf(u.Join("a"+tabs)))
	expectCause(t, "SetSearch", ErrTooLong, u.SetSearch("a"+tabs))
	expectCause(t, "SetHash", ErrTooLong, u.SetHash("a"+tabs))
}

func TestResultOverMaxLength(t *testing.T) {
	expands := strings.Repeat("\x7F", MaxLength/3+1)
	expectCause(t, "Parse", ErrTooLong, errorOf(Parse("https://h/#"+expands)))
	expect.Equal(t, "CanParse", false, CanParse("https://h/#"+expands))
	failure, _ := errors.AsType[*Error](errorOf(ParseAddress("h/#"+expands, "https")))
	expect.Equal(t, "ParseAddress", &Error{Cause: ErrTooLong, Offset: -1, Fatal: true}, failure)
	expectCause(t, "ParseOpaqueHost", ErrTooLong, errorOf(ParseOpaqueHost(expands)))
	expectCause(t, "a domain",
		ErrTooLong,
		errorOf(ParseHost(strings.Repeat(strings.Repeat("a", 63)+".", MaxLength/64-1)+strings.Repeat("é.", 20))))

	const prefix = "https://h/"
	full := MustParse(prefix + strings.Repeat("a", MaxLength-len(prefix)))
	before := *full
	expectCause(t, "URL.Parse", ErrTooLong, errorOf(full.Parse("#")))
	expect.Equal(t, "CanParse", false, full.CanParse("#"))
	expectCause(t, "Join", ErrTooLong, errorOf(full.Join("#")))
	expectCause(t, "SetHash", ErrTooLong, full.SetHash("#"))
	expectCause(t, "SetHost", ErrTooLong, full.SetHost("hh"))
	expect.Equal(t, "unchanged", true, before == *full)

	// An edit through SearchParams cannot fail, but what it makes cannot be stored.
	full.SearchParams().Append("a", "b")
	expect.Equal(t, "Get", "b", full.SearchParams().Get("a"))
	expectCause(t, "MarshalText", ErrTooLong, errorOf(full.MarshalText()))
	expectCause(t, "Value", ErrTooLong, errorOf(full.Value()))
	expectCause(t, "an edit that leaves it too long", ErrTooLong, full.SetHash(""))
	expect.Equal(t, "shrinking it again", nil, full.SetSearch(""))
}

func TestPairLimit(t *testing.T) {
	most := strings.Repeat("a&", maxPairs)
	params := mustParams(t, most+"&&&")
	expect.Equal(t, "Len", maxPairs, params.Len())
	expectCause(t, "one more", ErrTooManyPairs, errorOf(ParseSearchParams(most+"a")))
	params.Append("a", "")
	expectCause(t, "MarshalText", ErrTooManyPairs, errorOf(params.MarshalText()))

	object := func(name string, values int) []byte {
		return []byte(`{"` + name + `":[0` + strings.Repeat(",0", values-1) + `]}`)
	}
	expectCause(t, "JSON", ErrTooManyPairs, errorOf(SearchParamsFromJSON(object("a", maxPairs+1))))
	expectCause(t, "JSON that multiplies",
		ErrTooLong,
		errorOf(SearchParamsFromJSON(object(strings.Repeat("a", 1<<20), 100_000))))
}
