// Package queue gets consumers worked, through River: cursors on a feed, and tickets.
//
// A consumer's row says what is unfinished, and a River job only says "look at
// this". So a job may be lost, doubled or killed: the row's lease lets one worker
// in at a time, and a sweep queues again whatever nobody holds.
package queue

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Handler works a consumer for a while. It writes only through the lease, and
// calls Again if it leaves work undone. After an error it is retried with backoff.
type Handler func(ctx context.Context, lease *Lease) error

// Queues is a process's way to ask for work and to do it.
type Queues struct {
	store    *store.Store
	log      *slog.Logger
	inserter *river.Client[*sql.Tx]

	handlers  map[string]Handler
	workers   map[string]river.QueueConfig
	schedules map[string]schedule
}

type schedule struct {
	interval time.Duration
	run      func(context.Context) error
}

// New makes the queues. Nothing is worked before Run or WorkNow.
func New(st *store.Store, log *slog.Logger) (*Queues, error) {
	driver, _ := st.JobDrivers()
	inserter, err := river.NewClient(driver, riverConfig(log))
	return &Queues{
		store: st, log: log, inserter: inserter,
		handlers: map[string]Handler{}, schedules: map[string]schedule{},
		workers: map[string]river.QueueConfig{scheduleQueue: {MaxWorkers: 2}},
	}, err
}

// Handle names the handler of a queue, and how many of its consumers are worked at once.
func (q *Queues) Handle(queue string, workers int, handler Handler) {
	q.handlers[queue] = handler
	q.workers[queue] = river.QueueConfig{MaxWorkers: workers}
}

// Every has one of the working processes call run at each interval.
func (q *Queues) Every(name string, interval time.Duration, run func(context.Context) error) {
	q.schedules[name] = schedule{interval, run}
}

// Add makes a consumer for work that has an end, unless it exists. If nobody has
// worked it after a delay, a worker does.
func (q *Queues) Add(ctx context.Context, tx *store.Tx, queue string, id uuid.UUID, delay time.Duration) error {
	err := tx.Upsert(ctx, consumer.Table,
		store.Key(consumer.FieldID, id), store.Initial(consumer.FieldQueue, queue), store.Set(consumer.FieldDueAt, q.store.Now().Add(delay)),
	)
	if err != nil {
		return err
	}
	return q.enqueueDue(ctx, tx)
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
	if err := tx.Consumer.Update().Where(consumer.IDIn(ids...)).SetDueAt(q.store.Now()).Exec(ctx); err != nil {
		return err
	}
	return q.enqueueDue(ctx, tx)
}

// RequestBy asks for a consumer to be worked at a time, unless it is due before that.
// It creates the consumer if need be, which suits one that has a fixed ID.
func (q *Queues) RequestBy(ctx context.Context, tx *store.Tx, queue string, id uuid.UUID, at time.Time) error {
	if err := tx.Upsert(ctx, consumer.Table, store.Key(consumer.FieldID, id), store.Initial(consumer.FieldQueue, queue)); err != nil {
		return err
	}
	at = q.store.OnItsClock(at)
	err := tx.Consumer.Update().Where(consumer.ID(id), consumer.Or(consumer.DueAtIsNil(), consumer.DueAtGT(at))).SetDueAt(at).Exec(ctx)
	if err != nil {
		return err
	}
	return q.enqueueDue(ctx, tx)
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

// unattended finds the consumers with work that nobody is doing or about to do.
func (q *Queues) unattended(r *store.Reader) *ent.ConsumerQuery {
	now := q.store.Now()
	return r.Consumer.Query().Where(
		consumer.Or(consumer.And(consumer.DueAtLTE(now), consumer.LeaseIsNil()), consumer.LeaseUntilLT(now)),
		consumer.Or(consumer.QueuedAtIsNil(), consumer.QueuedAtLT(now.Add(-jobPatience))))
}

// jobPatience is how long a job may wait before it is taken for lost.
const jobPatience = 10 * time.Second

func (q *Queues) enqueueDue(ctx context.Context, tx *store.Tx) error {
	due, err := q.unattended(&tx.Reader).All(ctx)
	if err != nil || len(due) == 0 {
		return err
	}
	ids, jobs := make([]uuid.UUID, len(due)), make([]river.InsertManyParams, len(due))
	for i, c := range due {
		ids[i] = c.ID
		jobs[i] = river.InsertManyParams{Args: lookArgs{Consumer: c.ID}, InsertOpts: &river.InsertOpts{Queue: c.Queue}}
	}
	if _, err := q.inserter.InsertManyTx(ctx, tx.SQL, jobs); err != nil {
		return err
	}
	return tx.Consumer.Update().Where(consumer.IDIn(ids...)).SetQueuedAt(q.store.Now()).Exec(ctx)
}
