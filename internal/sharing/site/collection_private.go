package site

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A collection that is private on the hub is only lent to a site. Its copy lasts as long
// as the subscription does, and the hub accepts the site.

// refusesCredential reports whether the hub itself, and not a proxy before it, turned the site away.
func refusesCredential(err error) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && refusal.Code == string(fault.Unauthenticated)
}

// eraseIfRefused passes err on. If it says that the hub refuses the site's credential, the
// private copies are erased first. They come back by themselves after a new pairing.
func (s *Service) eraseIfRefused(ctx context.Context, h hub, err error) error {
	if !refusesCredential(err) {
		return err
	}
	erased, eraseErr := store.Update(ctx, s.store, func(tx *store.Tx) ([]uuid.UUID, error) { return s.eraseLent(ctx, tx, h) })
	if eraseErr == nil {
		eraseErr = s.purge(ctx, erased)
	}
	if eraseErr != nil {
		return eraseErr
	}
	return err
}

func (s *Service) eraseLent(ctx context.Context, tx *store.Tx, h hub) (erased []uuid.UUID, err error) {
	row, err := pairing(ctx, &tx.Reader)
	if err != nil || row.Credential != h.Credential { // the site has paired again since
		return nil, err
	}
	subscriptions, err := collectionSubscriptions(&tx.Reader).All(ctx)
	if err != nil {
		return nil, err
	}
	for _, sub := range subscriptions {
		local, err := tx.CollectionByID(ctx, *sub.CollectionID)
		if err != nil {
			return nil, err
		}
		if local.Deleted || !local.IsPrivateOnHub() {
			continue
		}
		if err := s.erase(ctx, tx, local.ID, "the hub refuses this site's credential"); err != nil {
			return nil, err
		}
		if err := tx.Subscription.UpdateOne(sub).SetWithdrawn(true).ClearRefused().Exec(ctx); err != nil {
			return nil, err
		}
		if err := s.queues.Rewind(ctx, tx, sub.ConsumerID, "", 0); err != nil {
			return nil, err
		}
		erased = append(erased, local.ID)
	}
	return erased, nil
}

// erase takes a copy out of sight, and leaves its records to a worker or to purge.
func (s *Service) erase(ctx context.Context, tx *store.Tx, id uuid.UUID, reason string) error {
	auth.Audit(ctx, tx, "collection.deleted", id, reason)
	return s.records.Withdraw(ctx, tx, id)
}

// purge erases the records of withdrawn copies now, since a command has no worker beside it.
func (s *Service) purge(ctx context.Context, ids []uuid.UUID) error {
	for _, id := range ids {
		if err := s.queues.WorkNow(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// classifyCopies asks the hub about the copies of which it has not yet said whether they
// are public there. One that is private, and has outlived its subscription, is erased.
func (s *Service) classifyCopies(ctx context.Context, h hub) error {
	unknown, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Collection, error) { return r.UnclassifiedCopies(ctx) })
	if len(unknown) == 0 {
		return err
	}
	reply, err := client.Collections(ctx, h.api)
	if err := h.checkReply(err, reply.Info); err != nil {
		return err
	}
	erased, err := store.Update(ctx, s.store, func(tx *store.Tx) (erased []uuid.UUID, err error) {
		copies, err := tx.UnclassifiedCopies(ctx)
		if err != nil {
			return nil, err
		}
		for _, remote := range reply.Collections {
			i := slices.IndexFunc(copies, func(c *store.Collection) bool { return c.ID == remote.Id })
			if i < 0 {
				continue
			}
			err := tx.SetHubPublic(ctx, remote.Id, remote.Public)
			if err == nil && !remote.Public && !copies[i].Followed {
				erased = append(erased, remote.Id)
				err = s.erase(ctx, tx, remote.Id, "it is private on the hub, and its subscription has ended")
			}
			if err != nil {
				return nil, err
			}
		}
		return erased, nil
	})
	if err != nil {
		return err
	}
	return s.purge(ctx, erased)
}
