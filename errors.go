package weburl

import (
	"cmp"
	"strconv"
)

// An Error says what is wrong with an input, and where. It never holds the
// input, which may contain a password.
type Error struct {
	Cause Cause
	// Offset is the byte of the input, as it was given, where the problem is.
	// It is -1 when no one byte is to blame.
	Offset int
	// Fatal is false only for a validation error that the parser recovers from.
	Fatal bool
}

// Error returns a sentence, followed by the cause's name and the offset.
func (e *Error) Error() string {
	place := ""
	if e.Offset >= 0 {
		place = " at byte " + strconv.Itoa(e.Offset)
	}
	return "weburl: " + e.Cause.Error() + " (" + string(e.Cause) + place + ")"
}

// Unwrap returns the cause, for [errors.Is].
func (e *Error) Unwrap() error { return e.Cause }

func fatalAt(cause Cause, offset int) *Error {
	return &Error{Cause: cause, Offset: offset, Fatal: true}
}

// refuse returns an error that has no place in an input.
func refuse(cause Cause) error { return fatalAt(cause, -1) }

// A Cause is the name of a problem. Test for one with [errors.Is].
type Cause string

// Error describes the problem in a sentence, or gives the name of a cause that is not this package's.
func (c Cause) Error() string { return cmp.Or(sentences[c], string(c)) }

// The standard's validation errors that can make parsing fail.
// https://url.spec.whatwg.org/#validation-error
const (
	ErrMissingScheme              Cause = "missing-scheme-non-relative-URL"
	ErrHostMissing                Cause = "host-missing"
	ErrHostInvalidCodePoint       Cause = "host-invalid-code-point"
	ErrDomainToASCII              Cause = "domain-to-ASCII"
	ErrPortInvalid                Cause = "port-invalid"
	ErrPortOutOfRange             Cause = "port-out-of-range"
	ErrIPv4TooManyParts           Cause = "IPv4-too-many-parts"
	ErrIPv4NonNumericPart         Cause = "IPv4-non-numeric-part"
	ErrIPv4OutOfRangePart         Cause = "IPv4-out-of-range-part"
	ErrIPv6Unclosed               Cause = "IPv6-unclosed"
	ErrIPv6InvalidCompression     Cause = "IPv6-invalid-compression"
	ErrIPv6MultipleCompression    Cause = "IPv6-multiple-compression"
	ErrIPv6InvalidCodePoint       Cause = "IPv6-invalid-code-point"
	ErrIPv6TooManyPieces          Cause = "IPv6-too-many-pieces"
	ErrIPv6TooFewPieces           Cause = "IPv6-too-few-pieces"
	ErrIPv4InIPv6TooManyPieces    Cause = "IPv4-in-IPv6-too-many-pieces"
	ErrIPv4InIPv6InvalidCodePoint Cause = "IPv4-in-IPv6-invalid-code-point"
	ErrIPv4InIPv6OutOfRangePart   Cause = "IPv4-in-IPv6-out-of-range-part"
	ErrIPv4InIPv6TooFewParts      Cause = "IPv4-in-IPv6-too-few-parts"
)

// The standard's validation errors that the parser always recovers from. [ParseAddress] refuses some of them.
const (
	ErrInvalidURLUnit        Cause = "invalid-URL-unit"
	ErrMissingSolidus        Cause = "special-scheme-missing-following-solidus"
	ErrInvalidReverseSolidus Cause = "invalid-reverse-solidus"
	ErrInvalidCredentials    Cause = "invalid-credentials"
	ErrFileDriveLetter       Cause = "file-invalid-Windows-drive-letter"
	ErrFileDriveLetterHost   Cause = "file-invalid-Windows-drive-letter-host"
	ErrDomainPercentEncoded  Cause = "domain-percent-encoded"
	ErrIPv4EmptyPart         Cause = "IPv4-empty-part"
	ErrIPv4TooFewParts       Cause = "IPv4-too-few-parts"
	ErrIPv4NonDecimalPart    Cause = "IPv4-non-decimal-part"
	ErrIPv4NonASCIIInput     Cause = "IPv4-non-ASCII-input"
	ErrIPv6PieceLeadingZero  Cause = "IPv6-piece-leading-zero"
)

// Causes that the standard does not name: limits, and refused operations.
const (
	ErrTooLong           Cause = "too-long"
	ErrTooManyPairs      Cause = "too-many-pairs"
	ErrLabelTooLong      Cause = "label-too-long"
	ErrZeroURL           Cause = "zero-URL"
	ErrSchemeInvalid     Cause = "scheme-invalid"
	ErrSchemeChange      Cause = "scheme-change"
	ErrOpaquePath        Cause = "opaque-path"
	ErrNoCredentialsPort Cause = "cannot-have-username-password-port"
	ErrHostnameHasPort   Cause = "hostname-has-port"
	ErrPortMissing       Cause = "port-missing"
	ErrInvalidSegment    Cause = "invalid-segment"
	ErrInvalidEndpoint   Cause = "invalid-endpoint"
	ErrNetURLHost        Cause = "net/url-host"
	ErrNetURLPath        Cause = "net/url-path"
	ErrNotText           Cause = "not-text"
	ErrInvalidEscape     Cause = "invalid-escape"
	ErrInvalidUTF8       Cause = "invalid-UTF-8"
	ErrNotFileURL        Cause = "not-file-URL"
	ErrFilePathRelative  Cause = "file-path-relative"
	ErrFilePathByte      Cause = "file-path-byte"
	ErrFilePathHost      Cause = "file-path-host"
	ErrFilePathUNC       Cause = "file-path-UNC"
	ErrFilePathName      Cause = "file-path-name"
	ErrSegmentRange      Cause = "segment-range"
	ErrSCPAddress        Cause = "scp-address"
	ErrNotOrigin         Cause = "not-origin"
	ErrOpaqueHost        Cause = "opaque-host"
	ErrJSONNotObject     Cause = "JSON-not-object"
	ErrJSONNested        Cause = "JSON-nested"
)

var sentences = map[Cause]string{
	ErrMissingScheme:              "the input has no scheme, and no base that it can be resolved against",
	ErrHostMissing:                "the host is missing",
	ErrHostInvalidCodePoint:       "the host has a character that no host may have",
	ErrDomainToASCII:              "the host is not a valid domain name",
	ErrPortInvalid:                "the port is not a number",
	ErrPortOutOfRange:             "the port is above 65535",
	ErrIPv4TooManyParts:           "the host ends in a number but has more than four parts",
	ErrIPv4NonNumericPart:         "the host ends in a number but has a part that is not one",
	ErrIPv4OutOfRangePart:         "a part of the IPv4 address is above 255",
	ErrIPv6Unclosed:               "the IPv6 address does not end with ]",
	ErrIPv6InvalidCompression:     "the IPv6 address starts with a single colon",
	ErrIPv6MultipleCompression:    "the IPv6 address has :: more than once",
	ErrIPv6InvalidCodePoint:       "the IPv6 address has a piece that is not one to four hex digits",
	ErrIPv6TooManyPieces:          "the IPv6 address is longer than eight pieces",
	ErrIPv6TooFewPieces:           "the IPv6 address is shorter than eight pieces and has no ::",
	ErrIPv4InIPv6TooManyPieces:    "the IPv6 address has no room left for its IPv4 ending",
	ErrIPv4InIPv6InvalidCodePoint: "the IPv6 address has an IPv4 ending that is not four plain decimal numbers",
	ErrIPv4InIPv6OutOfRangePart:   "the IPv6 address has an IPv4 ending with a part above 255",
	ErrIPv4InIPv6TooFewParts:      "the IPv6 address has an IPv4 ending with fewer than four parts",

	ErrInvalidURLUnit:        "this character must be percent-encoded or removed",
	ErrMissingSolidus:        "the scheme must be followed by exactly two slashes",
	ErrInvalidReverseSolidus: "a backslash stands where a slash belongs",
	ErrInvalidCredentials:    "a URL should not carry a username or password",
	ErrFileDriveLetter:       "a relative reference starts with a drive letter",
	ErrFileDriveLetterHost:   "a drive letter stands where the host belongs",
	ErrDomainPercentEncoded:  "the domain is percent-encoded",
	ErrIPv4EmptyPart:         "the IPv4 address has a trailing dot",
	ErrIPv4TooFewParts:       "the host ends in a number but has fewer than four parts",
	ErrIPv4NonDecimalPart:    "a part of the IPv4 address is hexadecimal or octal",
	ErrIPv4NonASCIIInput:     "the IPv4 address is written with characters that are not ASCII",
	ErrIPv6PieceLeadingZero:  "a piece of the IPv6 address has a leading zero",

	ErrTooLong:           "the input or its result is longer than 64 MiB",
	ErrTooManyPairs:      "the query has more than 1,000,000 pairs",
	ErrLabelTooLong:      "a label of the domain needs Punycode and has more than 256 characters",
	ErrZeroURL:           "the URL is nil or the zero value",
	ErrSchemeInvalid:     "a scheme is a letter followed by letters, digits, +, - or ., and in a URL a colon ends it",
	ErrSchemeChange:      "this URL cannot take that scheme",
	ErrOpaquePath:        "the URL has an opaque path, so it has no host or segments to edit",
	ErrNoCredentialsPort: "a file URL, or one without a host, cannot have a username, password or port",
	ErrHostnameHasPort:   "a hostname cannot include a port",
	ErrPortMissing:       "the URL has no port, and its scheme has no default",
	ErrInvalidSegment:    `a new path segment cannot be empty, "." or ".."`,
	ErrInvalidEndpoint: "an endpoint must stay under its base, " +
		`so it cannot have a host, a tab, a newline, or a "." or ".." segment in any spelling`,
	ErrNetURLHost: "net/url cannot carry a host that has %, a quote, a backtick or a brace, " +
		"or that goes with an opaque path",
	ErrNetURLPath:       "net/url would change the meaning of the path",
	ErrNotText:          "the database value is not text",
	ErrInvalidEscape:    "a % is not followed by two hex digits",
	ErrInvalidUTF8:      "the decoded bytes are not UTF-8",
	ErrNotFileURL:       "the URL's scheme is not file",
	ErrFilePathRelative: "the file path is not absolute; on Windows it needs a drive, or a server and a share",
	ErrFilePathByte:     "a file name cannot have a NUL or a separator in it",
	ErrFilePathHost:     "the host has no counterpart between a file path and a URL",
	ErrFilePathUNC: "a file URL without a host is local; " +
		"write a network path as file://server/share, with two slashes",
	ErrFilePathName:  "Windows would take a name in the path for another file, a device or a stream",
	ErrSegmentRange:  "the path has no such range of segments",
	ErrSCPAddress:    "user@host:path is the syntax of scp and git, not a URL; write ssh://user@host/path",
	ErrNotOrigin:     "an origin is null, or scheme://host with an optional port and no more; file has none",
	ErrOpaqueHost:    "the text of this opaque host would read back as another host",
	ErrJSONNotObject: "the input is not one well-formed JSON object",
	ErrJSONNested:    "a query cannot hold a nested object or array",
}
