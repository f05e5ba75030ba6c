package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

const (
	maxAttempts = 5
	// MaxRetryAfter is the longest wait that a Caller sits through.
	MaxRetryAfter = 5 * time.Minute
	// patience is when a Caller stops repeating a request to a peer that has asked for no wait.
	patience = 10 * time.Second
)

// A Caller makes requests to one peer, and repeats those that fail in passing.
// Its errors are faults that name the peer and never its address, which may hold a key.
type Caller struct {
	// Peer begins a sentence, as in "The repository".
	Peer   string
	Client *http.Client
	Header http.Header
	// FirstWait doubles after each failure. Zero is a quarter of a second.
	FirstWait time.Duration
	// Before, if it is set, precedes each attempt, and its error ends the call.
	Before func(context.Context) error
	// After, if it is set, is shown each reply, and its error ends the call.
	After func(header http.Header, status int, body []byte) error
}

// A Call is a GET, or with a body a POST.
type Call struct {
	URL, ContentType string
	Body             []byte
	// Accept, if it is set, takes the place of the Caller's header.
	Accept string
	// Read, if it is set, is given a successful reply. Its error has the request repeated, unless it is a fault.
	Read func(body []byte) error
	// Buffer, if it is set, holds the reply, so that one call after another can use the same space.
	Buffer *bytes.Buffer
}

// A StatusError is a reply that is no success.
type StatusError struct {
	Status int
	Body   []byte
	wait   time.Duration
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("%d %s", e.Status, http.StatusText(e.Status))
}

// RetryAfter is the wait that the reply asked for.
func (e *StatusError) RetryAfter() time.Duration { return e.wait }

func (e *StatusError) mayPass() bool {
	return e.Status >= http.StatusInternalServerError || e.Status == http.StatusTooManyRequests || e.Status == http.StatusRequestTimeout
}

// Refusal gives the reply behind an error if it has a status, or else nil.
func Refusal(err error, status int) *StatusError {
	if refusal, ok := errors.AsType[*StatusError](err); ok && refusal.Status == status {
		return refusal
	}
	return nil
}

// Do makes a call.
func (c *Caller) Do(ctx context.Context, call Call) error {
	began, backoff := time.Now(), cmp.Or(c.FirstWait, 250*time.Millisecond)
	var failure error
	for attempt := 1; ; attempt, backoff = attempt+1, 2*backoff {
		if c.Before != nil {
			if err := c.Before(ctx); err != nil {
				// That a failed request may not be repeated must not hide that it failed.
				return cmp.Or(ctx.Err(), failure, err)
			}
		}
		mayPass, err := c.attempt(ctx, call)
		failure = err
		var asked time.Duration
		if refusal, ok := errors.AsType[*StatusError](err); ok {
			asked = refusal.wait
		}
		if !mayPass || attempt == maxAttempts || asked > MaxRetryAfter || asked == 0 && time.Since(began) > patience {
			return cmp.Or(ctx.Err(), err)
		}
		select {
		case <-time.After(max(asked, backoff)):
			began = began.Add(asked)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// checkRedirect keeps the Caller's headers, which may hold a key, from another origin.
func (c *Caller) checkRedirect(req *http.Request, via []*http.Request) error {
	const mostRedirects = 10
	if len(via) >= mostRedirects {
		return fmt.Errorf("stopped after %d redirects", mostRedirects)
	}
	if Origin(req.URL) != Origin(via[0].URL) {
		for name := range c.Header {
			req.Header.Del(name)
		}
	}
	return nil
}

func (c *Caller) attempt(ctx context.Context, call Call) (mayPass bool, err error) {
	method := http.MethodGet
	if call.Body != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, call.URL, bytes.NewReader(call.Body))
	if err != nil {
		return false, fault.New(fault.PeerFailed, "%s has no valid address.", c.Peer)
	}
	if c.Header != nil {
		req.Header = c.Header.Clone()
	}
	if call.ContentType != "" {
		req.Header.Set("Content-Type", call.ContentType)
	}
	if call.Accept != "" {
		req.Header.Set("Accept", call.Accept)
	}
	body := cmp.Or(call.Buffer, new(bytes.Buffer))
	body.Reset()
	client := *c.Client
	client.CheckRedirect = c.checkRedirect
	resp, err := client.Do(req)
	if err == nil {
		defer resp.Body.Close()
		body.Grow(int(max(resp.ContentLength, 0)) + bytes.MinRead)
		_, err = io.Copy(body, resp.Body)
	}
	if err != nil {
		return !errors.Is(err, ErrTooLarge), fault.New(fault.PeerFailed, "%s gave no answer: %s.", c.Peer, Problem(err))
	}
	if c.After != nil {
		if err := c.After(resp.Header, resp.StatusCode, body.Bytes()); err != nil {
			return false, err
		}
	}
	switch {
	case resp.Request.Method != method:
		// The client has followed a redirect without the body, perhaps to a page for signing in.
		return false, fault.New(fault.PeerFailed, "%s redirects what is sent to it. Check its address and the credentials.", c.Peer)
	case resp.StatusCode/100 != 2:
		refusal := &StatusError{Status: resp.StatusCode, Body: body.Bytes(), wait: RetryAfter(resp.Header)}
		return refusal.mayPass(), fault.Wrap(refusal, fault.PeerFailed, "%s answered %s.", c.Peer, refusal)
	case call.Read == nil:
		return false, nil
	}
	err = call.Read(body.Bytes())
	if fault.CodeOf(err) != fault.Internal {
		return false, err
	}
	return true, fault.Wrap(err, fault.PeerFailed, "%s sent a reply that cannot be read: %.300s.", c.Peer, err)
}
