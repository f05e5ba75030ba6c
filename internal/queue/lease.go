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
	held := consumer.Lease(l.id)
	if l.id == uuid.Nil {
		held = consumer.LeaseIsNil()
	}
	return tx.Consumer.Update().Where(consumer.ID(l.Consumer.ID), held)
}

// Borrow gives the right to advance a consumer within tx, so that a small step is one commit
// where a job is three. It gives nil if the consumer is gone, failing, due or being worked.
func (q *Queues) Borrow(ctx context.Context, tx *store.Tx, id uuid.UUID) (*Lease, error) {
	row, err := tx.Consumer.Get(ctx, id)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	if row.Lease != nil || row.Failures > 0 || isReady(row, q.store.Now()) {
		return nil, nil
	}
	return &Lease{Consumer: row, store: q.store}, nil
}

// WorkNow works a consumer in this process until nothing is left to do at once.
// It waits for any other worker to finish first.
func (q *Queues) WorkNow(ctx context.Context, id uuid.UUID) error {
	for {
		lease, err := q.awaitLease(ctx, id)
		if lease == nil {
			return err
		}
		more, err := q.work(ctx, lease, q.queues[lease.Consumer.Queue].handler)
		if !errors.Is(err, errLeaseLost) && (err != nil || !more) {
			return err
		}
	}
}

// Hold works a consumer once, in this process, with a handler of the caller's. It waits
// for any other worker to finish first.
func (q *Queues) Hold(ctx context.Context, id uuid.UUID, handler Handler) error {
	lease, err := q.awaitLease(ctx, id)
	if lease == nil {
		return cmp.Or(err, errLeaseLost)
	}
	_, err = q.work(ctx, lease, handler)
	return err
}

// awaitLease gives nil if there is no such consumer.
func (q *Queues) awaitLease(ctx context.Context, id uuid.UUID) (*Lease, error) {
	for {
		lease, err := q.acquire(ctx, id, true)
		if !errors.Is(err, errBusy) {
			return lease, err
		}
		if !Sleep(ctx, busyWait) {
			return nil, ctx.Err()
		}
	}
}

// work keeps the lease while handler runs, and reports whether that left work which is due at once.
func (q *Queues) work(ctx context.Context, lease *Lease, handler Handler) (more bool, err error) {
	working, stop := context.WithCancelCause(ctx)
	var renewal sync.WaitGroup
	renewal.Go(func() {
		for Sleep(working, leaseTime/3) {
			if err := lease.InTx(working, func(*store.Tx) error { return nil }); errors.Is(err, errLeaseLost) {
				stop(err)
			}
		}
	})
	err = withoutPanic(func() error { return handler(working, lease) })
	if err != nil && working.Err() != nil {
		err = context.Cause(working)
	}
	stop(nil)
	renewal.Wait()

	failure := err
	if err != nil && ctx.Err() != nil {
		// Being stopped is no failure: leave the work for whoever comes next.
		failure = nil
		lease.Again(time.Now())
	}
	releaseErr := q.release(context.WithoutCancel(ctx), lease, failure)
	return lease.again != nil && !lease.again.After(q.store.Now()), cmp.Or(err, releaseErr)
}

// acquire gives nil if there is no such consumer or, without force, if it has no work that is due.
func (q *Queues) acquire(ctx context.Context, id uuid.UUID, force bool) (*Lease, error) {
	var lease *Lease
	err := q.store.InTx(ctx, func(tx *store.Tx) error {
		row, err := tx.Consumer.Get(ctx, id)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		now := q.store.Now()
		switch {
		case isReady(row, now):
		case row.Lease != nil:
			return errBusy
		case !force:
			return nil
		}
		lease = &Lease{Consumer: row, store: q.store, id: uuid.New()}
		return tx.Consumer.Update().Where(consumer.ID(id)).SetLease(lease.id).SetLeaseUntil(now.Add(leaseTime)).ClearDueAt().Exec(ctx)
	})
	if err != nil {
		return nil, err
	}
	return lease, nil
}

// release records the outcome.
func (q *Queues) release(ctx context.Context, lease *Lease, failure error) error {
	return q.store.InTx(ctx, func(tx *store.Tx) error {
		tx.Announce()
		update := lease.update(tx).ClearLease().ClearLeaseUntil()
		if failure != nil {
			failures := lease.Consumer.Failures + 1
			return update.SetFailures(failures).SetLastError(fault.Message(failure)).SetDueAt(q.store.Now().Add(waitAfter(failure, failures))).Exec(ctx)
		}
		if lease.again != nil {
			// An earlier request made during the run stands.
			if err := lease.update(tx).Where(dueAfter(*lease.again)).SetDueAt(*lease.again).Exec(ctx); err != nil {
				return err
			}
		}
		return update.SetFailures(0).SetLastError("").Exec(ctx)
	})
}
