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

// report takes a position in the parser's input, which has no tabs, or -1.
func (v *validator) report(cause Cause, position int, fatal bool) {
	offset := position
	if position >= 0 {
		offset = v.cursor.Locate(position)
		v.reportRemoved(offset)
	}
	v.emit(cause, offset, fatal)
}

// reportRemoved reports the spaces, tabs and newlines before an offset of the original.
func (v *validator) reportRemoved(before int) {
	for ; v.checked < before; v.checked++ {
		i := v.checked
		if i < v.start || i >= v.end || whitespace.IsTab(v.original[i]) {
			v.emit(ErrInvalidURLUnit, i, false)
		}
	}
}

func (v *validator) emit(cause Cause, offset int, fatal bool) {
	// The parser cannot be stopped, so once the caller has left its loop the errors are dropped.
	if !v.stopped {
		v.stopped = !v.yield(&Error{Cause: cause, Offset: offset, Fatal: fatal})
	}
}

// The checks below change no result, so they run only for a validator. Each is small
// enough to inline, so parsing pays no call for it.

// checkURLUnits reports what in input[i:end] is not a URL unit.
// https://url.spec.whatwg.org/#url-units
func (p *parser) checkURLUnits(i, end int) {
	if p.validator != nil {
		p.reportNonUnits(i, end, false)
	}
}

// checkCredentials reports each "@" of the userinfo input[i:at], and the one at its end.
func (p *parser) checkCredentials(i, at int) {
	if p.validator != nil {
		p.reportAtSigns(i, at)
	}
}

func (p *parser) reportAtSigns(i, at int) {
	for ; i <= at; i++ {
		if p.input[i] == '@' {
			p.warn(ErrInvalidCredentials, i)
		}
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
		isNoncharacter := (0xFDD0 <= r && r <= 0xFDEF) || r&0xFFFE == 0xFFFE
		isURLCodePoint := size > 1 && r >= 0xA0 && !isNoncharacter // a size of 1 is ASCII, or not UTF-8
		switch {
		case isURLCodePoint || percent.IsEscape(text, i):
			// This is a URL unit.
		case r == '\\' && backslashIsSlash:
			p.warn(ErrInvalidReverseSolidus, i)
		default:
			p.warn(ErrInvalidURLUnit, i)
		}
		i += size
	}
}

// checkDomainEscapes reports the first escape in the host at input[i:end].
func (p *parser) checkDomainEscapes(i, end int) {
	if p.validator != nil {
		p.reportFirstEscape(i, end)
	}
}

func (p *parser) reportFirstEscape(i, end int) {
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
