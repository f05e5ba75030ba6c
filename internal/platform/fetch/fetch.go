// Package fetch makes every outgoing request, within limits on time, size and address.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Errors of a request or of reading its reply.
var (
	ErrTooLarge = errors.New("the reply is too large")
	ErrStalled  = errors.New("no answer came in time")
)

// Limits bound one request.
type Limits struct {
	// Silence is how long the peer may send nothing.
	Silence time.Duration
	// Total bounds the whole request, against a peer that only trickles.
	Total time.Duration
	// Bytes bounds the reply's body, after unpacking.
	Bytes int64
	// Trusted is an address whose origin an operator named for this job. Only
	// that origin may be private, and only it is sent the Authorization header,
	// unless the name and password stand in the address itself.
	Trusted string

	// reach is set by Reach.To.
	reach Reach
}

// A Fetcher holds the connections that its clients share.
type Fetcher struct{ trusted, guarded *http.Transport }

// New makes a fetcher.
func New() *Fetcher {
	trusted := http.DefaultTransport.(*http.Transport).Clone()
	trusted.MaxIdleConnsPerHost = 8
	guarded := trusted.Clone()
	// Through a proxy, the dialer would not see the peer's address.
	guarded.Proxy = nil
	guarded.DialContext = (&net.Dialer{Control: refusePrivate}).DialContext
	return &Fetcher{trusted: trusted, guarded: guarded}
}

// Close drops idle connections.
func (f *Fetcher) Close() {
	f.trusted.CloseIdleConnections()
	f.guarded.CloseIdleConnections()
}

// Client makes a client that applies limits to each request and each redirect.
func (f *Fetcher) Client(limits Limits) *http.Client {
	t := &transport{Fetcher: f, limits: limits}
	if trusted, err := url.Parse(limits.Trusted); err == nil && trusted.Host != "" {
		t.trustedOrigin = Origin(trusted)
	}
	return &http.Client{Transport: t, Timeout: limits.Total}
}

type transport struct {
	*Fetcher
	limits        Limits
	trustedOrigin string
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(req.Context())
	watchdog := time.AfterFunc(t.limits.Silence, func() { cancel(ErrStalled) })
	body := &watchedBody{ctx: ctx, cancel: cancel, watchdog: watchdog, silence: t.limits.Silence, limit: t.limits.Bytes}

	req = req.Clone(ctx)
	req.Header.Set("User-Agent", cmp.Or(req.UserAgent(), "shelfwire"))
	// After a redirect it would hold the first address, with any key in its query.
	req.Header.Del("Referer")
	next := t.trusted
	if Origin(req.URL) != t.trustedOrigin {
		next = t.guarded
		req.Header.Del("Authorization")
		if user := req.URL.User; user != nil {
			password, _ := user.Password()
			req.SetBasicAuth(user.Username(), password)
		}
	}
	if reach := t.limits.reach; reach.IsLimited {
		next = t.trusted
		if reach.mustBePublic(req.URL.String()) {
			next = t.guarded
		}
	}
	resp, err := t.limits.reach.Recent.roundTrip(next, req)
	if err != nil {
		defer body.release()
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	body.ReadCloser, resp.Body = resp.Body, body
	if resp.ContentLength > t.limits.Bytes {
		return nil, cmp.Or(body.Close(), error(sizeError(t.limits.Bytes)))
	}
	return resp, nil
}

// Origin is the scheme, host and port of an address, spelt one way.
func Origin(u *url.URL) string {
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + "://" + net.JoinHostPort(strings.ToLower(u.Hostname()), port)
}

// A sizeError is ErrTooLarge with the limit, in bytes.
type sizeError int64

func (e sizeError) Error() string {
	return fmt.Sprintf("%s; the limit is %g MB", ErrTooLarge, float64(e)/(1<<20))
}

func (sizeError) Is(target error) bool { return errors.Is(ErrTooLarge, target) }

type watchedBody struct {
	io.ReadCloser
	ctx         context.Context
	cancel      context.CancelCauseFunc
	watchdog    *time.Timer
	silence     time.Duration
	read, limit int64
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.silence)
	n, err := b.ReadCloser.Read(p)
	b.watchdog.Stop()
	b.read += int64(n)
	if b.read > b.limit {
		return 0, sizeError(b.limit)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = cmp.Or(context.Cause(b.ctx), err)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}

func (b *watchedBody) release() {
	b.watchdog.Stop()
	b.cancel(nil)
}
