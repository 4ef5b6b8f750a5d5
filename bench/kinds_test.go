package bench

import (
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	dropin "github.com/weburl/weburl/net/url"
)

// A page is one real web URL in each form that a benchmark may start from.
type page struct {
	text string
	std  *url.URL
	web  *weburl.URL
}

// pages returns the http and https URLs that both libraries accept.
func pages(b *testing.B) (list []page) {
	for _, line := range lines(b, "pages.txt") {
		if web, err := weburl.Parse(line); err == nil && strings.HasPrefix(web.Scheme(), "http") {
			if std, err := url.Parse(web.Href()); err == nil {
				list = append(list, page{web.Href(), std, web})
			}
		}
	}
	return list
}

func each[T any](inputs []T, work func(T)) func() {
	return func() {
		for _, input := range inputs {
			work(input)
		}
	}
}

// A job is one operation on a T, done with net/url and with weburl.
type job[T any] struct {
	name     string
	std, web func(T)
}

func runJobs[T any](b *testing.B, inputs []T, jobs []job[T]) {
	for _, j := range jobs {
		compare(b, len(inputs), each(inputs, j.std), contender{j.name, each(inputs, j.web)})
	}
}

func rewritten(list []page, rewrite func(*weburl.URL) string) (texts []string) {
	for _, p := range list {
		texts = append(texts, rewrite(p.web))
	}
	return texts
}

func parseWithStd(s string) { keptNetURL, _ = url.Parse(s) }

func canParse(s string) {
	if weburl.CanParse(s) {
		sink++
	}
}

// BenchmarkKinds parses and serializes real URLs that are rewritten into the other kinds that services meet.
func BenchmarkKinds(b *testing.B) {
	type u = *weburl.URL
	tail := func(p u) string { return p.Pathname() + p.Search() + p.Hash() }
	list := pages(b)
	for _, kind := range []struct {
		name    string
		rewrite func(u) string
	}{
		{"port", func(p u) string { return "https://" + p.Hostname() + ":8443" + tail(p) }},
		{"no-path", func(p u) string { return p.Origin().String() }},
		{"host-and-query", func(p u) string { return p.Origin().String() + "?ref=home&lang=en" }},
		{"capitals", func(p u) string { return "https://" + strings.ToUpper(p.Hostname()) + tail(p) }},
		{"default-port", func(p u) string { return "https://" + p.Hostname() + ":443" + tail(p) }},
		{"space-in-query", func(p u) string { return p.Origin().String() + p.Pathname() + "?lang=en&q=two words" }},
		{"username", func(p u) string { return "ssh://deploy@" + p.Hostname() + "/team/app.git" }},
		{"backslashes", func(p u) string { return `file:///D:\Work` + strings.ReplaceAll(p.Pathname(), "/", `\`) }},
		{"no-scheme", func(p u) string { return p.Host() + tail(p) }},
		{"credentials", func(p u) string { return "https://deploy:t0ken@" + p.Host() + tail(p) }},
		{"dsn", func(p u) string { return "mysql://shop:pa55word@" + p.Hostname() + ":3306/orders?tls=true" }},
		{"other-scheme", func(p u) string { return "gs://" + p.Host() + tail(p) }},
		{"socket", func(p u) string { return "unix:///var/run/" + p.Hostname() + ".sock" }},
		{"symbols-in-password", func(p u) string { return "mysql://shop:pa;55=word@" + p.Hostname() + ":3306/orders" }},
		{"mailto", func(p u) string { return "mailto:team@" + p.Hostname() }},
		{"ipv6", func(p u) string { return "https://[2001:db8:85a3::7]:8443" + tail(p) }},
		{"upper-case", func(p u) string { return strings.ToUpper(p.Href()) }},
		{"dot-segments", func(p u) string { return p.Origin().String() + "/docs/old/.." + tail(p) }},
		{"utf8-path", func(p u) string { return p.Origin().String() + "/статьи/Αθήνα?名前=山田 太郎" }},
		{"data-1k", func(p u) string { return "data:font/woff2;base64," + strings.Repeat("d09GMgAB+/8x", 85) }},
		{"invalid", func(p u) string { return "https://" + p.Hostname() + ":port" + tail(p) }},
	} {
		inputs := rewritten(list, kind.rewrite)
		compare(b, len(inputs), serializeWithStd(inputs), contender{kind.name, serializeWithWeburl(inputs)})
	}
}

// BenchmarkEntryPoints times the other ways in, beside net/url's Parse alone.
func BenchmarkEntryPoints(b *testing.B) {
	list := pages(b)
	viaDropIn := func(s string) { keptNetURL, _ = dropin.Parse(s) }
	runJobs(b, rewritten(list, (*weburl.URL).Href), []job[string]{
		{"to-the-heap", parseWithStd, parse},
		{"CanParse", parseWithStd, canParse},
		{"Validate", parseWithStd, validate},
		{
			"ParseAddress",
			parseWithStd,
			func(s string) { keptWebURL, _ = weburl.ParseAddress(s[strings.Index(s, "/")+2:], "https") },
		},
		{"ParseAddress-with-scheme", parseWithStd, func(s string) { keptWebURL, _ = weburl.ParseAddress(s, "https") }},
		{"drop-in", parseWithStd, viaDropIn},
	})
	targets := rewritten(list, func(u *weburl.URL) string { return u.Pathname() + u.Search() })
	runJobs(b, targets, []job[string]{
		{"drop-in-relative", parseWithStd, viaDropIn},
		{"CanParse-relative", parseWithStd, canParse},
	})
	origins := rewritten(list, func(u *weburl.URL) string { return u.Origin().String() })
	runJobs(b, origins, []job[string]{{"drop-in-no-path", parseWithStd, viaDropIn}})
}

// BenchmarkDropIn times the drop-in's Parse on other kinds of text, and its JoinPath.
func BenchmarkDropIn(b *testing.B) {
	list := pages(b)
	viaDropIn := func(s string) { keptNetURL, _ = dropin.Parse(s) }
	for _, kind := range []struct{ name, before, after string }{
		{"relative-path", "img/", ".png"},
		{"fragment", "#", ""},
		{"escapes", "https://", "/My%20Files/r%C3%A9sum%C3%A9.pdf"},
		{"parentheses", "https://", "/wiki/Mercury_(planet)"},
		{"utf8-path", "https://", "/статьи/Αθήνα"},
		{"credentials", "https://deploy:t0ken@", "/repo.git"},
		{"dsn", "mysql://shop:pa55word@", ":3306/orders?tls=true"},
		{"mailto", "mailto:team@", ""},
		{"ipv6", "https://[2001:db8::7]:8443/", ""},
		{"unicode-domain", "https://bücher.", "/"},
		{"upper-case-scheme", "HTTPS://", "/"},
		{"space", "https://", "/My Files"},
		{"space-in-query", "https://", "/find?q=two words"},
		{"symbols", "https://", "/api/{id}/a|b"},
		{"stray-percent", "https://", "/sale/50%"},
		{"error", "https://", ":port/"},
	} {
		texts := rewritten(list, func(u *weburl.URL) string { return kind.before + u.Hostname() + kind.after })
		runJobs(b, texts, []job[string]{{kind.name, parseWithStd, viaDropIn}})
	}
	runJobs(b, rewritten(list, (*weburl.URL).Href), []job[string]{{
		"JoinPath",
		func(s string) { keptText, _ = url.JoinPath(s, "orders", "42") },
		func(s string) { keptText, _ = dropin.JoinPath(s, "orders", "42") },
	}})
}

// editJob changes a copy of each URL and serializes it.
func editJob(name string, viaStd func(*url.URL), viaWeb func(*weburl.URL)) job[page] {
	std, web := new(url.URL), new(weburl.URL)
	return job[page]{name, func(p page) {
		*std = *p.std
		viaStd(std)
		sink += len(std.String())
	}, func(p page) {
		*web = *p.web
		viaWeb(web)
		sink += len(web.Href())
	}}
}

func onValues(edit func(url.Values)) func(*url.URL) {
	return func(u *url.URL) {
		values := u.Query()
		edit(values)
		u.RawQuery = values.Encode()
	}
}

func BenchmarkEdits(b *testing.B) {
	runJobs(b, pages(b), []job[page]{
		editJob("SetProtocol", func(u *url.URL) { u.Scheme = "ws" }, func(u *weburl.URL) { u.SetProtocol("ws") }),
		editJob(
			"SetHost",
			func(u *url.URL) { u.Host = "cache.example:8443" },
			func(u *weburl.URL) { u.SetHost("cache.example:8443") },
		),
		editJob("SetPort", func(u *url.URL) { u.Host = u.Hostname() + ":9000" }, func(u *weburl.URL) { u.SetPort("9000") }),
		editJob("SetPort-empty", func(u *url.URL) { u.Host = u.Hostname() }, func(u *weburl.URL) { u.SetPort("") }),
		editJob(
			"SetUsername-and-SetPassword",
			func(u *url.URL) { u.User = url.UserPassword("deploy", "t0ken") },
			func(u *weburl.URL) {
				u.SetUsername("deploy")
				u.SetPassword("t0ken")
			},
		),
		editJob(
			"SetPathname",
			func(u *url.URL) { u.Path = "/v1/orders/42" },
			func(u *weburl.URL) { u.SetPathname("/v1/orders/42") },
		),
		editJob(
			"SetSearch",
			func(u *url.URL) { u.RawQuery = "page=3&sort=new" },
			func(u *weburl.URL) { u.SetSearch("page=3&sort=new") },
		),
		editJob(
			"AppendPath",
			func(u *url.URL) { *u = *u.JoinPath("orders", "42") },
			func(u *weburl.URL) { u.AppendPath("orders", "42") },
		),
	})
}

// BenchmarkRedacted masks real URLs, and the same with another scheme, with a token and with a password.
func BenchmarkRedacted(b *testing.B) {
	type u = *weburl.URL
	list := pages(b)
	for _, kind := range []struct {
		name    string
		rewrite func(u) string
	}{
		{"real", (*weburl.URL).Href},
		{"other-scheme", func(p u) string { return "gs://bucket" + p.Pathname() }},
		{"token", func(p u) string { return p.Origin().String() + p.Pathname() + "?access_token=t0ken&page=2" }},
		{"password", func(p u) string { return "mysql://shop:pa55word@" + p.Hostname() + ":3306/orders" }},
	} {
		var urls []page
		for _, text := range rewritten(list, kind.rewrite) {
			std, _ := url.Parse(text)
			urls = append(urls, page{text, std, weburl.MustParse(text)})
		}
		runJobs(b, urls, []job[page]{
			{kind.name, func(p page) { sink += len(p.std.Redacted()) }, func(p page) { sink += len(p.web.Redacted()) }},
		})
	}
}

func BenchmarkTools(b *testing.B) {
	list := pages(b)
	stdString := func(p page) { sink += len(p.std.String()) }
	runJobs(b, list, []job[page]{
		{"Display", stdString, func(p page) { sink += len(p.web.Display()) }},
		{
			"Origin",
			func(p page) { keptText = p.std.Scheme + "://" + p.std.Host },
			func(p page) { keptText = p.web.Origin().String() },
		},
		{"NetURL", func(p page) { parseWithStd(p.text) }, func(p page) { keptNetURL, _ = p.web.NetURL() }},
		{"FromNetURL", stdString, func(p page) { keptWebURL, _ = weburl.FromNetURL(p.std) }},
		{
			"PercentEncode",
			func(p page) { sink += len(url.QueryEscape(p.text)) },
			func(p page) { sink += len(weburl.PercentEncode(p.text, weburl.FormSet)) },
		},
	})
	values := []url.Values{{"q": {"two words"}, "page": {"2"}}}
	runJobs(b, slices.Repeat(values, 1000), []job[url.Values]{{
		"FromValues",
		func(v url.Values) { keptText = v.Encode() },
		func(v url.Values) { keptText = weburl.SearchParamsFromValues(v).String() },
	}})
	logLine := func(u *weburl.URL) string {
		return `{"level":"INFO","msg":"done","url":` + strconv.Quote(u.Href()) + "}"
	}
	runJobs(b, rewritten(list, logLine), []job[string]{{"MaskSecrets", func(line string) {
		var record map[string]string
		json.Unmarshal([]byte(line), &record)
	}, mask}})
	unescape := func(s string) { keptText, _ = url.QueryUnescape(s) }
	runJobs(b, rewritten(list, func(u *weburl.URL) string { return url.QueryEscape(u.Href()) }), []job[string]{
		{"PercentDecode", unescape, func(s string) { keptText = weburl.PercentDecode(s, weburl.PlusIsSpace) }},
		{"PercentDecodeStrict", unescape, func(s string) { keptText, _ = weburl.PercentDecodeStrict(s, weburl.PlusIsSpace) }},
	})
	runJobs(b, lines(b, "files.txt"), []job[string]{{"file-paths", func(s string) {
		u, _ := url.Parse(s)
		keptText = (&url.URL{Scheme: "file", Path: u.Path}).String()
	}, func(s string) {
		u, _ := weburl.Parse(s)
		path, _ := u.FilePath(weburl.POSIXPath)
		keptWebURL, _ = weburl.FromFilePath(path, weburl.POSIXPath)
	}}})
}
