package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// A parser is the standard's state machine. Each state is a method that takes
// its position in the input, consumes a whole span, and calls the next state.
// A state that can fail returns false when it does. The larger states are in
// authority.go, hostparser.go, port.go and path.go.
//
// A state writes nothing for text that stays as it is. It tells the embedded
// serializer only what to drop, replace or encode, and notes offsets in url.
//
// https://url.spec.whatwg.org/#concept-basic-url-parser
type parser struct {
	serializer
	url  offsets
	kind scheme.Kind

	override  bool       // a setter is running one state: "?" and "#" end nothing
	validator *validator // nil unless validation errors are wanted

	scanned scanned // one scan of the input spares the later states most of theirs

	failure  Cause
	failedAt int
}

// scanned is what is known of the input. Its first schemeLength bytes could be a scheme. From
// start up to plainHost, the text is fit for a lower-case domain. Up to plainPath, no state has
// to encode or resolve it. A shortcut leaves schemeLength or start 0 if it has not looked.
type scanned struct{ schemeLength, start, plainHost, plainPath int }

// runMachine parses input into u. It goes on from the shortcut's scan, if there was one.
func (u *URL) runMachine(input string, base *URL, found scanned) (*URL, error) {
	var p parser
	p.scanned = found
	if !p.run(input, base) || !p.finish(u, len(p.input), "") {
		leadingSpaces := len(input) - len(whitespace.TrimStart(input))
		return nil, p.error(input, leadingSpaces)
	}
	return u, nil
}

// runFromPath is runMachine for input that the shortcut has found plain up to its path.
func (u *URL) runFromPath(input string, kind scheme.Kind, found scanned, pathStart int) (*URL, error) {
	var p parser
	p.input = whitespace.TrimEnd(input)
	p.kind = kind
	p.scanned = found
	p.url.hostStart = uint32(found.start)
	p.survey()
	p.pathStartState(pathStart)
	if !p.finish(u, len(p.input), "") {
		return nil, refuse(p.failure)
	}
	return u, nil
}

// run is the basic URL parser. It leaves the result in p, for finish to store.
// https://url.spec.whatwg.org/#concept-basic-url-parser
func (p *parser) run(input string, base *URL) bool {
	if len(input) > MaxLength {
		return p.fail(ErrTooLong, -1)
	}
	if base != nil && base.IsZero() {
		base = nil
	}
	p.input = whitespace.TrimEnd(whitespace.TrimStart(input))

	// The usual start, such as "https://" and no third slash, needs none of the states
	// before the authority. The test for a slash also rules out a tab, which could hide one.
	kind, afterPrefix := scheme.CommonPrefix(p.input)
	if kind.IsNetwork() && p.at(afterPrefix) > '/' && p.at(afterPrefix) != '\\' {
		p.kind = kind
		if p.scanned.start == 0 { // the shortcut has not scanned already
			p.scan(afterPrefix)
		}
		p.survey()
		return p.authorityState(afterPrefix)
	}
	if p.dryRun { // a dry run stops at the path, so a scan of all the input would be wasted
		p.input = whitespace.RemoveTabs(p.input)
		return p.schemeState(p.schemeEnd(), base)
	}

	// The scan starts where a host is likeliest to: after any scheme and its slashes.
	colon := p.schemeEnd()
	if colon < 0 && base == nil && p.validator == nil && !whitespace.IsTab(p.at(p.scanned.schemeLength)) {
		return p.noSchemeState(nil) // this fails whatever follows, unless a tab has cut a scheme in two
	}
	start := colon + len(":")
	if strings.HasPrefix(p.input[start:], "//") {
		start += len("//")
	}
	if p.scanned.start == 0 {
		p.scan(start)
	}
	hadTabs := p.survey()
	if hadTabs {
		p.scanned.schemeLength = 0 // removing them has moved the colon, or made a scheme
		colon = p.schemeEnd()
	}
	return p.schemeState(colon, base)
}

// schemeEnd returns where the colon after the input's scheme is, or -1.
// https://url.spec.whatwg.org/#scheme-start-state
func (p *parser) schemeEnd() int {
	if p.scanned.schemeLength == 0 {
		p.scanned.schemeLength = scheme.Length(p.input)
	}
	if n := p.scanned.schemeLength; n > 0 && p.at(n) == ':' {
		return n
	}
	return -1
}

// scan notes how much of the input is plain from start on.
func (p *parser) scan(start int) {
	p.scanned.start = start
	p.scanned.plainHost, p.scanned.plainPath = scan.HostAndPath(p.input, start)
}

// survey reads the input beyond the plain text. It reserves room for what may need
// encoding there, and removes tabs and newlines, reporting whether there were any.
func (p *parser) survey() (hadTabs bool) {
	return p.scanned.plainPath < len(p.input) && p.surveyRest()
}

// surveyRest is apart from survey so that the usual case, in which all is plain, costs no call.
func (p *parser) surveyRest() (hadTabs bool) {
	escapes, tabs := scan.Survey(p.input[p.scanned.plainPath:])
	p.reserve(escapes * escapeGrowth)
	if tabs > 0 {
		p.input = whitespace.RemoveTabs(p.input)
		p.scan(p.scanned.start) // a tab may have hidden a dot segment, as in "%\t2e"
	}
	return tabs > 0
}

// escapeGrowth is how many bytes percent-encoding adds to the one that it replaces.
const escapeGrowth = len("%00") - 1

// finish stores the URL in u: the text up to input[end], followed by tail.
func (p *parser) finish(u *URL, end int, tail string) bool {
	result := URL{p.text(end, tail), p.url}
	if !result.hasHost() {
		result = result.withPathGuard()
	}
	if len(result.href) > MaxLength {
		return p.fail(ErrTooLong, -1)
	}
	*u = result
	return true
}

// error returns the failure, with its offset into the original input, which the
// parser read from start on.
func (p *parser) error(original string, start int) error {
	offset := p.failedAt
	if offset >= 0 && len(original) != len(p.input) {
		cursor := whitespace.NewCursor(original, start)
		offset = cursor.Locate(offset)
	}
	return fatalAt(p.failure, offset)
}

func (p *parser) at(i int) byte { return ascii.At(p.input, i) }

// fail records a fatal error at input[i], and returns false.
func (p *parser) fail(cause Cause, i int) bool {
	p.failure, p.failedAt = cause, i
	return false
}

// warn reports a validation error at input[i] that does not stop the parser.
func (p *parser) warn(cause Cause, i int) {
	if p.validator != nil {
		p.validator.report(cause, i, false)
	}
}

// isSlash reports whether c separates segments in this URL.
func (p *parser) isSlash(c byte) bool { return c == '/' || (c == '\\' && p.kind.IsSpecial()) }

// slashAt is isSlash for a state that consumes input[i].
func (p *parser) slashAt(i int) bool {
	if p.at(i) == '\\' && p.kind.IsSpecial() {
		p.warn(ErrInvalidReverseSolidus, i)
	}
	return p.isSlash(p.at(i))
}

// inherit starts the text with base.href[:end] in place of input[:i]. Later
// states overwrite the offsets that lie beyond end.
func (p *parser) inherit(base *URL, end, i int) {
	p.url = base.offsets
	p.url.hashLength = 0
	p.startWith(base.href[:end], i)
}

// https://url.spec.whatwg.org/#scheme-state
func (p *parser) schemeState(colon int, base *URL) bool {
	if colon < 0 {
		return p.noSchemeState(base)
	}
	i := colon + 1
	p.kind = scheme.Of(p.input[:colon])
	if p.kind.IsSpecial() {
		return p.specialAuthoritySlashesState(i, base)
	}
	p.lowercase(0, colon)
	p.url.pathStart = uint32(i)
	if p.at(i) == '/' {
		return p.pathOrAuthorityState(i + 1)
	}
	p.opaquePathState(i)
	return true
}

// https://url.spec.whatwg.org/#no-scheme-state
func (p *parser) noSchemeState(base *URL) bool {
	// A base with an opaque path can take only a fragment.
	if base == nil || (base.HasOpaquePath() && p.at(0) != '#') {
		return p.fail(ErrMissingScheme, 0)
	}
	p.kind = base.kind()
	if p.kind == scheme.File {
		return p.fileState(0, base)
	}
	return p.relativeState(0, base)
}

// specialAuthoritySlashesState is also the special relative or authority state.
// https://url.spec.whatwg.org/#special-authority-slashes-state
// https://url.spec.whatwg.org/#special-relative-or-authority-state
func (p *parser) specialAuthoritySlashesState(i int, base *URL) bool {
	twoSlashes := strings.HasPrefix(p.input[i:], "//")
	if !twoSlashes {
		p.warn(ErrMissingSolidus, i)
	}
	if base != nil && base.kind() != p.kind {
		base = nil // "http:a" is relative only to an http base
	}
	switch {
	case p.kind == scheme.File:
		return p.fileState(i, base)
	case twoSlashes:
		return p.specialAuthorityIgnoreSlashesState(i + 2)
	case base != nil:
		return p.relativeState(i, base)
	}
	return p.specialAuthorityIgnoreSlashesState(i)
}

// https://url.spec.whatwg.org/#special-authority-ignore-slashes-state
func (p *parser) specialAuthorityIgnoreSlashesState(i int) bool {
	for ; p.isSlash(p.at(i)); i++ {
		p.warn(ErrMissingSolidus, i)
	}
	p.startWith(p.kind.Prefix(), i)
	return p.authorityState(i)
}

// https://url.spec.whatwg.org/#path-or-authority-state
func (p *parser) pathOrAuthorityState(i int) bool {
	if p.at(i) == '/' {
		return p.authorityState(i + 1)
	}
	if strings.HasPrefix(p.input[i:], ".//") {
		// Keep what is likely the path's guard; see withPathGuard.
		i += 2
		p.url.pathStart += 2
	}
	p.pathState(i)
	return true
}

// relativeState also does the file state's steps for a file base, which differ
// only over drive letters. relativeShortcut repeats its rules for a plain link.
// https://url.spec.whatwg.org/#relative-state
func (p *parser) relativeState(i int, base *URL) bool {
	switch {
	case p.slashAt(i):
		return p.relativeSlashState(i+1, base)
	case p.at(i) == '?':
		p.inherit(base, int(base.pathEnd), i)
		p.afterPath(i)
	case p.at(i) == '#' || i == len(p.input):
		p.inherit(base, base.queryEnd(), i)
		p.afterQuery(i)
	case p.kind == scheme.File && startsWithDriveLetter(p.input[i:]):
		p.warn(ErrFileDriveLetter, i)
		p.pathStateBelow(base, 0, i)
	default:
		p.pathStateBelow(base, directoryLength(base.Pathname(), p.kind), i)
	}
	return true
}

// https://url.spec.whatwg.org/#relative-slash-state
func (p *parser) relativeSlashState(i int, base *URL) bool {
	switch {
	case !p.slashAt(i):
		p.pathStateBelow(base, 0, i)
		return true
	case p.kind.IsSpecial():
		return p.specialAuthorityIgnoreSlashesState(i + 1)
	}
	p.startWith(base.Protocol(), i-1) // the input's own two slashes stay
	return p.authorityState(i + 1)
}

// fileState takes a base only if that is a file URL.
// https://url.spec.whatwg.org/#file-state
func (p *parser) fileState(i int, base *URL) bool {
	switch {
	case p.slashAt(i):
		return p.fileSlashState(i+1, base)
	case base != nil:
		return p.relativeState(i, base)
	}
	p.pathStateBelow(&fileRoot, len("/"), i)
	return true
}

// fileRoot is the base of a file URL that has neither a host nor a base of its own.
var fileRoot = URL{"file:///", offsets{hostStart: 7, pathStart: 7, pathEnd: 8}}

// https://url.spec.whatwg.org/#file-slash-state
func (p *parser) fileSlashState(i int, base *URL) bool {
	switch {
	case p.slashAt(i):
		return p.fileHostState(i + 1)
	case base == nil:
		p.pathStateBelow(&fileRoot, len("/"), i)
	case startsWithDriveLetter(p.input[i:]):
		p.pathStateBelow(base, 0, i)
	default:
		p.pathStateBelow(base, driveLength(base.Pathname()), i) // "/a" stays on the base's drive
	}
	return true
}

// https://url.spec.whatwg.org/#file-host-state
func (p *parser) fileHostState(i int) bool {
	p.startWith(scheme.File.Prefix(), i)
	p.url.hostStart, p.url.pathStart = p.offset(i), p.offset(i)
	a := p.findAuthority(i) // a file URL has no port, so its host goes on to the end
	end := a.end
	if !isDriveLetter(p.input[i:end]) {
		if !p.parseHost(i, a.plain, end) {
			return false
		}
		p.pathStartState(end)
		return true
	}

	// In "file://C|/a" the drive is no host, but the path's first segment.
	p.warn(ErrFileDriveLetterHost, i)
	p.replace(i, i, "/")
	p.replace(i+1, end, ":")
	if p.slashAt(end) {
		p.replace(end, end+1, "/")
		p.pathState(end + 1)
	} else {
		p.afterPath(end)
	}
	return true
}

// afterPath ends the path at input[i], which is "?", "#" or the end.
func (p *parser) afterPath(i int) {
	p.url.pathEnd = p.offset(i)
	if p.at(i) == '?' {
		i = p.queryState(i + 1)
	}
	p.afterQuery(i)
}

// queryState returns where the query ends. The shortcuts repeat its rule, and the
// fragment state's, for text with nothing to encode.
// https://url.spec.whatwg.org/#query-state
func (p *parser) queryState(i int) (end int) {
	kept := keptInQuery(p.kind)
	plain := kept.Span(p.input, i)
	end = plain
	if end < len(p.input) {
		end += ascii.IndexOrEnd(p.input[end:], '#')
		p.encode(plain, end, kept)
	}
	p.checkURLUnits(i, end)
	return end
}

func keptInQuery(kind scheme.Kind) ascii.Class {
	if kind.IsSpecial() {
		return ascii.KeptBySpecialQuery
	}
	return ascii.KeptByQuery
}

// afterQuery ends the query at input[i], which is "#" or the end.
func (p *parser) afterQuery(i int) {
	if i < len(p.input) {
		p.fragmentState(i + 1)
	}
}

// https://url.spec.whatwg.org/#fragment-state
func (p *parser) fragmentState(i int) {
	start := p.offset(i) - uint32(len("#"))
	end := len(p.input)
	p.checkURLUnits(i, end)
	p.encode(i, end, ascii.KeptByFragment)
	p.url.hashLength = p.offset(end) - start
}
