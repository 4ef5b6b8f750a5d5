package weburl

import "strings"

// writeEncoded writes s, percent-encoding each byte that is outside kept.
// https://url.spec.whatwg.org/#string-utf-8-percent-encode
func writeEncoded(b *strings.Builder, s string, kept byteClass) {
	const digits = "0123456789ABCDEF"
	for {
		i := kept.span(s, 0)
		b.WriteString(s[:i])
		for ; i < len(s) && !kept.has(s[i]); i++ {
			if s[i] == ' ' && kept == keptByForm {
				b.WriteByte('+')
				continue
			}
			b.WriteByte('%')
			b.WriteByte(digits[s[i]>>4])
			b.WriteByte(digits[s[i]&0xF])
		}
		if s = s[i:]; s == "" {
			return
		}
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
	if !strings.Contains(s, "%") && !(plusIsSpace && strings.Contains(s, "+")) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for i := 0; i < len(s); {
		c, next := decodeAt(s, i)
		if s[i] == '+' && plusIsSpace {
			c = ' '
		}
		b.WriteByte(c)
		i = next
	}
	return b.String()
}
