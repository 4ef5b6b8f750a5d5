package urlpattern

import (
	"encoding/json"
	"errors"
	"strconv"

	"github.com/weburl/weburl/internal/ascii"
)

// A Component is one of the eight parts of a URL that a pattern matches. None
// includes its delimiter, except that a pathname has its first slash.
type Component uint8

// The components.
const (
	Protocol Component = iota
	Username
	Password
	Hostname
	Port
	Pathname
	Search
	Hash

	// NoComponent is the Component of an [Error] for which no one component is to blame.
	NoComponent
)

const components = 8

var componentNames = [...]string{
	"protocol", "username", "password", "hostname", "port", "pathname", "search", "hash", NoComponent: "none",
}

// String returns the component's name in lower case, as the standard has it, or "none" for [NoComponent].
func (c Component) String() string {
	if c > NoComponent {
		return "Component(" + strconv.Itoa(int(c)) + ")"
	}
	return componentNames[c]
}

func (c Component) isCredential() bool { return c == Username || c == Password }

// Parts holds text for some of the components. A missing key is an absent part,
// which differs from an empty one.
type Parts map[Component]string

var errNoSuchComponent = errors.New("urlpattern: a component is protocol, username, password, hostname, " +
	"port, pathname, search or hash")

// MarshalText returns [Component.String], so that [Parts] are stored by name, as {"pathname":"/a"}.
func (c Component) MarshalText() ([]byte, error) {
	if c > NoComponent {
		return nil, errNoSuchComponent
	}
	return []byte(c.String()), nil
}

// UnmarshalText reads a component's name. It also reads the digit of one of the eight, which
// is how stored [Parts] may have it.
func (c *Component) UnmarshalText(text []byte) error {
	for known := range NoComponent + 1 {
		isDigit := known != NoComponent && string(text) == strconv.Itoa(int(known))
		if isDigit || string(text) == known.String() {
			*c = known
			return nil
		}
	}
	return errNoSuchComponent
}

// UnmarshalJSON is [Component.UnmarshalText] for a string. It also reads the number that a
// stored Component may be, which encoding/json would not pass to UnmarshalText.
func (c *Component) UnmarshalJSON(data []byte) error {
	var name string
	if ascii.At(string(data), 0) == '"' && json.Unmarshal(data, &name) == nil {
		return c.UnmarshalText([]byte(name))
	}
	number := uint8(*c) // null leaves this as it is
	if json.Unmarshal(data, &number) != nil || Component(number) > NoComponent {
		return errNoSuchComponent
	}
	*c = Component(number)
	return nil
}
