// Package erasure takes a deleted node, record or user out of everything that still has it.
//
// A purge empties the database's rows at once (package store), and notes its leftovers:
// files, tickets and the search index, which a queue then erases. Sites learn of it from
// the feed, and do the same (package site).
package erasure

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Service erases on one server.
type Service struct {
	store  *store.Store
	places backup.Places
	search *search.Service
	queues *queue.Queues
}

// New makes the service and registers its work with the queues.
func New(st *store.Store, places backup.Places, index *search.Service, queues *queue.Queues) *Service {
	s := &Service{store: st, places: places, search: index, queues: queues}
	queues.Handle(store.ErasureQueue, 1, s.eraseLeftovers)
	return s
}

// PurgeNode erases a deleted node or a declined or withdrawn submission for good, and reports whether there is such a node.
func (s *Service) PurgeNode(ctx context.Context, id uuid.UUID) (bool, error) {
	return s.purgeDeleted(ctx, id, func(t *Thing) bool { return t.node != nil })
}

// PurgeRecord is PurgeNode for a record.
func (s *Service) PurgeRecord(ctx context.Context, id uuid.UUID) (bool, error) {
	return s.purgeDeleted(ctx, id, func(t *Thing) bool { return t.record != nil })
}

func (s *Service) purgeDeleted(ctx context.Context, id uuid.UUID, isOfKind func(*Thing) bool) (found bool, err error) {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return false, err
	}
	err = s.erase(ctx, func(tx *store.Tx) error {
		t, err := find(ctx, &tx.Reader, id)
		found = t != nil && isOfKind(t)
		switch {
		case !found:
			return err
		case !t.Deleted:
			return t.errNotDeleted()
		}
		return t.purge(ctx, tx)
	})
	return found, err
}

// Purge erases a node or a record that is still at a position, and deletes it if need be.
// Editors may do that to a flagged copy, on which the hub has decided already.
func (s *Service) Purge(ctx context.Context, id uuid.UUID, position int64) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	return s.erase(ctx, func(tx *store.Tx) error {
		t, err := purgeable(ctx, &tx.Reader, id)
		switch {
		case err != nil:
			return err
		case t.Position != position:
			return fault.New(fault.StaleRevision, "It has changed since you looked at it. Look again before you purge it.")
		}
		return t.purge(ctx, tx)
	})
}

// erase runs a purge, and returns once its leftovers are gone or have to wait.
func (s *Service) erase(ctx context.Context, purge func(*store.Tx) error) error {
	err := s.store.InTx(ctx, func(tx *store.Tx) error {
		if err := purge(tx); err != nil {
			return err
		}
		return requestErasure(ctx, tx, s.queues)
	})
	if err != nil {
		return err
	}
	_ = s.queues.WorkNow(ctx, erasureID) // the purge stands; a failure shows among the queues, and is tried again
	return nil
}

var erasureID = queue.FixedID(store.ErasureQueue)

func requestErasure(ctx context.Context, tx *store.Tx, queues *queue.Queues) error {
	return queues.RequestBy(ctx, tx, store.ErasureQueue, erasureID, store.Now())
}

func (t *Thing) purge(ctx context.Context, tx *store.Tx) error {
	auth.Audit(ctx, tx, t.kind()+".purged", t.ID, "")
	return t.empty(ctx, tx)
}

// empty takes the thing's text out of the database.
func (t *Thing) empty(ctx context.Context, tx *store.Tx) error {
	if t.record != nil {
		if err := tx.PurgeRecord(ctx, t.record); err != nil {
			return err
		}
		return catalog.Erase(ctx, tx, t.record.ID)
	}
	if err := tx.PurgeNode(ctx, t.node, auth.From(ctx).Name); err != nil {
		return err
	}
	return review.Erase(ctx, tx, t.ID)
}

// Flagged lists, for an editor, the copies that were edited here and whose originals the hub has purged.
func (s *Service) Flagged(ctx context.Context) ([]*Thing, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]*Thing, error) { return Flagged(ctx, r) })
}

// Flagged is Service.Flagged within a read.
func Flagged(ctx context.Context, r *store.Reader) (things []*Thing, err error) {
	ids, err := r.Flagged(ctx)
	for _, id := range ids {
		t, err := find(ctx, r, id)
		if err != nil {
			return nil, err
		}
		// The hub may have the node again, as after a restore.
		if t != nil && (t.node == nil || t.node.Copy.HubState == content.HubPurged) {
			things = append(things, t)
		}
	}
	return things, err
}

// Keep takes a copy off that list.
func (s *Service) Keep(ctx context.Context, id uuid.UUID) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		t, err := purgeable(ctx, &tx.Reader, id)
		if err != nil || !t.Flagged {
			return err
		}
		auth.Audit(ctx, tx, t.kind()+".kept", id, t.Title)
		return tx.Unflag(ctx, id)
	})
}
