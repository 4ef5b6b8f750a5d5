package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/site"
)

// A part is something that can be read from a URL, and perhaps set.
type part struct {
	name string
	get  func(weburl.URL) string
	set  func(*weburl.URL, string) error
}

// browserParts are those of JavaScript's URL, which -json prints.
var browserParts = []part{
	{"href", weburl.URL.Href, (*weburl.URL).SetHref},
	{"origin", func(u weburl.URL) string { return u.Origin().String() }, nil},
	{"protocol", weburl.URL.Protocol, (*weburl.URL).SetProtocol},
	{"username", weburl.URL.Username, (*weburl.URL).SetUsername},
	{"password", weburl.URL.Password, (*weburl.URL).SetPassword},
	{"host", weburl.URL.Host, (*weburl.URL).SetHost},
	{"hostname", weburl.URL.Hostname, (*weburl.URL).SetHostname},
	{"port", weburl.URL.Port, (*weburl.URL).SetPort},
	{"pathname", weburl.URL.Pathname, (*weburl.URL).SetPathname},
	{"search", weburl.URL.Search, (*weburl.URL).SetSearch},
	{"hash", weburl.URL.Hash, (*weburl.URL).SetHash},
}

var parts = slices.Concat(browserParts, []part{
	{"scheme", weburl.URL.Scheme, (*weburl.URL).ChangeScheme},
	{"path", weburl.URL.Pathname, (*weburl.URL).SetPathname},
	{"query", orEmpty(weburl.URL.Query), (*weburl.URL).SetSearch},
	{"fragment", orEmpty(weburl.URL.Fragment), (*weburl.URL).SetHash},
	{"effective-port", effectivePort, nil},
	{"unicode-host", func(u weburl.URL) string { return u.ParsedHost().Unicode() }, nil},
	{"domain", ofHost(site.RegistrableDomain), nil},
	{"suffix", ofHost(site.PublicSuffix), nil},
	{"redacted", func(u weburl.URL) string { return u.Redacted() }, nil},
	{"display", weburl.URL.Display, nil},
})

const partNames = `Parts to get or set: href scheme protocol username password host hostname port
  path pathname query search fragment hash. Only to get: origin effective-port
  unicode-host domain suffix redacted display file input query:NAME segment:N decoded:PART`

func orEmpty(get func(weburl.URL) (string, bool)) func(weburl.URL) string {
	return func(u weburl.URL) string {
		text, _ := get(u)
		return text
	}
}

func ofHost(get func(weburl.Host) (string, bool)) func(weburl.URL) string {
	return orEmpty(func(u weburl.URL) (string, bool) { return get(u.ParsedHost()) })
}

func effectivePort(u weburl.URL) string {
	if port, ok := u.EffectivePort(); ok {
		return strconv.Itoa(int(port))
	}
	return ""
}

// partNamed returns the zero part if there is none.
func partNamed(name string) part {
	if i := slices.IndexFunc(parts, func(p part) bool { return p.name == name }); i >= 0 {
		return parts[i]
	}
	return part{}
}

// A field is a piece of a line of output: fixed text, and then any part.
type field struct {
	text      string
	get       func(weburl.URL) string
	isFile    bool // the part is the file path, which can fail
	isInput   bool // the part is the item as it was given
	isDecoded bool // the part is percent-decoded, so it may hold any bytes
}

// fieldNamed knows the parts, and the names with a colon.
func fieldNamed(name string) (_ field, ok bool) {
	kind, argument, hasArgument := strings.Cut(name, ":")
	f := field{isDecoded: hasArgument || name == "file" || name == "unicode-host"}
	switch {
	case name == "file":
		f.isFile = true
	case name == "input":
		f.isInput = true
	case !hasArgument:
		f.get = partNamed(name).get
	case kind == "query":
		f.get = orEmpty(func(u weburl.URL) (string, bool) { return u.QueryPair(argument) })
	case kind == "segment":
		if n, err := strconv.Atoi(argument); err == nil {
			f.get = func(u weburl.URL) string { return segment(u, n) }
		}
	case kind == "decoded":
		if get := partNamed(argument).get; get != nil {
			plus := weburl.PlusMode(argument == "query" || argument == "search")
			f.get = func(u weburl.URL) string { return weburl.PercentDecode(get(u), plus) }
		}
	}
	return f, f.get != nil || f.isFile || f.isInput
}

// segment counts from 0, or from the end if n is negative.
func segment(u weburl.URL, n int) string {
	if n < 0 {
		n += strings.Count(u.Pathname(), "/")
	}
	for segment := range u.Segments() {
		if n == 0 {
			return segment
		}
		n--
	}
	return ""
}

// parseFormat reads text such as "{hostname}\t{query:id}".
func parseFormat(format string) (fields []field, err error) {
	escapes := map[string]string{"{{": "{", "}}": "}", `\t`: "\t", `\\`: `\`}
	text := "" // since the last part
	for format != "" {
		if char, isEscape := escapes[format[:min(2, len(format))]]; isEscape {
			text += char
			format = format[2:]
			continue
		}
		if format[0] != '{' {
			text += format[:1]
			format = format[1:]
			continue
		}
		name, rest, isClosed := strings.Cut(format[1:], "}")
		f, isKnown := fieldNamed(name)
		if !isClosed || !isKnown {
			return nil, errors.New("-format takes parts in braces, as in '{hostname} {query:id}', " +
				`and {{ for a brace; "weburl parse -h" lists them`)
		}
		f.text = text
		fields = append(fields, f)
		text, format = "", rest
	}
	return append(fields, field{text: text}), nil
}
