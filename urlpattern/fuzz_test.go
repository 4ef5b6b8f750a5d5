package urlpattern

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/esregexp"
	"github.com/weburl/weburl/internal/expect"
)

func randomText(random *rand.Rand, most int, pieces string) (text string) {
	choices := strings.Fields(pieces)
	for i := range random.IntN(most + 1) {
		text += strings.ReplaceAll(choices[random.IntN(len(choices))], ":v", ":v"+strconv.Itoa(i))
	}
	return text
}

func TestRandomPatterns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	path := func() string {
		const pieces = `/ /a /a /B a - /:v /:v :v * /* ? + {a}? {/a}* {/:v-}+ {-:v}* {:v/}? {/*-} ` +
			`/(a|b) (\/) /((?!a\/).) (a*) {(a??)-} {/}?`
		return randomText(random, 5, pieces)
	}
	host := func() string {
		return randomText(random, 3, "* *. {*.}? {a}? :v. a. a") + "h" + randomText(random, 1, "{.}? .* *")
	}
	for range 3000 {
		patterns := make([]string, 6)
		for i := range patterns {
			patterns[i] = []string{"https", "*", "x"}[random.IntN(3)] + "://" + host() + "/" + path()
		}
		for range 4 {
			text := randomText(random, 6, "/ / /a /b a A -")
			checkMatcher(t, path(), text)
			scheme := []string{"https", "x"}[random.IntN(2)]
			hostname := randomText(random, 2, "a. a") + "h" + randomText(random, 1, ". .a")
			checkList(t, strings.Join(patterns, "\n"), scheme+"://"+hostname+"/"+text)
		}
		checkCanonical(t, patterns[0])
		checkGenerate(t, "/"+path(), randomText(random, 3, `a / . % %2e ? # \ é`), randomText(random, 2, "a - /"))
	}
}

func FuzzCompile(f *testing.F) {
	seeds := []string{
		`http{s}?://u:1@*.é:8/:a(\d+)?{/b*c}+\?q=*#:h`, `a\:([\q{a|b}--\w](?:|a)*)`, "https://[\\:\\:1]",
		`*://\[`,
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(checkCanonical)
}

// checkCanonical holds that a canonical pattern compiles to itself.
func checkCanonical(t *testing.T, pattern string) {
	p, err := Compile(pattern, &Options{Base: weburl.MustParse("https://h/a/b")})
	if err != nil {
		return
	}
	parts := Parts{}
	for c := range Component(components) {
		if !readsBack(c, p.compiled.components[c]) || len(p.Part(c)) > maxLength {
			return
		}
		parts[c] = p.Part(c)
	}
	if isDefaultPort(parts[Protocol], parts[Port]) {
		return // the standard drops "443" with "https", but not with "HTTPS"
	}
	again, err := CompileParts(parts, nil)
	if err != nil {
		t.Fatalf("%q gives %q: %v", pattern, parts, err)
	}
	expect.Equal(t, pattern, partsOf(p), partsOf(again))
}

// readsBack rules out the standard's own exceptions, such as fixed text that encoding removed.
func readsBack(which Component, c *component) bool {
	for i, p := range c.parts {
		if p.kind == fixedText && p.prefix == "" {
			return false
		}
		if i > 0 && p.kind == fixedText && p.modifier == 0 && c.parts[i-1].kind == fixedText && c.parts[i-1].modifier == 0 {
			return false // empty braces with a modifier kept the two apart
		}
		if which == Hostname && len(c.parts) == 1 && p.prefix == "[" {
			return false // without its backslash, a lone bracket is too short to start an IPv6 address
		}
		if which == Hash && i == 0 && strings.HasPrefix(p.prefix, "#") {
			return false // a part loses one leading delimiter
		}
	}
	return true
}

func FuzzMatcher(f *testing.F) {
	f.Add("/:a.:b{/c}*{/:d-}+*?", "/a.b.c/c/d-/e-")
	f.Fuzz(checkMatcher)
}

// checkMatcher holds the program that is built from parts to the regexp that the standard generates.
func checkMatcher(t *testing.T, pattern, text string) {
	if !ascii.KeptByC0Control.HasAll(text) {
		return
	}
	for i, syntax := range []*syntax{&pathSyntax, &pathSyntax, &hostnameSyntax, &hashSyntax} {
		c, err := compileComponent(pattern, syntax, i == 0, &Options{})
		if err != nil || c == anything || c == nothing {
			continue
		}
		root, _, fault := esregexp.Parse(regexpSource(c), c.ignoreCase, 0)
		if fault != nil {
			t.Fatalf("%q: %v", pattern, fault)
		}
		program, tooLarge := esregexp.Compile(root)
		if tooLarge != nil {
			continue
		}
		want, got := make([]int32, 2*c.groups), make([]int32, 2*c.groups)
		if matches := program.Match(text, want); matches != c.match(text, got) || matches && !slices.Equal(want, got) {
			t.Fatalf("%q on %q in syntax %d: the regexp gives %v %v, and the parts %v", pattern, text, i, matches, want, got)
		}
	}
}

// https://urlpattern.spec.whatwg.org/#generate-a-regular-expression-and-name-list
func regexpSource(c *component) (source string) {
	for i := range c.parts {
		p := &c.parts[i]
		prefix, suffix := regexp.QuoteMeta(p.prefix), regexp.QuoteMeta(p.suffix)
		body, modifier := c.regexpOf(p), p.modifierText()
		switch {
		case p.kind == fixedText:
			source += "(?:" + prefix + ")" + modifier
		case !p.repeats():
			source += "(?:" + prefix + "(" + body + ")" + suffix + ")" + modifier
		case prefix+suffix == "":
			source += "((?:" + body + ")" + modifier + ")"
		default:
			repeats := "(?:" + body + ")(?:" + suffix + prefix + "(?:" + body + "))*"
			source += "(?:" + prefix + "(" + repeats + ")" + suffix + ")"
			if p.modifier == '*' {
				source += "?"
			}
		}
	}
	return source
}

func FuzzList(f *testing.F) {
	f.Add("https://*.h/a/:b\n*://{*.}?a.h/A/*\nhttps://a.h/a/(\\d)?\nx://h/:a", "https://a.h/a/1")
	f.Fuzz(checkList)
}

// checkList holds a list to a loop. Every other pattern ignores case.
func checkList(t *testing.T, lines, input string) {
	u, _ := weburl.Parse(input)
	var patterns []*Pattern
	for line := range strings.SplitSeq(lines, "\n") {
		p, _ := Compile(line, &Options{IgnoreCase: len(patterns)%2 == 1})
		patterns = append(patterns, p)
	}
	want := slices.IndexFunc(patterns, func(p *Pattern) bool { return p.Test(u) })
	got, m, ok := NewList(patterns...).First(u)
	if got != want || ok != (want >= 0) {
		t.Fatalf("%q on %v: got %d, want %d", lines, u, got, want)
	}
	if ok {
		alone, _ := patterns[want].Exec(u)
		expect.Equal(t, "groups", resultOf(patterns[want], alone), resultOf(patterns[want], m))
	}
}

func FuzzGenerate(f *testing.F) {
	f.Add("/:a/:b*", "%2e%2e", "a/b")
	f.Add(":a.:b", "é", "?#&")
	f.Fuzz(checkGenerate)
}

// checkGenerate holds that a result, once it is in a URL, matches and gives the values back.
func checkGenerate(t *testing.T, pattern, first, second string) {
	for c, around := range map[Component][2]string{
		Username: {"https://", "@h"},
		Hostname: {"https://", "/"},
		Pathname: {"https://h", ""},
		Search:   {"https://h/?", ""},
		Hash:     {"https://h/#", ""},
	} {
		p, err := CompileParts(Parts{c: pattern}, nil)
		if err != nil || len(p.GroupNames(c)) == 0 {
			continue
		}
		values := map[string]string{}
		for i, name := range p.GroupNames(c) {
			values[name] = []string{first, second}[i%2]
		}
		text, err := p.Generate(c, values)
		if err != nil || c == Pathname && !strings.HasPrefix(text, "/") || c == Hostname && text == "" {
			continue
		}
		u, _ := weburl.Parse(around[0] + text + around[1])
		m, _ := p.Exec(u)
		for name, want := range values {
			if got, err := m.Decoded(c, name); err != nil || got != want {
				t.Fatalf("%v %q with %q gives %q, whose %s is %q, %v", c, pattern, values, text, name, got, err)
			}
		}
	}
}
