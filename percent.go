package weburl

import "strings"

// writeEncoded writes s, percent-encoding each byte that is outside kept.
// https://url.spec.whatwg.org/#string-utf-8-percent-encode
func writeEncoded(b *strings.Builder, s string, kept byteClass) {
	const digits = "0123456789ABCDEF"
	// Filling a buffer is faster than calling WriteByte.
	var buffer [96]byte
	n := 0
	for _, c := range []byte(s) {
		if n > len(buffer)-3 {
			b.Write(buffer[:n])
			n = 0
		}
		switch {
		case kept.has(c):
			buffer[n] = c
		case c == ' ' && kept == keptByForm:
			buffer[n] = '+'
		default:
			buffer[n], buffer[n+1], buffer[n+2] = '%', digits[c>>4], digits[c&0xF]
			n += 2
		}
		n++
	}
	b.Write(buffer[:n])
}

// isEscape reports whether a percent-encoded byte starts at s[i].
func isEscape(s string, i int) bool {
	return i+2 < len(s) && s[i] == '%' && hexDigit.has(s[i+1]) && hexDigit.has(s[i+2])
}

// decodeAt returns the byte that is written at s[i], and where the next one starts.
func decodeAt(s string, i int) (c byte, next int) {
	if isEscape(s, i) {
		return hexValue(s[i+1])<<4 | hexValue(s[i+2]), i + 3
	}
	return s[i], i + 1
}

// percentDecode leaves a % that starts no escape as it is.
// https://url.spec.whatwg.org/#percent-decode
func percentDecode(s string, plusIsSpace bool) string {
	if !strings.Contains(s, "%") && !(plusIsSpace && strings.Contains(s, "+")) {
		return s
	}
	decoded := make([]byte, 0, 256)
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && isEscape(s, i) {
			c = hexValue(s[i+1])<<4 | hexValue(s[i+2])
			i += 2
		} else if c == '+' && plusIsSpace {
			c = ' '
		}
		decoded = append(decoded, c)
	}
	return string(decoded)
}
