package urlpattern

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/form"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/traversal"
)

// A Rule rewrites the URLs that match a pattern, as a gateway or a table of redirects
// does. It may be copied, and any number of goroutines may use one at once. A nil or
// zero Rule refuses every match.
//
// A Rule does not marshal. Store its pattern and its template.
type Rule struct {
	_    [0]func() // == would be false for equal rules
	from *compiled
	to   *template // behind a pointer, so that printing a Rule shows no password
}

// NewRule returns the rule that takes a match of from to the URL that a template describes.
//
// The template is an absolute URL with a host, or a path from the root, in plain URL
// syntax. In it {name} stands for a group of the pattern's hostname or pathname, and {0}
// for the pathname's only unnamed group. A placeholder may stand in the host, the path,
// a pair's value or the fragment, any number of times:
//
//	from /p/:id         to /product/{id}?ref=short
//	from /api{/*}?      to http://backend:8080/v2/{0}
//	from /t/:tenant     to https://{tenant}.example.org
//
// NewRule refuses all that it can know to be wrong: an unknown or ambiguous name,
// another tool's placeholder such as ":id", "$1" or "{path}*", a ".." segment, a backslash, a stray
// "%", and a placeholder that would let a request choose the host's last label. The
// error is an [*Error], whose offset is into the template.
func NewRule(from *Pattern, to string) (*Rule, error) {
	if from.get() == nil {
		return nil, faultAt(-1, "the pattern is nil or zero")
	}
	template, err := parseTemplate(from.compiled, to)
	if err != nil {
		return nil, err
	}
	return &Rule{from: from.compiled, to: template}, nil
}

// Apply fills the template from m, which must be a match of the rule's pattern.
//
//   - A value keeps its spelling in its own component, so "a%2Fb" stays in a path.
//     Elsewhere it is data, and is encoded anew. A path's slashes survive in a fragment.
//     In a host, a value from the path must be one ASCII label, and is put in lower case.
//   - An absent group that is a whole segment takes its slash along. A value and the
//     template never double a slash between them, or make an escape together.
//   - The template's pairs come first. The request's follow as they are written, less
//     the names that the template sets. A last "?" in the template drops the request's.
//   - A template's name covers the spellings that backends take for it. "user_id" covers
//     "USER.ID", "+user_id", "user_id[]" and "[user_id]", but not "userid". "a[b]" covers
//     "a" and "a[b][c]", but not "a[c]".
//   - The request's fragment stays, unless the template has one.
//   - A template that is a path keeps the request's origin, and its result never has a
//     path that starts with "//". The request's credentials never carry over.
//
// The error is an [*Error]. It wraps [ErrDotSegment] for a path that could climb once a
// backend decodes it, such as "/v2/..%2Fadmin".
func (r *Rule) Apply(m Match) (*weburl.URL, error) {
	if r == nil || r.to == nil || m.pattern != r.from {
		return nil, faultAt(-1, "the rule is zero, or the match is not of its pattern")
	}
	text, fault := r.to.appendOrigin(make([]byte, 0, 256), &m)
	if fault != nil {
		return nil, fault.in(Hostname, 0)
	}
	pathStart := len(text)
	text = r.to.appendPath(text, &m)
	pathEnd := len(text)
	text = r.to.appendQuery(text, &m)
	text = r.to.appendFragment(text, &m)
	return parseResult(string(text), pathStart, pathEnd)
}

// parseResult parses a filled template. It refuses one whose host or path the parser
// respells, as values have then made more than they were meant to: a "." segment, say.
func parseResult(text string, pathStart, pathEnd int) (*weburl.URL, error) {
	path := text[pathStart:pathEnd]
	if traversal.CanClimb(percent.Decode(path, false)) {
		return nil, causedFault(-1, "the path could climb once it is decoded", ErrDotSegment).in(Pathname, 0)
	}
	u, err := weburl.Parse(text)
	if err != nil {
		cause, _ := errors.AsType[weburl.Cause](err)
		fault := causedFault(-1, "the result is no URL: "+cause.Error(), cause)
		if cause == weburl.ErrTooLong {
			return nil, fault
		}
		return nil, fault.in(Hostname, 0) // nothing after the host can fail
	}
	if !strings.HasPrefix(u.Href(), text[:pathStart]) {
		return nil, faultAt(-1, wouldBeRespelled).in(Hostname, 0)
	}
	if u.Pathname() != path {
		return nil, faultAt(-1, wouldBeRespelled).in(Pathname, 0)
	}
	return u, nil
}

// valueOf returns a group's text in the match. Placeholders can multiply a long value, so
// once dst is too long to parse, every value is empty.
func (m *Match) valueOf(g groupRef, dst []byte) (value string, isPresent bool) {
	if len(dst) > weburl.MaxLength {
		return "", true
	}
	return m.Group(g.component, g.name)
}

// dataOf decodes a value that moves to another component.
func dataOf(g groupRef, value string) string {
	if g.component == Hostname {
		return unicodeLabels(value)
	}
	return percent.Decode(value, false)
}

func (t *template) appendOrigin(dst []byte, m *Match) ([]byte, *Error) {
	if t.keepsOrigin {
		return appendOriginOf(dst, m)
	}
	for _, p := range t.origin.placeholders {
		dst = append(dst, p.before...)
		value, _ := m.valueOf(p.group, dst)
		if p.group.component == Hostname && value != "" {
			dst = append(dst, value...)
			continue
		}
		label := percent.Decode(value, false)
		if !isLabel(label) {
			return nil, faultAt(-1, "the value of "+p.group.String()+" is not one ASCII label")
		}
		dst = ascii.AppendLower(dst, label)
	}
	return append(dst, t.origin.rest...), nil
}

// isLabel reports whether s can stand in a host without adding a label to it or ending it.
func isLabel(s string) bool { return ascii.IsPlainName(s) && !strings.Contains(s, ".") }

// appendOriginOf appends the scheme, the host and the port that were matched.
func appendOriginOf(dst []byte, m *Match) ([]byte, *Error) {
	protocol, hostname := m.input.text(Protocol), m.input.text(Hostname)
	if hostname == "" && protocol != "file" {
		return nil, faultAt(-1, "the template is a path, and the match has no host to put before it")
	}
	dst = append(dst, protocol...)
	dst = append(dst, "://"...)
	dst = append(dst, hostname...)
	if port := m.input.text(Port); port != "" {
		dst = append(dst, ':')
		dst = append(dst, port...)
	}
	return dst, nil
}

func (t *template) appendPath(dst []byte, m *Match) []byte {
	start := len(dst)
	for _, p := range t.path.placeholders {
		value, isPresent := m.valueOf(p.group, dst)
		if !isPresent && p.isSegment {
			dst = appendFixed(dst, start, strings.TrimSuffix(p.before, "/"))
			continue
		}
		dst = appendFixed(dst, start, p.before)
		if p.group.component == Pathname {
			// Only a backslash changes. It comes from a URL that is not special, where it is no slash.
			dst = appendApart(dst, percent.Encode(withoutDoubledSlash(dst, value), ascii.KeptInRawPath))
		} else {
			dst = appendApart(dst, percent.Encode(dataOf(p.group, value), ascii.KeptInSegment))
		}
	}
	dst = appendFixed(dst, start, t.path.rest)

	if len(dst) == start && !t.path.isEmpty() {
		return append(dst, '/') // an absent group took the only slash along
	}
	// A redirect may send this path alone, and a browser would take "//x" for a host.
	if t.keepsOrigin {
		afterSlashes := bytes.TrimLeft(dst[start:], "/")
		dst = append(dst[:start+len("/")], afterSlashes...)
	}
	return dst
}

// appendFixed appends the template's own text to the component at dst[start:]. If that
// ends with a slash where a value stands, the text does not add another.
func appendFixed(dst []byte, start int, text string) []byte {
	if len(dst) > start && dst[len(dst)-1] == '/' {
		text = strings.TrimPrefix(text, "/")
	}
	return appendApart(dst, text)
}

// appendApart appends text so that it completes no escape. After the value "x%2", the
// text "feed" would make an encoded slash, so the stray "%" becomes "%25" first.
func appendApart(dst []byte, text string) []byte {
	for _, stray := range [...]int{len(dst) - len("%"), len(dst) - len("%2")} {
		if dst[stray] == '%' && percent.IsEscape(string(dst[stray:])+text[:min(2, len(text))], 0) {
			dst = slices.Insert(dst, stray+len("%"), '2', '5')
			break
		}
	}
	return append(dst, text...)
}

// withoutDoubledSlash removes a value's first slashes if it is to follow one.
func withoutDoubledSlash(dst []byte, value string) string {
	if dst[len(dst)-1] == '/' {
		return strings.TrimLeft(value, "/")
	}
	return value
}

func (t *template) appendQuery(dst []byte, m *Match) []byte {
	keepsQuery := !t.dropsQuery && m.input.has(Search)
	if t.query.isEmpty() && !keepsQuery {
		return dst
	}
	dst = append(dst, '?')
	if t.query.isEmpty() {
		return append(dst, m.input.text(Search)...)
	}

	for _, p := range t.query.placeholders {
		dst = append(dst, p.before...)
		value, _ := m.valueOf(p.group, dst)
		dst = append(dst, percent.Encode(dataOf(p.group, value), ascii.KeptByRFC3986)...)
	}
	dst = append(dst, t.query.rest...)
	if !keepsQuery {
		return dst
	}

	isSetByTemplate := func(name, _ string) bool { return t.pairNames.clashesWith(name) }
	form.Keep(m.input.text(Search), form.AsBytes, isSetByTemplate, func(pairs string) {
		if pairs != "" {
			dst = append(dst, '&')
			dst = append(dst, pairs...)
		}
	})
	return dst
}

func (t *template) appendFragment(dst []byte, m *Match) []byte {
	if !t.hasFragment && !m.input.has(Hash) {
		return dst
	}
	dst = append(dst, '#')
	if !t.hasFragment {
		return append(dst, m.input.text(Hash)...)
	}

	start := len(dst)
	for _, p := range t.fragment.placeholders {
		dst = appendFixed(dst, start, p.before)
		value, _ := m.valueOf(p.group, dst)
		// Each segment is data by itself, so "a/b%2Fc" keeps both its slash and its escape.
		separator := ""
		for segment := range strings.SplitSeq(withoutDoubledSlash(dst, value), "/") {
			dst = append(dst, separator...)
			dst = append(dst, percent.Encode(dataOf(p.group, segment), ascii.KeptByRFC3986)...)
			separator = "/"
		}
	}
	return appendFixed(dst, start, t.fragment.rest)
}
