package secret

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// MayBeIn is a quick test that spares most URLs the search. It takes the serialization
// of a URL that has a host, and the first place where a pair could start. If it is false, [InURL]
// finds nothing: each secret there needs an "@", a secret name, or an escape that may hide one.
func MayBeIn(href string, start int) bool {
	if strings.IndexByte(href, '@') >= 0 || nextSuspectEscape(href, start) < len(href) {
		return true
	}
	tail := href[start:]
	return hasSecretName(tail, '=') || hasSecretName(tail, ':')
}

// hasSecretName judges the name before each occurrence of a sign.
func hasSecretName(text string, sign byte) bool {
	for i := ascii.IndexOrEnd(text, sign); i < len(text); i += 1 + ascii.IndexOrEnd(text[i+1:], sign) {
		if name, _ := nameBefore(text, i); IsName(name) {
			return true
		}
	}
	return false
}

// mayHaveSecret spares most strings of a log line the search. Every rule needs one of these signs, or an escape.
func mayHaveSecret(line string) bool { return strings.ContainsAny(line, `:=@%\`) }
