package scheme

import (
	"slices"
	"strings"
)

// addressSchemes are the well-known schemes whose URLs have no "//".
var addressSchemes = strings.Fields(`
	mailto tel sms fax callto facetime sip sips xmpp im pres acct news cid mid
	geo urn doi isbn arxiv bitcoin magnet npm pkg data javascript`)

// NamesAnAddress reports whether name, in any letter case, is a well-known scheme whose
// colon is followed by an address and no host. Nothing else tells "tel:911" from a host
// and a port, or "mailto:a@b" from a username and a password.
func NamesAnAddress(name string) bool {
	return slices.ContainsFunc(addressSchemes, func(known string) bool {
		return len(known) == len(name) && strings.EqualFold(known, name)
	})
}
