package site

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const maxReplyBytes = 64 << 20

var (
	errNotPaired = fault.New(fault.NotPaired, "This server has no hub. Pair it with one first: shelfwire pair HUB_URL CODE.")
	// errSetBack means that cursors were set back while the work was in flight.
	errSetBack = fault.New(fault.Conflict, "The site has just begun to check its copies against the hub. Try again.")
)

// A hub is the pairing as it was when some work began, and a client for it.
type hub struct {
	*ent.Pairing
	api *client.Client
}

func pairing(ctx context.Context, r *store.Reader) (*ent.Pairing, error) {
	row, err := r.Pairing.Query().WithResync().Only(ctx)
	if ent.IsNotFound(err) {
		return nil, errNotPaired
	}
	return row, err
}

// connect reads the pairing anew, so that one made by another process is noticed.
func (s *Service) connect(ctx context.Context) (hub, error) {
	row, err := store.View(ctx, s.store, func(r *store.Reader) (*ent.Pairing, error) { return pairing(ctx, r) })
	if err != nil {
		return hub{}, err
	}
	return s.hubOf(row, 0), nil
}

// hubOf takes how long the hub will be asked to hold its answer.
func (s *Service) hubOf(row *ent.Pairing, wait time.Duration) hub {
	return hub{Pairing: row, api: s.client(row.URL, row.Credential, wait)}
}

func (s *Service) client(url, credential string, wait time.Duration) *client.Client {
	return client.New(url, credential, s.fetcher.Client(fetch.Limits{
		Silence: wait + s.options.Silence, Total: wait + 5*time.Minute, Bytes: maxReplyBytes, Trusted: url,
	}))
}

// withHub makes a queue's handler of work that talks to the hub.
func (s *Service) withHub(work func(context.Context, hub, *queue.Lease) error) queue.Handler {
	return func(ctx context.Context, lease *queue.Lease) error {
		h, err := s.connect(ctx)
		if err == nil {
			err = s.reconcileIfRestored(ctx, h, work(ctx, h, lease))
			err = s.eraseIfRefused(ctx, h, err)
		}
		if errors.Is(err, errSetBack) {
			lease.Again(store.Now())
			return nil
		}
		return err
	}
}

// current gives the pairing within tx, unless what was fetched through h is void.
func (h hub) current(ctx context.Context, tx *store.Tx) (*ent.Pairing, error) {
	row, err := pairing(ctx, &tx.Reader)
	if err == nil && row.Generation != h.Generation {
		return nil, errSetBack
	}
	return row, err
}

// noteSeen is current for work that has learnt how far the hub's feed has come.
func (h hub) noteSeen(ctx context.Context, tx *store.Tx, head client.Mark) (*ent.Pairing, error) {
	row, err := h.current(ctx, tx)
	if err != nil || head.Position <= row.SeenPosition {
		return row, err
	}
	return row, tx.Pairing.Update().SetSeen(head.Cursor).SetSeenPosition(head.Position).Exec(ctx)
}

// checkReply checks the outcome of a request: that it worked, and that the hub answered it.
func (h hub) checkReply(err error, server client.Server) error {
	if err == nil && server.Id != h.HubID {
		return fault.New(fault.HubFailed, "The server at %s is not the hub that this site was paired with.", h.URL)
	}
	return explain(err, h.URL)
}

// explain says in plain words why a request to the hub at url failed.
func explain(err error, url string) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	refusal, ok := errors.AsType[*client.Error](err)
	switch {
	case !ok:
		return fault.Wrap(err, fault.HubFailed, "The hub at %s cannot be reached: %s.", url, fetch.Problem(err))
	case refusal.Code == string(fault.CursorLost):
		return fault.Wrap(err, fault.CursorLost, "The hub has been restored to an earlier state.")
	case refusal.Status == http.StatusUnauthorized || refusal.Code == string(fault.Unauthenticated):
		return fault.Wrap(err, fault.HubFailed,
			"The hub does not accept this site's credential. Ask its administrator for a new code, and pair again.")
	case refusal.Code == "GRAPHQL_VALIDATION_FAILED":
		return fault.Wrap(err, fault.HubFailed, "The hub runs an older release than this site, and must be upgraded (%.200s).", refusal.Message)
	case refusal.Message != "":
		// The hub runs this program too, so pages can translate its fixed sentences.
		return fault.Wrap(err, fault.HubFailed, "The hub answered: %.300s", fault.Text(refusal.Message))
	case refusal.Status >= http.StatusInternalServerError || refusal.Status == http.StatusTooManyRequests:
		return fault.Wrap(err, fault.HubFailed, "The hub at %s is down or busy (HTTP status %d).", url, refusal.Status)
	}
	return fault.Wrap(err, fault.HubFailed, "What answers at %s is not a shelfwire hub (HTTP status %d).", url, refusal.Status)
}

// worthRetrying reports whether a failure may pass by itself within seconds.
func worthRetrying(err error) bool {
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		return refusal.Status >= http.StatusInternalServerError || refusal.Status == http.StatusTooManyRequests
	}
	return fault.CodeOf(err) == fault.HubFailed && errors.Unwrap(err) != nil
}
