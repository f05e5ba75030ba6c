package queue

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Status is how one queue is doing. It counts consumers.
type Status struct {
	Name                               string
	Running, Waiting, Planned, Failing int
}

// A Failure is work that has failed, and will be tried again.
type Failure struct {
	ID    uuid.UUID
	Queue string
	// Subject names what the work is for, if the queue has more than one thing.
	Subject     *string
	Reason      string
	Attempts    int
	NextAttempt *time.Time
}

// Statuses lists the queues by name.
func (q *Queues) Statuses(ctx context.Context) ([]Status, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	rows, err := store.View(ctx, q.store, func(r *store.Reader) ([]*ent.Consumer, error) {
		return r.Consumer.Query().Where(consumer.Or(consumer.DueAtNotNil(), consumer.LeaseNotNil())).All(ctx)
	})
	var statuses []Status
	for _, name := range slices.Sorted(maps.Keys(q.queues)) {
		status := Status{Name: name}
		for _, row := range rows {
			switch {
			case row.Queue != name:
			case row.Lease != nil:
				status.Running++
			case row.Failures > 0:
				status.Failing++
			case row.DueAt.After(q.store.Now()):
				status.Planned++
			default:
				status.Waiting++
			}
		}
		statuses = append(statuses, status)
	}
	return statuses, err
}

// Failures lists the work that is failing, up to a batch of it, with the most attempts first.
func (q *Queues) Failures(ctx context.Context) (failures []Failure, err error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	err = q.store.Read(ctx, func(r *store.Reader) error {
		rows, err := r.Consumer.Query().Where(consumer.FailuresGT(0)).Order(ent.Desc(consumer.FieldFailures)).Limit(store.BatchSize).All(ctx)
		if err != nil || len(rows) == 0 {
			return err
		}
		subscriptions, err := r.Subscription.Query().All(ctx)
		for _, row := range rows {
			failure := Failure{ID: row.ID, Queue: row.Queue, Reason: row.LastError, Attempts: row.Failures, NextAttempt: row.DueAt}
			if i := slices.IndexFunc(subscriptions, func(s *ent.Subscription) bool { return s.ConsumerID == row.ID }); i >= 0 {
				failure.Subject = &subscriptions[i].Label
			}
			failures = append(failures, failure)
		}
		return err
	})
	return failures, err
}

// Retry has failing work tried now: one consumer's, or with nil all of it.
func (q *Queues) Retry(ctx context.Context, id *uuid.UUID) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	return q.store.InTx(ctx, func(tx *store.Tx) error {
		update := tx.Consumer.Update().Where(consumer.FailuresGT(0))
		if id != nil {
			update.Where(consumer.ID(*id))
		}
		tx.Announce()
		return update.SetDueAt(q.store.Now()).Exec(ctx)
	})
}
