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
	if !p.parseIPv6(&address, i+1, end-1) {
		return false
	}
	var buffer [8 * len("ffff:")]byte
	p.respell(i+1, end-1, address.appendTo(buffer[:0]))
	return true
}

// parseIPv6 parses input[i:end], which a "]" follows.
// https://url.spec.whatwg.org/#concept-ipv6-parser
func (p *parser) parseIPv6(address *ipv6, i, end int) bool {
	pieces, compress := 0, -1
	if p.input[i] == ':' {
		if p.input[i+1] != ':' {
			return p.fail(ErrIPv6InvalidCompression, i)
		}
		i++
	}
	for i < end {
		if pieces == len(address) {
			return p.fail(ErrIPv6TooManyPieces, i)
		}
		if p.input[i] == ':' {
			if compress >= 0 {
				return p.fail(ErrIPv6MultipleCompression, i-1)
			}
			i, pieces, compress = i+1, pieces+1, pieces+1
			continue
		}

		start, value := i, uint16(0)
		for ; i < start+4 && ascii.HexDigit.Has(p.input[i]); i++ {
			value = value<<4 | uint16(ascii.HexValue(p.input[i]))
		}
		if p.input[i] == '.' {
			if i == start {
				return p.fail(ErrIPv4InIPv6InvalidCodePoint, i)
			}
			if !p.parseIPv4InIPv6(address[pieces:], start, end) {
				return false
			}
			pieces += 2
			break
		}
		if i < end && (p.input[i] != ':' || i+1 == end) {
			return p.fail(ErrIPv6InvalidCodePoint, i)
		}
		if i > start+1 && p.input[start] == '0' {
			p.warn(ErrIPv6PieceLeadingZero, start)
		}
		address[pieces] = value
		i, pieces = i+1, pieces+1
	}

	if compress < 0 {
		return pieces == len(address) || p.fail(ErrIPv6TooFewPieces, end)
	}
	gap := len(address) - pieces
	copy(address[compress+gap:], address[compress:pieces])
	clear(address[compress : compress+gap])
	return true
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
		if !ascii.IsDigit(p.input[i]) || p.input[i] == '0' && ascii.IsDigit(p.input[i+1]) {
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
		zeros++
		if piece != 0 {
			zeros = 0
		} else if zeros > max(1, end-start) {
			start, end = i+1-zeros, i+1
		}
	}
	return start, end
}
