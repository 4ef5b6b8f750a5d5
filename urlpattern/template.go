package urlpattern

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/traversal"
)

// A template is the destination of a [Rule], cut into its components.
//
// The URL parser does the cutting, and spells the fixed text. It is given the template
// with a marker word in place of each placeholder, and its result is cut at the markers:
//
//	template       https://{t}.EXAMPLE.org/a b/{0}
//	parsed         https://slot0x.example.org/a%20b/slot0x
//	origin         "https://" {t} ".example.org"
//	path           "/a%20b/" {0} ""
type template struct {
	origin, path, query, fragment stencil

	keepsOrigin bool // the template is a path
	dropsQuery  bool // the template's query ends with "?"
	hasFragment bool
	pairNames   nameTree
}

// A stencil is one component of a template: fixed text with placeholders in it.
type stencil struct {
	placeholders []placeholder
	rest         string // the text after the last placeholder
}

func (s *stencil) isEmpty() bool { return len(s.placeholders) == 0 && s.rest == "" }

type placeholder struct {
	before    string // the text since the last placeholder
	group     groupRef
	offset    int  // in the template
	isSegment bool // a slash comes before it, and a slash or nothing after it
}

// A templateParser hands out a template's placeholders as it meets their markers.
type templateParser struct {
	marker  string
	pending []placeholder
}

func parseTemplate(from *compiled, text string) (*template, *Error) {
	if len(text) > maxLength {
		return nil, tooLong(NoComponent)
	}
	p := templateParser{marker: markerFor(text)}
	marked, fault := p.mark(from, text)
	if fault != nil {
		return nil, fault.in(componentAt(text, fault.Offset), 0)
	}
	t := &template{keepsOrigin: strings.HasPrefix(text, "/")}
	u, fault := p.parse(marked)
	if fault != nil {
		return nil, fault
	}
	if fault := p.checkPlaces(u); fault != nil {
		return nil, fault
	}

	query, hasQuery := u.Query()
	query, endsWithMark := strings.CutSuffix(query, "?")
	t.dropsQuery = endsWithMark || (hasQuery && query == "")
	form.Each(query, form.AsBytes, func(name, _ string) bool {
		t.pairNames.add(name)
		return true
	})
	fragment, hasFragment := u.Fragment()
	t.hasFragment = hasFragment

	t.origin = p.cut(originOf(u))
	t.path = p.cut(u.Pathname())
	t.query = p.cut(query)
	t.fragment = p.cut(fragment)
	for _, inHost := range t.origin.placeholders {
		if inHost.group.isOptional() {
			return nil, faultAt(inHost.offset, "an optional group cannot stand in a host").in(Hostname, 0)
		}
	}
	return t, nil
}

// markerFor returns a word that the parser leaves alone in every component, and that
// the template does not have. No two copies of it can overlap.
func markerFor(text string) string {
	text = strings.ToLower(text)
	for n := 0; ; n++ {
		if marker := "slot" + strconv.Itoa(n) + "x"; !strings.Contains(text, marker) {
			return marker
		}
	}
}

// mark returns the template with the marker in place of each placeholder.
func (p *templateParser) mark(from *compiled, text string) (string, *Error) {
	var marked strings.Builder
	pathStart := pathStartOf(text)
	for i := 0; i < len(text); i++ {
		if text[i] != '{' {
			if reason := whyNotFixedText(from, text[i:], i >= pathStart); reason != "" {
				return "", faultAt(i, reason)
			}
			marked.WriteByte(text[i])
			continue
		}
		name, _, isClosed := strings.Cut(text[i+1:], "}")
		if !isClosed {
			return "", faultAt(i, "this { is not closed; write %7B to have one")
		}
		group, reason := from.findGroup(name)
		if reason != "" {
			return "", faultAt(i, reason)
		}
		p.pending = append(p.pending, placeholder{group: group, offset: i})
		marked.WriteString(p.marker)
		i += len(name) + len("}")
		if reason := whyNotAfter(group, ascii.At(text, i+1)); reason != "" {
			return "", faultAt(i+1, reason)
		}
	}
	return marked.String(), nil
}

// pathStartOf returns where a template's authority ends, or 0 if it has none.
func pathStartOf(text string) int {
	colon := strings.Index(text, "://")
	if colon < 0 || text[0] == '/' {
		return 0
	}
	return ascii.Authority.Span(text, colon+len("://"))
}

// parse parses a marked template. A path gets a stand-in origin.
func (p *templateParser) parse(marked string) (*weburl.URL, *Error) {
	afterScheme, isAbsolute := strings.CutPrefix(marked[scheme.Length(marked):], "://")
	hasHost := isAbsolute && ascii.Authority.Span(afterScheme, 0) > 0
	isPath := strings.HasPrefix(marked, "/") && !strings.HasPrefix(marked, "//")
	if !hasHost && !isPath {
		return nil, faultAt(0, "a template starts with a scheme, :// and a host, or else with one slash")
	}
	// The parser would resolve a "..", and might remove a marker with it.
	pathEnd := min(ascii.IndexOrEnd(marked, '?'), ascii.IndexOrEnd(marked, '#'))
	if traversal.CanClimb(percent.Decode(strings.TrimRight(marked[:pathEnd], " "), false)) {
		return nil, faultAt(-1, `a template cannot have a ".." segment`).in(Pathname, 0)
	}
	if isPath {
		marked = "https://h" + marked
	}
	u, err := weburl.Parse(marked)
	if cause, failed := errors.AsType[weburl.Cause](err); failed {
		return nil, causedFault(-1, "the template is no URL: "+cause.Error(), cause).in(Hostname, 0)
	}
	return u, nil
}

// checkPlaces refuses a placeholder where a request must not have a say.
func (p *templateParser) checkPlaces(u *weburl.URL) *Error {
	hasMarker := func(text string) bool { return strings.Contains(text, p.marker) }
	isMarkedPunycode := func(label string) bool { return strings.HasPrefix(label, "xn--") && hasMarker(label) }
	labels := strings.Split(strings.TrimRight(u.Hostname(), "."), ".")
	switch {
	case strings.Count(u.Href(), p.marker) != len(p.pending), slices.ContainsFunc(labels, isMarkedPunycode):
		return faultAt(-1, "a host that has a placeholder must be written in plain ASCII").in(Hostname, 0)
	case hasMarker(u.Scheme()):
		return faultAt(-1, "a placeholder cannot stand in the scheme").in(Protocol, 0)
	case hasMarker(u.Username() + ":" + u.Password()):
		return faultAt(-1, "a placeholder cannot stand in the credentials").in(Username, 0)
	case hasMarker(labels[len(labels)-1]):
		reason := "a request must not choose the host's last label; to start the path there, write a slash first"
		return faultAt(-1, reason).in(Hostname, 0)
	}
	for name := range u.QueryPairs() {
		if hasMarker(name) {
			return faultAt(-1, "a placeholder can be a pair's value, but not its name").in(Search, 0)
		}
	}
	return nil
}

// cut cuts the next component at its markers.
func (p *templateParser) cut(text string) (s stencil) {
	for {
		before, after, found := strings.Cut(text, p.marker)
		if !found {
			s.rest = text
			return s
		}
		next := p.pending[0]
		p.pending = p.pending[1:]
		next.before = before
		next.isSegment = strings.HasSuffix(before, "/") && (after == "" || after[0] == '/')
		s.placeholders = append(s.placeholders, next)
		text = after
	}
}

// originOf returns all that comes before the path of a URL that has a host.
func originOf(u *weburl.URL) string {
	authority := len(u.Protocol()) + len("//")
	return u.Href()[:ascii.Authority.Span(u.Href(), authority)]
}

// componentAt says roughly where an offset of a template is, for an error.
func componentAt(text string, offset int) Component {
	before := text[:offset]
	_, afterScheme, isAbsolute := strings.Cut(before, "://")
	switch {
	case strings.Contains(before, "#"):
		return Hash
	case strings.Contains(before, "?"):
		return Search
	case isAbsolute && text[0] != '/' && !strings.Contains(afterScheme, "/"):
		return Hostname
	}
	return Pathname
}
