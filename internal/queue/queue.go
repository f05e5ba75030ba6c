// Package queue gets consumers worked: cursors on a feed, and tickets.
//
// A consumer's row is its job. It says when work is due, and its lease lets one
// worker in at a time. If that worker is killed, the lease runs out and another takes over.
package queue

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Handler works a consumer for a while. It writes only through the lease, and
// calls Again if it leaves work undone. After an error it is retried with backoff.
type Handler func(ctx context.Context, lease *Lease) error

// Queues is a process's way to ask for work and to do it.
type Queues struct {
	store     *store.Store
	log       *slog.Logger
	queues    map[string]*queue
	schedules []schedule
	// changed tells Run that a worker has started or finished.
	changed chan struct{}
}

type queue struct {
	handler Handler
	workers int32
	busy    atomic.Int32
}

func (q *queue) hasRoom() bool { return q.busy.Load() < q.workers }

type schedule struct {
	name     string
	interval time.Duration
	run      func(context.Context) error
}

// New makes the queues. Nothing is worked before Run or WorkNow.
func New(st *store.Store, log *slog.Logger) *Queues {
	return &Queues{store: st, log: log, queues: map[string]*queue{}, changed: make(chan struct{}, 1)}
}

// Handle names the handler of a queue, and how many of its consumers a process works at once.
func (q *Queues) Handle(name string, workers int, handler Handler) {
	q.queues[name] = &queue{handler: handler, workers: int32(workers)}
}

// Every has each working process call run at each interval.
func (q *Queues) Every(name string, interval time.Duration, run func(context.Context) error) {
	q.schedules = append(q.schedules, schedule{name, interval, run})
}

// Add makes a consumer for work that has an end, unless it exists. If nobody has
// worked it after a delay, a worker does.
func (q *Queues) Add(ctx context.Context, tx *store.Tx, queue string, id uuid.UUID, delay time.Duration) error {
	tx.Announce()
	return tx.Upsert(ctx, consumer.Table,
		store.Key(consumer.FieldID, id), store.Initial(consumer.FieldQueue, queue), store.Set(consumer.FieldDueAt, q.store.Now().Add(delay)),
	)
}

// Remove ends a consumer. Whoever is working it commits nothing more.
func (q *Queues) Remove(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	_, err := tx.Consumer.Delete().Where(consumer.ID(id)).Exec(ctx)
	return err
}

// Request asks for consumers to be worked now, or again if they are being worked.
func (q *Queues) Request(ctx context.Context, tx *store.Tx, ids ...uuid.UUID) error {
	if len(ids) == 0 {
		return nil
	}
	tx.Announce()
	return tx.Consumer.Update().Where(consumer.IDIn(ids...)).SetDueAt(q.store.Now()).Exec(ctx)
}

// RequestBy asks for a consumer to be worked at a time, unless it is due before that.
// It creates the consumer if need be, which suits one that has a fixed ID.
func (q *Queues) RequestBy(ctx context.Context, tx *store.Tx, queue string, id uuid.UUID, at time.Time) error {
	if err := tx.Upsert(ctx, consumer.Table, store.Key(consumer.FieldID, id), store.Initial(consumer.FieldQueue, queue)); err != nil {
		return err
	}
	at = q.store.OnItsClock(at)
	tx.Announce()
	return tx.Consumer.Update().Where(consumer.ID(id), dueAfter(at)).SetDueAt(at).Exec(ctx)
}

func dueAfter(t time.Time) predicate.Consumer {
	return consumer.Or(consumer.DueAtIsNil(), consumer.DueAtGT(t))
}

// FixedID gives the ID of the only consumer of a queue.
func FixedID(queue string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(queue)) }

// Rewind moves a consumer's cursor, voids the work in flight, and asks for new work.
func (q *Queues) Rewind(ctx context.Context, tx *store.Tx, id uuid.UUID, cursor string, position int64) error {
	err := tx.Consumer.UpdateOneID(id).SetCursor(cursor).SetPosition(position).ClearLease().ClearLeaseUntil().Exec(ctx)
	if err != nil {
		return err
	}
	return q.Request(ctx, tx, id)
}

func (q *Queues) wake() {
	select {
	case q.changed <- struct{}{}:
	default:
	}
}
