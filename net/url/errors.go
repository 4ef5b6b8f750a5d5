package url

import (
	"errors"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/printable"
	"github.com/weburl/weburl/internal/secret"
)

// maxEcho is the most bytes of the input that an error repeats.
const maxEcho = 200

var (
	errMaskedPart    = errors.New("the credentials, or another masked part, are malformed; percent-encode them")
	errRespelledHost = errors.New("a browser would respell the host")
)

// A respelledHost is errRespelledHost with the host's usual spelling.
type respelledHost string

func (h respelledHost) Error() string { return errRespelledHost.Error() + "; write it as " + string(h) }

// hostMayBeInPassword reports whether the host stands between userinfo and a later "@".
func hostMayBeInPassword(rawURL string) bool {
	p := cutURL(rawURL)
	return strings.Contains(p.authority, "@") && strings.Contains(p.path+p.query+p.fragment, "@")
}

func parseError(rawURL string, cause error) *Error {
	return &Error{Op: "parse", URL: rawURL, Err: cause}
}

// wrapped puts one of weburl's errors, which never hold the input, in an Error.
func wrapped(rawURL string, err error) error {
	if err == nil {
		return nil
	}
	secrets := secret.InInput(rawURL, true, weburl.CanParse)
	if failure, ok := err.(*weburl.Error); ok {
		failure.Offset = secret.SafeOffset(secrets, failure.Offset)
	}
	masked := secret.Replace(rawURL, secrets)
	return parseError(printable.Shorten(masked, maxEcho), err)
}

// sanitized rewrites the Error that net/url's parse gave for rawURL. Its cause
// may quote part of a password, so the cause is taken from the masked text.
func sanitized(rawURL string, err error, parse func(string) (*URL, error)) error {
	masked := secret.Replace(rawURL, secret.InInput(rawURL, true, weburl.CanParse))
	// Masking up to a later "@" hides the host, so the masked text would not give this cause again.
	host, isRespelled := errors.AsType[respelledHost](err)
	switch {
	case isRespelled && hostMayBeInPassword(rawURL):
		err = parseError(masked, errRespelledHost)
	case isRespelled:
		err = parseError(masked, host)
	case masked != rawURL:
		_, err = parse(masked)
	}
	failure, ok := errors.AsType[*Error](err)
	if !ok { // the masked text parses, so the fault was in a secret
		failure = parseError(masked, errMaskedPart)
	}
	failure.URL = printable.Shorten(failure.URL, maxEcho)
	if message := failure.Err.Error(); len(message) > maxEcho {
		failure.Err = errors.New(printable.Shorten(message, maxEcho))
	}
	return failure
}
