package graph

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

// patience is how long callers wait for a place; the others wait as long as their requests last. A site's
// is well within its own, or each page might be begun just before the site gave up. A visitor who waits
// here holds a place at the gate, which pages need too.
var patience = map[auth.Role]time.Duration{auth.Site: 4 * time.Second, auth.Anonymous: 10 * time.Second}

// A slot is one request's claim on the few places in which costly queries run.
type slot struct {
	// claim waits for a place. A query that proves costlier than its price calls it as it runs.
	claim func() error
	// priced is set for a query whose price says that it needs a place.
	priced bool
	// holding ends once the request holds a place, or so much memory that it must not stand idle.
	holding context.Context //nolint:containedctx // it is a signal, and carries nothing
	hold    func()
	refused atomic.Bool
	release func()

	// A visitor's root fields run one at a time, under running, since together they have
	// one place at the gate. polling counts those that have stepped aside to wait.
	isVisitor bool
	running   sync.Mutex
	polling   int
}

func newSlot(ctx context.Context, places chan struct{}, cost int) *slot {
	s := &slot{priced: cost >= heavyCost, isVisitor: auth.From(ctx).Role == auth.Anonymous}
	s.holding, s.hold = context.WithCancel(context.WithoutCancel(ctx))
	s.release = s.hold
	s.claim = sync.OnceValue(func() error {
		select {
		case places <- struct{}{}:
			s.release = func() { <-places }
			s.hold()
			return nil
		case <-time.After(cmp.Or(patience[auth.From(ctx).Role], maxUploadTime)):
			s.refused.Store(true)
			return gate.ErrBusy
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	return s
}

// take waits for a place if the query's price asks for one. Resolvers call it before they load pages.
func (s *slot) take() error {
	if !s.priced {
		return nil
	}
	return s.claim()
}

// beginRoot waits until a root field may run. endRoot must follow, even after an error.
func (s *slot) beginRoot(ctx context.Context) error {
	if !s.isVisitor {
		return nil
	}
	s.running.Lock()
	return gate.Enter(ctx)
}

func (s *slot) endRoot(ctx context.Context) {
	if !s.isVisitor {
		return
	}
	if s.polling > 0 {
		gate.Leave(ctx)
	}
	s.running.Unlock()
}

// poll runs a root field's long poll, and cuts it short if another field holds what must not be held idle.
func (s *slot) poll(ctx context.Context, wait func(context.Context) error) error {
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.holding, stop)()
	if s.isVisitor {
		s.polling++
		defer func() { s.polling-- }()
	}
	s.endRoot(ctx)
	err := wait(waiting)
	if waiting.Err() != nil {
		err = ctx.Err()
	}
	return cmp.Or(s.beginRoot(ctx), err)
}
