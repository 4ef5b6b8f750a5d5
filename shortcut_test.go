package weburl

import (
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
)

// The machine would hide a shortcut that wrongly declines, so this asks the test itself.
func TestPlainAuthority(t *testing.T) {
	// Each plain authority ends at the "^", which is not part of the text.
	for _, marked := range []string{
		"https://a.example^", "https://a.example^/b", "https://a.example^?b", "https://a.example^#b",
		"https://a.de^/", "https://node7^/", "http://a.example:443^", "https://a.example:65535^/",
		"http://192.0.2.0:1^/", "file://^/a", "file://h^/a",
		"https://" + strings.Repeat("long.", 20) + "example^/",

		"https://", "https:///a", "https://A.example", "https://a.example:443", "https://a.example:",
		"https://a.example:0", "https://a.example:01", "https://a.example:65536",
		"https://a.example:1a", "https://a.example:1@b", `https://a.example\`, "https://a.1",
		"https://0x7f", "http://192.0.2", "http://192.0.2.01", "http://192.0.2.256",
		"http://192.0.2.1.", "http://192.0..1", "http://1.2.3.4.5", "file://localhost/", "file://h:1/",
		"file://h", "file://0x7f/",
	} {
		text := strings.Replace(marked, "^", "", 1)
		kind, start := scheme.CommonPrefix(text)
		end, ok := plainAuthority(text, start, scan.Host(text, start), kind)
		if !ok {
			end = -1
		}
		expect.Equal(t, text, strings.Index(marked, "^"), end)
		parseChecked(t, text, nil)
	}
}

func TestTheSlashThatAShortcutAddsCounts(t *testing.T) {
	fits := "https://" + strings.Repeat("h", MaxLength-len("https:///"))
	expect.Equal(t, "error", nil, errorOf(Parse(fits)))
	expectCause(t, "one more byte", ErrTooLong, errorOf(Parse(fits+"h")))
}

// Each of these is a step away from a shortcut, on one side or the other.
func TestNearlyPlainInput(t *testing.T) {
	authorities := strings.Split(`h WWW.Example.org a.B A.0X1F A.1 A:8 A:443 A: A@h A^ LocalHost A%41 0x1 h:21  :8 `+
		`u@h U%.:p!@h:8 :p@h u:@h @h :@h u@ u@:8 u;@h u=:p@h u:p;@h u:p:q@h u@g@h u@H u@0x1 u@h:443 u@[::1]`, " ")
	tails := []string{"", "/", "?q#f", "#f", "?a b", "?'", "/A/./b", "/A?B#C", "/a b", `\a`, " ", " ?", "/\t."}
	base := MustParse("ftp://g/a")
	starts := strings.Fields("https:// file:// ftp:// Https:// FILE:// hTTP:// a+b.c:// A:// 1:// a: a:/ ftp: A:")
	for _, start := range starts {
		for _, authority := range authorities {
			for _, tail := range tails {
				parseChecked(t, start+authority+tail, nil)
				parseChecked(t, start+authority+tail, base)
			}
		}
	}
}
