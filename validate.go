package weburl

import (
	"iter"
	"unicode/utf8"

	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/percent"
	"github.com/weburl/weburl/internal/uts46"
	"github.com/weburl/weburl/internal/whitespace"
)

// Validate yields each of the standard's validation errors in input, in the
// order that the parser meets them. base may be nil. If parsing fails, exactly
// one of them is Fatal, and it is the error that [URL.Parse] returns.
// https://url.spec.whatwg.org/#validation-error
func Validate(input string, base *URL) iter.Seq[*Error] {
	return func(yield func(*Error) bool) {
		if len(input) > MaxLength {
			yield(fatalAt(ErrTooLong, -1))
			return
		}
		start := len(input) - len(whitespace.TrimStart(input))
		v := &validator{
			yield:    yield,
			original: input,
			cursor:   whitespace.NewCursor(input, start),
			start:    start,
			end:      len(whitespace.TrimEnd(input)),
		}
		p := parser{validator: v}
		if !p.run(input, base) || !p.finish(new(URL), len(p.input), "") {
			v.report(p.failure, p.failedAt, true)
		}
		if len(p.input) < len(input) {
			v.reportRemoved(len(input))
		}
	}
}

// A validator passes the parser's validation errors on, with offsets into the
// original input, and adds one for each byte that the parser never saw.
type validator struct {
	yield      func(*Error) bool
	stopped    bool
	cursor     whitespace.Cursor
	original   string
	start, end int // the original without the spaces around it
	checked    int // removed bytes before this offset have been reported
}

func (v *validator) report(cause Cause, position int, fatal bool) {
	offset := position
	if position >= 0 {
		offset = v.cursor.Locate(position)
		v.reportRemoved(offset)
	}
	v.emit(cause, offset, fatal)
}

func (v *validator) reportRemoved(before int) {
	for ; v.checked < before; v.checked++ {
		if i := v.checked; i < v.start || i >= v.end || whitespace.IsTab(v.original[i]) {
			v.emit(ErrInvalidURLUnit, i, false)
		}
	}
}

func (v *validator) emit(cause Cause, offset int, fatal bool) {
	v.stopped = v.stopped || !v.yield(&Error{Cause: cause, Offset: offset, Fatal: fatal})
}

// The checks below change no result, so they run only for a validator.

// checkURLUnits reports what in input[i:end] is not a URL unit.
// https://url.spec.whatwg.org/#url-units
func (p *parser) checkURLUnits(i, end int) {
	if p.validator != nil {
		p.reportNonUnits(i, end, false)
	}
}

// checkPath is checkURLUnits for a path, where a backslash may act as a slash.
func (p *parser) checkPath(i, end int) {
	if p.validator != nil {
		p.reportNonUnits(i, end, p.kind.IsSpecial())
	}
}

func (p *parser) reportNonUnits(i, end int, backslashIsSlash bool) {
	text := p.input[:end]
	for i = ascii.URLCodePoint.Span(text, i); i < end; i = ascii.URLCodePoint.Span(text, i) {
		r, size := utf8.DecodeRuneInString(text[i:])
		noncharacter := 0xFDD0 <= r && r <= 0xFDEF || r&0xFFFE == 0xFFFE
		switch isURLCodePoint := size > 1 && r >= 0xA0 && !noncharacter; {
		case isURLCodePoint || percent.IsEscape(text, i):
		case r == '\\' && backslashIsSlash:
			p.warn(ErrInvalidReverseSolidus, i)
		default:
			p.warn(ErrInvalidURLUnit, i)
		}
		i += size
	}
}

func (p *parser) checkDomainEscapes(i, end int) {
	if p.validator == nil {
		return
	}
	for i += ascii.IndexOrEnd(p.input[i:end], '%'); i < end; i++ {
		if percent.IsEscape(p.input[:end], i) {
			p.warn(ErrDomainPercentEncoded, i)
			return
		}
	}
}

// checkStrictDomain checks the host at input[i:end], which gave domain, or nil if it stays as it is.
func (p *parser) checkStrictDomain(domain []byte, i, end int) {
	if p.validator != nil {
		p.reportLaxDomain(domain, i, end)
	}
}

func (p *parser) reportLaxDomain(domain []byte, i, end int) {
	text := percent.Decode(p.input[i:end], false)
	if !uts46.IsStrictlyValid(text) {
		p.warn(ErrDomainToASCII, i)
	}
	if domain != nil && endsInNumber(domain) && !ascii.Valid(text) {
		p.warn(ErrIPv4NonASCIIInput, i)
	}
}
