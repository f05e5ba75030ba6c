package ticket

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/predicate"
	ticketrow "github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Pin keeps the tickets that list gives, and their files, however old they are. Call it once, before any work begins.
func (s *Service) Pin(list func(context.Context, *store.Reader) ([]uuid.UUID, error)) {
	s.pinned = list
}

// ClearAway deletes the tickets that finished before a time: those of some origins, or
// without any, all. Those that are pinned or can still be undone stay.
func (s *Service) ClearAway(ctx context.Context, before time.Time, origins ...Origin) error {
	isOld := ticketrow.And(ticketrow.FinishedAtLT(before.UTC()), store.CannotBeUndone)
	// The search does not hold up the writer.
	ids, err := store.View(ctx, s.store, func(r *store.Reader) (ids []uuid.UUID, err error) {
		pinned, err := s.pinned(ctx, r)
		if err != nil {
			return nil, err
		}
		kept := make(map[uuid.UUID]bool, len(pinned))
		for _, id := range pinned {
			kept[id] = true
		}
		rows, err := r.Ticket.Query().Where(isOld).Select(ticketrow.FieldOrigin).All(ctx)
		for _, row := range rows {
			if !kept[row.ID] && (origins == nil || slices.Contains(origins, Origin(row.Origin))) {
				ids = append(ids, row.ID)
			}
		}
		return ids, err
	})
	if err != nil {
		return err
	}
	return store.InBatches(ids, func(batch []uuid.UUID) error {
		return s.store.InTx(ctx, func(tx *store.Tx) error {
			_, err := tx.Ticket.Delete().Where(ticketrow.IDIn(batch...), isOld).Exec(ctx) // one may have been retried since
			return err
		})
	})
}

// FilesInUse gives the hashes of the files of the tickets that are unfinished, are pinned, or finished after a time.
func (s *Service) FilesInUse(ctx context.Context, since time.Time) (map[string]bool, error) {
	hashes := map[string]bool{}
	return hashes, s.store.Read(ctx, func(r *store.Reader) error {
		add := func(where predicate.Ticket) error {
			files, err := filesOf(ctx, r, where)
			for _, hash := range files {
				hashes[hash] = true
			}
			return err
		}
		if err := add(ticketrow.Or(ticketrow.FinishedAtIsNil(), ticketrow.FinishedAtGT(since.UTC()))); err != nil {
			return err
		}
		pinned, err := s.pinned(ctx, r)
		if err != nil {
			return err
		}
		return store.InBatches(pinned, func(ids []uuid.UUID) error { return add(ticketrow.IDIn(ids...)) })
	})
}
