package urlpattern

import (
	"bytes"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

type storedRoute struct {
	Parts  Parts
	Blamed Component
	Logged []Component
}

var wantedRoute = storedRoute{Parts{Protocol: "https", Pathname: "/a"}, NoComponent, []Component{Hostname, Hash}}

func TestComponentsAreStoredByName(t *testing.T) {
	const want = `{"Parts":{"pathname":"/a","protocol":"https"},"Blamed":"none","Logged":["hostname","hash"]}`
	text, err := json.Marshal(wantedRoute)
	expect.Equal(t, "error", nil, err)
	expect.Equal(t, "JSON", want, string(text))

	var got storedRoute
	expect.Equal(t, "error", nil, json.Unmarshal(text, &got))
	expect.Equal(t, "read back", wantedRoute, got)
}

// Commit ee726f2 wrote these two.
func TestStoredDigitsOpen(t *testing.T) {
	const inJSON = `{"Parts":{"0":"https","5":"/a"},"Blamed":8,"Logged":"Awc="}`
	inGob, _ := hex.DecodeString("337f03010105726f75746501ff800001030105506172747301ff82000106426c616d656401060001064c6f6767656401" +
		"0a00000015ff8104010105506172747301ff82000106010c000016ff8001020005687474707305022f6101080102030700")
	var fromJSON, fromGob storedRoute
	expect.Equal(t, "JSON", nil, json.Unmarshal([]byte(inJSON), &fromJSON))
	expect.Equal(t, "gob", nil, gob.NewDecoder(bytes.NewReader(inGob)).Decode(&fromGob))
	expect.Equal(t, "routes", []storedRoute{wantedRoute, wantedRoute}, []storedRoute{fromJSON, fromGob})
}

func TestAnUnknownComponentIsRefused(t *testing.T) {
	for _, text := range []string{`"path"`, `"Pathname"`, `""`, `"8"`, `"05"`, `9`, `-1`, `1.5`, `true`, `{}`} {
		c := Search
		err := json.Unmarshal([]byte(text), &c)
		expect.Equal(t, text+" is refused", true, err != nil && c == Search)
	}
	c := Search
	expect.Equal(t, "null changes nothing", true, json.Unmarshal([]byte("null"), &c) == nil && c == Search)
	_, err := (NoComponent + 1).MarshalText()
	expect.Equal(t, "marshalling is refused", true, err != nil)
}
