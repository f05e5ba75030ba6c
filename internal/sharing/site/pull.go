package site

import (
	"context"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/subscription"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxCommitBytes bounds the text of the nodes that are saved together.
const maxCommitBytes = 4 << 20

// pull pages through one subscription's feed. Pages commit with their cursor.
func (s *Service) pull(ctx context.Context, h hub, lease *queue.Lease) error {
	sub, err := store.View(ctx, s.store, func(r *store.Reader) (*ent.Subscription, error) {
		return r.Subscription.Query().Where(subscription.ConsumerID(lease.Consumer.ID)).Only(ctx)
	})
	if err != nil {
		return ent.MaskNotFound(err)
	}
	if sub.CollectionID != nil {
		return s.pullRecords(ctx, h, lease, sub)
	}
	fetch := func(ctx context.Context, after string) (*batch, extent, error) {
		reply, err := s.versions(ctx, h, &sub.TermID, nil, after)
		if err != nil {
			return nil, extent{}, err
		}
		b := s.prepare(ctx, h, reply)
		b.via = sub
		return b, extent{
			end: reply.Changes.End, more: reply.Changes.HasMore, count: len(reply.Changes.Changes), bytes: b.bytes(),
			commitSize: store.NodeCommitSize(s.options.PageSize, s.store.LastPosition()),
		}, nil
	}
	more := false
	for commit, err := range commits(ctx, lease.Consumer.Cursor, maxCommitBytes, fetch) {
		if err != nil {
			return err
		}
		err = lease.InTx(ctx, func(tx *store.Tx) error {
			for i, page := range commit {
				commit[i].content = nil // so that what is saved makes room for what is being fetched
				if _, err := s.apply(ctx, tx, page.content); err != nil {
					return err
				}
				if err := advance(ctx, tx, lease, page.end, page.count, page.more); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		more = commit[len(commit)-1].more
	}
	if more {
		lease.Again(store.Now())
	}
	return nil
}

// advance moves a consumer's cursor past a page of count changes.
func advance(ctx context.Context, tx *store.Tx, lease *queue.Lease, end client.Mark, count int, more bool) error {
	c := lease.Consumer
	if more && end.Position <= c.Position {
		return errNonsense // or the same page would be fetched for ever
	}
	if err := lease.Advance(ctx, tx, end.Cursor, end.Position); err != nil {
		return err
	}
	if !more {
		return queue.NoteSuccess(ctx, tx, store.Now(), c.ID)
	}
	c.Waiting = max(c.Waiting-count, 1)
	return queue.NoteWaiting(ctx, tx, c.ID, c.Waiting)
}
