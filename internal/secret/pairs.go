package secret

import (
	"slices"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
)

// pair masks the value after the "=" or ":" at text[i], if its name is secret.
func (f *finder) pair(i int) int {
	end := i
	for ascii.At(f.text, end-1) == ' ' {
		end--
	}
	start := ascii.PairName.SpanBack(f.text, end)
	if !IsName(f.text[start:end]) {
		return i + 1
	}
	separator := ascii.At(f.text, len(strings.TrimRight(f.text[:start], " "))-1)
	if separator != ';' && separator != ',' {
		separator = ascii.At(f.text, start-1)
	}
	if inList := (separator == '=' || separator == ',') && ascii.At(f.text, i+1) != ' '; f.text[i] == ':' && !inList {
		return i + 1 // a colon makes a pair only in a list such as "options=a:1,token:2"
	}
	for start = i + 1; separator == ' ' && ascii.At(f.text, start) == ' '; start++ {
	}
	end = f.valueEnd(start, separator)
	f.mask(start, end)
	return end
}

// valueEnd returns where the value at text[i] ends, given the separator before its name.
func (f *finder) valueEnd(i int, separator byte) int {
	if separator == '?' || separator == '&' || separator == '#' {
		return i + ascii.IndexOrEnd(f.text[i:f.wordEnd], '&')
	}
	if i = skipQuoted(f.text, i); separator == ';' || separator == ',' {
		return i + ascii.IndexOrEnd(f.text[i:], separator)
	}
	for ; i < len(f.text) && !f.endsWord(i); i++ {
		if separator != ' ' && (f.text[i] == ';' || f.text[i] == '&') && startsPair(f.text[i+1:]) {
			return i // the name came first, so only the next pair tells the separator
		}
	}
	if next := i + indexAny(f.text[i:], ";="); ascii.At(f.text, next) == ';' {
		return next // as in "Password=two words;"
	}
	return i
}

// skipQuoted passes over quotes or braces, in which a value may hold a separator. An unclosed one takes the rest.
func skipQuoted(text string, i int) int {
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"{", "}"}, {"%22", "%22"}, {"%7B", "%7D"}} {
		for rest, isOpen := strings.CutPrefix(strings.TrimLeft(text[i:], " "), marks[0]); isOpen; {
			inside, after, _ := strings.Cut(rest, marks[1])
			if rest = strings.TrimPrefix(after, marks[1]); rest == after && !strings.HasSuffix(inside, `\`) {
				return len(text) - len(after) // the mark was neither doubled nor escaped
			}
		}
	}
	return i
}

func startsPair(s string) bool { return ascii.At(s, max(1, ascii.PairName.Span(s, 0))) == '=' }

// lastAtOutsideValues returns the last "@" after an authority that is in no pair's value, or -1.
func lastAtOutsideValues(tail string) int {
	at, separators := -1, "?#;"
	for i, last := 0, strings.IndexByte(tail, '@'); last >= 0 && i < len(tail); i++ {
		if tail[i] == '?' || tail[i] == '#' {
			separators = "?#;&"
		}
		if tail[i] == '@' {
			at = i
		} else if strings.IndexByte(separators, tail[i]) >= 0 && startsPair(tail[i+1:]) {
			i += indexAny(tail[i+1:], "&#")
		}
	}
	return at
}

// escapes masks the value or path around the "%" at text[i], if it decodes to text with a secret.
func (f *finder) escapes(i int) int {
	const maxLayers = 5 // text that is encoded more often is masked unread, which bounds the cost
	if c, next := percent.DecodeAt(f.text, i); next > i+1 && i >= f.rawUntil && (c == '=' || c == '@' || c == '%') {
		start, ends := f.rawUntil+strings.LastIndexAny(f.text[f.rawUntil:i], "=?#&")+1, "&"
		if start == f.rawUntil {
			ends = "&?#"
		}
		f.rawUntil = i + indexAny(f.text[i:f.wordEnd], ends)
		inner := finder{text: percent.Decode(f.text[start:f.rawUntil], false), canParse: f.canParse, layer: f.layer + 1}
		if f.layer == maxLayers || len(inner.search(0)) > 0 {
			f.mask(start, f.rawUntil)
		}
	}
	return i + 1
}

// indexAny is strings.IndexAny, with len(s) for no match.
func indexAny(s, set string) int { return int(min(uint(strings.IndexAny(s, set)), uint(len(s)))) }

// A name is secret if it has one of the endings, even joined on as in "apikey", or if its last word is one of lastWords.
var (
	endings = byLastTwo("token key signature credential credentials pass passphrase passcode pwd pswd auth authorization jwt hmac session " +
		"sessionid sessid bearer assertion verifier samlresponse authcode accesscode devicecode resetcode securitycode verificationcode")
	lastWords = byLastTwo("sig pw pin otp totp psk sas sid pat cred creds cookie ticket csrf xsrf")
	harmless  = strings.Fields("monkey donkey turkey hockey jockey whiskey hotkey sortkey bypass compass")
)

// byLastTwo files words by their last two letters, so that most names are compared with none.
func byLastTwo(words string) (lists [256][]string) {
	for word := range strings.FieldsSeq(words) {
		lists[lastTwo(word)] = append(lists[lastTwo(word)], word)
	}
	return lists
}

func lastTwo(s string) byte { return ascii.At(s, len(s)-2)*27 + ascii.At(s, len(s)-1) }

// IsName reports whether a name is secret, by its letters alone. "user[pw]" and "userPw" both end in the word "pw".
func IsName(name string) bool {
	name = strings.TrimPrefix(name, "u0026") // JSON writes "&" as "\u0026"
	letters, lastWord := make([]byte, 0, 32), 0
	for i, c, previous := 0, byte(0), byte(0); i < len(name); previous = c {
		if c, i = percent.DecodeAt(name, i); !ascii.IsAlpha(c) {
			continue
		} else if isHump := ascii.IsUpper(c) && !ascii.IsUpper(previous); isHump || !ascii.IsAlpha(previous) {
			lastWord = len(letters)
		}
		letters = append(letters, c|0x20)
	}
	s := string(letters)
	hasStem := len(s) >= len("passw") && (strings.Contains(s, "passw") || strings.Contains(s, "secret"))
	isEnding := func(ending string) bool { return strings.HasSuffix(s, ending) && !slices.Contains(harmless, s) }
	return hasStem || s == "code" || slices.ContainsFunc(endings[lastTwo(s)], isEnding) || slices.Contains(lastWords[lastTwo(s)], s[lastWord:])
}
