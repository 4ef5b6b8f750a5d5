package weburl

import (
	"database/sql/driver"
	"fmt"
)

// The methods that write have value receivers, so that encoders find them on
// a URL as well as on a pointer to one.

// MarshalText returns the serialization, or nothing for the zero URL. It
// refuses a URL that edits through [SearchParams] have grown past [MaxLength],
// as that could not be read back.
func (u URL) MarshalText() ([]byte, error) {
	if len(u.href) > MaxLength {
		return nil, refuse(ErrTooLong)
	}
	return []byte(u.href), nil
}

// UnmarshalText parses text into u. Empty text gives the zero URL.
func (u *URL) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*u = URL{}
		return nil
	}
	return u.SetHref(string(text))
}

// Value stores u in a database as its text, or as NULL if it is zero.
func (u URL) Value() (driver.Value, error) {
	text, err := u.MarshalText()
	if len(text) == 0 {
		return nil, err
	}
	return u.href, nil
}

// Scan reads u from a database's text or bytes. NULL gives the zero URL.
func (u *URL) Scan(src any) error {
	switch src := src.(type) {
	case nil:
		return u.UnmarshalText(nil)
	case string:
		return u.UnmarshalText([]byte(src))
	case []byte:
		return u.UnmarshalText(src)
	}
	return fmt.Errorf("%w: it is %T", refuse(ErrNotText), src)
}

// MarshalText returns the list's serialization. It refuses a list that is past
// the limits of [ParseSearchParams], as that could not be read back.
func (p SearchParams) MarshalText() ([]byte, error) {
	text := p.String()
	if _, err := ParseSearchParams(text); err != nil {
		return nil, err
	}
	return []byte(text), nil
}

// UnmarshalText replaces the list's pairs. A tied list stays tied.
func (p *SearchParams) UnmarshalText(text []byte) error {
	list, err := ParseSearchParams(string(text))
	switch {
	case err != nil:
		return err
	case p.url != nil:
		return p.url.SetSearchParams(list)
	}
	*p = *list
	return nil
}
