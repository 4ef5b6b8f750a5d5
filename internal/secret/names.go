package secret

import (
	"bytes"
	"slices"

	"github.com/weburl/weburl/internal/ascii"
)

// A stem makes a name secret wherever it stands in it, as in "sslpassword".
type stem struct {
	text    []byte
	letters uint32 // a bit for each letter in it, which rules most names out at once
}

var stems = func() (stems []stem) {
	for text := range bytes.FieldsSeq([]byte("passw passphrase passcode pwd pswd secret token signature credential " +
		"authoriz authoris apikey accesskey privatekey session sessid jwt bearer hmac assertion verifier samlresponse")) {
		s := stem{text: text}
		for _, c := range text {
			s.letters |= 1 << (c & 31)
		}
		stems = append(stems, s)
	}
	return stems
}()

// isSecretWord knows the words that are too short to be stems: "key" is in
// "keyword", and "auth" in "author".
func isSecretWord(word []byte) bool {
	switch string(word) {
	case "code", "sig", "pw", "pin", "otp", "totp", "psk", "sas", "sid", "pat", "cred", "creds", "keys", "cookie", "ticket", "csrf", "xsrf",
		"authcode", "accesscode", "devicecode", "resetcode", "securitycode", "verificationcode":
		return true
	}
	return bytes.HasSuffix(word, []byte("key")) || bytes.HasSuffix(word, []byte("pass")) || bytes.HasSuffix(word, []byte("auth"))
}

// isHarmless knows everyday names that the rules would take for secret.
func isHarmless(letters []byte) bool {
	switch string(letters) {
	case "monkey", "donkey", "turkey", "hockey", "jockey", "whiskey", "hotkey", "bypass", "compass", "secretary",
		"zipcode", "postcode", "postalcode", "areacode", "countrycode", "currencycode", "languagecode", "errorcode", "statuscode":
		return true
	}
	return false
}

// isSecretName judges a name by its words. A word ends at anything but a
// letter, and before a capital that starts one: "X-Amz-Signature",
// "user[password]", "authCode" and "APICode2" each have a secret word.
func isSecretName(name string) bool {
	letters := make([]byte, 0, 64) // in lower case, and with nothing between the words
	var present uint32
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
			present |= 1 << (c & 31)
		}
		previous = c
	}
	hasSecretWord = hasSecretWord || isSecretWord(letters[wordStart:]) || wordStart > 0 && isSecretWord(letters)
	hasStem := func(s stem) bool { return s.letters&^present == 0 && bytes.Contains(letters, s.text) }
	return (hasSecretWord || slices.ContainsFunc(stems, hasStem)) && !isHarmless(letters)
}
