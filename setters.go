package weburl

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
	"github.com/weburl/weburl/internal/whitespace"
)

// The setters follow https://url.spec.whatwg.org/#url-class. Those for the host,
// port and path run a state of the parser on their value, between the text that
// comes before and after. The others have only to encode theirs.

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
	if len(value) > MaxLength {
		return refuse(ErrTooLong)
	}
	input := whitespace.RemoveTabs(value)
	end := scheme.Length(input)
	if end == 0 || end < len(input) && input[end] != ':' {
		cursor := whitespace.NewCursor(value, 0)
		return &Error{Cause: ErrSchemeInvalid, Offset: cursor.Locate(end), Fatal: true}
	}
	old, kind, port := u.kind(), scheme.Of(input[:end]), u.Port()
	if kind.IsSpecial() != old.IsSpecial() || kind == scheme.File && (u.hasCredentials() || port != "") || old == scheme.File && u.Host() == "" {
		return refuse(ErrSchemeChange)
	}

	name, colon := kind.Name(), len(old.Name())
	if !kind.IsSpecial() {
		name, colon = strings.ToLower(input[:end]), len(u.Scheme())
	}
	edited := *u
	if port != "" && portNumber(port) == kind.DefaultPort() {
		edited.href = name + u.href[colon:int(u.pathStart)-len(":")-len(port)] + u.href[u.pathStart:]
	} else {
		edited.href = name + u.href[colon:]
	}
	if u.hasHost() {
		edited.hostStart += uint32(len(name) - colon)
	}
	edited.movePath(u.pathStart + uint32(len(edited.href)-len(u.href)))
	return u.become(edited)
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
		if u.HasOpaquePath() || kind != scheme.File && u.Host() == "" {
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
// [URL.Credentials] gives back. Two empty strings remove them.
func (u *URL) SetCredentials(username, password string) error {
	if len(username)+len(password) > MaxLength {
		return refuse(ErrTooLong)
	}
	return u.setUserinfo(strings.ReplaceAll(username, "%", "%25"), strings.ReplaceAll(password, "%", "%25"))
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
	var text strings.Builder
	text.Grow(len(u.href) + percent.Length(username, ascii.KeptByUserinfo) + percent.Length(password, ascii.KeptByUserinfo) + len(":@"))
	text.WriteString(u.href[:u.authorityStart()])
	percent.Write(&text, username, ascii.KeptByUserinfo)
	if password != "" {
		text.WriteByte(':')
		percent.Write(&text, password, ascii.KeptByUserinfo)
	}
	if username != "" || password != "" {
		text.WriteByte('@')
	}
	edited := *u
	edited.moveHost(uint32(text.Len()))
	text.WriteString(u.href[u.hostStart:])
	edited.href = text.String()
	return u.become(edited)
}

// SetHost sets the hostname, and the port if value has one. It ignores a path,
// query or fragment in value.
//
// If only the port is bad, as in "h:x" or "http://h", the standard still sets the hostname, and so does
// SetHost; it returns the port's error. No other failed edit changes a URL.
func (u *URL) SetHost(value string) error { return u.setHost(value, true) }

// SetHostname sets the hostname and keeps the port. It refuses a value with a port.
func (u *URL) SetHostname(value string) error { return u.setHost(value, false) }

func (u *URL) setHost(value string, withPort bool) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	if u.HasOpaquePath() {
		return refuse(ErrOpaquePath)
	}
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
	plain := p.scanned.plainHost
	end := p.authorityEnd(plain)
	colon := end
	if p.kind != scheme.File {
		colon = p.portColon(plain, end)
	}
	var ok bool
	switch {
	case p.kind == scheme.File:
		ok = p.parseHost(0, plain, end)
	case 0 < colon && colon < end && !withPort:
		p.fail(ErrHostnameHasPort, colon)
	case end == 0 && (u.hasCredentials() || u.Port() != ""):
		p.fail(ErrHostMissing, 0)
	default:
		ok = p.hostState(0, plain, colon, end)
	}
	if !ok {
		return p.error(value, 0)
	}

	var portError error
	if colon < end && colon+1 < len(p.input) {
		if end, ok := p.overridePort(colon + 1); ok {
			p.url.movePath(p.offset(end))
			return p.commit(u, end, u.href[u.pathStart:])
		}
		portError = p.error(value, 0)
	}
	port := u.Host()[len(u.Hostname()):]
	p.url.movePath(p.offset(colon) + uint32(len(port)))
	if err := p.commit(u, colon, u.href[int(u.pathStart)-len(port):]); err != nil {
		return err
	}
	return portError
}

// SetPort sets the port to the digits that value starts with. "" removes the
// port, and so does the scheme's default.
func (u *URL) SetPort(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	var p parser
	if !p.startEdit(u, int(u.hostStart)+len(u.Hostname()), value) {
		return p.error(value, 0)
	}
	if u.cannotHaveCredentialsOrPort() {
		return refuse(ErrNoCredentialsPort)
	}
	end, ok := p.overridePort(0)
	if !ok && value != "" {
		return p.error(value, 0)
	}
	p.url.movePath(p.offset(end))
	return p.commit(u, end, u.href[u.pathStart:])
}

// overridePort runs the port state on the digits at input[i], and returns their end.
func (p *parser) overridePort(i int) (end int, ok bool) {
	for end = i; ascii.IsDigit(p.at(end)); end++ {
	}
	if end == i {
		return end, p.fail(ErrPortInvalid, i)
	}
	return end, p.portState(i, end)
}

// SetPathname sets the path. It resolves dot segments and leaves "%" as it is,
// so use [URL.AppendPath] for text from users.
func (u *URL) SetPathname(value string) error {
	if err := u.checkNotZero(); err != nil {
		return err
	}
	if u.HasOpaquePath() {
		return refuse(ErrOpaquePath)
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
	href, err := replacePart(u.href[:u.pathEnd], '?', value, keptInQuery(u.kind()), u.href[u.queryEnd():])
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
	href, err := replacePart(u.href[:start], '#', value, ascii.KeptByFragment, "")
	if err == nil {
		u.href, u.hashLength = href, uint32(len(href)-start)
	}
	return err
}

// replacePart writes a query or a fragment between two texts. For a setter, those
// two states do nothing but percent-encode.
func replacePart(before string, delimiter byte, value string, kept ascii.Class, after string) (string, error) {
	size, present := len(before)+len(after), value != ""
	if present && value[0] == delimiter { // the standard looks before it removes tabs
		value = value[1:]
	}
	plain := kept.Span(value, 0)
	rest := ""
	if plain < len(value) {
		rest = whitespace.RemoveTabs(value[plain:])
		size += percent.Length(rest, kept)
	}
	if present {
		size += 1 + plain
	}
	switch {
	case size > MaxLength || len(value) > MaxLength:
		return "", refuse(ErrTooLong)
	case !present:
		return before + after, nil
	}
	var text strings.Builder
	text.Grow(size)
	text.WriteString(before)
	text.WriteByte(delimiter)
	text.WriteString(value[:plain])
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
	p.url, p.kind, p.override = u.offsets, u.kind(), true
	p.input, p.head, p.growth = value, u.href[:start], len(u.href)-start
	p.scan(0)
	if p.scanned.plainPath < len(value) {
		p.survey()
	}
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

// portNumber reads a serialized port.
func portNumber(port string) int {
	n, _ := strconv.Atoi(port)
	return n
}
