package weburl

import (
	"strconv"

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

// parseIPv6 parses input[i:end], and notes whether the serializer would write the same
// text. A "]" follows at input[end], so looking one byte ahead is always safe.
// https://url.spec.whatwg.org/#concept-ipv6-parser
func (p *parser) parseIPv6(address *ipv6, i, end int) (asSerialized, ok bool) {
	text := p.input
	pieces := 0    // how many are read; a "::" counts as one
	compress := -1 // the piece after the "::"
	asSerialized = true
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
			i++
			pieces++
			compress = pieces
			continue
		}

		start := i
		value, digits, hasCapital := readHexPiece(text[i:])
		i += digits
		if text[i] == '.' { // the digits were the start of an IPv4 address
			if digits == 0 {
				return false, p.fail(ErrIPv4InIPv6InvalidCodePoint, i)
			}
			if !p.parseIPv4InIPv6(address[pieces:], start, end) {
				return false, false
			}
			pieces += 2
			asSerialized = false
			break
		}
		if i < end && (text[i] != ':' || i+1 == end) {
			return false, p.fail(ErrIPv6InvalidCodePoint, i)
		}
		hasLeadingZero := digits > 1 && text[start] == '0'
		if hasLeadingZero {
			p.warn(ErrIPv6PieceLeadingZero, start)
		}
		if hasLeadingZero || hasCapital {
			asSerialized = false
		}
		address[pieces] = value
		pieces++
		i += len(":")
	}

	gapStart, gapEnd := -1, -1 // the pieces that "::" stands for
	if compress >= 0 {
		// The pieces after the "::" move to the end.
		gapStart = compress - 1
		gapEnd = compress + len(address) - pieces
		copy(address[gapEnd:], address[compress:pieces])
		clear(address[gapStart:gapEnd])
	} else if pieces < len(address) {
		return false, p.fail(ErrIPv6TooFewPieces, end)
	}
	zerosStart, zerosEnd := address.longestZeros()
	return asSerialized && zerosStart == gapStart && zerosEnd == gapEnd, true
}

// readHexPiece reads up to four hex digits. Some other byte follows them in s.
func readHexPiece(s string) (value uint16, digits int, hasCapital bool) {
	const notCapital = 0x20 // a bit that every other hex digit has
	common := byte(notCapital)
	for ; digits < 4 && ascii.HexValues[s[digits]] != ascii.NotHex; digits++ {
		value = value<<4 | uint16(ascii.HexValues[s[digits]])
		common &= s[digits]
	}
	return value, digits, common == 0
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
		hasLeadingZero := p.input[i] == '0' && ascii.IsDigit(p.input[i+1])
		if hasLeadingZero || !ascii.IsDigit(p.input[i]) {
			return p.fail(ErrIPv4InIPv6InvalidCodePoint, i)
		}
		start, number := i, uint16(0)
		for ; ascii.IsDigit(p.input[i]); i++ {
			number = number*10 + uint16(p.input[i]-'0')
			if number > 255 {
				return p.fail(ErrIPv4InIPv6OutOfRangePart, start)
			}
		}
		pieces[parts/2] = pieces[parts/2]<<8 | number // two parts make a piece
	}
	if parts < 4 {
		return p.fail(ErrIPv4InIPv6TooFewParts, end)
	}
	return true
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
			dst = strconv.AppendUint(dst, uint64(piece), 16)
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
		if piece != 0 {
			zeros = 0
			continue
		}
		zeros++
		if zeros > max(1, end-start) {
			start, end = i+1-zeros, i+1
		}
	}
	return start, end
}
