package queue

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// leaseTime is how long a killed process holds up its consumer. Like all times
	// in a consumer's row it goes by the database's clock, since machines' own may differ.
	leaseTime = 3 * time.Second
	busyWait  = 25 * time.Millisecond
)

var (
	errLeaseLost = errors.New("the consumer was rewound, deleted or taken over")
	errBusy      = errors.New("the consumer is being worked")
)

// A Lease is the right to advance one consumer.
type Lease struct {
	// Consumer is the row as it was when the lease was taken.
	Consumer *ent.Consumer

	store *store.Store
	id    uuid.UUID
	again *time.Time
}

// InTx is store.InTx for as long as the lease is held. It renews the lease.
func (l *Lease) InTx(ctx context.Context, write func(*store.Tx) error) error {
	return l.store.InTx(ctx, func(tx *store.Tx) error {
		began := l.store.Now()
		held, err := l.update(tx).SetLeaseUntil(began.Add(leaseTime)).Save(ctx)
		if err != nil || held == 0 {
			return cmp.Or(err, errLeaseLost)
		}
		if err := write(tx); err != nil || l.store.Now().Sub(began) < leaseTime/3 {
			return err
		}
		// Nothing could renew it meanwhile, and it must not be committed as expired.
		return l.update(tx).SetLeaseUntil(l.store.Now().Add(leaseTime)).Exec(ctx)
	})
}

// Again asks for the consumer to be worked again at a time, which may have passed.
func (l *Lease) Again(at time.Time) { l.again = new(l.store.OnItsClock(at)) }

func (l *Lease) update(tx *store.Tx) *ent.ConsumerUpdate {
	return tx.Consumer.Update().Where(consumer.ID(l.Consumer.ID), consumer.Lease(l.id))
}

// WorkNow works a consumer in this process until nothing is left to do at once.
// It waits for any other worker to finish first.
func (q *Queues) WorkNow(ctx context.Context, id uuid.UUID) error {
	for {
		more, err := q.work(ctx, id, true)
		switch {
		case errors.Is(err, errBusy), errors.Is(err, errLeaseLost):
			if !Sleep(ctx, busyWait) {
				return ctx.Err()
			}
		case err != nil || !more:
			return err
		}
	}
}

// work runs a consumer's handler once. Without force, it does so only if work is due.
func (q *Queues) work(ctx context.Context, id uuid.UUID, force bool) (more bool, err error) {
	lease, err := q.acquire(ctx, id, force)
	if lease == nil {
		return false, err
	}
	return q.workLeased(ctx, lease, q.handlers[lease.Consumer.Queue], force)
}

// Hold works a consumer once, in this process, with a handler of the caller's. It waits
// for any other worker to finish first.
func (q *Queues) Hold(ctx context.Context, id uuid.UUID, handler Handler) error {
	for {
		switch lease, err := q.acquire(ctx, id, true); {
		case lease != nil:
			_, err = q.workLeased(ctx, lease, handler, false)
			return err
		case !errors.Is(err, errBusy):
			return cmp.Or(err, errLeaseLost)
		case !Sleep(ctx, busyWait):
			return ctx.Err()
		}
	}
}

// workLeased keeps the lease while handler runs. A caller that will go on gets no job queued for what is left.
func (q *Queues) workLeased(ctx context.Context, lease *Lease, handler Handler, willGoOn bool) (more bool, err error) {
	working, stop := context.WithCancelCause(ctx)
	var renewal sync.WaitGroup
	renewal.Go(func() {
		for Sleep(working, leaseTime/3) {
			if err := lease.InTx(working, func(*store.Tx) error { return nil }); errors.Is(err, errLeaseLost) {
				stop(err)
			}
		}
	})
	err = handler(working, lease)
	if err != nil && working.Err() != nil {
		err = context.Cause(working)
	}
	stop(nil)
	renewal.Wait()

	if err != nil && ctx.Err() != nil {
		// Being stopped is no failure: leave the work for whoever comes next.
		lease.Again(time.Now())
		return false, cmp.Or(q.release(context.WithoutCancel(ctx), lease, nil, false), err)
	}
	more = lease.again != nil && !lease.again.After(q.store.Now())
	return more, cmp.Or(err, q.release(context.WithoutCancel(ctx), lease, err, !willGoOn || !more))
}

func (q *Queues) acquire(ctx context.Context, id uuid.UUID, force bool) (*Lease, error) {
	var lease *Lease
	var busy error
	err := q.store.InTx(ctx, func(tx *store.Tx) error {
		row, err := tx.Consumer.Get(ctx, id)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		now, update := q.store.Now(), tx.Consumer.Update().Where(consumer.ID(id))
		if !force {
			update.ClearQueuedAt()
		}
		switch {
		case row.Lease != nil && row.LeaseUntil.After(now):
			busy = errBusy
		case force, row.Lease != nil, row.DueAt != nil && !row.DueAt.After(now):
			lease = &Lease{Consumer: row, store: q.store, id: uuid.New()}
			update.SetLease(lease.id).SetLeaseUntil(now.Add(leaseTime)).ClearDueAt()
		}
		return update.Exec(ctx)
	})
	if err != nil {
		return nil, err
	}
	return lease, busy
}

// release records the outcome. With enqueue, work that is due gets a job at once.
func (q *Queues) release(ctx context.Context, lease *Lease, failure error, enqueue bool) error {
	return q.store.InTx(ctx, func(tx *store.Tx) error {
		update := lease.update(tx).ClearLease().ClearLeaseUntil()
		if failure != nil {
			failures := lease.Consumer.Failures + 1
			return update.SetFailures(failures).SetLastError(fault.Message(failure)).SetDueAt(q.store.Now().Add(waitAfter(failure, failures))).Exec(ctx)
		}
		if lease.again != nil {
			// An earlier request made during the run stands.
			later := consumer.Or(consumer.DueAtIsNil(), consumer.DueAtGT(*lease.again))
			if err := lease.update(tx).Where(later).SetDueAt(*lease.again).Exec(ctx); err != nil {
				return err
			}
		}
		if err := update.SetFailures(0).SetLastError("").Exec(ctx); err != nil || !enqueue {
			return err
		}
		return q.enqueueDue(ctx, tx)
	})
}
