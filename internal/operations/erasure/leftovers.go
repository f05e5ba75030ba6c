package erasure

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// pause is the wait for a ticket or a backup that still needs what is to go.
const pause = 10 * time.Second

// eraseLeftovers may be cut off anywhere, since each step can be done again.
func (s *Service) eraseLeftovers(ctx context.Context, lease *queue.Lease) error {
	pending, err := store.View(ctx, s.store, func(r *store.Reader) ([]store.Purge, error) { return r.PendingPurges(ctx) })
	if err != nil {
		return err
	}
	if len(pending) > 0 {
		if err := s.erasePending(ctx, lease, pending); err != nil {
			return err
		}
	}
	if err = s.store.EmptyLog(ctx); errors.Is(err, store.ErrLogInUse) {
		lease.Again(store.Now().Add(pause))
		return nil
	}
	return err
}

func (s *Service) erasePending(ctx context.Context, lease *queue.Lease, pending []store.Purge) error {
	var done []store.Purge
	var files []string
	for _, p := range pending {
		files = append(files, p.Files...)
		isWaiting, err := s.eraseFromTickets(ctx, lease, p)
		switch {
		case err != nil:
			return err
		case isWaiting:
			lease.Again(store.Now().Add(pause))
		default:
			done = append(done, p)
		}
	}
	if err := s.eraseFiles(ctx, lease, files); err != nil {
		return err
	}
	if err := s.search.Expunge(ctx); err != nil {
		return err
	}
	return lease.InTx(ctx, func(tx *store.Tx) error {
		for _, p := range done {
			if err := tx.SettlePurge(ctx, p); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) eraseFromTickets(ctx context.Context, lease *queue.Lease, p store.Purge) (isWaiting bool, err error) {
	var kept []string
	err = lease.InTx(ctx, func(tx *store.Tx) (err error) {
		kept, isWaiting, err = ticket.Erase(ctx, tx, p)
		return err
	})
	if err != nil {
		return false, err
	}
	return isWaiting, s.places.Cache.Remove(kept...)
}

// eraseFiles spares those that another node, revision or submission uses.
func (s *Service) eraseFiles(ctx context.Context, lease *queue.Lease, files []string) error {
	if len(files) == 0 {
		return nil
	}
	used, err := store.View(ctx, s.store, func(r *store.Reader) (map[string]bool, error) { return r.FilesInDocuments(ctx) })
	if err != nil {
		return err
	}
	var unused []string
	err = lease.InTx(ctx, func(tx *store.Tx) error {
		for _, hash := range slices.DeleteFunc(files, func(hash string) bool { return used[hash] }) {
			// A node may have taken it up since the list was made.
			isTaken, err := tx.FileIsOnNode(ctx, hash)
			if err == nil && !isTaken {
				unused = append(unused, hash)
				err = editorial.ErasePicture(ctx, tx, hash)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.places.Files.Remove(unused...)
}
