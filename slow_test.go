package weburl

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// The shortcut and the machine share one scan, so their agreement cannot show a
// fault in it. This file reads the path state byte by byte, in the standard's
// order, and shares no code with either.

var (
	slowSingleDot = regexp.MustCompile(`^(\.|%2[eE])$`)
	slowDoubleDot = regexp.MustCompile(`^(\.|%2[eE]){2}$`)
	slowDrive     = regexp.MustCompile(`^[A-Za-z][:|]$`)
)

// slowPathState returns the path that input leads to from the segments in path.
// https://url.spec.whatwg.org/#path-state
func slowPathState(path []string, input, scheme string, override bool) string {
	buffer := ""
	for i := 0; ; i++ {
		atEnd := i == len(input) || !override && (input[i] == '?' || input[i] == '#')
		atSlash := !atEnd && (input[i] == '/' || input[i] == '\\' && scheme != "other")
		if !atEnd && !atSlash {
			if c := input[i]; c <= ' ' || c > '~' || strings.IndexByte("\"#<>?^`{}", c) >= 0 {
				buffer += fmt.Sprintf("%%%02X", c)
			} else {
				buffer += input[i : i+1]
			}
			continue
		}

		isDots := slowSingleDot.MatchString(buffer) || slowDoubleDot.MatchString(buffer)
		loneDrive := scheme == "file" && len(path) == 1 && slowDrive.MatchString(path[0]) && path[0][1] == ':'
		if slowDoubleDot.MatchString(buffer) && len(path) > 0 && !loneDrive {
			path = path[:len(path)-1]
		}
		switch {
		case isDots && atEnd:
			path = append(path, "")
		case isDots:
		case scheme == "file" && len(path) == 0 && slowDrive.MatchString(buffer):
			path = append(path, buffer[:1]+":")
		default:
			path = append(path, buffer)
		}
		if atEnd {
			return "/" + strings.Join(path, "/")
		}
		buffer = ""
	}
}

// checkPathState reaches the path state from a host, from a base and from a setter.
func checkPathState(t *testing.T, input string) {
	if strings.ContainsAny(input, "\t\n\r") || input != "" && input[len(input)-1] <= ' ' {
		return // that is removed before any state
	}
	for _, scheme := range []string{"https", "file", "other"} {
		check := func(how, want string, u *URL, err error) {
			if err != nil || u.Pathname() != want {
				t.Fatalf("%q %s, with %s: got %v, %v; want the path %q", input, how, scheme, u, err, want)
			}
		}
		for _, authority := range []string{"h", "a-rather-long.example"} {
			u, err := Parse(scheme + "://" + authority + "/" + input)
			check("after a host", slowPathState(nil, input, scheme, false), u, err)
		}
		base := MustParse(scheme + "://h/a/b/c")
		u, err := base.Parse("./" + input)
		check("against a base", slowPathState([]string{"a", "b"}, input, scheme, false), u, err)
		check("in a setter", slowPathState(nil, input, scheme, true), base, base.SetPathname("/"+input))
	}
}

func TestPathStateAgainstTheSlowOne(t *testing.T) {
	pieces := []string{
		"/", "/", "/", `\`, ".", "..", "%2e", "%2E", "%", "%2", "a", "abcdefg", "abcdefghijklmn", "C:",
		"C|", "|", " ", "é", "^", "?", "#", "\x7F",
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 10_000 {
		input := ""
		for range random.IntN(14) {
			input += pieces[random.IntN(len(pieces))]
		}
		checkPathState(t, input)
	}
	// Each byte, at each place of the scan's sixteen.
	for c := range 256 {
		for before := range 17 {
			checkPathState(t, strings.Repeat("a", before)+string([]byte{byte(c)})+"./b")
		}
	}
}

func FuzzPathState(f *testing.F) {
	f.Add(`a/b/../c d/./%2E%2e\C|?q`)
	f.Fuzz(checkPathState)
}
