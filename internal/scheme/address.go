package scheme

import "github.com/weburl/weburl/internal/ascii"

// A Guess is one that a reader has to make about a word before a colon, when no "//"
// follows. Only the word tells "tel:911" from a host and a port, or "mailto:a@b" from a
// username and a password.
type Guess uint8

// The guesses. A word such as "bitcoin" or "geo" is also a likely username, so it is taken
// for a scheme only where a wrong guess leaks nothing.
const (
	InAddress Guess = 1 << iota // in what a person typed, where it could be a host or a username
	InLog                       // in text to be logged, where a username would mean a password
)

// withoutHosts has the well-known schemes whose URLs need no "//", and where each is trusted to be one.
var withoutHosts = map[string]Guess{
	"acct":       InAddress | InLog,
	"cid":        InAddress | InLog,
	"data":       InAddress | InLog,
	"im":         InAddress | InLog,
	"javascript": InAddress | InLog,
	"mailto":     InAddress | InLog,
	"mid":        InAddress | InLog,
	"news":       InAddress | InLog,
	"sip":        InAddress | InLog,
	"sips":       InAddress | InLog,
	"tel":        InAddress | InLog,
	"urn":        InAddress | InLog,
	"xmpp":       InAddress | InLog,

	"arxiv":    InAddress,
	"bitcoin":  InAddress,
	"callto":   InAddress,
	"doi":      InAddress,
	"facetime": InAddress,
	"fax":      InAddress,
	"geo":      InAddress,
	"isbn":     InAddress,
	"sms":      InAddress,

	"file":   InLog,
	"magnet": InLog,
	"npm":    InLog,
	"pkg":    InLog,
	"pres":   InLog,
}

// IsWellKnown reports whether a word before a colon, in any letter case, is to be taken for a scheme.
func IsWellKnown(word string, where Guess) bool {
	if len(word) > len("javascript") {
		return false
	}
	lower := ascii.AppendLower(make([]byte, 0, 16), word)
	return withoutHosts[string(lower)]&where != 0
}
