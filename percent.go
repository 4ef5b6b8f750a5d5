package weburl

import (
	"strings"
	"unicode/utf8"
)

// escapes holds each byte's escape in its first three bytes. Four copy faster.
var escapes = func() (table [256][4]byte) {
	const digits = "0123456789ABCDEF"
	for c := range table {
		table[c] = [4]byte{'%', digits[c>>4], digits[c&0xF]}
	}
	return table
}()

// writeEncoded writes s, percent-encoding each byte that is outside kept.
// https://url.spec.whatwg.org/#string-utf-8-percent-encode
func writeEncoded(b *strings.Builder, s string, kept byteClass) {
	// Filling a buffer is faster than calling WriteByte.
	var buffer [128 + 4]byte
	for s != "" {
		chunk, n := s[:min(len(s), 128/3)], 0
		for _, c := range []byte(chunk) {
			switch at := (*[4]byte)(buffer[n&127:]); {
			case c >= utf8.RuneSelf:
				*at, n = escapes[c], n+3
			case kept.has(c):
				at[0], n = c, n+1
			case c == ' ' && kept == keptByForm:
				at[0], n = '+', n+1
			default:
				*at, n = escapes[c], n+3
			}
		}
		b.Write(buffer[:n])
		s = s[len(chunk):]
	}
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
	if strings.IndexByte(s, '%') < 0 && (!plusIsSpace || strings.IndexByte(s, '+') < 0) {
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
