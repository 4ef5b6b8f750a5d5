package urlpattern

import (
	"iter"
	"strings"
	"unicode"

	"github.com/weburl/weburl/internal/ascii"
)

// A request must not override a pair that a template sets, and backends take many spellings
// for one name. PHP reads "user.id" and "user[id" as "user_id", Rack reads "[id]" as "id",
// Express adds "id[]" to "id", and ASP.NET ignores letter case.
//
// So a name is first folded: it is read in lower case, up to any NUL, without its first spaces
// and brackets, and with "_" for each space and dot. It then has two readings, as lists of keys:
//
//	name        cut at its brackets    whole, with "_" for "["
//	User.ID     user_id                user_id
//	user[id     user, id               user_id
//	[a][b][]    a, b                   a]_b]_]
//
// Two names clash if a reading of one starts with all the keys of a reading of the other.
// "a[b]" clashes with "a" and with "a[b][c]", each of which would replace it, and not with "a[c]".

// A nameTree holds the readings of a template's names, key by key, so that a test takes one
// pass over a name however many there are.
type nameTree struct {
	endsName bool
	below    map[string]*nameTree
}

// add takes a decoded name.
func (t *nameTree) add(name string) {
	name = foldName(name)
	t.child(asOneKey(name)).endsName = true
	for key := range keysOf(name) {
		t = t.child(key)
	}
	t.endsName = true
}

func (t *nameTree) child(key string) *nameTree {
	if t.below == nil {
		t.below = map[string]*nameTree{}
	}
	if t.below[key] == nil {
		t.below[key] = new(nameTree)
	}
	return t.below[key]
}

// clashesWith reports whether a pair with a decoded name could override one in the tree.
func (t *nameTree) clashesWith(name string) bool {
	if isUsualName(name) {
		return t.below[name] != nil
	}
	name = foldName(name)
	if t.below[asOneKey(name)] != nil {
		return true
	}
	for key := range keysOf(name) {
		t = t.below[key]
		if t == nil {
			return false
		}
		if t.endsName {
			return true
		}
	}
	return true // a name in the tree starts with all of these keys
}

// isUsualName spares most names the folding: one of small letters, digits and "-_~" is its own only key.
func isUsualName(name string) bool {
	for _, c := range []byte(name) {
		if !ascii.KeptByRFC3986.Has(c) || ascii.IsUpper(c) || c == '.' {
			return false
		}
	}
	return true
}

func foldName(name string) string {
	name, _, _ = strings.Cut(name, "\x00")
	fold := func(r rune) rune {
		if r == ' ' || r == '.' {
			return '_'
		}
		return unicode.ToLower(r)
	}
	return strings.Map(fold, strings.TrimLeft(name, " []"))
}

func asOneKey(name string) string { return strings.ReplaceAll(name, "[", "_") }

// keysOf yields what lies between a folded name's brackets. The empty name is one empty key.
func keysOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			end := strings.IndexAny(name, "[]")
			if end < 0 {
				end = len(name)
			}
			key := name[:end]
			name = strings.TrimLeft(name[end:], "[]")
			if !yield(key) || name == "" {
				return
			}
		}
	}
}
