package secret_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/secret"
)

// A search is one of the package's entry points.
type search func(text string) []secret.Span

func inText(text string) []secret.Span    { return secret.InText(text, weburl.CanParse) }
func inURL(text string) []secret.Span     { return secret.InURL(text, weburl.CanParse) }
func inInput(text string) []secret.Span   { return secret.InInput(text, false, weburl.CanParse) }
func inRefused(text string) []secret.Span { return secret.InInput(text, true, weburl.CanParse) }

// check holds that a search finds exactly what stands between « and » in each text.
func check(t *testing.T, find search, marked ...string) {
	t.Helper()
	for _, want := range marked {
		text := strings.NewReplacer("«", "", "»", "").Replace(want)
		got, done := "", 0
		for _, span := range find(text) {
			got += text[done:span.Start] + "«" + text[span.Start:span.End] + "»"
			done = span.End
		}
		expect.Equal(t, text, want, got+text[done:])
	}
}

func TestUserinfo(t *testing.T) {
	check(t, inText,
		"db://app:«pw»@h", "db://:«pw»@h", "db://«token»@h:1", "db://«app:»@h", "db://app:«p@w»@h",
		"https://«app:pw»@h", "git+https://«app:pw»@h", `HTTPS:\\«app:pw»@h`, "https:«token»@h", "//«token»@h.example",
		`https://h.example\«a»@b`, `http://a.b\«jo:pw»@h`,
		`smb://CORP\app:«pw»@h`, `https://h.example\a`,
	)
}

func TestMisreadPassword(t *testing.T) {
	check(t, inText,
		"db://app:«12»/«34»@h", "db://app.x:«1»?«2»#«3»@h", "https://app:«12»/«34»@h", "https://app.x:/«pw»@h",
		"https://«u:p»@a.b/«c»@h", "s3://bucket/«logo»@2x.png", "db://app://«pw»@h", "db://app_1://«pw»@h",
		"https://«u:p»@«a$b»/«c»@h", "https://«u:p»@«a=b»/«c»@h", "db://a$b/«c»@h", "https://«u:p»@a$.b/«c»@h",
		"db://h/«a&b=c»@d",

		"https://h.example:1/a@b", "http://localhost:1/a@b", "http://[::1]:1/a@b", "file://h/a@b", "db:///a@b",
		"db://h/?to=a@b", "db://h/?a&to=a@b", "db://h/;to=a@b", "db://h/#to=a@b",
	)
	check(t, inURL, "https://«u:p»@a=b/«c»@h")
}

func TestURLThatDoesNotParse(t *testing.T) {
	check(t, inText,
		"db://app:«p/w@x»@h", "https://«app.x:p?w»@h", "db://app:«pw»/x", "https://app:«pw»/x", "redis://:«pw»",
		"db://app:«123456»", "https://«app.x:pw%40h»", "db://u:«p%40w»@h1:1,h2:2/x", "http://h.example:80&token=«a»",

		"http://localhost:80a", "http://h.example:80a", "http://[::1]:80a", "db://a^b:80", "https://h.example/?u=db://a:b",
	)
	check(t, inRefused,
		"db://app:«p,x://w.x/y»@h", "https://«h.example/%zz/a»@b", "a_b:«p w»@h", "«a b»@h", "«a=b:c»@h", "«a:»@h", "https://«u:p\tw»@h:x",
		"https://h\t.example/?key=«a»",
	)
}

func TestPasswordWithASpace(t *testing.T) {
	check(t, inText,
		"db://app:«my pw»@h", "db://app:«p@ w»@h", "db://app:«p/q w»@h", `"db://app:«my two words»@h" a@b`,
		`"db://app:«a\" b c»@h"`, `\"db://app:«a b c»@h\" a@b`, `"//«app:a b c»@h"`,

		`"http://h.example:x" a@b`, "http://${HOST}:«${PORT»} is down, tell ops@example.org", "http://a^b a@b",
		"db://u:«pw»@h1:1,h2:2/x a@b", "http://h.example:x http://«u:p»@g", "http://h.example:x,http://g a@b",
	)
}

func TestWhereAURLEnds(t *testing.T) {
	check(t, inText,
		"http://«u:pw»@es1:9200,http://«u:pw»@es2:9200", "nats://«t»@a:1,nats://«t»@b:1", "http://a|http://«u:p»@b",
		"{Addr:http://a.example:8080} user alice@corp.example", "[http://a:80] a@b", "(http://[::1]) a@b", "http://a:80. a@b",
		"https://h.example/?u=https://g&to=a@b", "db://h1:1,h2:2 a@b", "jdbc:db://h;user=a@b",
		"Endpoint=https://cfg.example;Id=a;Secret=«pw»", "Endpoint=https://cfg.example:1,Secret=«pw»",
		"Endpoint=https://«cfg.example;Secret=p@w»", "URL=https://«a.b:1,c»@h", "URL=https://«a:;b=/c»@h", "https://key=.example/a", "db://h;pwd=«a»",
	)
	check(t, inURL, "db://h;pwd=«a»/«b»;c=d@g", "db://h,g/«a»@b")
}

func TestLogin(t *testing.T) {
	check(t, inText,
		"root:«pw»@tcp(db)/app", ":«pw»@h", "root:«p»/«w»@h", "sip:app:«pw»@h", "root:«a:ws:b»@h", "root:«a!ws:b»@h",
		"https://h.example/?dsn=root:«pw»@h&to=a@b", "https://h.example/#root:«pw»@h", "?dsn=root:«pw»@10.0.0.1",
		"root:«pw»@1", "a\x7Fb/c=root:«pw»@h",

		"mailto:a@b", "MAILTO:a@b", "file:/a@b", "/a:b@c", "https://h.example/a;b:c:d@e", "12:30,a@b", `{"to":"a@b"}`,
		"jdbc:mysql://h/?user=a@b", "?family=Lato:wght@400", "?q=Note%3A%20write%20to%20a%40b",
	)
}

func TestNamedValue(t *testing.T) {
	check(t, inText,
		"?key=«a;b#c»&d", "#key=«a»", "a=1;key=«a &b»;c", "a=1; key=«a b»;c", "a,key=«a;b»,c", "a, key=«a b»,c",
		"a=1 key = «b&c=d» e=1", "key=«a»&b=1", "key=«a&b»;c=1", "Password=«two words»;", "key=«a» b",
		"a=b:1,token:«2»", "a=token:«2»", `?a=1\u0026code=«b»`, "?key=«a://b/c»&d", "?key=«a» b",

		"token:2", "a, token: 2", "?key=", "key",
	)
	check(t, inInput, "?key=«a b»&c")
}

func TestQuotedValue(t *testing.T) {
	check(t, inText,
		`;key=«"a;b"»;c`, `;key=«'a;b'»;c`, ";key=«{a;b}»;c", ";key=«%22a;b%22»;c", ";key=«%7Ba;b%7D»;c",
		";key=«{a}};b}»;c", `;key=«'a\';b'»;c`, ";key=« {a;b}»;c", ";key=«{a;b;c»",
	)
}

func TestCodeIsSecretOnlyInURLs(t *testing.T) {
	check(t, inText, "rpc error: code = NotFound", "code=7", "a;code=7", "?code=«7»", "&code=«7»", "#code=«7»")
	check(t, inURL, "db://h;code=«7»")
}

func TestEncodedValue(t *testing.T) {
	check(t, inText,
		"?u=«db%3A%2F%2Fu%3Ap%40h»&n=1", "?u=«%3Fkey%3d1#a»&n=1", "?u=«%3Fkey%253D1»", "https://h.example/«a%3Fkey%3D1»?n=1",
		"x:«a%3Fkey%3D1»", "?u=«%252525252540»",

		"?u=%2525252540", "?to=a%40b", "mailto:a%40b", "db://u:«p%40w»@h/a", "?q=a%3Db",
	)
}

func TestEcho(t *testing.T) {
	check(t, inText,
		`parse "db://app:«pw»": invalid port ":«pw»" after host`,
		`parse "db://app:«pw»!": invalid port ":«pw!»" after host`,
		`parse "https://«ci:pw/x»@h/?u=https://g": invalid port ":«pw»" after host`,
		`parse "db://app:«a%zz»@h": invalid URL escape "«%zz»"`,
		`parse "https://«pw:pw/x»@h": invalid port ":«pw»" after host; parse "db://a:«bc»": invalid port ":«bc»" after host`,
		`err="parse \"db://app:«pw/x»@h\": invalid port \":«pw»\" after host"`,
		`parse "db://a:«a/x»@h": "«a»"`,
		`parse "postgres://app:«pw1»": bad "x" then "«pw1»"`,
		`parse "http://a.b:«pw»": invalid port ":«pw»" after host`,
		`parse "//localhost:«pw»/x": invalid port ":«pw»" after host`,

		`parse "db://app:«pw»@h:x": invalid port ":x" after host`,
		`parse "db://app:«pw»@h" "`,
	)
}

// Each of these differs from a case above in the one thing that a rule's condition tests.
func TestEdgesOfTheRules(t *testing.T) {
	check(t, inText,
		"db://h/#a&to=a@b", "https://h.example/#u=https://g&a@b",
		"https://«a^/b»@h", "x/https:«token»@h", "http://[::1]:8,", "db://[a:b]:«c»", "https://h.example;key=a",
		"https://«h.1:8/a»@b", "db://h.1:«8»/«a»@b",
		"?u=a%3Ab%401", "1a:«pw»@h", "root:«1w»@h", "«/%3Fkey%3D1»",
		"a; key=«b c,d»", "?u0026code=a", `a\code=b`, "key=«a-b=c»",
		`parse "db://h.example/%zz?key=«a»": invalid URL escape "%zz"`,
	)
	check(t, inInput, "root:« pw»@h", "db://a:«b c d»@h")
	check(t, inRefused, "«a b://c»@h", "https://app:«80!»")
	check(t, inURL, "jdbc:db://app:«pw»/x", "db://h/?key=«a»", "x:a;key=«b/c»")
}

func TestSafeOffset(t *testing.T) {
	spans := []secret.Span{{Start: 5, End: 7}}
	got := []int{
		secret.SafeOffset(nil, 5), secret.SafeOffset(spans, 4), secret.SafeOffset(spans, 5),
		secret.SafeOffset(spans, 9),
	}
	expect.Equal(t, "offsets", []int{5, 4, -1, -1}, got)
}

func TestSpansAreSound(t *testing.T) {
	pieces := strings.Fields(`ws: db: :// / \ @ : = ? & # ; , " ' { [ ] %40 %25 key a 1 parse_" _ \" \u00e9`)
	pieces = append(pieces, "\t", "\n", "\x7F")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := ""
		for range random.IntN(12) {
			text += strings.ReplaceAll(pieces[random.IntN(len(pieces))], "_", " ")
		}
		checkSpans(t, text)
	}
}

func FuzzSpans(f *testing.F) {
	f.Add(`parse "db://a:b": ":b" key='c`)
	f.Fuzz(checkSpans)
}

// checkSpans holds that spans are inside the text, in order, not empty and apart.
func checkSpans(t *testing.T, text string) {
	for _, find := range []search{inText, inInput, inRefused} {
		end := -1
		for _, span := range find(text) {
			if span.Start <= end || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("%q has the spans %v", text, find(text))
			}
			end = span.End
		}
	}
}
