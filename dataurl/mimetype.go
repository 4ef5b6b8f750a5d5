package dataurl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
)

// A MIMEType is a media type such as "text/html;charset=utf-8".
// https://mimesniff.spec.whatwg.org/#mime-type
type MIMEType struct {
	Type, Subtype string      // in lower case
	Parameters    []Parameter // in order, each name once
}

// A Parameter is one of a MIME type's. Its name is in lower case.
type Parameter struct{ Name, Value string }

const httpWhitespace = " \t\r\n"

// ParseMIMEType parses a MIME type as a browser does. Unlike mime.ParseMediaType,
// it passes over a parameter that is malformed or repeated.
// https://mimesniff.spec.whatwg.org/#parse-a-mime-type
func ParseMIMEType(text string) (MIMEType, error) {
	essence, rest, _ := strings.Cut(strings.Trim(text, httpWhitespace), ";")
	major, minor, _ := strings.Cut(strings.TrimRight(essence, httpWhitespace), "/")
	if !isToken(major) || !isToken(minor) {
		return MIMEType{}, ErrMIMEType
	}
	m := MIMEType{Type: strings.ToLower(major), Subtype: strings.ToLower(minor)}
	seen := map[string]bool{}
	for rest != "" {
		var p Parameter
		var hasValue bool
		p, hasValue, rest = cutParameter(rest)
		if !hasValue || !isToken(p.Name) || strings.ContainsFunc(p.Value, cannotBeQuoted) {
			continue
		}
		p.Name = strings.ToLower(p.Name)
		if !seen[p.Name] {
			seen[p.Name] = true
			m.Parameters = append(m.Parameters, p)
		}
	}
	return m, nil
}

// cutParameter reads the first parameter of text, and returns what follows its ";".
func cutParameter(text string) (p Parameter, hasValue bool, rest string) {
	text = strings.TrimLeft(text, httpWhitespace)
	unquoted, rest, _ := strings.Cut(text, ";")
	p.Name, p.Value, _ = strings.Cut(unquoted, "=")
	if !strings.HasPrefix(p.Value, `"`) {
		p.Value = strings.TrimRight(p.Value, httpWhitespace)
		return p, p.Value != "", rest
	}
	p.Value, rest = cutQuoted(text[len(p.Name)+len(`="`):])
	_, rest, _ = strings.Cut(rest, ";")
	return p, true, rest
}

// cutQuoted reads what follows an opening quote, up to the closing one or the end.
// https://fetch.spec.whatwg.org/#collect-an-http-quoted-string
func cutQuoted(text string) (value, rest string) {
	var b strings.Builder
	i := 0
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String(), text[i:]
}

func isToken(s string) bool {
	for _, c := range []byte(s) {
		if !ascii.Alphanumeric.Has(c) && strings.IndexByte("!#$%&'*+-.^_`|~", c) < 0 {
			return false
		}
	}
	return s != ""
}

func cannotBeQuoted(r rune) bool { return (r < ' ' && r != '\t') || r == 0x7F || r > 0xFF }

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// String returns the serialization, or "" for the zero MIMEType.
// https://mimesniff.spec.whatwg.org/#serialize-a-mime-type
func (m MIMEType) String() string {
	if m.Type == "" {
		return ""
	}
	var b strings.Builder
	b.WriteString(m.Type + "/" + m.Subtype)
	for _, p := range m.Parameters {
		if !isToken(p.Value) {
			p.Value = `"` + quoter.Replace(p.Value) + `"`
		}
		b.WriteString(";" + p.Name + "=" + p.Value)
	}
	return b.String()
}
