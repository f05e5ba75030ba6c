package importer

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
)

// longestWait is the longest Retry-After that a round sits out. After a longer one the
// host's batches fail unfetched, and are due when it has passed.
const longestWait = 2 * time.Minute

// A pacer spaces the requests to each host, for all importers together.
type pacer struct {
	mu    sync.Mutex
	hosts map[string]nextRequest
}

// A nextRequest is the earliest time to ask a host again: by our own pace, and by its Retry-After.
type nextRequest struct{ paced, allowed time.Time }

func newPacer() *pacer { return &pacer{hosts: map[string]nextRequest{}} }

// A throttledError says that a host has asked to be left alone for a long time.
type throttledError struct{ until time.Time }

func (e throttledError) Error() string { return "the server has asked for a pause" }

// wait returns when the caller may ask the host, and holds the next request back for pace.
func (p *pacer) wait(ctx context.Context, host string, pace time.Duration) error {
	for {
		p.mu.Lock()
		t := p.hosts[host]
		wait := max(time.Until(t.paced), time.Until(t.allowed))
		if wait <= 0 {
			p.hosts[host] = nextRequest{paced: time.Now().Add(pace)}
		}
		p.mu.Unlock()
		switch {
		case wait <= 0:
			return nil
		case time.Until(t.allowed) > longestWait:
			return throttledError{t.allowed}
		case !queue.Sleep(ctx, wait):
			return ctx.Err()
		}
	}
}

func (p *pacer) pause(host string, length time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.hosts[host]
	if until := time.Now().Add(min(length, day)); until.After(t.allowed) {
		t.allowed = until
	}
	p.hosts[host] = t
}

// A politeTransport paces each request, redirects and sign-ins too, and adds the
// importer's headers to those that stay with the origin that they are meant for.
type politeTransport struct {
	next   http.RoundTripper
	imp    *Importer
	pacer  *pacer
	origin *url.URL
}

func (t politeTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	if fetch.Origin(req.URL) == fetch.Origin(t.origin) {
		req = req.Clone(req.Context())
		maps.Copy(req.Header, t.imp.header)
	}
	const attempts = 4
	for attempt := 1; ; attempt++ {
		if err := t.pacer.wait(req.Context(), req.URL.Host, t.imp.pace); err != nil {
			return nil, err
		}
		reply, err := t.next.RoundTrip(req)
		if err != nil || reply.Header.Get("Retry-After") == "" ||
			reply.StatusCode != http.StatusTooManyRequests && reply.StatusCode != http.StatusServiceUnavailable {
			return reply, err
		}
		t.pacer.pause(req.URL.Host, fetch.RetryAfter(reply.Header))
		if attempt == attempts || req.Body != nil {
			return reply, nil
		}
		if err := reply.Body.Close(); err != nil {
			return nil, fmt.Errorf("close a refusal: %w", err)
		}
	}
}
