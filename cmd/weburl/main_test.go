package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

// TestMain lets the tests run this binary as the command.
func TestMain(m *testing.M) {
	if os.Getenv("WEBURL_TEST_AS_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

type result struct {
	Stdout, Stderr string
	Status         int
}

func command(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), "WEBURL_TEST_AS_COMMAND=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

func execute(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestSubcommands(t *testing.T) {
	type args = []string
	for _, c := range []struct {
		args  args
		stdin string
		want  result
	}{
		{args{"parse", "https://EXAMPLE.org:443/a/../b", "a:b"}, "ignored", result{Stdout: "https://example.org/b\na:b\n"}},
		{args{"parse"}, "http://a\r\n\r\nhttps://u:pa/ss@h/\nhttp://b/\xFF", result{
			"http://a/\nhttp://b/%FF\n", "weburl: line 3: the port is not a number (port-invalid)\n", 1}},
		{args{"parse", "-set", "port=8", "-set", "search=a=b", "-get", "host", "ws://h", "a:b"}, "", result{
			"h:8\n",
			"weburl: argument 2: -set port: a file URL, or one without a host, cannot have a username, password or port (cannot-have-username-password-port)\n",
			1,
		}},
		{
			args{"parse", "-json", `a://u:p@h:1/\?b&c#d`},
			"",
			result{Stdout: `{"href":"a://u:p@h:1/\\?b&c#d","origin":"null","protocol":"a:",` +
				`"username":"u","password":"p","host":"h:1","hostname":"h","port":"1","pathname":"/\\","search":"?b&c","hash":"#d","params":[["b",""],["c",""]],"segments":["\\"]}` + "\n"},
		},

		{
			args{"parse", "-base", "https://h/", "a", "-get", "host", "--get=pathname", "--", "-get"},
			"",
			result{Stdout: "h\t/a\nh\t/-get\n"},
		},
		{args{"encode", "-", "-as", "form", "--", "--", "-a b"}, "", result{Stdout: "-\n--\n-a+b\n"}},
		{
			args{"build"},
			"{\"a\":\"\xFF\"}",
			result{"", "weburl: standard input: the decoded bytes are not UTF-8 (invalid-UTF-8 at byte 6)\n", 1},
		},

		{args{
			"parse", "-set-query", "a=b c", "-append-query", "0=&", "-delete-query", "utm_*",
			"-delete-query", `x\*`, "-sort-query", "-append-query", "!=",
			"https://h/?utm_a&s=%ff~&a=1&x*&xy",
		}, "", result{Stdout: "https://h/?0=%26&a=b%20c&s=%ff~&xy&%21=\n"}},
		{
			args{
				"parse", "-set", "scheme=https", "-append-segment", "a/b", "-normalize", "-relative-to",
				"https://h/x/y", "git+https://h/%7e",
			},
			"",
			result{Stdout: "../~/a%2Fb\n"},
		},
		{args{
			"parse",
			"-format",
			`{{{scheme}}}\t{effective-port} {unicode-host} {domain} {query:id} {segment:-1} {decoded:query} {redacted} {display}`,
			"https://u:p@a.é.co.uk/x/%C3%A9?id=a+b",
		}, "", result{Stdout: "{https}\t443 a.é.co.uk xn--9ca.co.uk a b é id=a b " +
			"https://xxxxx@a.xn--9ca.co.uk/x/%C3%A9?id=a+b https://a.é.co.uk/x/é?id=a+b\n"}},
		{
			args{"parse", "-get", "decoded:path", "-get", "query:a", "-get", "fragment", "a:/%0A%1B?a=%FF#f"},
			"",
			result{Stdout: "/\\n\\x1b\t\xFF\tf\n"},
		},
		{args{"parse", "-get", "query:a", "a:?a=x%0Ay", "a:?a=x%5Cny"}, "", result{Stdout: `x\ny` + "\n" + `x\\ny` + "\n"}},
		{args{"query", "%0A=%5Cn"}, "", result{Stdout: `\n` + "\t" + `\\n` + "\n"}},
		{
			args{"parse", "-append-query", "a b", "-append-query", "c=", "-format", "{suffix} {search}", "https://a.co.uk/?x="},
			"",
			result{Stdout: "co.uk ?x=&a%20b&c=\n"},
		},
		{args{"parse", "-path-style", "windows", "-get", "file", "file:///C:/a%20b", "https://h/"}, "", result{
			"C:\\a b\n", "weburl: argument 2: the URL's scheme is not file (not-file-URL)\n", 1}},
		{args{"parse", "-get", "host", "example.org:8080/x", "example.org", "mailto:a@b"}, "", result{"\n\n", "" +
			"weburl: argument 1: warning: the text before the first colon was read as a scheme, so there is no host; " + schemeHint + "\n" +
			"weburl: argument 2: the input has no scheme, and no base that it can be resolved against (missing-scheme-non-relative-URL at byte 0); " + schemeHint + "\n", 1}},

		{args{"parse", "-get", "input", "-get", "host"}, "HTTP://A\\b \n\nhttp://\n\tws://c\n", result{
			"HTTP://A\\b \ta\n\\tws://c\tc\n", "weburl: line 3: the host is missing (host-missing at byte 7)\n", 1}},
		{
			args{"match", "/books/:id", "/books/7"},
			"",
			result{"", "weburl: argument 1: the input has no scheme, and no base that it can be " +
				"resolved against (missing-scheme-non-relative-URL at byte 0); " + baseHint + "\n", 1},
		},
		{args{"match", "-i", "https://*.h/A/*"}, "HTTPS://g.h/a/é \nhttps://h/a/\n", result{Stdout: "HTTPS://g.h/a/é\n"}},
		{args{"match", "-v", "/a", "-base", "ws://h", "a", "b"}, "", result{Stdout: "b\n"}},
		{args{"match", "-rewrite", "/v4/{0}", "/api{/*}?"}, "ws://u@h:1/api/a%2Fb?q\nws://h/b\nws://h/api/..%2Fb\n", result{
			"ws://h:1/v4/a%2Fb?q\n", "weburl: line 3: the path could climb once it is decoded (pathname)\n", 2}},
		{
			args{"match", "/a"},
			"ws://h/b\nws://\n",
			result{"", "weburl: line 2: the host is missing (host-missing at byte 5)\n", 1},
		},
		{
			args{"match", "-json", "ws://:sub.h/:a/:b?", "ws://g.h/%20"},
			"",
			result{Stdout: `{"href":"ws://g.h/%20","hostname":{"sub":"g"},"pathname":{"a":"%20","b":null}}` + "\n"},
		},

		{
			args{"find"},
			"a HTTP://A.example/é, (ws://b)\r\n\xFF\nhttp://c/\x1B[0m",
			result{Stdout: "HTTP://A.example/é\nws://b\nhttp://c/\n"},
		},
		{args{"find", "example.org", "https://u@h"}, "", result{Status: 1}},

		{
			args{"data", "data:,%00%0A", "data:;base64,/w", "data:"},
			"",
			result{"\x00\n\xFF", "weburl: argument 3: no comma separates the type from the body\n", 1},
		},
		{args{"data", "-file", "-mime", "text/xml"}, "<svg/>", result{Stdout: "data:text/xml;base64,PHN2Zy8+\n"}},
		{args{"data", "-file"}, "\uFEFF\r", result{Stdout: "data:application/octet-stream;base64,77u/DQ==\n"}},
		{
			args{"build", `{"a" 1}`},
			"",
			result{"", "weburl: argument 1: the input is not one well-formed JSON object (JSON-not-object at byte 5): " +
				"expected a colon, and then a string, number, true, false, null or array\n", 1},
		},

		{args{"check", "-base", "https://h/", "a", "https://example.org/"}, "", result{}},
		{args{"check"}, "\nhttps://u:hunter2@例.jp:x/\x1B[0m?token=abc\n", result{Status: 1, Stdout: `` +
			"line 2: warning: a URL should not carry a username or password (invalid-credentials)\n" +
			"  https://xxxxx@例.jp:x/\\x1b[0m?token=xxxxx\n" +
			"               ^\n" +
			"line 2: error: the port is not a number (port-invalid)\n" +
			"  https://xxxxx@例.jp:x/\\x1b[0m?token=xxxxx\n" +
			"                      ^\n"}},
		{args{"check", "a:" + strings.Repeat("é", 100) + "x<" + strings.Repeat("é", 100)}, "", result{Status: 1, Stdout: `` +
			"argument 1: warning: this character must be percent-encoded or removed (invalid-URL-unit at byte 203)\n" +
			"  ..." + strings.Repeat("é", 30) + "x<" + strings.Repeat("é", 29) + "...\n" + strings.Repeat(" ", 36) + "^\n"}},

		{args{"query", "/p?名前=a%09b&e%CC%81=%E2%80%AE%FF&bare#x=1", "next=https://h/?a"}, "", result{
			Stdout: "名前\ta\\tb\ne\u0301\t\\u202e\uFFFD\nbare\t\n\nnext\thttps://h/?a\n"}},
		{args{"query", "-json"}, "?tag=json&tag=tools&debug&name=\nhttps://h/\nc=%1B%7F%C2%9B%F3%A0%80%81<", result{
			Stdout: `{"tag":["json","tools"],"debug":"","name":""}` + "\n{}\n" + `{"c":"\u001b\u007f\u009b\udb40\udc01<"}` + "\n"}},

		{
			args{"build"},
			"\uFEFF{\r\n\"id\": 9007199254740993,\r\n\"empty\": null}\r\n",
			result{Stdout: "id=9007199254740993&empty=\n"},
		},
		{args{"build", `{"a\u001b":{}}`}, "", result{
			"",
			`weburl: argument 1: a query cannot hold a nested object or array (JSON-nested at byte 11), under the key "a\x1b": expected a plain value` + "\n",
			1,
		}},

		{args{"encode", "-as", "uri", "/a b?c=%"}, "", result{Stdout: "/a%20b?c=%25\n"}},
		{args{"encode", "-as", "form", "a b~*"}, "", result{Stdout: "a+b%7E*\n"}},
		{args{"encode", "-as", "rfc3986"}, "a b~* \n", result{Stdout: "a%20b~%2A%20\n"}},
		{args{"decode", "a+b%252F%1B", "100%", "%FF"}, "", result{"a+b%2F\x1B\n", "" +
			"weburl: argument 2: a % is not followed by two hex digits (invalid-escape at byte 3)\n" +
			"weburl: argument 3: the decoded bytes are not UTF-8 (invalid-UTF-8 at byte 0)\n", 1}},
	} {
		expect.Equal(t, strings.Join(c.args, " "), c.want, execute(t, c.stdin, c.args...))
	}
}

func TestBadUsage(t *testing.T) {
	for line, want := range map[string]string{
		"":                                  "a subcommand is needed",
		"https://u:hunter2@h/\x1B":          "there is no subcommand",
		"parse -base a:/ -base b:/":         "only once",
		"parse -nope":                       "not defined: -nope",
		"parse -get paths":                  "-get takes",
		"parse -get host -json":             "do not go together",
		"match /a -i=db://u:hunter2@h":      "invalid boolean value",
		"match -db://u:hunter2@h":           "not defined",
		"match *.example.org":               "start it with https:// to",
		"match https://h/.*":                "/{.*}",
		"match ?a":                          "start it with *://*:* to",
		"parse -set origin=hunter2":         "-set takes",
		"parse -set host":                   "-set takes",
		"parse -base https://u:hunter2/@h/": "-base: the port is not a number",
		"parse -format {host":               "-format takes",
		"parse -format {decoded:x}":         "-format takes",
		"parse -set-query hunter2":          "NAME=VALUE",
		"parse -default-scheme 1":           "a scheme is",
		"parse -file -base a:/":             "do not go together",
		"parse -relative-to x":              "-relative-to: the input has no scheme",
		"parse -path-style dos":             "-path-style takes",
		"match":                             "takes a pattern",
		"match /a/([^/])":                   `write \/ to match a / (pathname at byte 6)`,
		"match /:id -rewrite /a/:id":        "-rewrite: write {id} in place of :id",
		"data -mime a/b":                    "-mime with -file",
		"data -file -mime a":                "type/subtype",
		"check -base x":                     "-base: the input has no scheme",
		"encode -as html":                   "-as takes",
		"build {} {}":                       "one JSON object",
	} {
		got := execute(t, "", strings.Fields(line)...)
		if got.Status != 2 || got.Stdout != "" || !strings.Contains(got.Stderr, want) ||
			strings.Contains(got.Stderr, "hunter2") || strings.Contains(got.Stderr, "\x1B") {
			t.Errorf("%q: got %+v, want status 2 and %q", line, got, want)
		}
	}
}

func TestDiagnosticsDoNotDependOnASecret(t *testing.T) {
	for _, pattern := range []string{"https://u:S@h:x/<", "https://h/?token=<S&a=<", "a://u:x/S@h/", "root:S@tcp(db)/<"} {
		short := strings.ReplaceAll(pattern, "S", "< q")
		long := strings.ReplaceAll(pattern, "S", "<q q"+strings.Repeat("<q", 99))
		expect.Equal(t, pattern, execute(t, short, "check"), execute(t, long, "check"))
		expect.Equal(t, pattern, execute(t, short, "parse").Stderr, execute(t, long, "parse").Stderr)
		expect.Equal(t, pattern, execute(t, "", "parse", "-base", short), execute(t, "", "parse", "-base", long))
		expect.Equal(t, pattern, execute(t, "", short), execute(t, "", long))
	}
}

// wordsOf splits a command line that has no shell syntax but single quotes.
func wordsOf(line string) (args []string) {
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		args = append(args, strings.Trim(word, "'"))
	}
	return args
}

func TestHelp(t *testing.T) {
	for _, s := range subcommands {
		help := execute(t, "", s.name, "-h")
		lines := strings.Split(strings.TrimSuffix(help.Stdout, "\n"), "\n")
		if help.Status != 0 ||
			len(lines) > 24 ||
			!strings.Contains(help.Stdout, s.example) ||
			!strings.Contains(execute(t, "", "-h").Stdout, s.summary) {
			t.Errorf("%s -h: got %+v", s.name, help)
		}
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		s.define(flags)
		flags.VisitAll(func(f *flag.Flag) {
			expect.Equal(t, "help has -"+f.Name, true, strings.Contains(help.Stdout, "  -"+f.Name+" "))
		})
		if line, output, ok := strings.Cut(s.example, "\n"); ok {
			expect.Equal(t, line, output+"\n", execute(t, "", wordsOf(line)[2:]...).Stdout)
		}
	}
	for _, p := range parts {
		expect.Equal(t, "help has "+p.name, true, strings.Contains(partNames, " "+p.name))
	}
	if got := execute(t, "", "--version"); got.Status != 0 || !strings.Contains(got.Stdout, runtime.Version()) {
		t.Errorf("--version: got %+v", got)
	}
}

// The manual has examples in two forms: a row of a table, and a shell session.
func TestTheManualIsTrue(t *testing.T) {
	page, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\|.*\\| `weburl (.*)` \\| `(.*)` \\|$").FindAllStringSubmatch(string(page), -1)
	sessions := regexp.MustCompile("(?m)^\\$ weburl (.*)\n((?:[^$`].*\n)*)").FindAllStringSubmatch(string(page), -1)
	expect.Equal(t, "examples found",
		strings.Count(string(page), "| `weburl ")+strings.Count(string(page), "$ weburl "),
		len(rows)+len(sessions))
	t.Chdir(t.TempDir())
	if err := os.WriteFile("hi.svg", []byte("<svg/>"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, example := range append(rows, sessions...) {
		got := execute(t, "", wordsOf(example[1])...)
		expect.Equal(t, example[1], strings.TrimSuffix(example[2], "\n"), strings.TrimSuffix(got.Stderr+got.Stdout, "\n"))
	}
}

func TestRelativeFilePaths(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	want := execute(t, "", "parse", "-file", dir).Stdout
	expect.Equal(t, "folder", strings.TrimSpace(want)+"/a%20b/\n", execute(t, "", "parse", "-file", "a b/").Stdout)
	expect.Equal(t, "a line with spaces around it", want, execute(t, " "+dir+" \n", "parse", "-file").Stdout)
}

func TestDotDotAfterASymbolicLink(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	link := filepath.Join(dir, "link")
	err := errors.Join(os.MkdirAll(filepath.Join(dir, "real", "sub"), 0o700), os.Symlink("real/sub", link))
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("this system has no such links:", err)
	}
	t.Chdir(link)
	want := execute(t, "", "parse", "-file", filepath.Join(dir, "real", "t"))
	for _, name := range []string{"../t", link + "/../t", "absent/../../t"} {
		expect.Equal(t, name, want, execute(t, "", "parse", "-file", name))
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	clean := "data:,é?a=%20\ndata:,?" + strings.Repeat("b", 200_000) + "\ndata:,?" + strings.Repeat("c", 4096-8) + "\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	littleEndian, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, name := range []string{"parse", "check", "query", "encode", "decode", "match *:*", "data"} {
		want := execute(t, clean, strings.Fields(name)...)
		if want.Status != 0 || name != "check" && len(want.Stdout) < 200_000 {
			t.Fatalf("%s: got %.200v", name, want)
		}
		for variant, list := range map[string]string{
			"CRLF": windows, "UTF-8 mark": "\uFEFF" + windows, "UTF-16LE": littleEndian, "UTF-16BE": bigEndian,
			"blank lines": "\n" + strings.ReplaceAll(clean, "\n", "\n\r\n \t\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
			"no last newline": strings.TrimSuffix(clean, "\n"),
		} {
			expect.Equal(t, name+", "+variant, want, execute(t, list, strings.Fields(name)...))
		}
	}
}

func TestAFileInPlaceOfItsText(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"notes.txt", "a=b"} {
		expect.Equal(t, "error", nil, os.WriteFile(name, []byte("https://h.example/\n"), 0o600))
	}
	for line, hints := range map[string]int{
		"find notes.txt": 1, "match /a notes.txt": 1, "parse notes.txt": 1, "check notes.txt": 1, "query notes.txt": 1,
		"data notes.txt": 1, "build notes.txt": 1,

		"find other.txt": 0, "find .": 0, "query a=b": 0, "encode notes.txt": 0, "parse -base https://h notes.txt": 0,
		"parse -file -path-style posix notes.txt": 0,
	} {
		expect.Equal(t, line, hints, strings.Count(execute(t, "", strings.Fields(line)...).Stderr, "use < FILE"))
	}
	absolute, _ := filepath.Abs("notes.txt")
	expect.Equal(t, "what could be a network path", result{Status: 1}, execute(t, "", "find", "//"+absolute))
	expect.Equal(t, "a line that names a file", result{Status: 1}, execute(t, "notes.txt", "find"))
	expect.Equal(t, "the status is grep's", 1, execute(t, "", "find", "notes.txt").Status)
}

func TestAnEmptySegmentIsRefused(t *testing.T) {
	got := execute(t, "", "parse", "-append-segment", "", "https://h/users")
	expect.Equal(t, got.Stderr, result{Stderr: got.Stderr, Status: 1}, got)
}

func TestLineOverTheLimit(t *testing.T) {
	want := result{"a:b\n", "weburl: line 1: the input or its result is longer than 64 MiB (too-long)\n", 1}
	expect.Equal(t, "parse", want, execute(t, strings.Repeat("a", weburl.MaxLength+1)+"\na:b", "parse"))
}

func TestAnswersBeforeTheInputEnds(t *testing.T) {
	cmd := command("parse", "-json")
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	defer stdin.Close()
	io.WriteString(stdin, "HTTP://h\nhttp://unfinished")
	var got struct{ Href string }
	if err := json.NewDecoder(stdout).Decode(&got); err != nil {
		t.Fatal(err)
	}
	expect.Equal(t, "href", "http://h/", got.Href)
}

func TestATerminalGetsText(t *testing.T) {
	var stdout bytes.Buffer
	c := &console{stdout: bufio.NewWriter(&stdout), toTerminal: true}
	const text = "%C3%A9%E2%80%AE%9B"
	cases := [][]string{
		{"data", "data:," + text},
		{"parse", "-get", "decoded:path", "a:" + text},
		{"decode", "%C3%A9%1B[2J"},
	}
	for _, args := range cases {
		expect.Equal(t, args[0], 0, c.run(args))
	}
	expect.Equal(t, "output", "é\\u202e\\x9b\né\\u202e\\x9b\né\\x1b[2J\n", stdout.String())
}

func TestATerminalGetsATable(t *testing.T) {
	long := strings.Repeat("n", 60)
	for query, want := range map[string]string{
		"名前=a%0Ab&e%CC%81=%E2%80%AE%FF&bare": "名前  a\\nb\ne\u0301     \\u202e\uFFFD\nbare\n",
		"a=1&" + long + "=2":                 "a  1\n" + long + "  2\n",
	} {
		var stdout bytes.Buffer
		c := &console{stdout: bufio.NewWriter(&stdout), toTerminal: true}
		expect.Equal(t, "status", 0, c.run([]string{"query", query}))
		expect.Equal(t, query, want, stdout.String())
	}
}

func TestColumnsAreNotFused(t *testing.T) {
	const columns = "data:,a=1\thttps://h/b\n"
	for line, status := range map[string]int{
		"parse": 1, "parse -base https://h": 1, "parse -default-scheme https": 1, "parse -file": 1,
		"query": 1, "data": 1, "match *:*": 2, "match -v /a": 2,
	} {
		want := result{Stderr: "weburl: line 1: " + errColumns.Error() + "\n", Status: status}
		expect.Equal(t, line, want, execute(t, columns, strings.Fields(line)...))
	}
	for name, want := range map[string]string{
		"check": "invalid-URL-unit at byte 9", "find": "https://h/b\n", "encode": "1%09https", "decode": columns,
	} {
		got := execute(t, columns, name)
		expect.Equal(t, name+" prints "+got.Stdout, true, got.Stderr == "" && strings.Contains(got.Stdout, want))
	}
	expect.Equal(t, "tabs around a line", result{Stdout: "a:b\n"}, execute(t, " \ta:b\t \n", "parse"))
	expect.Equal(t, "an argument", result{Stdout: "a:bc\n"}, execute(t, "", "parse", "a:b\tc"))
}

func TestAValueIsSetWholeOrNotAtAll(t *testing.T) {
	for setting, want := range map[string]string{
		"port=8o8o": "", "port=80/": "", "port=8\t0": "", "host=g:8o": "", "host=g:8]": "", "host=[::1]:8:9": "",
		"host=g/a": "", "hostname=a/b": "", `hostname=a\b`: "", "hostname=a?b": "", "hostname=a#b": "",
		"protocol=wss://g": "", "protocol=wss::": "", "path=a\nb": "", "query=a\tb": "", "href=a:b\tc": "",

		"port=": "https://h/", "port=0080": "https://h:80/",
		"host=[::1]:8": "https://[::1]:8/", "host=[::1]": "https://[::1]:1/",
		"protocol=wss:": "wss://h:1/", "password=a\tb": "https://:a%09b@h:1/", "path=a?b": "https://h:1/a%3Fb",
	} {
		got := execute(t, "", "parse", "-set", setting, "https://h:1/")
		expect.Equal(t, setting, want, strings.TrimSpace(got.Stdout))
		expect.Equal(t, setting+" makes the item bad", want == "", got.Status == 1)
	}
}

func TestBrokenStreams(t *testing.T) {
	_, closed := io.Pipe()
	closed.Close()
	for want, c := range map[string]*console{
		"weburl: standard input: no disk\n": {
			stdin:  iotest.ErrReader(errors.New("no disk")),
			stdout: bufio.NewWriter(io.Discard),
		},
		"weburl: standard output: io: read/write on closed pipe\n": {
			stdin:  strings.NewReader("a:b\n"),
			stdout: bufio.NewWriter(closed),
		},
	} {
		var stderr strings.Builder
		c.stderr = &stderr
		status := c.run([]string{"parse"})
		expect.Equal(t, "parse", result{Stderr: want, Status: 1}, result{Stderr: stderr.String(), Status: status})
	}
}
