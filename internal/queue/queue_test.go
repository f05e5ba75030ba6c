package queue_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const name = "chores"

// A process has its own connections to a database.
type process struct {
	*queue.Queues
	store *store.Store
}

func newLocation(t *testing.T) store.Location {
	t.Helper()
	t.Parallel()
	return store.Location{Dir: t.TempDir(), URL: hubtest.NewDatabase(t)}
}

func open(t *testing.T, l store.Location) process {
	t.Helper()
	st, err := store.Open(t.Context(), l)
	hubtest.Must(t, err)
	t.Cleanup(func() { hubtest.Must(t, st.Close()) })
	return process{queue.New(st, slog.New(slog.DiscardHandler)), st}
}

func (p process) run(t *testing.T, workers int, handler queue.Handler) {
	t.Helper()
	p.Handle(name, workers, handler)
	var running sync.WaitGroup
	running.Go(func() { p.Run(t.Context()) })
	t.Cleanup(running.Wait)
}

func (p process) add(t *testing.T, delay time.Duration) uuid.UUID {
	t.Helper()
	id := uuid.New()
	hubtest.Must(t, p.store.InTx(t.Context(), func(tx *store.Tx) error { return p.Add(t.Context(), tx, name, id, delay) }))
	return id
}

func TestEachJobIsWorkedOnceByNoMoreThanTheWorkers(t *testing.T) {
	const jobs, processes, workers = 120, 2, 2
	l := newLocation(t)
	var worked sync.Map
	var done, atOnce atomic.Int32
	for range processes {
		open(t, l).run(t, workers, func(ctx context.Context, lease *queue.Lease) error {
			if n := atOnce.Add(1); n > processes*workers {
				t.Errorf("%d jobs are worked at once", n)
			}
			defer atOnce.Add(-1)
			if _, again := worked.LoadOrStore(lease.Consumer.ID, true); again {
				t.Error("a job was worked twice")
			}
			done.Add(1)
			return lease.InTx(ctx, func(*store.Tx) error { return nil })
		})
	}
	asker := open(t, l)
	for range jobs {
		asker.add(t, 0)
	}
	hubtest.Eventually(t, "every job is done", func() bool { return done.Load() == jobs })
}

func TestAJobWaitsForItsTime(t *testing.T) {
	const delay = 300 * time.Millisecond
	p, worked := open(t, newLocation(t)), make(chan time.Time, 1)
	p.run(t, 1, func(context.Context, *queue.Lease) error {
		worked <- time.Now()
		return nil
	})
	asked := time.Now()
	p.add(t, delay)
	if waited := (<-worked).Sub(asked); waited < delay*9/10 {
		t.Errorf("it was worked after %s", waited)
	}
}

func TestAPanicIsAFailureThatIsTriedAgain(t *testing.T) {
	p := open(t, newLocation(t))
	var mended atomic.Bool
	p.run(t, 1, func(context.Context, *queue.Lease) error {
		if !mended.Load() {
			panic("a fault")
		}
		return nil
	})
	p.add(t, 0)
	failing := func() int {
		failures, err := p.Failures(auth.As(t.Context(), auth.Operator))
		hubtest.Must(t, err)
		return len(failures)
	}
	hubtest.Eventually(t, "the job is failing", func() bool { return failing() == 1 })
	mended.Store(true)
	hubtest.Eventually(t, "the job is done", func() bool { return failing() == 0 })
}

func TestOnlyAnIdleConsumerCanBeBorrowed(t *testing.T) {
	p, ctx := open(t, newLocation(t)), t.Context()
	want := func(state string, id uuid.UUID, lent bool) {
		t.Helper()
		lease, err := store.Update(ctx, p.store, func(tx *store.Tx) (*queue.Lease, error) { return p.Borrow(ctx, tx, id) })
		if err != nil || (lease != nil) != lent {
			t.Errorf("borrowing one that is %s gave %v, %v", state, lease, err)
		}
	}
	want("gone", uuid.New(), false)
	want("due", p.add(t, 0), false)
	id, failure := p.add(t, time.Hour), errors.New("a failure")
	want("planned", id, true)
	err := p.Hold(ctx, id, func(context.Context, *queue.Lease) error {
		want("being worked", id, false)
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("holding it gave %v", err)
	}
	want("failing", id, false)
}
