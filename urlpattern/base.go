package urlpattern

import (
	"strings"

	"github.com/weburl/weburl"
)

// pieces is the text of each component, before it is compiled or matched.
// https://urlpattern.spec.whatwg.org/#dictdef-urlpatterninit
type pieces [components]piece

type piece struct {
	text      string
	start     int // where the text is in what the caller gave
	present   bool
	inherited bool
}

func piecesOf(parts Parts) (result pieces, ok bool) {
	for c, text := range parts {
		if c >= components {
			return result, false
		}
		result[c] = piece{text: text, present: true}
	}
	return result, true
}

// A role says whether pieces are a pattern, or the input to match.
type role bool

const (
	asPattern role = true
	asInput   role = false
)

// complete drops the delimiters that the pieces may have, and fills them in from base.
// https://urlpattern.spec.whatwg.org/#process-a-urlpatterninit
func (ps *pieces) complete(base *weburl.URL, role role) {
	ps[Protocol].text = strings.TrimSuffix(ps[Protocol].text, ":")
	ps[Search].dropPrefix("?")
	ps[Hash].dropPrefix("#")
	if base == nil || base.IsZero() {
		return
	}
	fromBase := func(c Component) string {
		if role == asPattern {
			return escapePattern(componentOf(base, c))
		}
		return componentOf(base, c)
	}

	// A relative path goes below the base's directory.
	path := &ps[Pathname]
	if path.present && !base.HasOpaquePath() && !isAbsolutePath(path.text, role) {
		directory := fromBase(Pathname)
		directory = directory[:strings.LastIndexByte(directory, '/')+1]
		path.text = directory + path.text
		path.start -= len(directory)
	}
	// The base gives what comes before the first piece, in each of these orders.
	given := *ps
	inherit := func(order ...Component) {
		for _, c := range order {
			if given[c].present {
				return
			}
			ps[c] = piece{text: fromBase(c), present: true, inherited: true}
		}
	}
	inherit(Protocol, Hostname, Port, Pathname, Search, Hash)
	if role == asInput {
		inherit(Protocol, Hostname, Port, Username, Password)
	}
}

func (p *piece) dropPrefix(prefix string) {
	if text, found := strings.CutPrefix(p.text, prefix); found {
		p.text = text
		p.start += len(prefix)
	}
}

// https://urlpattern.spec.whatwg.org/#is-an-absolute-pathname
func isAbsolutePath(path string, role role) bool {
	if strings.HasPrefix(path, "/") {
		return true
	}
	return role == asPattern && (strings.HasPrefix(path, `\/`) || strings.HasPrefix(path, "{/"))
}

// componentOf returns the text that a pattern is matched against.
func componentOf(u *weburl.URL, c Component) (text string) {
	switch c {
	case Protocol:
		text = u.Scheme()
	case Username:
		text = u.Username()
	case Password:
		text = u.Password()
	case Hostname:
		text = u.Hostname()
	case Port:
		text = u.Port()
	case Pathname:
		text = u.Pathname()
	case Search:
		text, _ = u.Query()
	case Hash:
		text, _ = u.Fragment()
	}
	return text
}
