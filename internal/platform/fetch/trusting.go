package fetch

import (
	"net/http"
	"time"
)

// TrustingTransport reaches any address, for small answers. It is for a service that the
// operator has named and that names its own endpoints, as those of sign-in and certificates do.
func (f *Fetcher) TrustingTransport() http.RoundTripper { return trustingTransport{f} }

type trustingTransport struct{ fetcher *Fetcher }

func (t trustingTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	return t.fetcher.Client(Limits{Silence: 30 * time.Second, Bytes: 1 << 20, Trusted: req.URL.String()}).Transport.RoundTrip(req)
}
