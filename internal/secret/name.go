package secret

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// These words make a name secret. docs/logging.md lists them, and a test compares the lists.
var (
	// A stem counts anywhere in a name, as in "passwordHash".
	stems = []string{"passw", "secret"}

	// An ending counts even if it is joined on, as in "apikey".
	endings = strings.Fields(`
		token tokenhint tokenhash key signature credential credentials
		pass passphrase passcode pwd pswd auth authorization jwt hmac
		session sessionid sessid bearer assertion verifier samlresponse
		accesscode activationcode authcode authorizationcode confirmationcode devicecode
		oobcode otpcode recoverycode resetcode securitycode verificationcode`)

	// A last word ends too many ordinary words to count when it is joined on: "userPin"
	// is secret, and "spin" is not.
	lastWords = strings.Fields("sig pw pin otp totp psk sas sid pat cred creds cookie ticket csrf xsrf")

	// These whole names have one of the endings by chance.
	harmless = strings.Fields("monkey donkey turkey hockey jockey whiskey hotkey sortkey bypass compass")
)

// A secrecy is what a name says of its value.
type secrecy uint8

const (
	public       secrecy = iota
	secretInURLs         // "code" is OAuth's in a URL, but in prose it is mostly an error's
	secret
)

// IsName reports whether a name is that of a secret in a URL.
func IsName(name string) bool { return secrecyOf(name) != public }

func secrecyOf(name string) secrecy {
	folded, lastWord := foldName(make([]byte, 0, 32), name)
	letters := string(folded)
	if letters == "code" {
		return secretInURLs
	}
	if hasStem(letters) {
		return secret
	}
	for _, ending := range endingsByTail[tailOf(letters)] {
		if strings.HasSuffix(letters, ending) && !slices.Contains(harmless, letters) {
			return secret
		}
	}
	if slices.Contains(lastWordsByTail[tailOf(letters)], letters[lastWord:]) {
		return secret
	}
	return public
}

func hasStem(letters string) bool {
	for _, stem := range stems {
		// On a name of a few letters, this is quicker than strings.Contains.
		for i := 0; i+len(stem) <= len(letters); i++ {
			if letters[i] == stem[0] && strings.HasPrefix(letters[i:], stem) {
				return true
			}
		}
	}
	return false
}

// foldName appends the letters of a name, decoded and in lower case, and says where the
// last word starts among them. "db%5BPw%5D" and "dbPw" both give "dbpw" and 2.
func foldName(dst []byte, name string) (letters []byte, lastWord int) {
	var previous byte
	for i := 0; i < len(name); {
		c, next := percent.DecodeAt(name, i)
		if ascii.IsAlpha(c) {
			startsHump := ascii.IsUpper(c) && !ascii.IsUpper(previous)
			if startsHump || !ascii.IsAlpha(previous) {
				lastWord = len(dst)
			}
			dst = append(dst, ascii.ToLower(c))
		}
		previous = c
		i = next
	}
	return dst, lastWord
}

// Every name in a logged URL is judged. With the words filed by their last two
// letters, most names are compared with none of them.
var (
	endingsByTail   = fileByTail(endings)
	lastWordsByTail = fileByTail(lastWords)
)

func fileByTail(words []string) (lists [256][]string) {
	for _, word := range words {
		lists[tailOf(word)] = append(lists[tailOf(word)], word)
	}
	return lists
}

// tailOf hashes the last two letters of a word.
func tailOf(word string) byte {
	return ascii.At(word, len(word)-2)*27 + ascii.At(word, len(word)-1)
}
