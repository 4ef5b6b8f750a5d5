package urlpattern

import (
	"errors"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
)

// Generate returns the text of a component with values in place of its groups:
// "/books/:id" and {"id": "a b"} give "/books/a%20b". An optional group may have no
// value, and values that no group asks for are ignored.
//
// A value is data. The result matches the pattern, and [Match.Decoded] gives each
// value back; where no encoding achieves that, there is an [*Error]. So ".." is
// refused in a pathname, and so is "a/b" unless its group spans segments. Fixed
// text with a modifier, as in "{s}?", is an error, since no value decides it.
func (p *Pattern) Generate(c Component, values map[string]string) (string, error) {
	component := p.get().component(c)
	if component == nil {
		return "", faultAt(-1, "the pattern is zero, or has no such component").in(c, 0)
	}
	text, err := component.generate(c, values)
	if err != nil {
		return "", err.in(c, 0)
	}
	return text, nil
}

func (c *component) generate(which Component, values map[string]string) (string, *Error) {
	var b strings.Builder
	var want []int32 // the spans that matching must find
	for i := range c.parts {
		p := &c.parts[i]
		value, given := values[p.name]
		switch {
		case p.kind == fixedText && p.modifier != 0:
			return "", faultAt(-1, "no value says how often to write fixed text that has a modifier")
		case p.kind == fixedText:
			b.WriteString(p.prefix)
		case !given && p.isOptional():
			want = append(want, -1, -1)
		case !given:
			return "", faultAt(-1, "the group "+strconv.Quote(p.name)+" needs a value")
		default:
			encoded, err := c.encodeValue(which, p, value)
			if err != nil {
				return "", &Error{Offset: -1, Reason: "the group " + strconv.Quote(p.name) + " cannot hold its value", cause: err}
			}
			start := b.Len() + len(p.prefix)
			want = append(want, int32(start), int32(start+len(encoded)))
			b.WriteString(p.prefix + encoded + p.suffix)
		}
	}

	text, got := b.String(), make([]int32, len(want))
	if !c.match(text, got) {
		return "", faultAt(-1, "the values do not match their groups")
	}
	for i := 0; i < len(want); i += 2 {
		bothEmpty := want[i] < 0 && got[i] == got[i+1]
		if !bothEmpty && (want[i] != got[i] || want[i+1] != got[i+1]) {
			return "", faultAt(-1, "the result would be matched with other values")
		}
	}
	if len(want) > 0 && !keepsItsShape(which, text, c.parts[0].prefix) {
		return "", faultAt(-1, "a URL would not keep the result as it is")
	}
	return text, nil
}

var errNotKept = errors.New("the value would not be read back")

func (c *component) encodeValue(which Component, p *part, value string) (encoded string, err error) {
	switch {
	case len(value) > weburl.MaxLength/3/maxGroups:
		return "", weburl.ErrTooLong
	case which == Hostname && !ascii.Valid(value):
		encoded, err = encodeHostname(value)
	case which == Hostname || which == Protocol || which == Port:
		encoded = value
	case which != Pathname:
		encoded = percent.Encode(value, ascii.KeptByRFC3986)
	case p.kind == segment && !p.repeats() && strings.Contains(value, "/"):
		return "", errNotKept
	default:
		encoded = strings.ReplaceAll(percent.Encode(value, ascii.KeptInSegment), "%2F", "/")
		if c.syntax == &opaqueSyntax {
			encoded = strings.ReplaceAll(encoded, "%20", " ") // as an opaque path has it
		}
	}
	if err != nil {
		return "", err
	}
	decoded, err := decode(which, encoded)
	if err == nil && decoded != value {
		err = errNotKept
	}
	return encoded, err
}

// keepsItsShape reports whether the parser would read text as that component,
// and leave it alone. The pattern starts with the fixed text lead.
func keepsItsShape(c Component, text, lead string) bool {
	if c != Pathname {
		canonical, err := usualSyntax[c].canonical(text)
		return err == nil && canonical == text
	}
	for segment := range strings.SplitSeq(text, "/") {
		if n, dots := scan.LeadingDots(segment); dots > 0 && n == len(segment) {
			return false
		}
	}
	// As a link, a path that starts with "//" would name a host.
	return (!strings.HasPrefix(text, "//") || strings.HasPrefix(lead, "//"))
}
