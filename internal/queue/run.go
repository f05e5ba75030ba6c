package queue

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// longestRest is how soon work is found that nobody has told of. It is shorter
	// than a lease, so that one is seen before it runs out.
	longestRest  = leaseTime - 500*time.Millisecond
	failurePause = 500 * time.Millisecond
	// mostAtOnce bounds the rows that one look reads. Starting a worker leads to the next look.
	mostAtOnce = 100
)

// Run works the queues until ctx ends, and returns once its workers have stopped.
func (q *Queues) Run(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	for _, s := range q.schedules {
		workers.Go(func() {
			for Sleep(ctx, s.interval) {
				q.report(ctx, s.name, withoutPanic(func() error { return s.run(ctx) }))
			}
		})
	}
	for ctx.Err() == nil {
		announced := q.store.NextAnnouncement()
		next, err := q.startDue(ctx, &workers)
		if err != nil {
			q.report(ctx, "queues", err)
			Sleep(ctx, failurePause)
			continue
		}
		select {
		case <-announced:
		case <-q.changed:
		case <-time.After(next.Sub(q.store.Now())):
		case <-ctx.Done():
		}
	}
}

// startDue starts the due work that there is room for, and gives the time at which to look again.
func (q *Queues) startDue(ctx context.Context, workers *sync.WaitGroup) (next time.Time, _ error) {
	var withRoom []string
	for name, queue := range q.queues {
		if queue.hasRoom() {
			withRoom = append(withRoom, name)
		}
	}
	next = q.store.Now().Add(longestRest)
	rows, err := store.View(ctx, q.store, func(r *store.Reader) ([]*ent.Consumer, error) {
		return r.Consumer.Query().Where(consumer.QueueIn(withRoom...), consumer.Or(consumer.DueAtLT(next), consumer.LeaseNotNil())).
			Order(consumer.ByDueAt()).Limit(mostAtOnce).All(ctx)
	})
	if err != nil {
		return next, err
	}
	for _, row := range rows {
		queue := q.queues[row.Queue]
		switch {
		case !queue.hasRoom():
		case isReady(row, q.store.Now()):
			if err := q.start(ctx, workers, queue, row); err != nil {
				return next, err
			}
		case readyAt(row).Before(next):
			next = *readyAt(row)
		}
	}
	return next, nil
}

// readyAt is when a consumer may next be taken, or nil if it has no work.
func readyAt(row *ent.Consumer) *time.Time {
	if row.Lease != nil {
		return row.LeaseUntil
	}
	return row.DueAt
}

func isReady(row *ent.Consumer, now time.Time) bool {
	at := readyAt(row)
	return at != nil && !at.After(now)
}

// start gives a consumer to a worker, unless another has taken it meanwhile.
func (q *Queues) start(ctx context.Context, workers *sync.WaitGroup, queue *queue, row *ent.Consumer) error {
	lease, err := q.acquire(ctx, row.ID, false)
	if errors.Is(err, errBusy) {
		return nil
	}
	if lease == nil {
		return err
	}
	queue.busy.Add(1)
	q.wake()
	workers.Go(func() {
		_, err := q.work(ctx, lease, queue.handler)
		if !errors.Is(err, errLeaseLost) {
			q.report(ctx, row.Queue, err)
		}
		queue.busy.Add(-1)
		q.wake()
	})
	return nil
}

// withoutPanic makes a fault in one piece of work that work's failure, and not the server's.
func withoutPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

func (q *Queues) report(ctx context.Context, work string, err error) {
	if err != nil && ctx.Err() == nil {
		q.log.WarnContext(ctx, "work failed", "work", work, "err", err, "cause", errors.Unwrap(err))
	}
}
