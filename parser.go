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
// A state that can fail returns false when it does. The path's states are in
// path.go, and the host parser is in host.go.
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

// scanned is what scan.HostAndPath found from input[start] on. Up to plainHost, the text
// is fit for a lower-case domain. Up to plainPath, no state has to encode or resolve it.
type scanned struct{ start, plainHost, plainPath int }

// runMachine parses input into u. It goes on from the shortcut's scan, if there was one.
func (u *URL) runMachine(input string, base *URL, found scanned) (*URL, error) {
	var p parser
	p.scanned = found
	if !p.run(input, base) || !p.finish(u, len(p.input), "") {
		return nil, p.error(input, len(input)-len(whitespace.TrimStart(input)))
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

	// The usual start, such as "https://" and no third slash, needs none of the states before the authority.
	if kind, n := scheme.CommonPrefix(p.input); kind.IsNetwork() && p.at(n) > '/' && p.at(n) != '\\' {
		if p.kind = kind; p.scanned.start == 0 {
			p.scan(n)
		}
		p.survey()
		return p.authorityState(n)
	}
	if p.dryRun { // a dry run stops at the path, so a scan of all the input would be wasted
		p.input = whitespace.RemoveTabs(p.input)
		return p.schemeState(p.schemeEnd(), base)
	}
	colon := p.schemeEnd()
	start := colon + len(":")
	if strings.HasPrefix(p.input[start:], "//") {
		start += len("//")
	}
	if p.scan(start); p.survey() {
		colon = p.schemeEnd()
	}
	return p.schemeState(colon, base)
}

// schemeEnd returns where the colon after the input's scheme is, or -1.
// https://url.spec.whatwg.org/#scheme-start-state
func (p *parser) schemeEnd() int {
	if n := scheme.Length(p.input); n > 0 && p.at(n) == ':' {
		return n
	}
	return -1
}

func (p *parser) scan(start int) {
	p.scanned.start = start
	p.scanned.plainHost, p.scanned.plainPath = scan.HostAndPath(p.input, start)
}

// survey reads the input beyond the plain text. It reserves room for what may need
// encoding there, and removes tabs and newlines, reporting whether there were any.
func (p *parser) survey() (hadTabs bool) {
	return p.scanned.plainPath < len(p.input) && p.surveyRest()
}

func (p *parser) surveyRest() (hadTabs bool) {
	escapes, tabs := scan.Survey(p.input[p.scanned.plainPath:])
	p.reserve(escapes * (len("%00") - 1))
	if tabs > 0 {
		p.input = whitespace.RemoveTabs(p.input)
		p.scan(p.scanned.start) // a tab may have hidden a dot segment, as in "%\t2e"
	}
	return tabs > 0
}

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
	if baseServes := base != nil && (!base.HasOpaquePath() || p.at(0) == '#'); !baseServes {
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
	p.startWith(base.Protocol(), i-1)
	return p.authorityState(i + 1)
}

// authorityEnd returns where the authority that goes on at input[i] ends.
func (p *parser) authorityEnd(i int) int {
	if i < p.scanned.plainPath { // plain text has no "?", "#" or backslash
		i += ascii.IndexOrEnd(p.input[i:p.scanned.plainPath], '/')
	}
	switch {
	case i == len(p.input) || p.input[i] == '/':
		return i
	case p.kind.IsSpecial():
		return ascii.SpecialAuthority.Span(p.input, i)
	}
	return ascii.Authority.Span(p.input, i)
}

// authorityState reads any credentials, the host and any port.
// https://url.spec.whatwg.org/#authority-state
func (p *parser) authorityState(i int) bool {
	plain := p.scanned.plainHost
	if i != p.scanned.start {
		plain = scan.Host(p.input, i)
	}
	end := plain
	if ascii.Host.Has(p.at(end)) {
		end = ascii.Host.Span(p.input, end)
	}
	if end == len(p.input) || p.input[end] == '/' {
		return p.hostAndPort(i, plain, end, end) // most authorities are a host alone
	}
	end = p.authorityEnd(end)
	host := i // the host starts after the last "@"
	for plain < end {
		n := strings.IndexByte(p.input[plain:end], '@')
		if n < 0 {
			break
		}
		host = plain + n + len("@")
		plain = scan.Host(p.input, host)
	}
	if host > i {
		if p.credentials(i, host-len("@")); host == end {
			return p.fail(ErrHostMissing, host)
		}
	}
	return p.hostAndPort(host, plain, p.portColon(plain, end), end)
}

// hostAndPort runs the host state, the port state if colon is before end, and then the path's.
func (p *parser) hostAndPort(i, plain, colon, end int) bool {
	p.url.hostStart = p.offset(i)
	if !p.hostState(i, plain, colon, end) {
		return false
	}
	if colon < end && !p.portState(colon+1, end) {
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
	colon := ascii.KeptByUserinfo.ShortSpan(p.input, i)
	if p.input[colon] == ':' && colon+1 < sign && ascii.KeptByUserinfo.ShortSpan(p.input, colon+1) == sign {
		return // a username and a password, with nothing to encode
	}
	// The first edit allocates, so the room must also cover a host such as "1", which becomes an IPv4 address.
	p.reserve((sign-colon)*(len("%00")-1) + len("255.255.255.255"))
	colon += ascii.IndexOrEnd(p.input[colon:sign], ':')
	p.encode(i, colon, ascii.KeptByUserinfo)
	switch hasUsername, hasPassword := i < colon, colon+1 < sign; {
	case hasPassword:
		p.encode(colon+1, sign, ascii.KeptByUserinfo)
	case hasUsername:
		p.drop(colon, sign)
	default:
		p.drop(colon, sign+1)
	}
}

// portColon returns the first colon of input[i:end] that is outside brackets, or end.
func (p *parser) portColon(i, end int) int {
	for text := p.input[:end]; i < end && text[i] != ':'; {
		if text[i] == '[' {
			i = min(i+ascii.IndexOrEnd(text[i:], ']')+1, end)
			continue
		}
		colon := i + ascii.IndexOrEnd(text[i:], ':')
		if colon == end {
			return end
		}
		i += ascii.IndexOrEnd(text[i:colon], '[')
	}
	return i
}

// hostState reads the host input[i:colon], which is plain up to an offset, in an
// authority that stops at end. It is also the hostname state. The shortcut repeats
// its rule for a plain host. https://url.spec.whatwg.org/#host-state
func (p *parser) hostState(i, plain, colon, end int) bool {
	if needsHost := colon < end || p.kind.IsSpecial(); needsHost && i == colon {
		return p.fail(ErrHostMissing, i)
	}
	return p.parseHost(i, plain, colon)
}

// portState reads the port input[i:end]. It drops the colon before a port that
// is empty or the default. https://url.spec.whatwg.org/#port-state
func (p *parser) portState(i, end int) bool {
	port := 0
	for j, c := range []byte(p.input[i:end]) {
		if !ascii.IsDigit(c) {
			return p.fail(ErrPortInvalid, i+j)
		}
		if port < 1<<16 {
			port = port*10 + int(c-'0')
		}
	}
	switch {
	case port >= 1<<16:
		return p.fail(ErrPortOutOfRange, i)
	case i == end || port == p.kind.DefaultPort():
		p.drop(max(i-1, 0), end)
	default:
		if i == 0 {
			p.replace(0, 0, ":") // SetPort's input has no colon
		}
		significant := i
		for significant < end-1 && p.input[significant] == '0' {
			significant++
		}
		p.drop(i, significant)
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
		if !p.parseHost(i, scan.Host(p.input, i), end) {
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

// queryState returns where the query ends. The shortcuts repeat its rule, and the
// fragment state's, for text with nothing to encode.
// https://url.spec.whatwg.org/#query-state
func (p *parser) queryState(i int) (end int) {
	kept := keptInQuery(p.kind)
	plain := kept.Span(p.input, i)
	if end = plain; end < len(p.input) {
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
	start, end := p.offset(i)-1, len(p.input)
	p.checkURLUnits(i, end)
	p.encode(i, end, ascii.KeptByFragment)
	p.url.hashLength = p.offset(end) - start
}
