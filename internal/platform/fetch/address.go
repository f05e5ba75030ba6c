package fetch

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
)

// ErrPrivateAddress is the error of a request that would have left the public internet.
var ErrPrivateAddress = errors.New("the address is not public")

// Ranges that netip counts as global, but that lead nowhere public or can wrap an IPv4 address.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("192.0.0.0/24"),
	netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"),
	netip.MustParsePrefix("64:ff9b::/32"),
	netip.MustParsePrefix("2001::/32"),
	netip.MustParsePrefix("2002::/16"),
	netip.MustParsePrefix("fec0::/10"),
}

// refusePrivate runs after name lookup, so it covers redirects and names that change their address.
func refusePrivate(_, address string, _ syscall.RawConn) error {
	peer, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	if isPrivate(peer.Addr()) {
		return ErrPrivateAddress
	}
	return nil
}

func isPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	return !ip.IsGlobalUnicast() || ip.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// CheckPublic refuses a host with a private address, for requests that another program will make.
func CheckPublic(ctx context.Context, host string) error {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if slices.ContainsFunc(addresses, isPrivate) {
		return ErrPrivateAddress
	}
	return err
}

var secretParameter = regexp.MustCompile(`(?i)((?:^|[&;])[^&;=]*(?:key|token|secret|pass|pwd|sig|authori[sz]|oauth|credential|session|jwt|ticket|code)[^&;=]*=|(?:^|[&;])auth=)[^&;]*`)

// Redact gives an address as it may be shown: WithoutCredentials, and without the keys in its path.
func Redact(address *url.URL) string {
	shown := *address
	shown.RawPath = secret.MaskPath(address.EscapedPath())
	shown.Path, _ = url.PathUnescape(shown.RawPath) // it has just been escaped
	return WithoutCredentials(&shown)
}

// WithoutCredentials gives an address without its name and password, and without the values
// of parameters whose names suggest a secret.
func WithoutCredentials(address *url.URL) string {
	shown := *address
	shown.User = nil
	shown.RawQuery = secretParameter.ReplaceAllString(shown.RawQuery, "${1}"+secret.Mask)
	return shown.String()
}

// IsWeb reports whether an address is HTTP or HTTPS and has a host.
func IsWeb(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

// BaseURL checks the address of a server and gives it without a final slash.
func BaseURL(address string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err == nil && u.User != nil {
		return "", fault.Reason("a server's address must not hold a name or a password")
	}
	if err != nil || !IsWeb(u) || u.RawQuery != "" || u.Fragment != "" {
		return "", fault.Reason("%.200q is not a server's address, such as https://library.example", address)
	}
	return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimRight(u.EscapedPath(), "/"), nil
}

// ownPage matches the addresses that people copy from a server in place of its own.
var ownPage = regexp.MustCompile(`^(https?://[^/]+.*?)/(?:graphql|playground|sign-in|admin(?:/.*)?)$`)

// ServerURL is BaseURL for a hub or a site, which people also give by its GraphQL address or by the page that they are on.
func ServerURL(address string) (string, error) {
	base, err := BaseURL(address)
	return ownPage.ReplaceAllString(base, "$1"), err
}
