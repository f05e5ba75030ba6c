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
	if sub.CollectionID != nil {
		return s.pullRecords(ctx, h, lease, sub)
	}
	fetch := func(ctx context.Context, after string) (*client.VersionsResponse, string, error) {
		reply, err := s.versions(ctx, h, &sub.TermID, nil, after)
		if err != nil || !reply.Changes.HasMore {
			return reply, "", err
		}
		return reply, reply.Changes.End.Cursor, nil
	}
	more := false
	for reply, err := range pages(ctx, lease.Consumer.Cursor, fetch) {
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
// caller saves this one. fetch gives a page and the cursor of the next, or "" after the last.
func pages[Page any](ctx context.Context, cursor string, fetch func(ctx context.Context, after string) (Page, string, error)) iter.Seq2[Page, error] {
	type result struct {
		page Page
		end  string
		err  error
	}
	return func(yield func(Page, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		next := make(chan result, 1)
		request := func(after string) {
			page, end, err := fetch(ctx, after)
			next <- result{page, end, err}
		}
		began := time.Now()
		request(cursor)
		for more := true; more; {
			got := <-next
			if more = got.end != "" && time.Since(began) < turn; more {
				go request(got.end)
			}
			if !yield(got.page, got.err) {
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
