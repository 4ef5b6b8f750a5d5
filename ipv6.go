package weburl

import (
	"math/bits"

	"github.com/weburl/weburl/internal/ascii"
)

// ipv6 is an address as its eight pieces.
type ipv6 [8]uint16

func (p *parser) parseBracketedIPv6(i, end int) bool {
	if p.input[end-1] != ']' {
		return p.fail(ErrIPv6Unclosed, end)
	}
	var address ipv6
	asSerialized, ok := p.parseIPv6(&address, i+1, end-1)
	if ok && !asSerialized {
		var buffer [8 * len("ffff:")]byte
		p.respell(i+1, end-1, address.appendTo(buffer[:0]))
	}
	return ok
}

// parseIPv6 parses input[i:end], which a "]" follows, and notes whether the
// serializer would write the same text.
// https://url.spec.whatwg.org/#concept-ipv6-parser
func (p *parser) parseIPv6(address *ipv6, i, end int) (asSerialized, ok bool) {
	text, pieces, compress := p.input, 0, -1
	asSerialized = true
	const notCapital = 0x20 // a bit that every other digit has
	var allDigits byte = notCapital
	if text[i] == ':' {
		if text[i+1] != ':' {
			return false, p.fail(ErrIPv6InvalidCompression, i)
		}
		i++
	}
	for i < end {
		if pieces == len(address) {
			return false, p.fail(ErrIPv6TooManyPieces, i)
		}
		if text[i] == ':' {
			if compress >= 0 {
				return false, p.fail(ErrIPv6MultipleCompression, i-1)
			}
			i, pieces, compress = i+1, pieces+1, pieces+1
			continue
		}

		start, value := i, uint16(0)
		for limit := i + 4; i < limit && ascii.HexValues[text[i]] != ascii.NotHex; i++ {
			value = value<<4 | uint16(ascii.HexValues[text[i]])
			allDigits &= text[i]
		}
		if text[i] == '.' {
			if i == start {
				return false, p.fail(ErrIPv4InIPv6InvalidCodePoint, i)
			}
			if !p.parseIPv4InIPv6(address[pieces:], start, end) {
				return false, false
			}
			pieces, asSerialized = pieces+2, false
			break
		}
		if i < end && (text[i] != ':' || i+1 == end) {
			return false, p.fail(ErrIPv6InvalidCodePoint, i)
		}
		if i > start+1 && text[start] == '0' {
			p.warn(ErrIPv6PieceLeadingZero, start)
			asSerialized = false
		}
		address[pieces] = value
		i, pieces = i+1, pieces+1
	}

	gapStart, gapEnd := -1, -1 // the pieces that "::" stands for
	if compress >= 0 {
		gapStart, gapEnd = compress-1, compress+len(address)-pieces
		copy(address[gapEnd:], address[compress:pieces])
		clear(address[gapStart:gapEnd])
	} else if pieces < len(address) {
		return false, p.fail(ErrIPv6TooFewPieces, end)
	}
	zerosStart, zerosEnd := address.longestZeros()
	return asSerialized && allDigits != 0 && zerosStart == gapStart && zerosEnd == gapEnd, true
}

// parseIPv4InIPv6 reads the dotted input[i:end] into the first two of pieces.
func (p *parser) parseIPv4InIPv6(pieces []uint16, i, end int) bool {
	if len(pieces) < 2 {
		return p.fail(ErrIPv4InIPv6TooManyPieces, i)
	}
	parts := 0
	for ; i < end; parts++ {
		if parts > 0 {
			if p.input[i] != '.' || parts == 4 {
				return p.fail(ErrIPv4InIPv6InvalidCodePoint, i)
			}
			i++
		}
		if leadingZero := p.input[i] == '0' && ascii.IsDigit(p.input[i+1]); leadingZero || !ascii.IsDigit(p.input[i]) {
			return p.fail(ErrIPv4InIPv6InvalidCodePoint, i)
		}
		start, number := i, uint16(0)
		for ; ascii.IsDigit(p.input[i]); i++ {
			number = number*10 + uint16(p.input[i]-'0')
			if number > 255 {
				return p.fail(ErrIPv4InIPv6OutOfRangePart, start)
			}
		}
		pieces[parts/2] = pieces[parts/2]<<8 | number
	}
	return parts == 4 || p.fail(ErrIPv4InIPv6TooFewParts, end)
}

// appendTo differs from net/netip in that it never writes a dotted ending.
// https://url.spec.whatwg.org/#concept-ipv6-serializer
func (address *ipv6) appendTo(dst []byte) []byte {
	start, end := address.longestZeros()
	for i, piece := range address {
		switch {
		case i == start:
			dst = append(dst, "::"...)
		case i < start || i >= end:
			if i > 0 && i != end {
				dst = append(dst, ':')
			}
			for shift := (bits.Len16(piece|1) - 1) &^ 3; shift >= 0; shift -= 4 {
				dst = append(dst, "0123456789abcdef"[piece>>shift&0xF])
			}
		}
	}
	return dst
}

// longestZeros returns the first longest run of two or more zero pieces, or -1 twice.
// https://url.spec.whatwg.org/#find-the-ipv6-address-compressed-piece-index
func (address *ipv6) longestZeros() (start, end int) {
	start, end = -1, -1
	zeros := 0
	for i, piece := range address {
		zeros++
		if piece != 0 {
			zeros = 0
		} else if zeros > max(1, end-start) {
			start, end = i+1-zeros, i+1
		}
	}
	return start, end
}
