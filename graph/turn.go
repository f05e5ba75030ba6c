package graph

import (
	"context"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/fault"
)

// siteWait is well within a site's patience. A page that was begun just before the site gave up
// would be wasted, and with enough sites waiting every page would be.
const siteWait = 4 * time.Second

var errBusy = fault.New(fault.LimitExceeded, "The hub is busy with other sites. Try again in a moment.")

// A turn is one request's claim on the few places in which costly queries run.
type turn struct {
	// take waits for a place. Resolvers call it before they load pages.
	take func() error
	// held ends when the request has a place.
	held    context.Context //nolint:containedctx // it is a signal, and carries nothing
	refused bool
	release func()
}

func newTurn(ctx context.Context, places chan struct{}, cost int) *turn {
	held, hold := context.WithCancel(context.WithoutCancel(ctx))
	t := &turn{held: held, release: hold}
	t.take = sync.OnceValue(func() error {
		if cost < heavyCost {
			return nil
		}
		var impatient <-chan time.Time
		if auth.From(ctx).Is(auth.Site) {
			impatient = time.After(siteWait)
		}
		select {
		case places <- struct{}{}:
			t.release = func() { <-places }
			hold()
			return nil
		case <-impatient:
			t.refused = true
			return errBusy
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	return t
}

// poll runs a long poll, and cuts it short if another field takes a place, which must not be held idle.
func (t *turn) poll(ctx context.Context, wait func(context.Context) error) error {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(t.held, stop)()
	if err := wait(waiting); waiting.Err() == nil {
		return err
	}
	return ctx.Err()
}
