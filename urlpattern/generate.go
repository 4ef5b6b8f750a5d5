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
// refused in a pathname. "a/b" is refused too unless its group spans segments, as
// web-platform-tests wants; a [Rule] can carry "a%2Fb".
//
// In the path of a scheme that is not special, a space stays a space, and the URL
// parser trims one that ends a URL.
//
// An optional last slash, as in "/u/:id{/}?", is left out. Other fixed text with a
// modifier, as in "{s}?", is an error, since no value decides it.
func (p *Pattern) Generate(c Component, values map[string]string) (string, error) {
	component := p.get().component(c)
	if component == nil {
		return "", faultAt(-1, "the pattern is zero, or has no such component").in(c, 0)
	}
	text, spans, fault := component.fill(c, values)
	if fault == nil {
		fault = component.checkReadsBack(c, text, spans)
	}
	if fault != nil {
		return "", fault.in(c, 0)
	}
	return text, nil
}

// fill writes the component with an encoded value for each group, and says where those are.
func (c *component) fill(which Component, values map[string]string) (text string, spans []int32, fault *Error) {
	var b strings.Builder
	for i := range c.parts {
		p := &c.parts[i]
		if p.kind == fixedText {
			isLastSlash := which == Pathname && i == len(c.parts)-1 && p.prefix == "/" && p.isOptional()
			if p.modifier != 0 && !isLastSlash {
				return "", nil, faultAt(-1, "no value says how often to write fixed text that has a modifier")
			}
			if !isLastSlash || b.Len() == 0 {
				b.WriteString(p.prefix)
			}
			continue
		}

		value, isGiven := values[p.name]
		encoded, err := c.encodeValue(which, p, value)
		switch {
		case err != nil:
			reason := "the group " + strconv.Quote(p.name) + " cannot hold its value"
			return "", nil, causedFault(-1, reason, err)
		case !isGiven && p.isOptional():
			spans = append(spans, -1, -1)
		case !isGiven:
			return "", nil, faultAt(-1, "the group "+strconv.Quote(p.name)+" needs a value")
		default:
			start := b.Len() + len(p.prefix)
			spans = append(spans, int32(start), int32(start+len(encoded)))
			b.WriteString(p.prefix + encoded + p.suffix)
		}
	}
	return b.String(), spans, nil
}

// checkReadsBack holds that matching text finds the groups at the wanted spans, and
// that a URL would keep the text as it is.
func (c *component) checkReadsBack(which Component, text string, want []int32) *Error {
	got := make([]int32, len(want))
	if !ascii.KeptByC0Control.HasAll(text) || !c.match(text, got) {
		return faultAt(-1, "the values do not match their groups")
	}
	for i := 0; i < len(want); i += 2 {
		bothEmpty := want[i] < 0 && got[i] == got[i+1]
		if !bothEmpty && (want[i] != got[i] || want[i+1] != got[i+1]) {
			return faultAt(-1, "the result would be matched with other values")
		}
	}
	if c.groups == 0 {
		return nil
	}
	// As a link, a path that starts with "//" would name a host.
	gainsHost := which == Pathname && strings.HasPrefix(text, "//") && !strings.HasPrefix(c.parts[0].prefix, "//")
	if gainsHost || !keepsItsShape(which, text) {
		return faultAt(-1, wouldBeRespelled)
	}
	return nil
}

var errNotKept = errors.New("the value would not be read back")

// encodeValue spells a value for the group p, unless [Match.Decoded] would not give it back.
func (c *component) encodeValue(which Component, p *part, value string) (encoded string, err error) {
	switch {
	case len(value) > weburl.MaxLength/3/maxGroups:
		return "", weburl.ErrTooLong
	case which == Pathname && p.kind == segment && !p.repeats() && strings.Contains(value, "/"):
		return "", errNotKept
	case which == Hostname && !ascii.Valid(value):
		encoded, err = encodeHostname(value)
	case which == Hostname || which == Protocol || which == Port:
		encoded = value
	case which != Pathname:
		encoded = percent.Encode(value, ascii.KeptByRFC3986)
	default:
		encoded = percent.Encode(value, ascii.KeptInSegment)
		if !p.staysInSegment || p.repeats() {
			encoded = strings.ReplaceAll(encoded, "%2F", "/")
		}
		if c.syntax == &opaqueSyntax {
			encoded = strings.ReplaceAll(encoded, "%20", " ") // as an opaque path has it
		}
		if c.syntax == &opaqueSyntax && !strings.HasPrefix(c.parts[0].prefix, "/") {
			encoded = strings.ReplaceAll(encoded, "%2B", "+") // "tel:+1" has no segments, and needs its plus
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
// and leave it alone.
func keepsItsShape(c Component, text string) bool {
	if c != Pathname {
		canonical, err := usualSyntax[c].canonical(text)
		return err == nil && canonical == text
	}
	return !scan.HasDotSegment(text)
}
