package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/url"
	"syscall"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// Problem says in a few plain words why a request got no answer.
func Problem(err error) error {
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		return fault.Reason("nothing answers at that address")
	case errors.Is(err, ErrStalled), errors.Is(err, context.DeadlineExceeded):
		return fault.Reason("no answer came in time")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET):
		return fault.Reason("the connection broke off")
	case errors.Is(err, ErrPrivateAddress):
		return fault.Reason("it leads to a private address")
	case errors.As(err, new(*net.DNSError)):
		return fault.Reason("its name cannot be looked up")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fault.Reason("its certificate is not valid")
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fault.Reason("%.200s", err)
}

// SameOrigin reports whether two addresses have the same scheme, host and port.
func SameOrigin(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && first.Host != "" && Origin(first) == Origin(second)
}
