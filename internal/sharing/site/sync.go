package site

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/subscription"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// patience is how long Sync keeps starting new attempts. With the wait for a silent
	// hub, it gives up within 15 seconds.
	patience = 3 * time.Second
	// maxRounds bounds the attempts against a hub that keeps sending Retry-After.
	maxRounds = 8
)

// Sync works both queues to the end in this process, and tries again what was set
// aside. It returns the number of nodes and records that are still set aside.
func (s *Service) Sync(ctx context.Context) (setAside int, err error) {
	if err := s.edit(ctx, func(tx *store.Tx) error { return s.retryAll(ctx, tx) }); err != nil {
		return 0, err
	}
	var failingSince time.Time
	for rounds := 1; ; rounds++ {
		began := time.Now()
		err = s.round(ctx)
		if err == nil || rounds == maxRounds {
			break
		}
		if errors.Is(err, errSetBack) {
			continue
		}
		wait := queue.RetryAfter(err)
		if wait == 0 {
			failingSince, wait = cmp.Or(failingSince, began), queue.Backoff(firstReconnect, rounds, patience)
			if !worthRetrying(err) || time.Since(failingSince)+wait > patience {
				break
			}
		}
		if !queue.Sleep(ctx, wait) {
			return 0, ctx.Err()
		}
	}
	if err != nil {
		return 0, err
	}
	page, err := s.SetAside(ctx, 0, "")
	following, followingErr := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Subscription, error) { return collectionSubscriptions(r).All(ctx) })
	for _, sub := range following {
		setAside += len(sub.Refused)
	}
	return page.Total + setAside, cmp.Or(err, followingErr)
}

func (s *Service) retryAll(ctx context.Context, tx *store.Tx) error {
	if err := retrySetAside(ctx, tx); err != nil {
		return err
	}
	return s.retryRefused(ctx, tx, collectionSubscriptions(&tx.Reader))
}

func (s *Service) round(ctx context.Context) error {
	before, err := s.connect(ctx)
	if err != nil {
		return err
	}
	_, behind, err := s.askBacklog(ctx, backlogQuery{byCaller: true})
	if err != nil {
		return err
	}
	var failure error
	for _, c := range behind {
		if c.Queue == PullQueue {
			// One subscription's trouble does not stop the others, but the hub's does.
			failure = cmp.Or(failure, s.queues.WorkNow(ctx, c.ID))
			if worthRetrying(failure) {
				return failure
			}
		}
	}
	// Withdrawals must get through whatever else fails, so each is tried.
	resyncErr := s.queues.WorkNow(ctx, before.ResyncID)
	pushErr := s.queues.WorkNow(ctx, queue.FixedID(pushQueue))
	erasureErr := s.queues.WorkNow(ctx, erasureID)
	if err := cmp.Or(failure, resyncErr, pushErr, erasureErr); err != nil {
		return err
	}
	after, err := s.connect(ctx)
	if err == nil && after.Generation != before.Generation {
		return errSetBack
	}
	return err
}

// RequestSync queues a round for one subscription, or with nil for everything. The
// nodes that were set aside are tried again in it.
func (s *Service) RequestSync(ctx context.Context, subscriptionID *uuid.UUID) error {
	return s.edit(ctx, func(tx *store.Tx) error {
		row, err := pairing(ctx, &tx.Reader)
		if err != nil {
			return err
		}
		if subscriptionID == nil {
			if err := s.retryAll(ctx, tx); err != nil {
				return err
			}
			return s.requestAll(ctx, tx)
		}
		sub, err := subscriptionRow(ctx, &tx.Reader, *subscriptionID)
		if err != nil {
			return err
		}
		waiting, err := backlogBySubscription(ctx, &tx.Reader)
		if err != nil {
			return err
		}
		if err := addToBacklog(ctx, tx, waiting[sub.ID]); err != nil {
			return err
		}
		if err := s.retryRefused(ctx, tx, tx.Subscription.Query().Where(subscription.ID(sub.ID))); err != nil {
			return err
		}
		return s.queues.Request(ctx, tx, sub.ConsumerID, row.ResyncID)
	})
}
