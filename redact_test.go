package weburl

import (
	"log/slog"
	"strings"
	"testing"
)

func TestRedacted(t *testing.T) {
	for input, want := range map[string]string{
		"https://user:hunter2@h:8/a@b":                   "https://user:xxxxx@h:8/a@b",
		"https://token@h/":                               "https://xxxxx@h/",
		"https://token:@h/":                              "https://xxxxx@h/",
		"redis://:hunter2@h":                             "redis://:xxxxx@h",
		"jdbc:mysql://user:hunter2@h/db":                 "jdbc:mysql://user:xxxxx@h/db",
		"blob:https://token@h/id":                        "blob:https://xxxxx@h/id",
		"mailto:a@example.org":                           "mailto:a@example.org",
		"https://h/token=a?q=%ff&tokens=1&token":         "https://h/token=a?q=%ff&tokens=1&token",
		"https://h/?Password=a;b&x=1;%74oken=c=d#sig=e":  "https://h/?Password=xxxxx&x=1;%74oken=xxxxx#sig=xxxxx",
		"https://h/?next=/a?api_key=b#/c?access_token=d": "https://h/?next=/a?api_key=xxxxx#/c?access_token=xxxxx",
	} {
		expect(t, input, want, MustParse(input).Redacted())
	}
	expect(t, "nil", "", (*URL)(nil).Redacted())
}

func TestLogValue(t *testing.T) {
	u := MustParse("https://user:hunter2@h/?token=abc&q=1")
	var log strings.Builder
	slog.New(slog.NewJSONHandler(&log, nil)).Info("", "pointer", u, "value", *u, "params", u.SearchParams())
	_, got, _ := strings.Cut(log.String(), `"msg":"",`)
	const masked = `"https://user:xxxxx@h/?token=xxxxx&q=1"`
	expect(t, "log", `"pointer":`+masked+`,"value":`+masked+`,"params":"token=xxxxx&q=1"}`+"\n", got)
}

func TestMaskSecrets(t *testing.T) {
	for input, want := range map[string]string{
		"https://u:pa/ss@h/":         "https://u:*****@h/",
		"https://u:p@s?s#w@h/":       "https://u:*******@h/",
		" HTTPS:\\\\u:é@h":           " HTTPS:\\\\u:**@h",
		"ht\ttp://u:pass@h":          "ht\ttp:********@h",
		"user:pass@host":             "user:****@host",
		"//token@a b/@c":             "//*****@a b/@c",
		"https://token@h:x/@c":       "https://**********@c",
		"https://h/@user?to\tken=a":  "https://h/@user?to\tken=*",
		"https://h:x/?password=a@bc": "https://h:****************",
	} {
		expect(t, input, want, MaskSecrets(input))
	}
}
