package webhttp_test

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"syscall"
	"time"

	"github.com/weburl/weburl/webhttp"
)

// notPublic has the special-purpose ranges that IsGlobalUnicast and IsPrivate let through,
// though no public server is in them. Add any range of your own that strangers must not reach.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"), // shared address space, which clouds and VPNs use
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("192.88.99.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/23"), // Teredo and 6to4 hold an IPv4 address
	netip.MustParsePrefix("2002::/16"),

	// These are for documentation, and some private networks use them.
	netip.MustParsePrefix("192.0.2.0/24"),
	netip.MustParsePrefix("198.51.100.0/24"),
	netip.MustParsePrefix("203.0.113.0/24"),
	netip.MustParsePrefix("2001:db8::/32"),
	netip.MustParsePrefix("3fff::/20"),
}

// globalIPv6 leaves out NAT64's 64:ff9b::/96, and the other old ways to hold an IPv4 address.
var globalIPv6 = netip.MustParsePrefix("2000::/3")

func isPublic(addr netip.Addr) bool {
	// No prefix contains an address with a zone, and no IPv4 prefix contains "::ffff:100.64.0.1".
	addr = addr.WithZone("").Unmap()
	if addr.Is6() && !globalIPv6.Contains(addr) {
		return false
	}
	isListed := slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(addr) })
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !isListed
}

var errNotPublic = errors.New("not a public address")

// allowOnlyPublic runs after the name is resolved and before each connection, so
// neither a redirect nor a changed DNS answer gets past it.
func allowOnlyPublic(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil || !isPublic(target.Addr()) {
		return errNotPublic
	}
	return nil
}

// A URL's host does not tell where a request will go, so a service that fetches
// strangers' URLs checks each address in its dialer.
func Example_checkInTheDialer() {
	dialer := &net.Dialer{Control: allowOnlyPublic}
	client := &http.Client{
		Timeout: 30 * time.Second,
		// The transport has no proxy, as a proxy would do its own dialling.
		Transport: webhttp.Transport(&http.Transport{
			DialContext:       dialer.DialContext,
			ForceAttemptHTTP2: true, // without this, a custom dialer turns HTTP/2 off
			IdleConnTimeout:   90 * time.Second,
		}),
	}

	internal := httptest.NewServer(http.NotFoundHandler())
	defer internal.Close()
	_, err := client.Get(internal.URL)
	fmt.Println("refused:", errors.Is(err, errNotPublic))

	// These addresses are only judged. Nothing is sent to them.
	for _, text := range []string{"192.0.3.1", "203.0.113.7", "2001:db8::1", "::ffff:100.64.0.1", "64:ff9b::a00:1"} {
		fmt.Println(text, isPublic(netip.MustParseAddr(text)))
	}
	// Output:
	// refused: true
	// 192.0.3.1 true
	// 203.0.113.7 false
	// 2001:db8::1 false
	// ::ffff:100.64.0.1 false
	// 64:ff9b::a00:1 false
}
