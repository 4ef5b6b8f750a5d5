package weburl

import (
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/memory"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scan"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// The setters follow https://url.spec.whatwg.org/#url-class. Those for the host,
// port and path run a state of the parser on their value, between the text that
// comes before and after. The others have only to encode theirs. A host, a port or a path that
// needs no rewriting is only joined in.

// SetHref replaces the whole URL, as [Parse] reads value.
func (u *URL) SetHref(value string) error {
	if u == nil {
		return refuse(ErrZeroURL)
	}
	_, err := u.read(value, nil)
	return err
}

// SetProtocol sets the scheme. It ignores the first colon and all after it. It
// refuses to change between a special scheme (http, https, ws, wss, ftp, file)
// and any other; [URL.ChangeScheme] can.
func (u *URL) SetProtocol(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	oldKind, kind := u.kind(), scheme.Of(value)
	name, colon := kind.Name(), len(oldKind.Name())
	if name != value || !kind.IsSpecial() { // value is not just a special scheme's name
		var err error
		name, err = readScheme(value)
		if err != nil {
			return err
		}
		kind, colon = scheme.Of(name), len(u.Scheme())
	}
	port := u.Port()
	unfitForFile := kind == scheme.File && (u.hasCredentials() || port != "")
	lacksHost := oldKind == scheme.File && u.Host() == ""
	if kind.IsSpecial() != oldKind.IsSpecial() || unfitForFile || lacksHost {
		return refuse(ErrSchemeChange)
	}

	href := u.href
	if isDefaultPort(port, kind) { // the new scheme leaves this port out
		hostEnd := int(u.pathStart) - len(":") - len(port)
		href = name + u.href[colon:hostEnd] + u.href[u.pathStart:]
	} else if name != u.href[:colon] {
		href = name + u.href[colon:]
	}
	err := u.replaceBeforePath(href)
	if err == nil && u.hasHost() {
		u.hostStart += uint32(len(name) - colon)
	}
	return err
}

// splice returns href with text in place of href[start:end]. It copies nothing if that changes nothing.
func splice(href string, start, end int, text string) string {
	if href[start:end] == text {
		return href
	}
	return href[:start] + text + href[end:]
}

// replaceBeforePath stores text that differs from u's only before the path, unless it is too long.
func (u *URL) replaceBeforePath(href string) error {
	if len(href) > MaxLength {
		return refuse(ErrTooLong)
	}
	u.movePath(u.pathStart + uint32(len(href)-len(u.href)))
	u.href = href
	return nil
}

// readScheme is the scheme state for a setter.
func readScheme(value string) (string, error) {
	if len(value) > MaxLength {
		return "", refuse(ErrTooLong)
	}
	input := whitespace.RemoveTabs(value)
	input = input[:ascii.IndexOrEnd(input, ':')]
	if !scheme.IsValid(input) {
		cursor := whitespace.NewCursor(value, 0)
		return "", fatalAt(ErrSchemeInvalid, cursor.Locate(scheme.Length(input)))
	}
	return scheme.Lower(input), nil
}

// ChangeScheme sets the scheme, even between a special scheme and another, as
// from "git+https" to "https". [URL.SetProtocol] must refuse that.
//
// The host and port are read again by the new scheme's rules, and a backslash in
// the path stays part of its segment. It fails if the URL does not suit the
// scheme, as "mailto:a@example.org" does not suit "https".
func (u *URL) ChangeScheme(name string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	name = strings.TrimSuffix(name, ":")
	if !scheme.IsValid(name) {
		return refuse(ErrSchemeInvalid)
	}
	path := u.Pathname()
	if kind := scheme.Of(name); kind.IsSpecial() {
		// The parser would take a host from the path of a URL that has none.
		lacksHost := kind != scheme.File && u.Host() == ""
		if lacksHost || u.HasOpaquePath() {
			return refuse(ErrSchemeChange)
		}
		path = strings.ReplaceAll(path, `\`, "%5C")
	}
	err := u.SetHref(name + u.href[len(u.Scheme()):u.pathStart] + path + u.href[u.pathEnd:])
	if failure, ok := err.(*Error); ok {
		failure.Offset = -1 // the caller never saw that text
	}
	return err
}

// SetUsername sets the username, percent-encoding it. A "%" is left as it is,
// so use [URL.SetCredentials] for text that is not yet encoded.
func (u *URL) SetUsername(value string) error {
	return u.setUserinfo(value, u.orZero().Password())
}

// SetPassword sets the password, percent-encoding it. A "%" is left as it is,
// so use [URL.SetCredentials] for text that is not yet encoded.
func (u *URL) SetPassword(value string) error {
	return u.setUserinfo(u.orZero().Username(), value)
}

// SetCredentials sets the username and password to exactly these bytes, which
// [URL.Credentials] gives back. It encodes all but letters, digits and "-._~", so nothing
// in them can end the URL in a line of a log. Two empty strings remove them.
func (u *URL) SetCredentials(username, password string) error {
	if len(username)+len(password) > MaxLength {
		return refuse(ErrTooLong)
	}
	return u.setUserinfo(percent.Encode(username, ascii.KeptByRFC3986), percent.Encode(password, ascii.KeptByRFC3986))
}

// setUserinfo leaves a part that is already encoded as it is.
// https://url.spec.whatwg.org/#set-the-username
func (u *URL) setUserinfo(username, password string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	if u.cannotHaveCredentialsOrPort() {
		return refuse(ErrNoCredentialsPort)
	}
	if len(username)+len(password) > MaxLength {
		return refuse(ErrTooLong)
	}
	if username == "" && password == "" && !u.hasCredentials() {
		return u.become(*u)
	}
	before, after := u.href[:u.authorityStart()], u.href[u.hostStart:]
	edited := URL{withUserinfo(before, username, password, after), u.offsets}
	edited.moveHost(uint32(len(edited.href) - len(after)))
	return u.become(edited)
}

// withUserinfo encodes credentials between two pieces of a URL.
func withUserinfo(before, username, password, after string) string {
	colon, at := ":", "@"
	if password == "" {
		colon = ""
	}
	if username == "" && password == "" {
		at = ""
	}
	const kept = ascii.KeptByUserinfo
	if kept.HasAll(username) && kept.HasAll(password) {
		return before + username + colon + password + at + after
	}
	var text strings.Builder
	text.Grow(len(before) + percent.Length(username, kept) + percent.Length(password, kept) + len(":@") + len(after))
	text.WriteString(before)
	percent.Write(&text, username, kept)
	text.WriteString(colon)
	percent.Write(&text, password, kept)
	text.WriteString(at)
	text.WriteString(after)
	return text.String()
}

// SetHost sets the hostname, and the port if value has one. By the standard it uses only
// the start of "a/b" or "h:8o8o", with no error. So check a user's text first: the hostname
// with [ParseHost], and the port with strconv.ParseUint.
//
// If only the port is bad, as in "h:x" or "http://h", the standard still sets the
// hostname. So does SetHost, and it returns the port's error. No other failed edit
// changes a URL.
func (u *URL) SetHost(value string) error { return u.setHost(value, true) }

// SetHostname sets the hostname and keeps the port. It refuses a value with a port.
//
// By the standard it uses only the start of "a/b", with no error. So check a user's text
// with [ParseHost] first.
func (u *URL) SetHostname(value string) error { return u.setHost(value, false) }

func (u *URL) setHost(value string, withPort bool) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	if u.HasOpaquePath() {
		return refuse(ErrOpaquePath)
	}
	kind := u.kind()
	hostEnd := ascii.LowerDomain.Span(value, 0)
	end, isPlain := plainAuthority(value, 0, hostEnd, kind)
	hasPort := end > hostEnd
	if !isPlain || !kind.IsSpecial() || end < len(value) || (hasPort && !withPort) {
		return u.parseAndSetHost(value, withPort)
	}
	oldEnd := int(u.pathStart)
	if !hasPort {
		oldEnd = int(u.hostStart) + len(u.Hostname()) // the old port stays
	}
	return u.replaceBeforePath(splice(u.href, int(u.hostStart), oldEnd, value))
}

func (u *URL) parseAndSetHost(value string, withPort bool) error {
	var p parser
	start := int(u.hostStart)
	if !u.hasHost() {
		start = len(u.Protocol())
	}
	if !p.startEdit(u, start, value) {
		return p.error(value, 0)
	}
	if !u.hasHost() {
		p.replace(0, 0, "//")
		p.url.hostStart = p.offset(0)
	}
	hostEnd, hasColon, ok := p.overrideHost(u, withPort)
	if !ok {
		return p.error(value, 0)
	}

	var portError error
	if hasColon && hostEnd+len(":") < len(p.input) {
		portEnd, ok := p.overridePort(hostEnd + len(":"))
		if ok {
			p.url.movePath(p.offset(portEnd))
			return p.commit(u, portEnd, u.href[u.pathStart:])
		}
		portError = p.error(value, 0)
	}
	// The value has no port, or a bad one. The hostname is set all the same, and the old port stays.
	oldPort := u.Host()[len(u.Hostname()):]
	p.url.movePath(p.offset(hostEnd) + uint32(len(oldPort)))
	if err := p.commit(u, hostEnd, u.href[int(u.pathStart)-len(oldPort):]); err != nil {
		return err
	}
	return portError
}

// overrideHost runs the host state, or the file host state, for a setter of u. It
// returns where the host ends, and whether a port's colon is there.
func (p *parser) overrideHost(u *URL, withPort bool) (hostEnd int, hasColon, ok bool) {
	a := p.findAuthority(0)
	if p.kind == scheme.File {
		return a.end, false, p.parseHost(0, a.plain, a.end)
	}
	switch {
	case a.hasPort() && a.colon > 0 && !withPort:
		ok = p.fail(ErrHostnameHasPort, a.colon)
	case a.end == 0 && (u.hasCredentials() || u.Port() != ""):
		ok = p.fail(ErrHostMissing, 0)
	default:
		ok = p.hostState(a)
	}
	return a.colon, a.hasPort(), ok
}

// SetPort sets the port. "" removes it, and so does the scheme's default.
//
// By the standard it uses only the digits that value starts with, so "8o8o" sets the port 8,
// with no error. Check a user's text with strconv.ParseUint first.
func (u *URL) SetPort(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	hostEnd := int(u.hostStart) + len(u.Hostname())
	if kind := u.kind(); kind.IsNetwork() {
		if value == "" {
			return u.replaceBeforePath(splice(u.href, hostEnd, int(u.pathStart), ""))
		}
		if end, isPlain := plainPort(value, 0, kind); isPlain && end == len(value) {
			return u.replaceBeforePath(u.href[:hostEnd] + ":" + value + u.href[u.pathStart:])
		}
	}
	var p parser
	if !p.startEdit(u, hostEnd, value) {
		return p.error(value, 0)
	}
	if u.cannotHaveCredentialsOrPort() {
		return refuse(ErrNoCredentialsPort)
	}
	end, ok := p.overridePort(0)
	if !ok && value != "" { // "" has no digits either, and removes the port
		return p.error(value, 0)
	}
	p.url.movePath(p.offset(end))
	return p.commit(u, end, u.href[u.pathStart:])
}

// SetPathname sets the path. It resolves dot segments and leaves "%" as it is,
// so use [URL.AppendPath] for text from users, and [URL.Join] to stay under the present path.
func (u *URL) SetPathname(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	if u.HasOpaquePath() {
		return refuse(ErrOpaquePath)
	}
	isPlain := ascii.At(value, 0) == '/' && scan.PlainPathEnd(value, 0) == len(value)
	if isPlain && u.hasHost() { // without a host, the path may need a guard; see withPathGuard
		edited := URL{splice(u.href, int(u.pathStart), int(u.pathEnd), value), u.offsets}
		edited.pathEnd = u.pathStart + uint32(len(value))
		return u.become(edited)
	}
	var p parser
	if !p.startEdit(u, int(u.pathStart), value) {
		return p.error(value, 0)
	}
	p.pathStartState(0)
	return p.commit(u, len(p.input), u.href[u.pathEnd:])
}

// SetSearch sets the query. One leading "?" is optional, and "" removes the query.
func (u *URL) SetSearch(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	href, err := replacePart(u.href, int(u.pathEnd), u.queryEnd(), '?', value, keptInQuery(u.kind()))
	if err == nil {
		u.href = href
	}
	return err
}

// SetHash sets the fragment. One leading "#" is optional, and "" removes the fragment.
func (u *URL) SetHash(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	start := u.queryEnd()
	href, err := replacePart(u.href, start, len(u.href), '#', value, ascii.KeptByFragment)
	if err == nil {
		u.href = href
		u.hashLength = uint32(len(href) - start)
	}
	return err
}

// replacePart writes a query or a fragment in place of href[start:end]. For a setter, those
// two states do nothing but percent-encode.
func replacePart(href string, start, end int, delimiter byte, value string, kept ascii.Class) (string, error) {
	before, after := href[:start], href[end:]
	if value == "" {
		if len(before)+len(after) > MaxLength {
			return "", refuse(ErrTooLong)
		}
		return memory.Fit(splice(href, start, end, ""), len(href)), nil
	}
	if value[0] == delimiter { // the standard drops this before it removes tabs
		value = value[1:]
	}
	// Most values are plain, and only the rest needs measuring and encoding.
	plain := value[:kept.Span(value, 0)]
	rest := value[len(plain):]
	size := len(before) + len("?") + len(plain) + len(after)
	if rest != "" {
		rest = whitespace.RemoveTabs(rest)
		size += percent.Length(rest, kept)
	}
	if size > MaxLength || len(value) > MaxLength {
		return "", refuse(ErrTooLong)
	}

	var text strings.Builder
	text.Grow(size)
	text.WriteString(before)
	text.WriteByte(delimiter)
	text.WriteString(plain)
	if rest != "" {
		percent.Write(&text, rest, kept)
	}
	text.WriteString(after)
	return text.String(), nil
}

// checkNotZero refuses a nil or zero URL.
func (u *URL) checkNotZero() error {
	if u == nil || u.IsZero() {
		return refuse(ErrZeroURL)
	}
	return nil
}

// become stores an edited URL in u, unless it is too long.
func (u *URL) become(edited URL) error {
	if len(edited.href) > MaxLength {
		return refuse(ErrTooLong)
	}
	*u = edited
	return nil
}

// startEdit readies p to read value after u.href[:start].
func (p *parser) startEdit(u *URL, start int, value string) bool {
	if len(value) > MaxLength {
		return p.fail(ErrTooLong, -1)
	}
	p.url = u.offsets
	p.kind = u.kind()
	p.override = true
	p.input = value
	p.head = u.href[:start]
	p.reserve(len(u.href) - start)
	p.scan(0)
	p.survey()
	return true
}

// commit stores the edited URL in u: the text up to input[end], then tail.
func (p *parser) commit(u *URL, end int, tail string) error {
	if !p.finish(u, end, tail) {
		return refuse(p.failure)
	}
	return nil
}

// https://url.spec.whatwg.org/#cannot-have-a-username-password-port
func (u URL) cannotHaveCredentialsOrPort() bool {
	return u.Host() == "" || u.kind() == scheme.File
}
