package weburl

import (
	"database/sql/driver"
	"fmt"
	"log/slog"
)

// Every format holds a value's serialization and nothing else. The methods that
// write have value receivers, so that encoders find them on a field of either kind.

// AppendText appends the serialization, or nothing for the zero URL. It refuses
// a URL that edits through [SearchParams] have grown past [MaxLength], as that
// could not be read back.
func (u URL) AppendText(b []byte) ([]byte, error) {
	if len(u.href) > MaxLength {
		return b, refuse(ErrTooLong)
	}
	return append(b, u.href...), nil
}

// MarshalText returns what [URL.AppendText] appends.
func (u URL) MarshalText() ([]byte, error) { return u.AppendText([]byte{}) }

// UnmarshalText parses text into u. Empty text gives the zero URL.
func (u *URL) UnmarshalText(text []byte) error {
	if len(text) == 0 && u != nil {
		*u = URL{}
		return nil
	}
	return u.SetHref(string(text))
}

// MarshalBinary is [URL.MarshalText], for encoding/gob.
func (u URL) MarshalBinary() ([]byte, error) { return u.MarshalText() }

// UnmarshalBinary is [URL.UnmarshalText], for encoding/gob.
func (u *URL) UnmarshalBinary(data []byte) error { return u.UnmarshalText(data) }

// Value stores u in a database as its text, or as NULL if it is zero. It refuses what [URL.AppendText] does.
func (u URL) Value() (driver.Value, error) {
	switch {
	case u.IsZero():
		return nil, nil
	case len(u.href) > MaxLength:
		return nil, refuse(ErrTooLong)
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

// AppendText appends the list's serialization. It refuses a list that is past
// the limits of [ParseSearchParams], as that could not be read back.
func (p SearchParams) AppendText(b []byte) ([]byte, error) {
	text := p.String()
	if _, err := ParseSearchParams(text); err != nil {
		return b, err
	}
	return append(b, text...), nil
}

// MarshalText returns what [SearchParams.AppendText] appends.
func (p SearchParams) MarshalText() ([]byte, error) { return p.AppendText([]byte{}) }

// UnmarshalText replaces the list's pairs. A tied list stays tied.
func (p *SearchParams) UnmarshalText(text []byte) error {
	list, err := ParseSearchParams(string(text))
	switch {
	case err != nil:
		return err
	case p.isTied():
		return p.url.SetSearchParams(list)
	}
	p.list = list.list
	return nil
}

// MarshalBinary is [SearchParams.MarshalText], for encoding/gob.
func (p SearchParams) MarshalBinary() ([]byte, error) { return p.MarshalText() }

// UnmarshalBinary is [SearchParams.UnmarshalText], for encoding/gob.
func (p *SearchParams) UnmarshalBinary(data []byte) error { return p.UnmarshalText(data) }

// MarshalText returns [Origin.String], or nothing for the zero Origin.
func (o Origin) MarshalText() ([]byte, error) {
	if o.IsZero() {
		return []byte{}, nil
	}
	return []byte(o.String()), nil
}

// UnmarshalText is [ParseOrigin], except that empty text gives the zero Origin.
func (o *Origin) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*o = Origin{}
		return nil
	}
	origin, err := ParseOrigin(string(text))
	if err == nil {
		*o = origin
	}
	return err
}

// MarshalBinary is [Origin.MarshalText], for encoding/gob.
func (o Origin) MarshalBinary() ([]byte, error) { return o.MarshalText() }

// UnmarshalBinary is [Origin.UnmarshalText], for encoding/gob.
func (o *Origin) UnmarshalBinary(data []byte) error { return o.UnmarshalText(data) }

// MarshalText returns [Host.String]. The text does not hold the kind, so an
// opaque host reads back as a domain or an address. One that would then be
// spelled differently, such as the "Cache" of "redis://Cache", is refused.
func (h Host) MarshalText() ([]byte, error) {
	if h.kind == OpaqueHost {
		if again, _ := ParseHost(h.text); again.text != h.text {
			return nil, refuse(ErrOpaqueHost)
		}
	}
	return []byte(h.text), nil
}

// UnmarshalText is [ParseHost], except that empty text gives the zero Host.
func (h *Host) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*h = Host{}
		return nil
	}
	host, err := ParseHost(string(text))
	if err == nil {
		*h = host
	}
	return err
}

// MarshalBinary is [Host.MarshalText], for encoding/gob.
func (h Host) MarshalBinary() ([]byte, error) { return h.MarshalText() }

// UnmarshalBinary is [Host.UnmarshalText], for encoding/gob.
func (h *Host) UnmarshalBinary(data []byte) error { return h.UnmarshalText(data) }

// LogValue makes log/slog record [Host.String], whatever the kind.
func (h Host) LogValue() slog.Value { return slog.StringValue(h.text) }
