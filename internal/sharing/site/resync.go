package site

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/backlog"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/mappers"
)

// resync reads the hub's whole feed without content, which puts the held nodes that
// have changed in the backlog, and then fetches the backlog in batches.
func (s *Service) resync(ctx context.Context, h hub, lease *queue.Lease) error {
	if s.upgraded(h.Pairing) {
		if err := lease.InTx(ctx, func(tx *store.Tx) error { return s.refetchIncomplete(ctx, tx) }); err != nil {
			return err
		}
	}
	began := time.Now()
	for more := true; more; {
		var err error
		if more, err = s.scan(ctx, h, lease); err != nil {
			return err
		}
		if more && time.Since(began) > timeSlice {
			lease.Again(store.Now())
			return nil
		}
	}
	for {
		next, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Backlog, error) {
			return r.Backlog.Query().Where(backlog.DueAtNotNil()).Order(backlog.ByDueAt()).Limit(s.options.PageSize).All(ctx)
		})
		if err != nil || len(next) == 0 {
			return err
		}
		now := store.Now()
		// Stopping here lets withdrawals through, however long the backlog.
		if next[0].DueAt.After(now) || time.Since(began) > timeSlice {
			lease.Again(*next[0].DueAt)
			return nil
		}
		var ids []uuid.UUID
		for _, row := range next {
			if !row.DueAt.After(now) {
				ids = append(ids, row.ID)
			}
		}
		b, err := s.fetchNodes(ctx, h, ids)
		if err != nil {
			return err
		}
		b.byResync = true
		if err := lease.InTx(ctx, func(tx *store.Tx) error { _, err := s.apply(ctx, tx, b); return err }); err != nil {
			return err
		}
	}
}

// scan handles one page of the feed. What is held is looked up in the transaction
// that moves the cursor, so a node that arrives meanwhile cannot be passed over.
func (s *Service) scan(ctx context.Context, h hub, lease *queue.Lease) (more bool, err error) {
	reply, err := client.Feed(ctx, h.api, lease.Consumer.Cursor, h.Seen, store.BatchSize)
	if err := h.checkReply(err, reply.Info); err != nil {
		return false, err
	}
	page := reply.Changes
	b := feedBatch(h, page.Changes, page.Head)
	b.byResync = true
	return page.HasMore, lease.InTx(ctx, func(tx *store.Tx) error {
		if err := s.applyFeed(ctx, tx, b); err != nil {
			return err
		}
		return advance(ctx, tx, lease, page.End, len(page.Changes), page.HasMore)
	})
}

// feedBatch makes a batch of changes that came without their content.
func feedBatch(h hub, items []client.FeedItem, head client.Mark) *batch {
	b := &batch{hub: h, asOf: head}
	for _, item := range items {
		state, isKnown := hubStateOf(item.State, item.Purged)
		switch {
		case item.Term == nil && isKnown:
			b.versions = append(b.versions, &version{id: item.Id, position: item.Position, state: state})
		case item.Term != nil && content.CheckName("", item.Term.Name) == nil:
			b.renamed = append(b.renamed, mappers.Term(*item.Term))
		}
	}
	return b
}

// applyFeed is apply for a feedBatch, of which it passes over what the site has already.
func (s *Service) applyFeed(ctx context.Context, tx *store.Tx, b *batch) error {
	held, err := tx.Outlines(ctx, b.ids())
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(b.ids(), func(id uuid.UUID) bool { return held[id] == nil || !held[id].Submitted })
	if len(own) > 0 {
		if err := s.askAgainAbout(ctx, tx, own); err != nil {
			return err
		}
	}
	b.versions = slices.DeleteFunc(b.versions, func(v *version) bool {
		n := held[v.id]
		return n != nil && (n.Copy == nil || n.Copy.Position >= v.position)
	})
	_, err = s.apply(ctx, tx, b)
	return err
}

// upgraded reports whether this release knows other types than the one before.
func (s *Service) upgraded(row *ent.Pairing) bool {
	return !slices.Equal(row.KnownTypes, s.options.KnownTypes)
}

// refetchIncomplete queues the copies that hold placeholders, and the nodes that were set aside.
func (s *Service) refetchIncomplete(ctx context.Context, tx *store.Tx) error {
	ids, err := tx.IncompleteCopies(ctx)
	if err != nil {
		return err
	}
	if err := addToBacklog(ctx, tx, ids); err != nil {
		return err
	}
	if err := retrySetAside(ctx, tx); err != nil {
		return err
	}
	return tx.Pairing.Update().SetKnownTypes(s.options.KnownTypes).Exec(ctx)
}
