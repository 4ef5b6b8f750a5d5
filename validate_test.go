package weburl

import (
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestValidationOffsets(t *testing.T) {
	base := MustParse("file:///C:/a")
	for input, want := range map[string][]Error{
		"https://example.org/é%20?a#b": nil,
		" ht\ttp:\\h/\n<%\t2?\uFDD0#\xFF ": {
			{ErrInvalidURLUnit, 0, false}, {ErrInvalidURLUnit, 3, false}, {ErrMissingSolidus, 7, false},
			{ErrMissingSolidus, 7, false}, {ErrInvalidURLUnit, 10, false},
			{ErrInvalidURLUnit, 11, false}, {ErrInvalidURLUnit, 12, false},
			{ErrInvalidURLUnit, 13, false}, {ErrInvalidURLUnit, 16, false},
			{ErrInvalidURLUnit, 20, false}, {ErrInvalidURLUnit, 21, false},
		},
		"ws://a@b@1.\t0x1.\\": {
			{ErrInvalidCredentials, 6, false},
			{ErrInvalidCredentials, 8, false},
			{ErrDomainToASCII, 9, false},
			{ErrInvalidURLUnit, 11, false},
			{ErrIPv4EmptyPart, 15, false},
			{ErrIPv4TooFewParts, 9, false},
			{ErrIPv4NonDecimalPart, 12, false},
			{ErrInvalidReverseSolidus, 16, false},
		},
		"ws://1.2.3.%EF%BC%94": {{ErrDomainPercentEncoded, 11, false}, {ErrIPv4NonASCIIInput, 5, false}},
		"ws://[::01]:x\n": {
			{ErrIPv6PieceLeadingZero, 8, false},
			{ErrPortInvalid, 12, true},
			{ErrInvalidURLUnit, 13, false},
		},
		"D|/a":   {{ErrFileDriveLetter, 0, false}, {ErrInvalidURLUnit, 1, false}},
		"//D:/a": {{ErrFileDriveLetterHost, 2, false}},
		"  ":     {{ErrInvalidURLUnit, 0, false}, {ErrInvalidURLUnit, 1, false}},
	} {
		var got []Error
		for problem := range Validate(input, base) {
			got = append(got, *problem)
		}
		expect.Equal(t, input, want, got)
	}
}

func TestValidationStopsWhenAsked(t *testing.T) {
	for problem := range Validate("a:<>", nil) {
		expect.Equal(t, "first", &Error{ErrInvalidURLUnit, 2, false}, problem)
		break
	}
}
