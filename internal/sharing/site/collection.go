package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/subscription"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A HubCollection is a collection that can be subscribed to.
type HubCollection struct {
	content.CollectionCopy
	RecordCount int
	// SubscriptionID is set if the site subscribes to the collection.
	SubscriptionID *uuid.UUID
}

// HubCollections asks the hub for its public collections, and those that it shares with this site.
func (s *Service) HubCollections(ctx context.Context) ([]HubCollection, error) {
	_, collections, _, err := s.askForCollections(ctx)
	return collections, err
}

func collectionSubscriptions(r *store.Reader) *ent.SubscriptionQuery {
	return r.Subscription.Query().Where(subscription.CollectionIDNotNil()).Order(subscription.ByCreatedAt())
}

func (s *Service) askForCollections(ctx context.Context) (h hub, collections []HubCollection, head client.Mark, err error) {
	subscriptions, err := view(ctx, s, func(r *store.Reader) ([]*ent.Subscription, error) { return collectionSubscriptions(r).All(ctx) })
	if err == nil {
		h, err = s.connect(ctx)
	}
	if err != nil {
		return h, nil, head, err
	}
	reply, err := client.Collections(ctx, h.api)
	if err := h.checkReply(err, reply.Info); err != nil {
		return h, nil, head, err
	}
	subscribed := map[uuid.UUID]*uuid.UUID{}
	for _, sub := range subscriptions {
		subscribed[*sub.CollectionID] = &sub.ID
	}
	for _, remote := range reply.Collections {
		if c, err := s.mappers.Collection(&remote); err == nil {
			collections = append(collections, HubCollection{c, int(remote.RecordCount), subscribed[c.ID]})
		}
	}
	return h, collections, reply.Changes.Head, nil
}

// FindCollection picks a collection by its UUID, or else its slug, or else its name.
func FindCollection(collections []HubCollection, name string) (HubCollection, error) {
	id, _ := uuid.Parse(name) // no collection has the nil UUID
	slug := content.Slug(name, name)
	for _, matches := range []func(HubCollection) bool{
		func(c HubCollection) bool { return c.ID == id || c.Slug == slug },
		func(c HubCollection) bool { return content.Slug(c.Name, c.Slug) == slug },
	} {
		if i := slices.IndexFunc(collections, matches); i >= 0 {
			return collections[i], nil
		}
	}
	return HubCollection{}, fault.New(fault.NotFound, "The hub has no collection %.100q that is public or shared with this site.", name)
}

var errTermsForRecords = fault.New(fault.BadInput, "Records take no local tags or categories.")

func (s *Service) subscribeToCollection(ctx context.Context, in SubscriptionInput) (uuid.UUID, error) {
	if len(in.LocalTermIDs) > 0 {
		return uuid.Nil, errTermsForRecords
	}
	h, collections, head, err := s.askForCollections(ctx)
	if err != nil {
		return uuid.Nil, err
	}
	remote, err := FindCollection(collections, in.Collection)
	if err != nil {
		return uuid.Nil, err
	}
	in.Label = cmp.Or(strings.TrimSpace(in.Label), remote.Name)
	return store.Update(ctx, s.store, func(tx *store.Tx) (uuid.UUID, error) {
		create := tx.Subscription.Create().SetCollectionID(remote.ID).SetRun(tx.NextRun())
		row, err := s.create(ctx, tx, h, create, in, hubListing{remote.Name, remote.RecordCount, head})
		if err != nil {
			return uuid.Nil, err
		}
		local, err := records.Follow(ctx, tx, h.HubID, remote.CollectionCopy, in.Publish)
		if err == nil && local.RecordCount > 0 { // left by an earlier subscription
			err = s.startAgain(ctx, tx, row)
		}
		return row.ID, err
	})
}

// beginRun leaves each record of a subscription's collection to be confirmed by the hub.
func beginRun(ctx context.Context, tx *store.Tx, sub *ent.Subscription) error {
	local, err := tx.CollectionByID(ctx, *sub.CollectionID)
	if err != nil {
		return err
	}
	return tx.Subscription.UpdateOneID(sub.ID).SetRun(max(tx.NextRun(), sub.Run+1)).SetUnknownCount(local.RecordCount).ClearRefused().Exec(ctx)
}

// startAgain has a subscription read its collection's feed from the beginning. One for
// only new records does too, since it must check those that it holds.
func (s *Service) startAgain(ctx context.Context, tx *store.Tx, sub *ent.Subscription) error {
	if err := beginRun(ctx, tx, sub); err != nil {
		return err
	}
	if err := queue.NoteWaiting(ctx, tx, sub.ConsumerID, 1); err != nil {
		return err
	}
	return s.queues.Rewind(ctx, tx, sub.ConsumerID, "", 0)
}

// retryRefused starts again those of the subscriptions that have set records aside.
func (s *Service) retryRefused(ctx context.Context, tx *store.Tx, query *ent.SubscriptionQuery) error {
	subscriptions, err := query.All(ctx)
	for _, sub := range subscriptions {
		if err == nil && len(sub.Refused) > 0 {
			err = s.startAgain(ctx, tx, sub)
		}
	}
	return err
}

// applySettings brings a followed collection in line with its subscription's new settings.
func (s *Service) applySettings(ctx context.Context, tx *store.Tx, old, now *ent.Subscription) (err error) {
	if len(now.LocalTermIds) > 0 {
		return errTermsForRecords
	}
	if !now.Publish {
		err = records.Hide(ctx, tx, *now.CollectionID)
	}
	if old.OnlyNew != now.OnlyNew {
		if err != nil {
			return err
		}
		return s.startAgain(ctx, tx, now)
	}
	// Only the hub can say whether the collection may be public, and a pull asks it.
	if err != nil {
		return err
	}
	return s.queues.Request(ctx, tx, now.ConsumerID)
}

// releaseCollection gives the copy its fate. One that is kept becomes the editors' to
// change, so that of a private collection is never kept.
func (s *Service) releaseCollection(ctx context.Context, tx *store.Tx, id uuid.UUID, fate NodeFate) error {
	if fate == KeepUpdated {
		return fault.New(fault.BadInput, "Only a subscription keeps a collection updated. Choose keep, unpublish or delete.")
	}
	local, err := tx.SetFollowed(ctx, id, false)
	switch {
	case err != nil:
		return err
	case fate == Delete || local.IsPrivateOnHub():
		return s.erase(ctx, tx, id, "with its subscription")
	case fate == Unpublish:
		return records.Hide(ctx, tx, id)
	}
	return nil
}

// A FollowedCollection is how a subscription stands with its collection.
type FollowedCollection struct {
	ID uuid.UUID
	// Copy is nil while the collection is Withdrawn.
	Copy      *store.Collection
	Withdrawn bool
	// Private means that the hub only lends it: the copy goes when the sharing or the subscription does.
	Private bool
	// UnknownCount counts the records that are kept although the hub does not know them.
	UnknownCount int
	SetAside     []SetAsideRecord
}

// A SetAsideRecord is one that could not be taken from the hub.
type SetAsideRecord struct {
	ID     uuid.UUID
	Reason string
}

func followedBy(ctx context.Context, r *store.Reader, sub *ent.Subscription) (*FollowedCollection, error) {
	local, err := r.CollectionByID(ctx, *sub.CollectionID)
	if err != nil || local.Deleted {
		return &FollowedCollection{ID: *sub.CollectionID, Withdrawn: true}, err
	}
	f := &FollowedCollection{ID: local.ID, Copy: local, Private: local.IsPrivateOnHub()}
	if sub.Edges.Consumer.Waiting == 0 { // until then the rest may be on its way
		f.UnknownCount = sub.UnknownCount
	}
	for id, reason := range sub.Refused {
		f.SetAside = append(f.SetAside, SetAsideRecord{id, reason})
	}
	slices.SortFunc(f.SetAside, func(a, b SetAsideRecord) int { return slices.Compare(a.ID[:], b.ID[:]) })
	return f, nil
}

// KeepsCollection reports whether the site has records of its own keeping under a hub's collection's ID,
// which a new subscription would overwrite.
func (s *Service) KeepsCollection(ctx context.Context, id uuid.UUID) (bool, error) {
	found, err := view(ctx, s, func(r *store.Reader) ([]*store.Collection, error) { return r.CollectionsByID(ctx, id) })
	return len(found) > 0 && !found[0].Deleted && !found[0].Followed && found[0].RecordCount > 0, err
}
