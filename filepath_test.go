package weburl

import (
	"runtime"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestFilePaths(t *testing.T) {
	for _, c := range []struct {
		style            PathStyle
		path, href, back string // back is "" if it is path
	}{
		{POSIXPath, "/", "file:///", ""},
		{POSIXPath, "/a%20#?\\\n\xFF é/ ", "file:///a%2520%23%3F%5C%0A%FF%20%C3%A9/%20", ""},
		{POSIXPath, "//a//%2e/", "file:////a//%252e/", ""},
		{POSIXPath, "/app/[id].ts", "file:///app/%5Bid%5D.ts", ""},
		{POSIXPath, "/CON/a./b:c ", "file:///CON/a./b:c%20", ""},
		{WindowsPath, `C:\.git\console\com10\a.nul`, "file:///C:/.git/console/com10/a.nul", ""},
		{WindowsPath, `\\192.0.2.1\s`, "file://192.0.2.1/s", ""},
		{POSIXPath, "/C|/a", "file:///C%7C/a", ""},
		{POSIXPath, "/C:/../a/./b/..", "file:///a/", "/a/"},
		{WindowsPath, `C:\`, "file:///C:/", ""},
		{WindowsPath, `c:\a%#?\b c\`, "file:///c:/a%25%23%3F/b%20c/", ""},
		{WindowsPath, `C:/a\..\..\b`, "file:///C:/b", `C:\b`},
		{WindowsPath, `\\?\C:\a`, "file:///C:/a", `C:\a`},
		{WindowsPath, `\\bücher\c$\a`, "file://xn--bcher-kva/c$/a", ""},
		{WindowsPath, `\\server\a share`, "file://server/a%20share", ""},
		{WindowsPath, `\\?\unc\SERVER\share\a`, "file://server/share/a", `\\server\share\a`},
	} {
		u, err := FromFilePath(c.path, c.style)
		if err != nil {
			t.Fatalf("%q: %v", c.path, err)
		}
		expect.Equal(t, c.path, c.href, u.Href())
		if c.back == "" {
			c.back = c.path
		}
		back, err := u.FilePath(c.style)
		expect.Equal(t, "error", nil, err)
		expect.Equal(t, c.href, c.back, back)
	}
	cases := map[string]string{"file:///c%3A/a?q#f": `c:\a`, "file:///C:": `C:\`, "file://localhost/C|/a": `C:\a`}
	for input, want := range cases {
		got, _ := MustParse(input).FilePath(WindowsPath)
		expect.Equal(t, input, want, got)
	}
}

func TestNativePathStyle(t *testing.T) {
	want := "/C:/a"
	if runtime.GOOS == "windows" {
		want = `C:\a`
	}
	got, _ := MustParse("file:///C:/a").FilePath(NativePath)
	expect.Equal(t, "path", want, got)
}

func TestFilePathsRefused(t *testing.T) {
	expectCause(t, "relative", ErrFilePathRelative, errorOf(FromFilePath("a/b", POSIXPath)))
	expectCause(t, "NUL", ErrFilePathByte, errorOf(FromFilePath("/a\x00", POSIXPath)))
	for path, want := range map[string]Cause{
		"":                ErrFilePathRelative,
		`\a`:              ErrFilePathRelative,
		`C:a`:             ErrFilePathRelative,
		`\\server`:        ErrFilePathRelative,
		`\\server\..\a`:   ErrFilePathRelative,
		`\\?\Volume{1}\a`: ErrFilePathRelative,
		`\\1234\s\a`:      ErrFilePathHost,
		`\\010.0.0.1\s`:   ErrFilePathHost,
		`\\1.2.3.4.\s`:    ErrFilePathHost,
		`\\ｓ\s`:           ErrFilePathHost,
		`\\..\s`:          ErrFilePathHost,
		`\\?\C:\a\..\b`:   ErrFilePathName,
		`\\?\C:\a/b`:      ErrFilePathName,
		`\\.\pipe\a`:      ErrFilePathHost,
		`\\LocalHost\c$`:  ErrFilePathHost,
		`\\a%41\b`:        ErrFilePathHost,
		`\\a#b\c`:         ErrFilePathHost,
	} {
		expectCause(t, path, want, errorOf(FromFilePath(path, WindowsPath)))
	}
	for _, c := range []struct {
		style PathStyle
		input string
		want  Cause
	}{
		{POSIXPath, "https://h/a", ErrNotFileURL},
		{POSIXPath, "file://h/a", ErrFilePathHost},
		{POSIXPath, "file:///a/..%2Fb", ErrFilePathByte},
		{POSIXPath, "file:///a%00", ErrFilePathByte},
		{WindowsPath, "file:///C:/..%5Ca", ErrFilePathByte},
		{WindowsPath, "file:///C:/..%2fa", ErrFilePathByte},
		{WindowsPath, "file:///a", ErrFilePathRelative},
		{WindowsPath, "file:///C:a", ErrFilePathRelative},
		{WindowsPath, "file:////server/share", ErrFilePathUNC},
		{WindowsPath, "file://///server/share", ErrFilePathUNC},
		{WindowsPath, "file://../share/a", ErrFilePathHost},
		{WindowsPath, "file://server/PIPE/a", ErrFilePathName},
		{WindowsPath, "file://server/", ErrFilePathRelative},
		{WindowsPath, "file://./pipe/a", ErrFilePathHost},
		{WindowsPath, "file://[::1]/a", ErrFilePathHost},
	} {
		expectCause(t, c.input, c.want, errorOf(MustParse(c.input).FilePath(c.style)))
	}
}

func TestNamesThatWindowsReadsOtherwise(t *testing.T) {
	names := []string{
		"a.", "a.exe.", "a ", "...", "CON", "nul.txt", "Aux .tar.gz", "COM1", "lpt²", "CONOUT$",
		"a.txt::$DATA", "a:b", "\xFF",
	}
	for _, name := range names {
		for _, root := range []string{`C:\d\`, `\\?\C:\d\`, `\\server\share\`, `\\server\`} {
			expectCause(t, root+name, ErrFilePathName, errorOf(FromFilePath(root+name, WindowsPath)))
			expectCause(t, root+name, ErrFilePathName, errorOf(FromFilePath(root+name+`\f`, WindowsPath)))
		}
		for _, root := range []string{"file:///C:/d/", "file://server/share/"} {
			expectCause(t, root+name,
				ErrFilePathName,
				errorOf(MustParse(root+PercentEncode(name, ComponentSet)).FilePath(WindowsPath)))
		}
	}
}
