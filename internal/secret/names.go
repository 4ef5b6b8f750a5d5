package secret

import (
	"bytes"
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

var (
	// A stem makes a name secret wherever it stands in it, as in "sslpassword".
	stems = strings.Fields("passw passphrase passcode pwd pswd secret token signature credential authoriz authoris " +
		"apikey accesskey privatekey session sessid jwt bearer hmac assertion verifier samlresponse")
	// These are too short for that: "key" is in "keyword", and "auth" in "author".
	words = strings.Fields("code sig pw pin otp totp psk sas sid pat cred creds keys cookie ticket csrf xsrf " +
		"authcode accesscode devicecode resetcode securitycode verificationcode")
	endings = strings.Fields("key pass auth")
)

func isSecretWord(word []byte) bool {
	for _, ending := range endings {
		if string(word[max(0, len(word)-len(ending)):]) == ending {
			return true
		}
	}
	return slices.ContainsFunc(words, func(w string) bool { return w == string(word) })
}

// lastLetters has a bit for the last three letters of each of those, by the first
// two and then the third. The bits of "pw" are set after any letter, or none.
var lastLetters = func() (table [32 * 32]uint32) {
	for _, text := range slices.Concat(stems, words, endings) {
		for before := range rune(32) {
			three := (string(before) + text)[len(text)-2:]
			table[int(three[0]&31)<<5|int(three[1]&31)] |= 1 << (three[2] & 31)
		}
	}
	return table
}()

// mayBeSecretName rules out most names in one quick pass.
func mayBeSecretName(name string) bool {
	var lastTwo uint
	for _, c := range []byte(name) {
		if ascii.IsAlpha(c) {
			if lastLetters[lastTwo%(32*32)]>>(c&31)&1 != 0 {
				return true
			}
			lastTwo = lastTwo<<5 | uint(c&31)
		} else if c == '%' {
			return true
		}
	}
	return false
}

// isHarmless knows everyday names that the rules would take for secret.
func isHarmless(letters []byte) bool {
	switch string(letters) {
	case "monkey", "donkey", "turkey", "hockey", "jockey", "whiskey", "hotkey", "bypass", "compass", "secretary",
		"zipcode", "postcode", "postalcode", "areacode", "countrycode", "currencycode", "languagecode", "errorcode", "statuscode",
		"sortkey", "authsource", "authmechanism":
		return true
	}
	return false
}

// isSecretName judges a name by its words. A word ends at anything but a
// letter, and before a capital that starts one: "X-Amz-Signature",
// "user[password]", "authCode" and "APICode2" each have a secret word.
func isSecretName(name string) bool {
	letters := make([]byte, 0, 64) // in lower case, and with nothing between the words
	hasSecretWord, wordStart := false, 0
	var previous byte
	for i := 0; i < len(name); {
		c := name[i]
		i++
		if c == '%' {
			escape := charAt(name, i-1)
			c, i = escape.value, escape.next
		}
		if c-'a' >= 26 && wordStart < len(letters) {
			continuesWord := ascii.IsUpper(c) && ascii.IsUpper(previous) && ascii.At(name, i)-'a' >= 26
			if !continuesWord {
				hasSecretWord = hasSecretWord || isSecretWord(letters[wordStart:])
				wordStart = len(letters)
			}
		}
		if ascii.IsAlpha(c) {
			letters = append(letters, c|0x20)
		}
		previous = c
	}
	hasSecretWord = hasSecretWord || isSecretWord(letters[wordStart:]) || wordStart > 0 && isSecretWord(letters)
	hasStem := func(stem string) bool { return bytes.Contains(letters, []byte(stem)) }
	return (hasSecretWord || slices.ContainsFunc(stems, hasStem)) && !isHarmless(letters)
}
