package fetch

import (
	"context"
	"net"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// PrivateOrigins are those that the operator lets pages and the API name, though they are not public.
type PrivateOrigins []string

// Has reports whether an address lies at one of the origins.
func (p PrivateOrigins) Has(address string) bool {
	return slices.ContainsFunc(p, func(origin string) bool { return SameOrigin(origin, address) })
}

// DialPublic connects to a public address only, for protocols other than HTTP.
func DialPublic(ctx context.Context, network, address string) (net.Conn, error) {
	return (&net.Dialer{Control: refusePrivate}).DialContext(ctx, network, address)
}

// WebOrigin checks an address that has no path, and spells it as browsers do.
func WebOrigin(address string) (string, error) {
	origin, err := BaseURL(address)
	if err != nil {
		return "", err
	}
	if strings.Count(origin, "/") > 2 {
		return "", fault.Reason("%.200q has a path; give the scheme and the host alone", address)
	}
	defaultPort := ":80"
	if strings.HasPrefix(origin, "https:") {
		defaultPort = ":443"
	}
	return strings.TrimSuffix(origin, defaultPort), nil
}
