package site

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxLinkDepth is how many links are followed from a node that the site asked for.
// A link beyond that leads to the hub's page.
const maxLinkDepth = 3

func bringsLinks(n *content.Node) bool {
	return n.Copy != nil && !n.Deleted && !n.Copy.Released && n.Copy.Depth < maxLinkDepth
}

// The requesters are those who want the nodes of a batch: subscriptions, an editor, and copies
// that point at them.
type requesters struct {
	subscriptions []*ent.Subscription
	deliveries    map[uuid.UUID][]*ent.Subscription
	referrers     map[uuid.UUID][]*content.Node
	byHand        *handImport

	via                  *ent.Subscription
	delivered, forgotten []uuid.UUID
}

// copySettings are those that a new copy of a node gets.
type copySettings struct {
	publish, following, byHand bool
	depth                      int
}

func loadRequesters(ctx context.Context, tx *store.Tx, b *batch, held map[uuid.UUID]*content.Node) (*requesters, error) {
	subscriptions, err := tx.Subscription.Query().All(ctx)
	if err != nil {
		return nil, err
	}
	byID := make(map[uuid.UUID]*ent.Subscription, len(subscriptions))
	for _, sub := range subscriptions {
		byID[sub.ID] = sub
	}
	deliveries, err := tx.Deliveries(ctx, b.ids())
	if err != nil {
		return nil, err
	}
	d := &requesters{subscriptions: subscriptions, deliveries: map[uuid.UUID][]*ent.Subscription{}, byHand: b.byHand}
	for id, delivering := range deliveries {
		for _, subscriptionID := range delivering {
			d.deliveries[id] = append(d.deliveries[id], byID[subscriptionID])
		}
	}
	if b.via != nil {
		d.via = byID[b.via.ID]
	}

	var unexplained []uuid.UUID
	for _, v := range b.versions {
		if n := held[v.id]; v.state != content.HubPublished || (n != nil && n.Copy == nil) {
			continue
		}
		// A delivery is recorded even if the node is set aside, so that its retry knows who wanted it.
		if d.via != nil && !slices.Contains(d.deliveries[v.id], d.via) {
			d.deliveries[v.id], d.delivered = append(d.deliveries[v.id], d.via), append(d.delivered, v.id)
		}
		if held[v.id] == nil && len(d.deliveries[v.id]) == 0 {
			unexplained = append(unexplained, v.id)
		}
	}
	d.referrers, err = tx.Referrers(ctx, unexplained)
	return d, err
}

func (d *requesters) settingsFor(v *version) (w copySettings, wanted bool) {
	w = copySettings{following: true, depth: math.MaxInt}
	if d.byHand != nil && d.byHand.id == v.id {
		return copySettings{following: d.byHand.keepUpdated, byHand: true}, true
	}
	for _, sub := range d.deliveries[v.id] {
		w.depth, w.publish = 0, w.publish || sub.Publish
	}
	for _, referrer := range d.referrers[v.id] {
		if bringsLinks(referrer) {
			w.depth, w.publish = min(w.depth, referrer.Copy.Depth+1), w.publish || referrer.Status
		}
	}
	// What one subscription holds for review must not go live by another way in.
	if v.node != nil && slices.ContainsFunc(d.subscriptions, func(sub *ent.Subscription) bool {
		return !sub.Publish && slices.Contains(v.node.TermIDs(), sub.TermID)
	}) {
		w.publish = false
	}
	return w, w.depth < math.MaxInt
}

// localTerms are the terms that a node's subscriptions give it.
func (d *requesters) localTerms(id uuid.UUID) (terms []uuid.UUID) {
	for _, sub := range d.deliveries[id] {
		terms = append(terms, sub.LocalTermIds...)
	}
	return terms
}

// forget drops the deliveries of a node that was withdrawn before it could be fetched.
func (d *requesters) forget(id uuid.UUID) {
	if len(d.deliveries[id]) > 0 {
		d.forgotten = append(d.forgotten, id)
	}
}

func (d *requesters) write(ctx context.Context, tx *store.Tx, taken []*version) error {
	if d.via != nil {
		if err := tx.AddDeliveries(ctx, d.via.ID, d.delivered); err != nil {
			return err
		}
	}
	if err := tx.ForgetDeliveries(ctx, d.forgotten); err != nil {
		return err
	}
	newest := map[*ent.Subscription]time.Time{}
	for _, v := range taken {
		changed := v.node.Copy.SourceChanged
		for _, sub := range d.deliveries[v.id] {
			if (sub.Newest == nil || changed.After(*sub.Newest)) && changed.After(newest[sub]) {
				newest[sub] = changed
			}
		}
	}
	for sub, changed := range newest {
		if err := tx.Subscription.UpdateOne(sub).SetNewest(changed).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}
