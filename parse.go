package weburl

import (
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/whitespace"
)

// MaxLength is the most bytes that an input, or the URL made from it, may have.
const MaxLength = 64 << 20

// Parse parses an absolute URL as a browser does. Its error is an [*Error].
// Use [URL.Parse] for input that may be relative.
func Parse(input string) (*URL, error) {
	// This is small enough to inline, which lets the URL stay on the caller's stack.
	return new(URL).parse(input, nil)
}

// MustParse is [Parse] for input that is known to be good. It panics on an error.
func MustParse(input string) *URL {
	u, err := Parse(input)
	if err != nil {
		panic(err)
	}
	return u
}

// Parse parses ref with u as its base, as a browser reads a link on the page
// at u. A nil or zero u is no base. Its error is an [*Error].
func (u *URL) Parse(ref string) (*URL, error) {
	return new(URL).parse(ref, u)
}

// CanParse reports whether [Parse] would succeed, without building the URL.
func CanParse(input string) bool { return (*URL)(nil).CanParse(input) }

// CanParse reports whether [URL.Parse] would succeed, without building the URL.
func (u *URL) CanParse(ref string) bool {
	var p parser
	// Nothing grows 32-fold, so short input cannot give a result that is too long.
	p.dryRun = len(ref) < MaxLength/64 && (u == nil || len(u.href) < MaxLength/2)
	return p.parse(ref, u)
}

// runMachine is parse without the shortcuts.
func (u *URL) runMachine(input string, base *URL) (*URL, error) {
	var p parser
	if !p.parse(input, base) {
		return nil, p.error(input)
	}
	*u = p.url
	return u, nil
}

// parse is the basic URL parser. It leaves its result in p.url or p.failure.
// https://url.spec.whatwg.org/#concept-basic-url-parser
func (p *parser) parse(input string, base *URL) bool {
	if len(input) > MaxLength {
		return p.fail(ErrTooLong, -1)
	}
	if base != nil && base.isZero() {
		base = nil
	}
	p.input = whitespace.TrimStart(input)
	p.trimmed = len(input) - len(p.input)
	p.input = whitespace.TrimEnd(p.input)
	escapes, tabs := scan.Survey(p.input)
	if p.growth = 2 * escapes; tabs > 0 {
		p.input = whitespace.RemoveTabs(p.input)
	}
	return p.schemeState(base) && (p.dryRun || p.finish(len(p.input), ""))
}

// finish completes p.url with the text up to input[end], followed by tail.
func (p *parser) finish(end int, tail string) bool {
	p.url.href = p.text(end, tail)
	if !p.url.hasHost() {
		p.url.fixPathGuard()
	}
	return len(p.url.href) <= MaxLength || p.fail(ErrTooLong, -1)
}

// error returns the failure, with its offset into the original input.
func (p *parser) error(original string) error {
	err := &Error{Cause: p.failure, Offset: p.failedAt, Fatal: true}
	if err.Offset >= 0 {
		c := whitespace.NewCursor(original, p.trimmed)
		err.Offset = c.Seek(p.failedAt)
	}
	return err
}
