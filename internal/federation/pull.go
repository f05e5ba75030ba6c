package federation

import (
	"context"
	"iter"
	"time"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/ent/subscription"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// pull pages through one subscription's feed. Each page commits with its cursor.
func (s *Site) pull(ctx context.Context, h hub, lease *queue.Lease) error {
	sub, err := store.View(ctx, s.store, func(r *store.Reader) (*ent.Subscription, error) {
		return r.Subscription.Query().Where(subscription.ConsumerID(lease.Consumer.ID)).Only(ctx)
	})
	if err != nil {
		return ent.MaskNotFound(err)
	}
	more := false
	for reply, err := range s.pages(ctx, h, sub, lease.Consumer.Cursor) {
		if err != nil {
			return err
		}
		page := reply.Changes
		b := s.prepare(ctx, h, reply)
		b.via = sub
		err = lease.InTx(ctx, func(tx *store.Tx) error {
			if _, err := s.apply(ctx, tx, b); err != nil {
				return err
			}
			return advance(ctx, tx, lease, page.End, len(page.Changes), page.HasMore)
		})
		if err != nil {
			return err
		}
		more = page.HasMore
	}
	if more {
		lease.Again(store.Now())
	}
	return nil
}

// pages yields a subscription's pages for one turn, and fetches the next while the
// caller saves this one.
func (s *Site) pages(ctx context.Context, h hub, sub *ent.Subscription, cursor string) iter.Seq2[*client.VersionsResponse, error] {
	type result struct {
		reply *client.VersionsResponse
		err   error
	}
	return func(yield func(*client.VersionsResponse, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		next := make(chan result, 1)
		request := func(after string) {
			reply, err := s.versions(ctx, h, &sub.TermID, nil, after)
			next <- result{reply, err}
		}
		began := time.Now()
		request(cursor)
		for more := true; more; {
			got := <-next
			if more = got.err == nil && got.reply.Changes.HasMore && time.Since(began) < turn; more {
				go request(got.reply.Changes.End.Cursor)
			}
			if !yield(got.reply, got.err) {
				return
			}
		}
	}
}

// advance moves a consumer's cursor past a page of count changes.
func advance(ctx context.Context, tx *store.Tx, lease *queue.Lease, end client.Mark, count int, more bool) error {
	c := lease.Consumer
	if more && end.Position <= c.Position {
		return errNonsense // or the same page would be fetched for ever
	}
	update := tx.Consumer.Update().Where(consumer.ID(c.ID)).SetCursor(end.Cursor).SetPosition(end.Position)
	c.Cursor, c.Position, c.Waiting = end.Cursor, end.Position, max(c.Waiting-count, 1)
	if more {
		return update.SetWaiting(c.Waiting).Exec(ctx)
	}
	return markLevel(update).Exec(ctx)
}
