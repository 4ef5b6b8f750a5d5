package secret

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescape decodes the escapes of JSON and of Go. A backslash that starts neither stands for itself.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		decoded, i = appendUnescaped(decoded, text, i)
	}
	return string(decoded)
}

// asEscaped moves spans from unescape(text) to their places in text. Each takes in whole escapes.
func asEscaped(spans []Span, text string) []Span {
	if len(spans) == 0 || !strings.Contains(text, `\`) {
		return spans
	}
	// The character that is written at text[start:end] is the last of the first n decoded bytes.
	var start, end, n int
	character := make([]byte, 0, utf8.UTFMax)
	readPast := func(offset int) {
		for n <= offset {
			start = end
			character, end = appendUnescaped(character[:0], text, start)
			n += len(character)
		}
	}
	for i, span := range spans {
		readPast(span.Start)
		spans[i].Start = start
		readPast(span.End - 1)
		spans[i].End = end
	}
	return spans
}

// appendUnescaped appends the byte or the escape at text[i], and returns where the next one starts.
func appendUnescaped(dst []byte, text string, i int) (_ []byte, next int) {
	if text[i] != '\\' {
		return append(dst, text[i]), i + 1
	}
	if r, length := jsonEscape(text[i:]); length > 0 {
		return utf8.AppendRune(dst, r), i + length
	}
	r, isMultibyte, rest, err := strconv.UnquoteChar(text[i:], '"')
	switch {
	case err != nil:
		return append(dst, '\\'), i + 1
	case isMultibyte:
		return utf8.AppendRune(dst, r), len(text) - len(rest)
	}
	return append(dst, byte(r)), len(text) - len(rest)
}

// jsonEscape reads an escape that JSON has and Go lacks: `\/`, or surrogates. length is 0 if there is none.
func jsonEscape(text string) (r rune, length int) {
	if strings.HasPrefix(text, `\/`) {
		return '/', len(`\/`)
	}
	first := leadingCodeUnit(text)
	if !utf16.IsSurrogate(first) {
		return 0, 0
	}
	if r := utf16.DecodeRune(first, leadingCodeUnit(text[codeUnitLength:])); r != utf8.RuneError {
		return r, 2 * codeUnitLength
	}
	return utf8.RuneError, codeUnitLength
}

const codeUnitLength = len(`\u0000`)

// leadingCodeUnit returns the number in the `\u` escape that starts text, or else 0.
func leadingCodeUnit(text string) rune {
	if len(text) < codeUnitLength || !strings.HasPrefix(text, `\u`) {
		return 0
	}
	unit, _ := strconv.ParseUint(text[len(`\u`):codeUnitLength], 16, 16)
	return rune(unit)
}
