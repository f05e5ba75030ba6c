package site

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/backlog"
	"github.com/shelfwire/shelfwire/ent/subscription"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A NodeFate is what becomes of a deleted subscription's nodes.
type NodeFate string

// The fates.
const (
	Keep        NodeFate = "KEEP"         // as they are, with updates off
	KeepUpdated NodeFate = "KEEP_UPDATED" // as if imported by hand
	Unpublish   NodeFate = "UNPUBLISH"
	Delete      NodeFate = "DELETE"
)

// Unsubscribe deletes a subscription. The fate is that of the following copies that
// no other subscription and no hand import wants; a claimed copy is never touched.
// For a subscription to a collection it is the fate of the whole collection, unless that
// is private on the hub: then the copy is deleted.
func (s *Service) Unsubscribe(ctx context.Context, id uuid.UUID, fate NodeFate) error {
	if !slices.Contains([]NodeFate{Keep, KeepUpdated, Unpublish, Delete}, fate) {
		return fault.New(fault.BadInput, "Choose what becomes of the nodes: keep, keep updated, unpublish or delete.")
	}
	done := false
	err := s.edit(ctx, func(tx *store.Tx) error {
		row, err := subscriptionRow(ctx, &tx.Reader, id)
		if err != nil {
			return err
		}
		auth.Audit(ctx, tx, "subscription.deleted", id, row.Label+" ("+string(fate)+")")
		done, err = s.releaseSome(ctx, tx, row, fate)
		if err != nil || done {
			return err
		}
		// The rest is a job, so that a worker finishes it if this process does not.
		if err := tx.Subscription.UpdateOneID(id).SetFate(string(fate)).SetEndedBy(auth.From(ctx).Name).Exec(ctx); err != nil {
			return err
		}
		return s.queues.Add(ctx, tx, unsubscribeQueue, queue.FixedID(unsubscribeQueue), 0)
	})
	if err != nil || done {
		return err
	}
	return s.queues.WorkNow(ctx, queue.FixedID(unsubscribeQueue))
}

const unsubscribeQueue = "subscription_end"

// finishUnsubscribing works one batch of a subscription that is being deleted. It needs no hub.
func (s *Service) finishUnsubscribing(ctx context.Context, lease *queue.Lease) error {
	return lease.InTx(ctx, func(tx *store.Tx) error {
		row, err := tx.Subscription.Query().Where(subscription.FateNEQ("")).First(ctx)
		if err != nil {
			return ent.MaskNotFound(err)
		}
		lease.Again(store.Now())
		_, err = s.releaseSome(auth.As(ctx, auth.Caller{Name: row.EndedBy, Role: auth.Editor}), tx, row, NodeFate(row.Fate))
		return err
	})
}

// releaseSome gives a batch of a subscription's copies their fate, and with the last deletes the subscription.
func (s *Service) releaseSome(ctx context.Context, tx *store.Tx, row *ent.Subscription, fate NodeFate) (done bool, err error) {
	if row.CollectionID != nil {
		done, err = true, s.releaseCollection(ctx, tx, *row.CollectionID, fate)
	} else {
		done, err = releaseBatch(ctx, tx, row, fate)
	}
	if err != nil || !done {
		return false, err
	}
	return true, s.queues.Remove(ctx, tx, row.ConsumerID) // the subscription goes with it
}

func releaseBatch(ctx context.Context, tx *store.Tx, sub *ent.Subscription, fate NodeFate) (last bool, err error) {
	ids, err := tx.TakeDeliveries(ctx, sub.ID)
	if err != nil || len(ids) == 0 {
		return true, err
	}
	others, sharedErr := tx.Deliveries(ctx, ids)
	held, err := tx.NodesByID(ctx, ids)
	if err := cmp.Or(sharedErr, err); err != nil {
		return false, err
	}

	var saves []*content.Node
	var neverCame []uuid.UUID
	for _, id := range ids {
		n, wantedElsewhere := held[id], len(others[id]) > 0
		if n == nil && !wantedElsewhere {
			neverCame = append(neverCame, id)
		}
		if n == nil || n.Copy == nil || n.Deleted {
			continue
		}
		// The subscription's terms stay, as the editors' own.
		n.Copy.OwnTerms = content.SortedIDs(slices.Concat(n.Copy.OwnTerms, common(sub.LocalTermIds, n.TermIDs())))
		if n.Copy.Following && !n.Copy.ByHand && !wantedElsewhere {
			release(n, fate)
		}
		n.Author = auth.From(ctx).Name
		saves = append(saves, n)
	}
	if _, err := tx.Backlog.Delete().Where(backlog.IDIn(neverCame...)).Exec(ctx); err != nil {
		return false, err
	}
	return len(ids) < store.BatchSize, tx.SaveNodes(ctx, saves)
}

func release(n *content.Node, fate NodeFate) {
	if fate == KeepUpdated {
		n.Copy.ByHand = true
		return
	}
	n.Copy.Following, n.Copy.Released, n.Deleted = false, true, fate == Delete
	if fate == Unpublish {
		n.Copy.TakenDown = n.Copy.Publish
		n.SetStatus(false)
	}
}
