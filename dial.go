package weburl

import (
	"strconv"

	"github.com/weburl/weburl/internal/scheme"
)

// Credentials returns the username and password, percent-decoded.
func (u *URL) Credentials() (username, password string) {
	username, password = u.rawCredentials()
	return PercentDecode(username, KeepPlus), PercentDecode(password, KeepPlus)
}

// EffectivePort returns the port, or else the scheme's default: 80 for http
// and ws, 443 for https and wss, and 21 for ftp. Other schemes have none.
func (u *URL) EffectivePort() (port uint16, ok bool) {
	n := u.kind().DefaultPort()
	if text := u.Port(); text != "" {
		n = portNumber(text)
	}
	return uint16(max(n, 0)), n != scheme.NoPort
}

// DialAddress returns the host and the effective port as net.Dial takes them,
// such as "example.org:443" or "[::1]:80". It fails if either is missing.
func (u *URL) DialAddress() (string, error) {
	port, ok := u.EffectivePort()
	switch {
	case u.Host() == "":
		return "", refuse(ErrHostMissing)
	case !ok:
		return "", refuse(ErrPortMissing)
	}
	return u.Hostname() + ":" + strconv.Itoa(int(port)), nil
}
