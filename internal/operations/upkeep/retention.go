package upkeep

import (
	"context"
	"time"

	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	retentionQueue    = "retention"
	retentionInterval = 6 * time.Hour
)

// ClearAway removes what is past its retention at a time: revisions, tickets and audit
// entries, and then the files that nothing that is left uses.
func (s *Service) ClearAway(ctx context.Context, now time.Time) error {
	if err := s.accounts.ForgetExpired(ctx); err != nil {
		return err
	}
	keep := s.Saved.Current().Retention
	ago := func(days int) time.Time { return now.AddDate(0, 0, -days) }

	if err := remove(ctx, s.store,
		func(r *store.Reader) ([]int, error) {
			return r.OldRevisions(ctx, ago(keep.RevisionDays), keep.RevisionsKept)
		},
		func(tx *store.Tx, ids []int) (int, error) {
			return tx.RemoveRevisions(ctx, ids)
		}); err != nil {
		return err
	}
	if err := s.Tickets.ClearAway(ctx, ago(keep.TicketDays)); err != nil {
		return err
	}
	if err := remove(ctx, s.store,
		func(r *store.Reader) ([]int, error) {
			return r.OldAuditEntries(ctx, ago(keep.AuditDays))
		},
		func(tx *store.Tx, ids []int) (int, error) {
			return tx.RemoveAuditEntries(ctx, ids)
		}); err != nil {
		return err
	}
	return s.removeUnusedFiles(ctx, ago(keep.UnusedFileDays))
}

// remove searches without holding up the writer, and deletes a batch at a time.
func remove[ID any](ctx context.Context, st *store.Store, find func(*store.Reader) ([]ID, error), del func(*store.Tx, []ID) (int, error)) error {
	ids, err := store.View(ctx, st, find)
	if err != nil {
		return err
	}
	return store.InBatches(ids, func(batch []ID) error {
		_, err := store.Update(ctx, st, func(tx *store.Tx) (int, error) { return del(tx, batch) })
		return err
	})
}

func (s *Service) removeUnusedFiles(ctx context.Context, storedBefore time.Time) error {
	used, err := store.View(ctx, s.store, func(r *store.Reader) (map[string]bool, error) { return r.FilesInUse(ctx) })
	if err != nil {
		return err
	}
	return s.places.Files.Sweep(storedBefore, func(hash string) bool {
		if used[hash] {
			return true
		}
		// A node may have taken it up since the list was made.
		taken, err := store.View(ctx, s.store, func(r *store.Reader) (bool, error) { return r.FileIsOnNode(ctx, hash) })
		return taken || err != nil
	})
}
