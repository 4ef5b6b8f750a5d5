package secret_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

func TestStringsOfALog(t *testing.T) {
	check(t, inText,
		`{"err":"Get \"https://h/?token=«SECRET»\": EOF"}`,
		`{"msg":"a\nhttps://«SECRET:x-oauth-basic»@git.example/r"}`,
		`{"dsn":"Server=db;Password=«\"a;SECRET\"»"}`,
		`{"dsn":"Server=db;Password=«SECRET»","level":"ERROR"}`,
		`{"msg":"amqp://app:«SECRET»@mq:5672\nbob@b.example"}`,
		`{"msg":"dial \"amqp://mq:5672\""}`,
		`{"url":"https://h/?token=«SECRET»\u0026page=2"}`,
		`{"url":"db:\/\/app:«p\u00e9\ud83d\ude00\ud83d»@h\/a"}`,
		`{"dsn":"root:«a»/«\ud83d\ude00»@h"}`,
		`{"dsn":"root:«a»/«\ud83d»@h"}`,
		`{"url":"https://«u:p»@\ud83d\ude00.example:1 a@b"}`,
		`a="key\x3d«\xff\101»" password=«"a b"» c="d" key=«""» e`,
		`"a\\" "?key=«b\\»" c`,
		`"smb://CORP\user:«pw»@h"`,
	)
}

func TestWhereAStringStands(t *testing.T) {
	for _, before := range []string{"", " ", "\t", "=", ":", ",", "(", "[", "{"} {
		check(t, inText, before+`";key=«a»" b;`)
	}
	for _, after := range []string{"", " ", "\t", ":", ",", ";", ".", ")", "]", "}", ">"} {
		check(t, inText, `";key=«a»"`+after)
	}
	check(t, inText,
		`x";key=«a" b»;`, `";key=«a"b»;`, `";key=«a\" b»;`, `db://app:«"a,b"»@h`, `db://app:«"a",b»@h`,
		`a=", b="x;key=«c»" d;`,
	)
}

func TestBackslashesOutsideStrings(t *testing.T) {
	check(t, inText,
		`smb://CORP\nancy:«pw»@h`, `msg="a\nhttps://«token:x»@h.example/ and then it was cu`,
		`{"msg":"{\"url\":\"https://h/?a=1\\u0026code=«b»`, `err="parse \"db://app:«pw\»": invalid port \":«pw»`,
		strings.Repeat(`\`, 1000),
	)
}

func TestDeepStringsAreMaskedUnread(t *testing.T) {
	text := "plain=text"
	for depth := 1; depth <= 10; depth++ {
		text = strconv.Quote(text)
		expect.Equal(t, "masked at depth "+strconv.Itoa(depth), depth > 8, len(inText(text)) > 0)
		// Each reading of this run of escapes leaves another, so it has a limit too.
		escaped := `key\` + strings.Repeat("x5c", depth-1) + "x3da"
		expect.Equal(t, "read: "+escaped, depth <= 2, len(inText(escaped)) > 0)
	}
}

func TestALineBreakBeforeAnAt(t *testing.T) {
	check(t, inText,
		"db://app:«pw\n»@h", "https://«token\r\n»@h.example", `{"dsn":"root:«pw\n»@tcp(db)/app"}`,
		"db://app:«pw»\nb@h", "https://h.example/a\n@alice", ";key=«a»\r\n;key=«b»\n",
	)
}

func TestAURLThatStartsALine(t *testing.T) {
	check(t, inText,
		"db://app:«my two words»@h, tell a@b", "a\n dsn=db://app:«my two w@rds»@h", "db://u:«pw»@h1:1,h2:2 is down, tell a@b",
		"see db://app:«my» two words@h", "db://$HOST:«x» is down, tell a@b", "see 'db://app:«my two words»@h' a@b",
		"see `db://app:«my two words»@h` a@b", "`?key=«a»`, b", "`http://h.example:80` a@b",
	)
}

func TestAParseErrorQuotesOneURL(t *testing.T) {
	check(t, inText,
		`parse "https://«to ken»@h": net/url: invalid userinfo`,
		`parse "https://«to\nken»@h": net/url: invalid control character in URL`,
		`parse "db://a:«b»": x; parse "db://b": "b"`,
	)
}

func TestPairsAroundAURL(t *testing.T) {
	check(t, inText,
		"audience=https://api.example&client_secret=«a»", "scope=read%20https://api.example&client_secret=«a»",
		"?token=«a»,https://b.example/", "?token=«a»;db://b/?key=«c»|https://d", "?token=«a,b»",
		"?u=«%3Fkey%3D1»,https://b.example/", "?token=«a,://b»", "https://h.example&key=.evil.example/",
	)
	check(t, inURL, "https://h/?token=«a,https://b.example/»", "https://h/?x=«aud%3Dhttps%3A%2F%2Fg%26secret%3Da»")
	check(t, inRefused, "audience=https://api.example&client_secret=«a»")
}

func TestFormsAndHTML(t *testing.T) {
	check(t, inText,
		"code=«a»&state=1", "body: code=«a==»&state=1", "?state=1&amp;code=«a;b»&amp;x=1", "token=«a»&amp;x=1",
		"code=«a»&amp;state=1",

		"exit code=1", "exit code=1 &x=1", "code=1&& ls", "code=a=b&c=1", "a,code:1&b=2",
	)
}

// A quoter writes text into a line as a logger does, and reads it back.
type quoter struct {
	quote   func(text string) string
	unquote func(line string) (string, error)
}

func logged(handler func(*strings.Builder) slog.Handler) func(string) string {
	return func(text string) string {
		var line strings.Builder
		record := slog.Record{Level: slog.LevelError, Message: text}
		record.Add("to", "a b")
		handler(&line).Handle(context.Background(), record)
		return line.String()
	}
}

var quoters = []quoter{
	{strconv.Quote, strconv.Unquote},
	{
		func(text string) string {
			line, _ := json.Marshal(text)
			return string(line)
		},
		func(line string) (text string, err error) { return text, json.Unmarshal([]byte(line), &text) },
	},
	{
		logged(func(w *strings.Builder) slog.Handler { return slog.NewJSONHandler(w, nil) }),
		func(line string) (string, error) {
			var record struct{ Level, Msg, To string }
			err := json.Unmarshal([]byte(line), &record)
			if record.Level != "ERROR" || record.To != "a b" {
				return "", strconv.ErrSyntax
			}
			return record.Msg, err
		},
	},
	{
		logged(func(w *strings.Builder) slog.Handler { return slog.NewTextHandler(w, nil) }),
		func(line string) (string, error) {
			return strconv.Unquote(strings.TrimSuffix(strings.TrimPrefix(line, "level=ERROR msg="), ` to="a b"`+"\n"))
		},
	},
}

// shown returns what is left of masked text, with one star for each run of them.
func shown(masked string) string {
	for strings.Contains(masked, "**") {
		masked = strings.ReplaceAll(masked, "**", "*")
	}
	return masked
}

// checkCommutes holds that masking a line, and then unquoting it twice, shows what masking the text does.
func checkCommutes(t *testing.T, text string, inner, outer quoter) {
	if back, _ := inner.unquote(inner.quote(text)); back != text || text == "" {
		text += " ." // slog's text handler leaves a plain word unquoted
	}
	want := shown(weburl.MaskSecrets(text))
	once := inner.quote(text)
	twice := outer.quote(once)
	maskedOnce, err := outer.unquote(weburl.MaskSecrets(twice))
	if err != nil {
		t.Fatalf("%s is masked as %s: %v", twice, weburl.MaskSecrets(twice), err)
	}
	for _, masked := range []string{weburl.MaskSecrets(once), maskedOnce} {
		got, err := inner.unquote(masked)
		if err != nil || shown(got) != want {
			t.Fatalf("%q shows as %q, but from %s as %q, %v", text, want, masked, shown(got), err)
		}
	}
}

func TestMaskingCommutesWithQuoting(t *testing.T) {
	pieces := strings.Fields(`https:// db:// u:p@ h.example / ? # @ : :80 = & &amp; ; , | " " \" \ \n ' { } ( key= code= %40 %3D
		a 1 é 😀 < parse_" _ _`)
	pieces = append(pieces, "\n", "\r\n", "\t", "\x00", "\u2028", "`")
	random := rand.New(rand.NewPCG(34, 1))
	for i := range 16_000 {
		text := ""
		for range random.IntN(14) {
			text += strings.ReplaceAll(pieces[random.IntN(len(pieces))], "_", " ")
		}
		checkCommutes(t, text, quoters[i%4], quoters[i/4%4])
	}
}

func FuzzMaskingCommutes(f *testing.F) {
	f.Add(`Get "https://u:p@h/?token=a&b": EOF`, uint8(6))
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		// JSON cannot carry other bytes, and more backslashes could reach the limit on depth.
		if utf8.ValidString(text) && strings.Count(text, `\`) < 5 {
			checkCommutes(t, text, quoters[which%4], quoters[which/4%4])
		}
	})
}
