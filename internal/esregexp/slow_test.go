package esregexp

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

// This file has ECMAScript's own semantics: matchers that call continuations. It draws
// an expression and its matcher together, so it shares not even the parser with the engine.
// https://tc39.es/ecma262/#sec-pattern-semantics

type slowState struct {
	text  string
	at    int
	spans [4]int32
	fuel  *int // the matcher may take exponential time
}

type slowMatcher func(s slowState, backward bool, next func(slowState) bool) bool

func slowCharacter(members string) slowMatcher {
	return func(s slowState, backward bool, next func(slowState) bool) bool {
		i := s.at
		s.at++
		if backward {
			i, s.at = i-1, i-1
		}
		return 0 <= i && i < len(s.text) && strings.Contains(members, s.text[i:i+1]) && next(s)
	}
}

func slowAssertion(holds func(slowState) bool) slowMatcher {
	return func(s slowState, _ bool, next func(slowState) bool) bool { return holds(s) && next(s) }
}

func slowSequence(a, b slowMatcher) slowMatcher {
	return func(s slowState, backward bool, next func(slowState) bool) bool {
		first, second := a, b
		if backward {
			first, second = b, a
		}
		return first(s, backward, func(s slowState) bool { return second(s, backward, next) })
	}
}

func slowRepeat(m slowMatcher, least, most int, lazy bool) slowMatcher {
	return func(s slowState, backward bool, next func(slowState) bool) bool {
		*s.fuel--
		if most == 0 || *s.fuel < 0 {
			return *s.fuel >= 0 && next(s)
		}
		again := func(after slowState) bool {
			return (least > 0 || after.at != s.at) && slowRepeat(m, max(0, least-1), most-1, lazy)(after, backward, next)
		}
		switch {
		case least > 0:
			return m(s, backward, again)
		case lazy:
			return next(s) || m(s, backward, again)
		}
		return m(s, backward, again) || next(s)
	}
}

func slowCapture(m slowMatcher, group int) slowMatcher {
	return func(s slowState, backward bool, next func(slowState) bool) bool {
		return m(s, backward, func(after slowState) bool {
			after.spans[2*group], after.spans[2*group+1] = int32(s.at), int32(after.at)
			return next(after)
		})
	}
}

func isSlowBoundary(s slowState) bool {
	return (s.at > 0 && s.text[s.at-1] != '-') != (s.at < len(s.text) && s.text[s.at] != '-')
}

// draw returns a random expression for texts of "abA-".
func draw(random *rand.Rand, depth int) (string, slowMatcher) {
	kind := random.IntN(12)
	if depth == 0 || kind < 2 {
		leaves := []struct {
			source  string
			matcher slowMatcher
		}{
			{"a", slowCharacter("a")},
			{"a", slowCharacter("a")},
			{"b", slowCharacter("b")},
			{"-", slowCharacter("-")},
			{".", slowCharacter("abA-")},
			{".", slowCharacter("abA-")},
			{"[^a]", slowCharacter("bA-")},
			{`\w`, slowCharacter("abA")},
			{"(?i:Ab)", slowSequence(slowCharacter("aA"), slowCharacter("b"))},
			{"(?i:a)", slowCharacter("aA")},
			{"", slowAssertion(func(slowState) bool { return true })},
			{"^", slowAssertion(func(s slowState) bool { return s.at == 0 })},
			{"$", slowAssertion(func(s slowState) bool { return s.at == len(s.text) })},
			{`\b`, slowAssertion(isSlowBoundary)},
			{`\B`, slowAssertion(func(s slowState) bool { return !isSlowBoundary(s) })},
		}
		leaf := leaves[random.IntN(len(leaves))]
		return leaf.source, leaf.matcher
	}
	source, m := draw(random, depth-1)
	switch {
	case kind < 5:
		otherSource, other := draw(random, depth-1)
		return source + otherSource, slowSequence(m, other)
	case kind < 7:
		otherSource, other := draw(random, depth-1)
		return "(?:" + source + "|" + otherSource + ")", func(s slowState, backward bool, next func(slowState) bool) bool {
			return m(s, backward, next) || other(s, backward, next)
		}
	case kind < 11:
		least, lazy := random.IntN(5)/2, random.IntN(3) == 0
		most, count := -1, fmt.Sprintf("{%d,}", least)
		if random.IntN(2) == 0 {
			most = least + random.IntN(3)
			count = fmt.Sprintf("{%d,%d}", least, most)
		}
		return "(?:" + source + ")" + count + map[bool]string{true: "?"}[lazy], slowRepeat(m, least, most, lazy)
	}
	opening := []string{"(?=", "(?!", "(?<=", "(?<!"}[random.IntN(4)]
	return opening + source + ")", slowAssertion(func(s slowState) bool {
		return m(s, strings.Contains(opening, "<"), func(slowState) bool { return true }) == strings.Contains(opening, "=")
	})
}

func checkAgainstTheSlowMatcher(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	source, matcher := "", slowAssertion(func(slowState) bool { return true })
	for group := range 2 {
		body, m := draw(random, 1+random.IntN(4))
		source, m = source+"("+body+")", slowCapture(m, group)
		if random.IntN(3) == 0 {
			source, m = source+"?", slowRepeat(m, 0, 1, false)
		}
		matcher = slowSequence(matcher, m)
	}
	if random.IntN(2) == 0 {
		source, matcher = source+".*", slowSequence(matcher, slowRepeat(slowCharacter("abA-"), 0, -1, false))
	}
	program, err := compile(source, false)
	if err != nil {
		expect.Equal(t, source+" is too large", true, err.Unsupported)
		return
	}

	for range 8 {
		text := ""
		for range random.IntN(1 + random.IntN(12)) {
			text += string("aaabA-"[random.IntN(6)])
		}
		var want []int32
		fuel := 100_000
		matcher(slowState{text, 0, [4]int32{-1, -1, -1, -1}, &fuel}, false, func(s slowState) bool {
			if s.at == len(text) {
				want = s.spans[:]
			}
			return want != nil
		})
		for how, match := range []func([]int32) bool{
			func(spans []int32) bool { return program.Match(text, spans) },
			func(spans []int32) bool { return program.matchByTable(text, spans, minBlock) },
			func(spans []int32) bool { return program.matchByTable(text, spans, 1) },
		} {
			got := make([]int32, 4)
			if !match(got) {
				got = nil
			}
			if fuel >= 0 && (!slices.Equal(want, got) || match(nil) != (want != nil)) {
				t.Fatalf("%s on %q, in way %d: got %v, want %v", source, text, how, got, want)
			}
		}
	}
}

func TestAgainstTheSlowMatcher(t *testing.T) {
	for seed := range uint64(10_000) {
		checkAgainstTheSlowMatcher(t, seed)
	}
}

func FuzzEngine(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(checkAgainstTheSlowMatcher)
}
