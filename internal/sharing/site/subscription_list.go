package site

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/subscription"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Subscription is a stored subscription and how it is doing.
type Subscription struct {
	ID uuid.UUID
	// Follows is the ID of the hub's term or collection.
	Follows          uuid.UUID
	Label            string
	Publish, OnlyNew bool
	CreatedAt        time.Time
	// Newest is when the latest of its nodes was changed on the hub.
	Newest *time.Time
	// LocalTermIDs are those of Tags and Categories.
	LocalTermIDs     []uuid.UUID
	Tags, Categories []content.Term
	// NodeCount counts the site's nodes that it brought, and SetAsideCount those that it could not.
	NodeCount, SetAsideCount int
	Progress                 Progress
	// HeldBy has the labels of the subscriptions that hold some of its nodes for review, although it would publish them.
	HeldBy []string
	// Collection is nil for a subscription to a term.
	Collection *FollowedCollection
}

// Term is the hub's term, or nil for a subscription to a collection.
func (s *Subscription) Term() *uuid.UUID {
	if s.Collection != nil {
		return nil
	}
	return &s.Follows
}

// Subscriptions lists the site's subscriptions by label.
func (s *Service) Subscriptions(ctx context.Context) ([]*Subscription, error) {
	return s.subscriptions(ctx)
}

// Subscription gives one subscription, or nil.
func (s *Service) Subscription(ctx context.Context, id uuid.UUID) (*Subscription, error) {
	found, err := s.subscriptions(ctx, subscription.ID(id))
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func (s *Service) subscriptions(ctx context.Context, where ...predicate.Subscription) ([]*Subscription, error) {
	return view(ctx, s, func(r *store.Reader) ([]*Subscription, error) {
		rows, err := r.Subscription.Query().Where(where...).WithConsumer().Order(subscription.ByCreatedAt()).All(ctx)
		if err != nil {
			return nil, err
		}
		var termIDs []uuid.UUID
		for _, row := range rows {
			termIDs = append(termIDs, row.LocalTermIds...)
		}
		terms, err := r.TermsByID(ctx, termIDs)
		if err != nil {
			return nil, err
		}
		nodes, err := r.CountDelivered(ctx)
		if err != nil {
			return nil, err
		}
		holding, err := r.Subscription.Query().Where(subscription.Publish(false), subscription.CollectionIDIsNil()).All(ctx)
		if err != nil {
			return nil, err
		}
		setAside, err := backlogBySubscription(ctx, r, isSetAside)

		list := make([]*Subscription, len(rows))
		for i, row := range rows {
			sub := &Subscription{
				ID: row.ID, Follows: *cmp.Or(row.CollectionID, &row.TermID), Label: row.Label, Publish: row.Publish, OnlyNew: row.OnlyNew,
				CreatedAt: row.CreatedAt, Newest: row.Newest, LocalTermIDs: row.LocalTermIds,
				NodeCount: nodes[row.ID], SetAsideCount: len(setAside[row.ID]), Progress: ProgressOf(row.Edges.Consumer),
			}
			if row.CollectionID != nil && err == nil {
				sub.Collection, err = followedBy(ctx, r, row)
				sub.SetAsideCount = len(sub.Collection.SetAside)
			}
			if row.CollectionID == nil && row.Publish && err == nil {
				sub.HeldBy, err = holdersOf(ctx, r, row, holding)
			}
			for _, id := range row.LocalTermIds {
				if term := terms[id]; term.Kind == content.Category {
					sub.Categories = append(sub.Categories, term)
				} else {
					sub.Tags = append(sub.Tags, term)
				}
			}
			sub.Tags, sub.Categories = content.SortTerms(sub.Tags), content.SortTerms(sub.Categories)
			list[i] = sub
		}
		slices.SortStableFunc(list, func(a, b *Subscription) int { return strings.Compare(store.Fold(a.Label), store.Fold(b.Label)) })
		return list, err
	})
}

func holdersOf(ctx context.Context, r *store.Reader, sub *ent.Subscription, holding []*ent.Subscription) (labels []string, _ error) {
	for _, other := range holding {
		if shared, err := r.ShareDeliveries(ctx, sub.ID, other.ID); err != nil {
			return nil, err
		} else if shared {
			labels = append(labels, other.Label)
		}
	}
	return labels, nil
}
