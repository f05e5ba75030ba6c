package site

import (
	"cmp"
	"context"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// reconcileIfRestored passes err on, unless it says that the hub has lost the history
// that the site's cursors are from. Then it reconciles, and returns errSetBack.
func (s *Service) reconcileIfRestored(ctx context.Context, h hub, err error) error {
	if fault.CodeOf(err) != fault.CursorLost {
		return err
	}
	return cmp.Or(s.reconcile(ctx, h), errSetBack)
}

// reconcile starts each subscription again from where it began, which for "only
// new" is the last point before it that the hub still has, and checks every copy.
func (s *Service) reconcile(ctx context.Context, h hub) error {
	subscriptions, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Subscription, error) {
		return r.Subscription.Query().All(ctx)
	})
	if err != nil {
		return err
	}
	starts := make([]string, len(subscriptions))
	for i, sub := range subscriptions {
		starts[i] = sub.Start
	}
	reply, err := client.LastShared(ctx, h.api, starts)
	if err := h.checkReply(err, reply.Info); err != nil {
		return err
	}
	if len(reply.LastShared) != len(starts) {
		return errNonsense
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		row, err := h.current(ctx, tx)
		if err != nil {
			return err
		}
		s.log.WarnContext(ctx, "the hub has been restored to an earlier state; checking every copy")
		for i, sub := range subscriptions {
			start := reply.LastShared[i]
			err := tx.Subscription.UpdateOne(sub).SetStart(start.Cursor).SetStartPosition(start.Position).Exec(ctx)
			if err == nil && sub.CollectionID != nil {
				err = s.startAgain(ctx, tx, sub)
			} else if err == nil {
				err = s.queues.Rewind(ctx, tx, sub.ConsumerID, start.Cursor, start.Position)
			}
			if ent.MaskNotFound(err) != nil {
				return err
			}
		}
		return s.checkAllCopies(ctx, tx, row, reply.Changes.Head)
	})
}

// checkAllCopies forgets every position that came from the hub, so that its
// version of each copy is taken, and puts all copies in the backlog.
func (s *Service) checkAllCopies(ctx context.Context, tx *store.Tx, row *ent.Pairing, head client.Mark) error {
	ids, err := tx.ForgetHubPositions(ctx)
	if err != nil {
		return err
	}
	if err := tx.Backlog.Update().SetPosition(0).SetDueAt(store.Now()).Exec(ctx); err != nil {
		return err
	}
	if err := addToBacklog(ctx, tx, ids); err != nil {
		return err
	}
	if err := tx.Pairing.UpdateOne(row).AddGeneration(1).SetSeen(head.Cursor).SetSeenPosition(head.Position).Exec(ctx); err != nil {
		return err
	}
	if err := s.queues.Rewind(ctx, tx, row.ResyncID, head.Cursor, head.Position); err != nil {
		return err
	}
	return s.repeatToHub(ctx, tx)
}
