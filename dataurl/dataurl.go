// Package dataurl reads and writes data: URLs, as the Fetch Standard defines them.
// https://fetch.spec.whatwg.org/#data-urls
package dataurl

import (
	"encoding/base64"
	"errors"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/refusal"
)

// The errors of this package. None holds the input.
var (
	ErrNotDataURL = errors.New("dataurl: the URL's scheme is not data")
	ErrNoComma    = errors.New("dataurl: no comma separates the type from the body")
	ErrBase64     = errors.New("dataurl: the body is not valid base64")
	ErrMIMEType   = errors.New("dataurl: a MIME type is type/subtype, with any parameters after a semicolon")
	ErrTypeInURL  = errors.New("dataurl: a URL would lose or change part of the MIME type, " +
		"such as a comma, a # or text beyond ASCII")
)

// Data is what a data: URL holds.
type Data struct {
	MIMEType MIMEType
	Body     []byte
}

// Parse decodes a data: URL. The body includes the query, and not the fragment.
// A type that is absent or malformed is "text/plain;charset=US-ASCII".
// https://fetch.spec.whatwg.org/#data-url-processor
func Parse(u *weburl.URL) (*Data, error) {
	if u == nil || u.Scheme() != "data" {
		return nil, ErrNotDataURL
	}
	header, body, ok := strings.Cut(u.WithoutFragment().Href()[len("data:"):], ",")
	if !ok {
		return nil, ErrNoComma
	}
	mimeType, isBase64 := parseHeader(header)
	if !isBase64 {
		decoded := make([]byte, len(body))
		n, _ := percent.DecodeInto(decoded, body, false)
		return &Data{mimeType, decoded[:n]}, nil
	}
	decoded, err := decodeBase64(percent.Decode(body, false))
	if err != nil {
		return nil, ErrBase64
	}
	return &Data{mimeType, decoded}, nil
}

func parseHeader(header string) (mimeType MIMEType, isBase64 bool) {
	header = strings.Trim(header, " ")
	semicolon := strings.LastIndexByte(header, ';')
	lastParameter := strings.TrimLeft(header[semicolon+1:], " ")
	isBase64 = semicolon >= 0 && strings.EqualFold(lastParameter, "base64")
	if isBase64 {
		header = header[:semicolon]
	}
	if strings.HasPrefix(header, ";") {
		header = "text/plain" + header
	}
	mimeType, err := ParseMIMEType(header)
	if err != nil {
		mimeType = MIMEType{"text", "plain", []Parameter{{"charset", "US-ASCII"}}}
	}
	return mimeType, isBase64
}

// decodeBase64 allows whitespace, and padding that is absent.
// https://infra.spec.whatwg.org/#forgiving-base64-decode
func decodeBase64(text string) ([]byte, error) {
	for _, space := range []string{" ", "\t", "\n", "\f", "\r"} {
		text = strings.ReplaceAll(text, space, "")
	}
	if len(text)%4 == 0 {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "="), "=")
	}
	return base64.RawStdEncoding.DecodeString(text)
}

// New returns a base64 data: URL from which [Parse] gives back the type and the
// body. The type is read by [ParseMIMEType]. The URL may have [weburl.MaxLength] bytes.
func New(mimeType string, body []byte) (*weburl.URL, error) {
	parsed, err := ParseMIMEType(mimeType)
	if err != nil {
		return nil, err
	}
	header := "data:" + parsed.String() + ";base64,"
	// A URL without a body shows whether the type reads back.
	empty, _ := weburl.Parse(header)
	again, err := Parse(empty)
	if err != nil || again.MIMEType.String() != parsed.String() {
		return nil, ErrTypeInURL
	}
	if len(body) > weburl.MaxLength {
		return nil, refusal.For(weburl.ErrTooLong)
	}
	return weburl.Parse(string(base64.StdEncoding.AppendEncode([]byte(header), body)))
}
