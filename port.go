package weburl

import (
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/scheme"
)

const maxPort = 65535

// readPort reads the digits at s[i], and returns where they end. Any number that is too
// large for a port gives maxPort+1, and no digits give 0.
func readPort(s string, i int) (port, end int) {
	for end = i; end < len(s) && ascii.IsDigit(s[end]); end++ {
		port = min(port*10+int(s[end]-'0'), maxPort+1)
	}
	return port, end
}

// isDefaultPort reports whether a serialized port, which may be "", is the scheme's default.
func isDefaultPort(digits string, kind scheme.Kind) bool {
	if digits == "" {
		return false
	}
	port, _ := readPort(digits, 0)
	return port == kind.DefaultPort()
}

// cutPort splits a serialized host and port.
func cutPort(host string) (hostname, port string) {
	i := len(host) - 1
	for i > 0 && ascii.IsDigit(host[i]) {
		i--
	}
	if i > 0 && host[i] == ':' {
		return host[:i], host[i+1:]
	}
	return host, ""
}

// portState reads the port input[i:end]. It drops the colon before a port that
// is empty or the default. https://url.spec.whatwg.org/#port-state
func (p *parser) portState(i, end int) bool {
	port, digitsEnd := readPort(p.input[:end], i)
	switch {
	case digitsEnd < end:
		return p.fail(ErrPortInvalid, digitsEnd)
	case port > maxPort:
		return p.fail(ErrPortOutOfRange, i)
	case i == end || port == p.kind.DefaultPort():
		p.drop(max(i-len(":"), 0), end)
		return true
	}
	if i == 0 {
		p.replace(0, 0, ":") // SetPort's input has no colon
	}
	// Leading zeros go, but the port 0 keeps its last one.
	significant := i
	for significant < end-1 && p.input[significant] == '0' {
		significant++
	}
	p.drop(i, significant)
	return true
}

// overridePort runs the port state for a setter, which reads the digits at input[i] and
// ignores the rest. It returns their end.
func (p *parser) overridePort(i int) (end int, ok bool) {
	end = ascii.DigitsEnd(p.input, i)
	if end == i {
		return end, p.fail(ErrPortInvalid, i)
	}
	return end, p.portState(i, end)
}
