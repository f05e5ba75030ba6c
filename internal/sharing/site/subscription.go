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
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/mappers"
)

// MaxSubscriptions keeps all of a site's cursors within one request.
const MaxSubscriptions = 400

// A HubTerm is a term that can be subscribed to.
type HubTerm struct {
	content.Term
	// NodeCount is how many nodes a subscription from the beginning would bring.
	NodeCount int
	// SubscriptionID is set if the site subscribes to the term.
	SubscriptionID *uuid.UUID
}

// HubTerms asks the hub for its terms.
func (s *Service) HubTerms(ctx context.Context) ([]HubTerm, error) {
	_, terms, _, err := s.askForTerms(ctx)
	return terms, err
}

func (s *Service) askForTerms(ctx context.Context) (h hub, terms []HubTerm, head client.Mark, err error) {
	subscriptions, err := view(ctx, s, func(r *store.Reader) ([]*ent.Subscription, error) { return r.Subscription.Query().All(ctx) })
	if err == nil {
		h, err = s.connect(ctx)
	}
	if err != nil {
		return h, nil, head, err
	}
	reply, err := client.Terms(ctx, h.api)
	if err := h.checkReply(err, reply.Info); err != nil {
		return h, nil, head, err
	}
	subscribed := map[uuid.UUID]*uuid.UUID{}
	for _, sub := range subscriptions {
		subscribed[sub.TermID] = &sub.ID
	}
	for _, usage := range reply.TermUsage {
		terms = append(terms, HubTerm{Term: mappers.Term(usage.Term), NodeCount: int(usage.NodeCount), SubscriptionID: subscribed[usage.Term.ID]})
	}
	return h, terms, reply.Changes.Head, nil
}

// SubscriptionInput describes a new subscription.
type SubscriptionInput struct {
	// TermID is the hub's term, unless Collection gives the UUID, slug or name of its collection.
	TermID     uuid.UUID
	Collection string
	// Label is the term's or collection's name if empty.
	Label        string
	LocalTermIDs []uuid.UUID
	// Publish is false to have nodes arrive as drafts for review, or to keep a collection private.
	Publish bool
	// OnlyNew leaves out what the hub has now, until it changes. Coming events count as new,
	// and so do the copies that the end of an earlier subscription unpublished.
	OnlyNew bool
}

// Subscribe makes a subscription and queues its first pull.
func (s *Service) Subscribe(ctx context.Context, in SubscriptionInput) (*Subscription, error) {
	subscribe := s.subscribeToTerm
	if in.Collection != "" {
		subscribe = s.subscribeToCollection
		if in.TermID != uuid.Nil {
			return nil, fault.New(fault.BadInput, "A subscription follows a term or a collection, not both.")
		}
	}
	id, err := subscribe(ctx, in)
	if err != nil {
		return nil, err
	}
	return s.Subscription(ctx, id)
}

func (s *Service) subscribeToTerm(ctx context.Context, in SubscriptionInput) (uuid.UUID, error) {
	h, terms, head, err := s.askForTerms(ctx)
	if err != nil {
		return uuid.Nil, err
	}
	i := slices.IndexFunc(terms, func(t HubTerm) bool { return t.ID == in.TermID })
	if i < 0 {
		return uuid.Nil, fault.New(fault.NotFound, "The hub has no term with the id %s.", in.TermID)
	}
	in.Label = cmp.Or(strings.TrimSpace(in.Label), terms[i].Name)
	var events []uuid.UUID
	if in.OnlyNew {
		if events, err = h.comingEvents(ctx, in.TermID); err != nil {
			return uuid.Nil, err
		}
	}
	return store.Update(ctx, s.store, func(tx *store.Tx) (uuid.UUID, error) {
		row, err := s.create(ctx, tx, h, tx.Subscription.Create().SetTermID(in.TermID), in, hubListing{terms[i].Name, terms[i].NodeCount, head})
		if err != nil {
			return uuid.Nil, err
		}
		if !in.OnlyNew {
			return row.ID, nil
		}
		takenDown, err := copiesTakenDown(ctx, tx, in.TermID)
		if err != nil {
			return uuid.Nil, err
		}
		return row.ID, s.deliverOlder(ctx, tx, h, row, content.SortedIDs(slices.Concat(events, takenDown)))
	})
}

// deliverOlder has a subscription bring some nodes from before its start.
func (s *Service) deliverOlder(ctx context.Context, tx *store.Tx, h hub, sub *ent.Subscription, ids []uuid.UUID) error {
	if len(ids) == 0 {
		return nil
	}
	if err := tx.AddDeliveries(ctx, sub.ID, ids); err != nil {
		return err
	}
	if err := addToBacklog(ctx, tx, ids); err != nil {
		return err
	}
	return s.queues.Request(ctx, tx, h.ResyncID)
}

// copiesTakenDown lists the copies of a hub's term that the end of a subscription has unpublished.
func copiesTakenDown(ctx context.Context, tx *store.Tx, termID uuid.UUID) (ids []uuid.UUID, _ error) {
	filter := store.NodeFilter{TermID: &termID, Status: new(false), SyncState: new(content.Claimed)}
	for after := ""; ; {
		page, err := tx.ListNodes(ctx, filter, store.Newest, after, store.BatchSize)
		for _, n := range page.Items {
			if n.Copy.TakenDown && n.Copy.Released && slices.Contains(n.Copy.HubTerms, termID) {
				ids = append(ids, n.ID)
			}
		}
		if err != nil || !page.HasMore {
			return ids, err
		}
		after = page.Cursor
	}
}

// maxComingEvents bounds the list that an editor waits for. It is a year of a television channel.
const maxComingEvents = 20_000

func (h hub) comingEvents(ctx context.Context, termID uuid.UUID) (ids []uuid.UUID, _ error) {
	for after, now := "", store.Now(); ; {
		reply, err := client.ComingEvents(ctx, h.api, termID, now, after)
		if err := h.checkReply(err, reply.Info); err != nil {
			return nil, err
		}
		for _, event := range reply.Nodes.Nodes {
			ids = append(ids, event.ID)
		}
		page := reply.Nodes.PageInfo
		if !page.HasNextPage || page.EndCursor == nil || len(reply.Nodes.Nodes) == 0 || len(ids) >= maxComingEvents {
			return content.SortedIDs(ids), nil
		}
		after = *page.EndCursor
	}
}

// A hubListing is a term or a collection, and how many items it had at a place in the hub's feed.
type hubListing struct {
	name  string
	count int
	asOf  client.Mark
}

// create saves a subscription that has been told what it follows.
func (s *Service) create(ctx context.Context, tx *store.Tx, h hub, sub *ent.SubscriptionCreate, in SubscriptionInput, o hubListing) (*ent.Subscription, error) {
	_, pairingErr := h.current(ctx, tx)
	if err := cmp.Or(pairingErr, checkRoom(ctx, tx), checkSettings(ctx, tx, in.Label, in.LocalTermIDs)); err != nil {
		return nil, err
	}
	// "Only new" is by the hub's cursor, since the site's clock may be wrong.
	var start client.Mark
	if in.OnlyNew {
		start = o.asOf
	}
	consumerID, err := queue.AddFollower(ctx, tx, PullQueue, start.Cursor, start.Position)
	if err == nil && !in.OnlyNew {
		err = queue.NoteWaiting(ctx, tx, consumerID, o.count)
	}
	if err != nil {
		return nil, err
	}
	row, err := sub.SetLabel(in.Label).SetLocalTermIds(content.SortedIDs(in.LocalTermIDs)).
		SetPublish(in.Publish).SetOnlyNew(in.OnlyNew).SetStart(start.Cursor).SetStartPosition(start.Position).SetConsumerID(consumerID).Save(ctx)
	if ent.IsConstraintError(err) {
		return nil, fault.New(fault.Conflict, "This site already subscribes to %q.", o.name)
	} else if err != nil {
		return nil, err
	}
	auth.Audit(ctx, tx, "subscription.created", row.ID, in.Label)
	return row, s.queues.Request(ctx, tx, consumerID)
}

func checkRoom(ctx context.Context, tx *store.Tx) error {
	count, err := tx.Subscription.Query().Count(ctx)
	if count >= MaxSubscriptions {
		return fault.New(fault.LimitExceeded, "A site can have at most %d subscriptions.", MaxSubscriptions)
	}
	return err
}

func checkSettings(ctx context.Context, tx *store.Tx, label string, localTermIDs []uuid.UUID) error {
	if len(localTermIDs) > content.MaxTerms {
		return fault.New(fault.LimitExceeded, "A subscription can give at most %d terms.", content.MaxTerms)
	}
	terms, err := tx.TermsByID(ctx, localTermIDs)
	for _, id := range localTermIDs {
		if _, ok := terms[id]; !ok && err == nil {
			return fault.New(fault.BadInput, "This site has no term with the id %s.", id)
		}
	}
	return cmp.Or(err, fault.Input(content.CheckName("the label", label)))
}

// SubscriptionChanges names what to change in a subscription. nil changes nothing.
type SubscriptionChanges struct {
	Label        *string
	LocalTermIDs []uuid.UUID
	Publish      *bool
	// OnlyNew can only be turned off, which fetches what was left out.
	OnlyNew *bool
}

// UpdateSubscription changes a subscription. New local terms reach the nodes that it
// has already brought, by a pull from its start.
func (s *Service) UpdateSubscription(ctx context.Context, id uuid.UUID, set SubscriptionChanges) (*Subscription, error) {
	err := s.edit(ctx, func(tx *store.Tx) error {
		row, err := subscriptionRow(ctx, &tx.Reader, id)
		if err != nil {
			return err
		}
		label, onlyNew := strings.TrimSpace(*cmp.Or(set.Label, &row.Label)), *cmp.Or(set.OnlyNew, &row.OnlyNew)
		terms, start, startPosition := row.LocalTermIds, row.Start, row.StartPosition
		if set.LocalTermIDs != nil {
			terms = content.SortedIDs(set.LocalTermIDs)
		}
		if !onlyNew {
			start, startPosition = "", 0
		} else if !row.OnlyNew {
			return fault.New(fault.BadInput, "This subscription has already asked for the older nodes.")
		}
		if err := checkSettings(ctx, tx, label, terms); err != nil {
			return err
		}
		auth.Audit(ctx, tx, "subscription.changed", id, label)
		now, err := tx.Subscription.UpdateOne(row).SetLabel(label).SetLocalTermIds(terms).SetNillablePublish(set.Publish).
			SetOnlyNew(onlyNew).SetStart(start).SetStartPosition(startPosition).Save(ctx)
		if err == nil && row.CollectionID != nil {
			return s.applySettings(ctx, tx, row, now)
		}
		if err != nil || (start == row.Start && slices.Equal(terms, row.LocalTermIds)) {
			return err
		}
		return s.queues.Rewind(ctx, tx, row.ConsumerID, start, 0)
	})
	if err != nil {
		return nil, err
	}
	return s.Subscription(ctx, id)
}

func subscriptionRow(ctx context.Context, r *store.Reader, id uuid.UUID) (*ent.Subscription, error) {
	row, err := r.Subscription.Get(ctx, id)
	if ent.IsNotFound(err) {
		return nil, fault.New(fault.NotFound, "There is no such subscription.")
	}
	return row, err
}
