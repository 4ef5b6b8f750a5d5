package weburl

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// A parser is the standard's state machine. Each state is a method that takes
// its position in the input, consumes a whole span, and calls the next state.
// A state that can fail returns false when it does. The path's states are in
// path.go, and the host parser is in host.go.
//
// https://url.spec.whatwg.org/#concept-basic-url-parser
type parser struct {
	serializer
	url  URL // has no href until finish
	kind scheme.Kind

	override  bool       // a setter is running one state: "?" and "#" end nothing
	validator *validator // nil unless validation errors are wanted
	trimmed   int        // bytes removed from the start of the original input

	failure  Cause
	failedAt int
}

// runMachine is read without the shortcuts.
func (u *URL) runMachine(input string, base *URL) (*URL, error) {
	var p parser
	if !p.run(input, base) {
		return nil, p.error(input)
	}
	*u = p.url
	return u, nil
}

// run is the basic URL parser. It leaves its result in p.url or p.failure.
// https://url.spec.whatwg.org/#concept-basic-url-parser
func (p *parser) run(input string, base *URL) bool {
	if len(input) > MaxLength {
		return p.fail(ErrTooLong, -1)
	}
	if base != nil && base.IsZero() {
		base = nil
	}
	p.input = whitespace.TrimStart(input)
	p.trimmed = len(input) - len(p.input)
	p.input = whitespace.TrimEnd(p.input)
	escapes, tabs := scan.Survey(p.input)
	p.growth = 2 * escapes
	if tabs > 0 {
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
func (p *parser) isSlash(c byte) bool { return c == '/' || c == '\\' && p.kind.IsSpecial() }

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
	p.url = *base
	p.url.hashLength = 0
	p.startWith(base.href[:end], i)
}

// https://url.spec.whatwg.org/#scheme-state
func (p *parser) schemeState(base *URL) bool {
	// The usual start needs none of the states before the authority.
	if kind, n := scheme.CommonPrefix(p.input); n > 0 && kind != scheme.File && p.at(n) != '/' && p.at(n) != '\\' {
		p.kind = kind
		return p.authorityState(n)
	}
	colon := scheme.Length(p.input)
	if colon == 0 || p.at(colon) != ':' {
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
	if base == nil || base.HasOpaquePath() && p.at(0) != '#' {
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
		base = nil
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
		// Keep what is likely the path's guard; see fixPathGuard.
		i += 2
		p.url.pathStart += 2
	}
	p.pathState(i)
	return true
}

// relativeState also does the file state's steps for a file base, which differ
// only over drive letters. https://url.spec.whatwg.org/#relative-state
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
	p.startWith(base.Protocol(), i-1)
	return p.authorityState(i + 1)
}

// authorityEnd returns where the authority that goes on at input[i] ends.
func (p *parser) authorityEnd(i int) int {
	for ; i < len(p.input); i++ {
		if c := p.input[i]; p.isSlash(c) || c == '?' || c == '#' {
			break
		}
	}
	return i
}

// https://url.spec.whatwg.org/#authority-state
func (p *parser) authorityState(i int) bool {
	p.url.hostStart = p.offset(i)
	colon := ascii.Host.Span(p.input, i)
	end := p.authorityEnd(colon)
	if colon < end { // there is more than a host, or the host has brackets
		if n := strings.LastIndexByte(p.input[i:end], '@'); n >= 0 {
			p.credentials(i, i+n)
			i += n + 1
			if i == end {
				return p.fail(ErrHostMissing, i)
			}
		}
		colon = p.portColon(i, end)
	}
	if !p.hostState(i, colon, end) || colon < end && !p.portState(colon+1, end) {
		return false
	}
	p.pathStartState(end)
	return true
}

// credentials reads input[i:sign], which the authority's last "@" follows.
func (p *parser) credentials(i, sign int) {
	for j := i; p.validator != nil && j <= sign; j++ {
		if p.input[j] == '@' {
			p.warn(ErrInvalidCredentials, j)
		}
	}
	p.growth += percent.Length(p.input[i:sign], ascii.KeptByUserinfo) - (sign - i) + len("255.255.255.255")
	username, password, _ := strings.Cut(p.input[i:sign], ":")
	colon := i + len(username)
	p.encode(i, colon, ascii.KeptByUserinfo)
	switch {
	case password != "":
		p.encode(colon+1, sign, ascii.KeptByUserinfo)
	case username != "":
		p.drop(colon, sign)
	default:
		p.drop(colon, sign+1)
	}
	p.url.hostStart = p.offset(sign + 1)
}

// portColon returns the first colon of input[i:end] that is outside brackets, or end.
func (p *parser) portColon(i, end int) int {
	for insideBrackets := false; i < end && (p.input[i] != ':' || insideBrackets); i++ {
		insideBrackets = p.input[i] == '[' || insideBrackets && p.input[i] != ']'
	}
	return i
}

// hostState reads the host input[i:colon], in an authority that stops at end.
// It is also the hostname state. https://url.spec.whatwg.org/#host-state
func (p *parser) hostState(i, colon, end int) bool {
	if i == colon && (colon < end || p.kind.IsSpecial()) {
		return p.fail(ErrHostMissing, i)
	}
	return p.parseHost(i, colon)
}

// portState reads the port input[i:end]. It drops the colon before a port that
// is empty or the default. https://url.spec.whatwg.org/#port-state
func (p *parser) portState(i, end int) bool {
	port := 0
	for j := i; j < end; j++ {
		if !ascii.IsDigit(p.input[j]) {
			return p.fail(ErrPortInvalid, j)
		}
		port = min(port*10+int(p.input[j]-'0'), 1<<16)
	}
	switch {
	case port == 1<<16:
		return p.fail(ErrPortOutOfRange, i)
	case i == end || port == p.kind.DefaultPort():
		p.drop(max(i-1, 0), end)
	default:
		var digits [5]byte
		if i == 0 {
			p.replace(0, 0, ":") // SetPort's input has no colon
		}
		p.respell(i, end, strconv.AppendInt(digits[:0], int64(port), 10))
	}
	return true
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
		p.pathStateBelow(base, driveLength(base.Pathname()), i)
	}
	return true
}

// https://url.spec.whatwg.org/#file-host-state
func (p *parser) fileHostState(i int) bool {
	p.startWith(scheme.File.Prefix(), i)
	p.url.hostStart, p.url.pathStart = p.offset(i), p.offset(i)
	end := p.authorityEnd(i)
	if !isDriveLetter(p.input[i:end]) {
		if !p.parseHost(i, end) {
			return false
		}
		p.pathStartState(end)
		return true
	}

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

// queryState returns where the query ends.
// https://url.spec.whatwg.org/#query-state
func (p *parser) queryState(i int) (end int) {
	end = len(p.input)
	if n := strings.IndexByte(p.input[i:], '#'); n >= 0 && !p.override {
		end = i + n
	}
	p.checkURLUnits(i, end)
	if p.kind.IsSpecial() {
		p.encode(i, end, ascii.KeptBySpecialQuery)
	} else {
		p.encode(i, end, ascii.KeptByQuery)
	}
	return end
}

// afterQuery ends the query at input[i], which is "#" or the end.
func (p *parser) afterQuery(i int) {
	if i < len(p.input) {
		p.fragmentState(i + 1)
	}
}

// https://url.spec.whatwg.org/#fragment-state
func (p *parser) fragmentState(i int) {
	start, end := p.offset(i)-1, len(p.input)
	p.checkURLUnits(i, end)
	p.encode(i, end, ascii.KeptByFragment)
	p.url.hashLength = p.offset(end) - start
}
