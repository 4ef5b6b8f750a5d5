package weburl

import (
	"strconv"
	"strings"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/scheme"
)

// The setters follow https://url.spec.whatwg.org/#url-class. Each runs a state
// of the parser on its value, between the text that comes before and after.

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
	if err := u.checkEditable(); err != nil {
		return err
	}
	var p parser
	if !p.startEdit(u, 0, value) {
		return p.error(value, 0)
	}
	end := scheme.Length(p.input)
	if end == 0 || end < len(p.input) && p.input[end] != ':' {
		p.fail(ErrSchemeInvalid, end)
		return p.error(value, 0)
	}
	kind := scheme.Of(p.input[:end])
	if kind.IsSpecial() != p.kind.IsSpecial() ||
		kind == scheme.File && (u.hasCredentials() || u.Port() != "") ||
		p.kind == scheme.File && u.Host() == "" {
		return refuse(ErrSchemeChange)
	}

	p.lowercase(0, end)
	colon := len(u.Scheme())
	tail, shift := u.href[colon:], uint32(end-colon)
	if u.hasHost() {
		p.url.hostStart += shift
	}
	if port := u.Port(); port != "" && portNumber(port) == kind.DefaultPort() {
		p.replace(end, end, u.href[colon:int(u.hostStart)+len(u.Hostname())])
		tail, shift = u.href[u.pathStart:], shift-uint32(len(":")+len(port))
	}
	p.url.movePath(u.pathStart + shift)
	return p.commit(u, end, tail)
}

// ChangeScheme sets the scheme, even between a special scheme and another, as
// from "git+https" to "https". [URL.SetProtocol] must refuse that.
//
// The host and port are read again by the new scheme's rules, and a backslash in
// the path stays part of its segment. It fails if the URL does not suit the
// scheme, as "mailto:a@example.org" does not suit "https".
func (u *URL) ChangeScheme(name string) error {
	if err := u.checkEditable(); err != nil {
		return err
	}
	name = strings.TrimSuffix(name, ":")
	if name == "" || scheme.Length(name) != len(name) {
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
	if err := u.checkEditable(); err != nil {
		return err
	}
	var p parser
	if err := p.startCredentialEdit(u, u.authorityStart(), value); err != nil {
		return err
	}
	p.encode(0, len(value), ascii.KeptByUserinfo)
	if password := u.Password(); password != "" {
		p.replace(len(value), len(value), ":")
		p.write(password)
	}
	return p.commitCredentials(u)
}

// SetPassword sets the password, percent-encoding it. A "%" is left as it is,
// so use [URL.SetCredentials] for text that is not yet encoded.
func (u *URL) SetPassword(value string) error {
	if err := u.checkEditable(); err != nil {
		return err
	}
	var p parser
	if err := p.startCredentialEdit(u, u.authorityStart()+len(u.Username()), value); err != nil {
		return err
	}
	if value != "" {
		p.replace(0, 0, ":")
		p.encode(0, len(value), ascii.KeptByUserinfo)
	}
	return p.commitCredentials(u)
}

// SetCredentials sets the username and password to exactly these bytes, which
// [URL.Credentials] gives back. Two empty strings remove them.
func (u *URL) SetCredentials(username, password string) error {
	if len(username)+len(password) > MaxLength {
		return refuse(ErrTooLong)
	}
	edited := u.orZero()
	err := edited.SetPassword(strings.ReplaceAll(password, "%", "%25"))
	if err == nil {
		err = edited.SetUsername(strings.ReplaceAll(username, "%", "%25"))
	}
	if err == nil {
		*u = edited
	}
	return err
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
	if err := u.checkEditable(); err != nil {
		return err
	}
	if u.HasOpaquePath() {
		return refuse(ErrOpaquePath)
	}
	var p parser
	if !p.startEdit(u, max(int(u.hostStart), len(u.Protocol())), value) {
		return p.error(value, 0)
	}
	if !u.hasHost() {
		p.replace(0, 0, "//")
		p.url.hostStart = p.offset(0)
	}
	plain := p.plainHostEnd(0)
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
	if err := u.checkEditable(); err != nil {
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
	if err := u.checkEditable(); err != nil {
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
	if err := u.checkEditable(); err != nil {
		return err
	}
	var p parser
	if !p.startEdit(u, int(u.pathEnd), value) {
		return p.error(value, 0)
	}
	if value != "" {
		p.queryState(p.delimit(value, "?"))
	}
	return p.commit(u, len(p.input), u.href[u.queryEnd():])
}

// SetHash sets the fragment. One leading "#" is optional, and "" removes the fragment.
func (u *URL) SetHash(value string) error {
	if err := u.checkEditable(); err != nil {
		return err
	}
	var p parser
	if !p.startEdit(u, u.queryEnd(), value) {
		return p.error(value, 0)
	}
	p.url.hashLength = 0
	if value != "" {
		p.fragmentState(p.delimit(value, "#"))
	}
	return p.commit(u, len(p.input), "")
}

// delimit makes sure that the input starts with a delimiter, and returns the
// position after it. The standard looks for one before it removes tabs.
func (p *parser) delimit(value, delimiter string) int {
	if strings.HasPrefix(value, delimiter) {
		return 1
	}
	p.replace(0, 0, delimiter)
	return 0
}

// checkEditable refuses a nil or zero URL.
func (u *URL) checkEditable() error {
	if u == nil || u.IsZero() {
		return refuse(ErrZeroURL)
	}
	return nil
}

// startEdit readies p to read value after u.href[:start].
func (p *parser) startEdit(u *URL, start int, value string) bool {
	if len(value) > MaxLength {
		return p.fail(ErrTooLong, -1)
	}
	p.url, p.kind, p.override = u.offsets, u.kind(), true
	p.input, p.head, p.growth = value, u.href[:start], len(u.href)-start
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

func (p *parser) startCredentialEdit(u *URL, start int, value string) error {
	if u.cannotHaveCredentialsOrPort() {
		return refuse(ErrNoCredentialsPort)
	}
	if !p.startEdit(u, start, value) {
		return p.error(value, 0)
	}
	p.input = value // credentials keep their tabs and newlines
	p.growth += percent.Length(value, ascii.KeptByUserinfo) - len(value)
	return nil
}

func (p *parser) commitCredentials(u *URL) error {
	end := len(p.input)
	if int(p.offset(end)) > u.authorityStart() {
		p.replace(end, end, "@")
	}
	p.url.moveHost(p.offset(end))
	return p.commit(u, end, u.href[u.hostStart:])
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
