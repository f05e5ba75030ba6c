package site

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/backlog"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// The backlog lists the nodes that node_resync must fetch. A row with an error is a
// node that is set aside; without a due time it waits for a person or a new version.

var isSetAside = backlog.LastErrorNEQ("")

// handImportTime is how long node_resync leaves linked nodes to the import that found them.
const handImportTime = 10 * time.Second

// backlogChanges collects what one batch does to the backlog.
type backlogChanges struct {
	options Options
	stored  map[uuid.UUID]*ent.Backlog
	// changed holds the new rows, and nil for those to delete.
	changed map[uuid.UUID]*ent.Backlog
}

func (s *Service) loadBacklog(ctx context.Context, tx *store.Tx, ids []uuid.UUID) (*backlogChanges, error) {
	b := &backlogChanges{options: s.options, stored: map[uuid.UUID]*ent.Backlog{}, changed: map[uuid.UUID]*ent.Backlog{}}
	return b, b.load(ctx, tx, ids)
}

func (b *backlogChanges) load(ctx context.Context, tx *store.Tx, ids []uuid.UUID) error {
	return store.InBatches(ids, func(batch []uuid.UUID) error {
		rows, err := tx.Backlog.Query().Where(backlog.IDIn(batch...)).All(ctx)
		for _, row := range rows {
			b.stored[row.ID] = row
		}
		return err
	})
}

func (b *backlogChanges) row(id uuid.UUID) *ent.Backlog {
	if row, ok := b.changed[id]; ok {
		return row
	}
	return b.stored[id]
}

// add asks for a node as the hub has it at position or later. A newer version of a
// node that was set aside gets a fresh start.
func (b *backlogChanges) add(id uuid.UUID, position int64) {
	old := b.row(id)
	if old != nil && old.Position >= position {
		return
	}
	row := ent.Backlog{ID: id, Position: position, DueAt: new(store.Now())}
	if old != nil {
		row.Title, row.LastError = old.Title, old.LastError
	}
	b.changed[id] = &row
}

func (b *backlogChanges) addLinked(ctx context.Context, tx *store.Tx, ids []uuid.UUID, byHand bool) error {
	due := store.Now()
	if byHand {
		due = due.Add(handImportTime)
	}
	err := b.load(ctx, tx, ids)
	for _, id := range ids {
		if b.row(id) == nil {
			b.changed[id] = &ent.Backlog{ID: id, DueAt: &due}
		}
	}
	return err
}

// settle drops a node's row, unless that asks for something newer than asOf.
func (b *backlogChanges) settle(id uuid.UUID, asOf int64) {
	if row := b.row(id); row != nil && row.Position <= asOf {
		b.changed[id] = nil
	}
}

func (b *backlogChanges) setAside(v *version, asOf int64) {
	old := cmp.Or(b.row(v.id), &ent.Backlog{})
	if old.Position > asOf {
		return // a newer version is already waiting
	}
	row := &ent.Backlog{
		ID: v.id, Position: max(old.Position, v.position), Title: cmp.Or(v.title, old.Title),
		Failures: old.Failures + 1, LastError: v.problem.reason,
	}
	if !v.problem.lasting && row.Failures < b.options.MaxAttempts {
		row.DueAt = new(store.Now().Add(queue.Backoff(b.options.FirstRetry, row.Failures, time.Hour)))
	}
	b.changed[v.id] = row
}

// write stores the changes, and reports whether they give node_resync anything to do.
func (b *backlogChanges) write(ctx context.Context, tx *store.Tx) (due bool, err error) {
	var rows []*ent.BacklogCreate
	for _, row := range b.changed {
		if row != nil {
			due = due || row.DueAt != nil
			rows = append(rows, tx.Backlog.Create().SetID(row.ID).SetPosition(row.Position).SetNillableDueAt(row.DueAt).
				SetFailures(row.Failures).SetLastError(row.LastError).SetTitle(row.Title))
		}
	}
	err = store.InBatches(slices.Collect(maps.Keys(b.changed)), func(ids []uuid.UUID) error {
		_, err := tx.Backlog.Delete().Where(backlog.IDIn(ids...)).Exec(ctx)
		return err
	})
	if err != nil {
		return false, err
	}
	return due, store.InBatches(rows, func(batch []*ent.BacklogCreate) error { return tx.Backlog.CreateBulk(batch...).Exec(ctx) })
}

// addToBacklog asks for nodes to be fetched now, in whatever version the hub has.
func addToBacklog(ctx context.Context, tx *store.Tx, ids []uuid.UUID) error {
	now := store.Now()
	return store.UpsertEach(ctx, &tx.Reader, backlog.Table, ids, func(id uuid.UUID) store.Row {
		return store.Row{
			store.Key(backlog.FieldID, id), store.Initial(backlog.FieldPosition, 0),
			store.Set(backlog.FieldDueAt, now), store.Set(backlog.FieldFailures, 0),
		}
	})
}

// retrySetAside makes the backlog due now, with a fresh count of attempts.
func retrySetAside(ctx context.Context, tx *store.Tx) error {
	return tx.Backlog.Update().SetDueAt(store.Now()).SetFailures(0).Exec(ctx)
}

// A SetAsideNode is one that could not be taken from the hub.
type SetAsideNode struct {
	ID            uuid.UUID
	Title, Reason string
	Attempts      int
	// NextAttempt is nil if it waits for a person or a new version.
	NextAttempt *time.Time
}

// SetAside lists the nodes that could not be taken from the hub, each with its reason.
func (s *Service) SetAside(ctx context.Context, first int, after string) (store.Page[SetAsideNode], error) {
	return view(ctx, s, func(r *store.Reader) (store.Page[SetAsideNode], error) {
		order := store.ByUUID(func(row *ent.Backlog) uuid.UUID { return row.ID })
		rows, err := store.ReadCountedPage(ctx, r.Backlog.Query().Where(isSetAside), order, first, after)
		return store.MapPage(rows, func(row *ent.Backlog) SetAsideNode {
			return SetAsideNode{ID: row.ID, Title: row.Title, Reason: row.LastError, Attempts: row.Failures, NextAttempt: row.DueAt}
		}), err
	})
}

// backlogBySubscription gives, for each subscription, those of its nodes that are in the backlog.
func backlogBySubscription(ctx context.Context, r *store.Reader, where ...predicate.Backlog) (map[uuid.UUID][]uuid.UUID, error) {
	ids, err := r.Backlog.Query().Where(where...).IDs(ctx)
	if err != nil {
		return nil, err
	}
	deliveries, err := r.Deliveries(ctx, ids)
	nodes := map[uuid.UUID][]uuid.UUID{}
	for id, delivering := range deliveries {
		for _, subscriptionID := range delivering {
			nodes[subscriptionID] = append(nodes[subscriptionID], id)
		}
	}
	return nodes, err
}
