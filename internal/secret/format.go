package secret

import (
	"fmt"
	"strings"
)

// Format prints a value that may hold a secret. %v, %s, %q and %x ask for its exact text.
// Every other verb, such as %+v or %#v, dumps it for people, and gets the redacted text.
func Format(f fmt.State, verb rune, exact, redacted func() string) {
	isPlainV := verb == 'v' && !f.Flag('+') && !f.Flag('#')
	text := redacted
	if isPlainV || strings.ContainsRune("sqxX", verb) {
		text = exact
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), text())
}
