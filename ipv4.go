package weburl

import (
	"bytes"
	"encoding/binary"
	"net/netip"

	"github.com/weburl/weburl/internal/ascii"
)

// endsInNumber reports whether a non-empty ASCII domain must be read as
// an IPv4 address. https://url.spec.whatwg.org/#ends-in-a-number-checker
func endsInNumber[T string | []byte](domain T) bool {
	end := len(domain)
	if domain[end-1] == '.' {
		end--
	}
	// The last label is a number if it is decimal digits, or "0x" and any hex digits.
	start := end
	isDecimal := true
	for start > 0 && ascii.HexDigit.Has(domain[start-1]) {
		start--
		isDecimal = isDecimal && ascii.IsDigit(domain[start])
	}
	if start >= len("0x") && domain[start-2] == '0' && ascii.ToLower(domain[start-1]) == 'x' {
		start -= len("0x")
	} else if start == end || !isDecimal {
		return false
	}
	return start == 0 || domain[start-1] == '.'
}

// isSerializedIPv4 reports whether s is four numbers as the serializer writes them.
// With it, the shortcuts pass an address that the IPv4 parser would not change.
func isSerializedIPv4(s string) bool {
	dots := 0
	number, digits := 0, 0 // of the current part
	for _, c := range []byte(s) {
		if c == '.' && digits > 0 {
			dots++
			number, digits = 0, 0
			continue
		}
		afterLeadingZero := digits > 0 && number == 0
		number = number*10 + int(c-'0')
		digits++
		if !ascii.IsDigit(c) || afterLeadingZero || number > 255 {
			return false
		}
	}
	return dots == 3 && digits > 0
}

// parseIPv4 parses the domain that was made from input[i:end].
// https://url.spec.whatwg.org/#concept-ipv4-parser
func (p *parser) parseIPv4(domain []byte, i, end int) (addr netip.Addr, ok bool) {
	// An offset into a domain that was decoded or mapped means nothing in the input.
	asWritten := ascii.Domain.Span(p.input[:end], i) == end
	place := func(offset int) int {
		if asWritten {
			return i + offset
		}
		return i
	}

	domain, trailingDot := bytes.CutSuffix(domain, []byte("."))
	if trailingDot {
		p.warn(ErrIPv4EmptyPart, place(len(domain)))
	}
	parts := bytes.Count(domain, []byte(".")) + 1
	if parts > 4 {
		return addr, p.fail(ErrIPv4TooManyParts, i)
	}
	if parts < 4 {
		p.warn(ErrIPv4TooFewParts, i)
	}

	var numbers [4]uint64
	var places [4]int
	offset := 0
	for n := range parts {
		part, _, _ := bytes.Cut(domain[offset:], []byte("."))
		places[n] = place(offset)
		offset += len(part) + len(".")
		numbers[n], ok = parseIPv4Number(part)
		if !ok {
			return addr, p.fail(ErrIPv4NonNumericPart, places[n])
		}
		if len(part) > 1 && part[0] == '0' {
			p.warn(ErrIPv4NonDecimalPart, places[n])
		}
	}

	// Each part is one byte, except that the last fills all that are left.
	var address uint64
	for n, number := range numbers[:parts] {
		bits := 8
		if n == parts-1 {
			bits = 8 * (4 - n)
		}
		if number>>bits != 0 {
			return addr, p.fail(ErrIPv4OutOfRangePart, places[n])
		}
		if number > 255 {
			p.warn(ErrIPv4OutOfRangePart, places[n])
		}
		address = address<<bits | number
	}
	var octets [4]byte
	binary.BigEndian.PutUint32(octets[:], uint32(address))
	return netip.AddrFrom4(octets), true
}

// parseIPv4Number gives 1<<32 for any larger number.
// https://url.spec.whatwg.org/#ipv4-number-parser
func parseIPv4Number(part []byte) (number uint64, ok bool) {
	if len(part) == 0 {
		return 0, false
	}
	var radix byte = 10
	if digits, hex := bytes.CutPrefix(part, []byte("0x")); hex {
		part, radix = digits, 16
	} else if part[0] == '0' {
		radix = 8
	}
	for _, c := range part {
		if ascii.HexValues[c] >= radix {
			return 0, false
		}
		number = min(number*uint64(radix)+uint64(ascii.HexValues[c]), 1<<32)
	}
	return number, true
}
