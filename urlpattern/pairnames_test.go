package urlpattern

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestATemplatesNameCoversItsSpellings(t *testing.T) {
	for _, c := range []struct{ name, dropped, kept string }{
		{
			"user_id",
			"user.id User_ID +user_id user+id user[id user_id[] user_id[a][b] [user_id] user_id%00x user_id%5B%5D user_id]",
			"userid user_id2 user_id+ user[id] user a[user_id] _user_id []",
		},
		{"User.Id", "user_id user.id", "user"},
		{"a[b]", "a a[] a[b] a[b][c] a[b]c [a][b] A%5Bb%5D", "a[c] a[c][b] a_b b"},
		{"a[]", "a a[] a[0]", "ab"},
	} {
		for _, name := range strings.Fields(c.dropped + " " + c.kept) {
			want := "?" + c.name + "=7&x"
			if slices.Contains(strings.Fields(c.kept), name) {
				want = "?" + c.name + "=7&" + name + "=8&x"
			}
			u, err := rewrite(t, "/u/:id", "/u?"+c.name+"={id}", "/u/7?"+name+"=8&x")
			expect.Equal(t, "error", nil, err)
			expect.Equal(t, name+" beside "+c.name, want, u.Search())
		}
	}
}

// slowReadings gives the two lists of keys of a name, by regexps.
func slowReadings(name string) [2][]string {
	name = regexp.MustCompile(`(?s)^[ \[\]]+|\x00.*`).ReplaceAllString(name, "")
	name = regexp.MustCompile(`[ .]`).ReplaceAllString(strings.ToLower(name), "_")
	keys := regexp.MustCompile(`[\[\]]+`).Split(strings.TrimRight(name, "[]"), -1)
	return [2][]string{keys, {strings.Join(strings.Split(name, "["), "_")}}
}

func TestTheTreeAgreesWithComparingEveryTwoNames(t *testing.T) {
	random := rand.New(rand.NewPCG(41, 2))
	randomName := func() string {
		return strings.ReplaceAll(randomText(random, 5, "a a A b [ [ ] _ . + \x00"), "+", " ")
	}
	clashes := 0
	for range 3000 {
		var tree nameTree
		asked, names := randomName(), []string{randomName(), randomName(), randomName()}
		want := false
		for _, name := range names {
			tree.add(name)
			for _, ours := range slowReadings(name) {
				for _, theirs := range slowReadings(asked) {
					n := min(len(ours), len(theirs))
					want = want || slices.Equal(ours[:n], theirs[:n])
				}
			}
		}
		expect.Equal(t, fmt.Sprintf("%q beside %q", asked, names), want, tree.clashesWith(asked))
		if want {
			clashes++
		}
	}
	if clashes < 300 || clashes > 2700 {
		t.Errorf("%d names clashed", clashes)
	}
}
