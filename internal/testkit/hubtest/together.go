package hubtest

import (
	"context"
	"sync"

	"github.com/shelfwire/shelfwire/internal/store"
)

// Together has writes wait for the feed's lock in their order, lets them all go at once, and gives their errors.
// A write must not use the database before it waits.
func Together(t T, st *store.Store, writes ...func(context.Context) error) []error {
	t.Helper()
	errs := make([]error, len(writes))
	var running sync.WaitGroup
	Must(t, st.InTx(t.Context(), func(*store.Tx) error {
		for i, write := range writes {
			waits := make(chan struct{})
			ctx := watchedContext{Operator(t), sync.OnceFunc(func() { close(waits) })}
			running.Go(func() {
				defer ctx.waiting()
				errs[i] = write(ctx)
			})
			<-waits
		}
		return nil
	}))
	running.Wait()
	return errs
}

// A watchedContext tells when somebody begins to wait on it.
type watchedContext struct {
	context.Context
	waiting func()
}

func (c watchedContext) Done() <-chan struct{} {
	c.waiting()
	return c.Context.Done()
}
