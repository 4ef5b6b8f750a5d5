package weburl

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/shareddata"
)

func TestRedacted(t *testing.T) {
	// Each S stands for a secret, and all else must stay.
	for _, pattern := range []string{
		"https://S@h:8/a", "git+https://S@h/", "redis://S@h", "redis://:S@h",
		"postgres://alice:S@db:5432/app", "jdbc:mysql://user:S@h/db", "blob:https://S@h/id",
		"root:S@tcp(db:3306)/app?parseTime=true", "sip:alice:S@h",
		"jdbc:sqlserver://db:1433;user=alice@corp;Password=S;encrypt=true", "https://h/a;jsessionid=S",
		"db://h;pwd=S", "https://h/?Password=S&x=1;%74oken=S",
		"https://h/?next=/a?api_key=S&b#/c?access_token=S", "db://h/?options=a:1,AUTH_TOKEN:S",
		"https://h.example/?a=token:S",
		"https://h/?X-Amz-Signature=S&authCode=S&APIKey2=S&db.pass=S&user%5Bpw%5D=S&CLIENTSECRET=S&passwordHash=S&n=1",
		"https://h.example/#user:S@g", "https://h/?dsn=root:S@tcp(db)/app&email=a@b",
		"https://S@h.example/@scope/pkg?email=a@b", "https://h/?next=https://S@g/&to=a@b",
		"https://S@api.example/S/S@example.org", "s3://bucket/S@2x.png",

		"mailto:a@example.org?cc=b@example.org", "https://h/?q=%ff&token&password=", "file:///C:/a@b/c",
		"unix:///run/a@b", "app://open?to=a@example.org",
		"https://evil.example:8443/x@bank.example/login", "https://key=.evil.example/path",
		"https://h/?monkey=1&zip_code=2&authors=3&design=4&passenger=5&encode=6",
		"https://h/?t=12:30&to=a@b", "https://h/?max_tokens=1&token_type=a&keyword=b&spin=c",
		"https://h/?u=https://o.example&email=a@b.example", "http://localhost:3000/x/a@b",
		"http://[::1]:81/logo@2x.png", "https://h:8/a%40b",
		"https://h/?family=Lato:ital,wght@0,400;1,700",
	} {
		u := MustParse(fillSecrets(pattern, "hunter2"))
		expect.Equal(t, pattern, fillSecrets(pattern, "xxxxx"), u.Redacted())
		expect.Equal(t, pattern, fillSecrets(pattern, "*******"), MaskSecrets(u.Href()))
	}
	expect.Equal(t, "nil", "", (*URL)(nil).Redacted())
}

// fillSecrets replaces each S that no letter follows.
func fillSecrets(pattern, secret string) string {
	return regexp.MustCompile(`S\b`).ReplaceAllLiteralString(pattern, secret)
}

func TestSecretsThatHoldDelimiters(t *testing.T) {
	for input, want := range map[string]string{
		"https://user:p@s.s/w@1x/":        "https://xxxxx@s.s/xxxxx@1x/",
		"https://user:p@s$s/w@h/":         "https://xxxxx@xxxxx/xxxxx@h/",
		"postgres://alice:12/34@db/app":   "postgres://alice:xxxxx/xxxxx@db/app",
		"postgres://alice:/pw@db/app":     "postgres://alice/xxxxx@db/app",
		"postgres://alice:#pw@db/app":     "postgres://alice#xxxxx@db/app",
		"postgres://alice:12?a$b=c@db/":   "postgres://alice:xxxxx?xxxxx@db/",
		"db://h.example:1/p@10.0.0.1/app": "db://h.example:xxxxx/xxxxx@10.0.0.1/app",
		"evil.example:1/x@bank.example":   "evil.example:xxxxx/xxxxx@bank.example",
		"db://h;pwd=a/b;c=d@g":            "db://h;pwd=xxxxx/xxxxx;c=d@g",
		"db://h/?password=it's;a#b&c=1":   "db://h/?password=xxxxx&c=1",
		"odbc:dsn=a;PWD={a;b}};c};d=1":    "odbc:dsn=a;PWD=xxxxx;d=1",
		"odbc:dsn=a;PWD=a&b c;d=1":        "odbc:dsn=a;PWD=xxxxx;d=1",
		"https://h/?token=a%26b%23c&d=1":  "https://h/?token=xxxxx&d=1",

		"https://h/?a=https%3A%2F%2Fpw%40g%2F&b=2": "https://h/?a=xxxxx&b=2",
		"https://h/?a=x%3Fb%3Dy%253Fkey%253D1&n=1": "https://h/?a=xxxxx&n=1",
		"https://h/go/x%3Fkey%3D1?n=1":             "https://h/xxxxx?n=1",
	} {
		expect.Equal(t, input, want, MustParse(input).Redacted())
	}
}

func TestMaskSecrets(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pa/ss@h/":                              "https://*******@h/",
		"db://u:p@ ss@h/":                                 "db://u:*****@h/",
		"db://u:pw@h/x failed, tell a@b":                  "db://u:**@h/x failed, tell a@b",
		"db://u:pa ss@h/":                                 "db://u:*****@h/",
		"https://alice:pw/path":                           "https://alice:**/path",
		" HTTPS:\\\\u:é@h":                                " HTTPS:\\\\****@h",
		`CORP\user:pass@proxy`:                            `CORP\user:****@proxy`,
		`smb://CORP\user:pass@h`:                          `smb://CORP\user:****@h`,
		"Server=db;Password=my pass;\nok;":                "Server=db;Password=*******;\nok;",
		"Password=my pass;Server=db":                      "Password=*******;Server=db",
		"token=abc&a=1 done":                              "token=***&a=1 done",
		`{"u":"https://h/?a=1\u0026code=abc","to":"a@b"}`: `{"u":"https://h/?a=1\u0026code=***","to":"a@b"}`,
		"db://u:pw@h1:1,h2:2/x failed, tell a@b":          "db://u:**@h1:1,h2:2/x failed, tell a@b",
		"2027-01-01T07:37:42Z,a@b\nhttp://h:x\nby a@b":    "2027-01-01T07:37:42Z,a@b\nhttp://h:*\nby a@b",
		"https://a.example,https://u:p@h":                 "https://a.example,https://***@h",
		"user:pass@host":                                  "user:****@host",
		"//token@a b/@c":                                  "//*****@a b/@c",
		`Get "https://h/?token=abc": EOF`:                 `Get "https://h/?token=***": EOF`,
		`Get "https://h/?token=": EOF`:                    `Get "https://h/?token=": EOF`,
		"key=abc failed for db://u:pw@h, tell a@b":        "key=*** failed for db://u:**@h, tell a@b",
		"host=h password = 'a \\' b' port=1":              "host=h password = ******** port=1",
		"error: at 12:30 see http://h:80. Mail a@b":       "error: at 12:30 see http://h:80. Mail a@b",
	} {
		expect.Equal(t, input, want, MaskSecrets(input))
	}
}

func TestSharedSecrets(t *testing.T) {
	lines := slices.Collect(strings.Lines(string(shareddata.Read(t, "cases/secrets.tsv"))))
	shareddata.AtLeast(t, 69, len(lines))
	for _, line := range lines {
		verdict, input, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		results := []string{MaskSecrets(input)}
		if u, err := Parse(input); err == nil {
			results = append(results, u.Redacted(), fmt.Sprintf("%+v", u))
		}
		for _, got := range results {
			if verdict == "keep" && got != input || strings.Contains(got, "SECRET") {
				t.Errorf("%s %q: got %q", verdict, input, got)
			}
		}
	}
}

func TestLogsAndDumps(t *testing.T) {
	const exact, masked = "https://user:hunter2@h/?token=abc&q=1", "https://xxxxx@h/?token=xxxxx&q=1"
	u := MustParse(exact)
	var log strings.Builder
	logger := slog.New(slog.NewJSONHandler(&log, nil))
	logger.Info("", "pointer", u, "value", *u, "params", u.SearchParams(), "origin", u.Origin(), "host", u.ParsedHost())
	_, got, _ := strings.Cut(log.String(), `"msg":"",`)
	expect.Equal(t, "log",
		`"pointer":"`+masked+`","value":"`+masked+`","params":"token=xxxxx&q=1","origin":"https://h","host":"h"}`+"\n",
		got)

	config := struct {
		Value   URL
		Pointer *URL
		Params  SearchParams
	}{*u, u, *u.SearchParams()}
	expect.Equal(t, "%+v", "{Value:"+masked+" Pointer:"+masked+" Params:token=xxxxx&q=1}", fmt.Sprintf("%+v", config))
	expect.Equal(t, "%#v", `"`+masked+`"`, fmt.Sprintf("%#v", u))
	expect.Equal(t, "exact verbs", exact+" "+exact+` "`+exact+`" https   `, fmt.Sprintf("%v %[1]s %[1]q %-8.5[1]s", u))
	expect.Equal(t, "nil", "<nil>", fmt.Sprintf("%+v", (*URL)(nil)))
}
