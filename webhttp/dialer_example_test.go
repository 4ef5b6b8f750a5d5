package webhttp_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"syscall"
)

// notPublic has the special-purpose ranges that IsGlobalUnicast and IsPrivate let
// through. Add any public range of your own that strangers must not reach.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"), // shared address space, which clouds and VPNs use
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("192.88.99.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/23"), // Teredo and 6to4 hold an IPv4 address
	netip.MustParsePrefix("2002::/16"),
}

// globalIPv6 leaves out NAT64's 64:ff9b::/96, and the other old ways to hold an IPv4 address.
var globalIPv6 = netip.MustParsePrefix("2000::/3")

// allowOnlyPublic runs after the name is resolved and before each connection, so
// neither a redirect nor a changed DNS answer gets past it.
func allowOnlyPublic(_ context.Context, _, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	// No prefix contains an address with a zone, and no IPv4 prefix contains "::ffff:100.64.0.1".
	addr := target.Addr().WithZone("").Unmap()
	isListed := slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(addr) })
	if isListed || !addr.IsGlobalUnicast() || addr.IsPrivate() || addr.Is6() && !globalIPv6.Contains(addr) {
		return errors.New("not a public address")
	}
	return nil
}

// A URL's host does not tell where a request will go, so a service that fetches
// strangers' URLs checks each address in its dialer. Give the dialer to a transport
// with no proxy, as a proxy would do its own dialling:
//
//	client := &http.Client{Transport: webhttp.Transport(&http.Transport{DialContext: dialer.DialContext})}
func Example_checkInTheDialer() {
	dialer := &net.Dialer{ControlContext: allowOnlyPublic}

	// This fake dial runs the check, and connects to nothing.
	dial := func(address string) error { return dialer.ControlContext(context.Background(), "tcp", address, nil) }
	for _, address := range []string{"203.0.113.7:443", "127.0.0.1:80", "100.64.0.1:80", "[::ffff:100.64.0.1]:80", "[64:ff9b::a00:1]:80"} {
		fmt.Println(address, dial(address))
	}
	// Output:
	// 203.0.113.7:443 <nil>
	// 127.0.0.1:80 not a public address
	// 100.64.0.1:80 not a public address
	// [::ffff:100.64.0.1]:80 not a public address
	// [64:ff9b::a00:1]:80 not a public address
}
