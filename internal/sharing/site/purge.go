package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// What the hub purges is purged here too. A copy that has been edited here is the
// site's own work as well, and is flagged for its editors instead.

var erasureID = queue.FixedID(store.ErasureQueue)

func (s *Service) notePurged(ctx context.Context, tx *store.Tx, h hub, action string, id uuid.UUID) error {
	auth.Audit(auth.As(ctx, auth.Caller{Name: h.Name}), tx, action, id, "")
	return s.queues.RequestBy(ctx, tx, store.ErasureQueue, erasureID, store.Now())
}

func (s *Service) purgeCopy(ctx context.Context, tx *store.Tx, h hub, n *content.Node) error {
	if !n.Copy.Following && !n.Deleted {
		isEdited, err := tx.IsRewordedSince(ctx, n.ID, n.Copy.SourceName)
		draft, draftErr := tx.DraftOf(ctx, n.ID)
		if err := cmp.Or(err, draftErr); err != nil {
			return err
		}
		if isEdited || draft != nil {
			return tx.FlagPurged(ctx, n.ID)
		}
	}
	if err := tx.PurgeNode(ctx, n, h.Name); err != nil {
		return err
	}
	return s.notePurged(ctx, tx, h, "node.purged", n.ID)
}

// purgeRecords passes over the records that are not in one of the collections, and those that it has dealt with.
func (s *Service) purgeRecords(ctx context.Context, tx *store.Tx, h hub, collections, ids []uuid.UUID) error {
	known, err := tx.KnownPurges(ctx, ids)
	if err != nil {
		return err
	}
	rows, err := tx.Records(ctx, store.RecordKeys{UUIDs: slices.DeleteFunc(ids, func(id uuid.UUID) bool { return known[id] })})
	if err != nil {
		return err
	}
	for _, row := range rows {
		// The hub's version has no source here. An edit or an upload gives it one.
		switch isEdited := row.Sources != "" || row.TicketID != nil; {
		case !slices.Contains(collections, row.CollectionID):
		case isEdited && !row.Deleted:
			err = tx.FlagPurged(ctx, row.UUID)
		default:
			if err = tx.PurgeRecord(ctx, row); err == nil {
				err = s.notePurged(ctx, tx, h, "record.purged", row.UUID)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// purgeKeptRecords asks the hub about the collections that were kept when their subscriptions ended, since no feed brings news of those.
func (s *Service) purgeKeptRecords(ctx context.Context, h hub) error {
	kept, err := store.View(ctx, s.store, func(r *store.Reader) ([]uuid.UUID, error) { return r.KeptCollections(ctx) })
	if err != nil {
		return err
	}
	return store.InBatches(kept, func(collections []uuid.UUID) error {
		reply, err := client.PurgedRecords(ctx, h.api, collections)
		if err := h.checkReply(err, reply.Info); err != nil || len(reply.PurgedRecords) == 0 {
			return err
		}
		return s.store.InTx(ctx, func(tx *store.Tx) error { return s.purgeRecords(ctx, tx, h, collections, reply.PurgedRecords) })
	})
}
