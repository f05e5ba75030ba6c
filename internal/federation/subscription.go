package federation

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/fault"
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
func (s *Site) HubTerms(ctx context.Context) ([]HubTerm, error) {
	_, terms, _, err := s.askForTerms(ctx)
	return terms, err
}

func (s *Site) askForTerms(ctx context.Context) (h hub, terms []HubTerm, head client.Mark, err error) {
	subscriptions, err := view(ctx, s, func(r *store.Reader) ([]*ent.Subscription, error) { return r.Subscription.Query().All(ctx) })
	if err == nil {
		h, err = s.connect(ctx, 0)
	}
	if err != nil {
		return h, nil, head, err
	}
	reply, err := client.Terms(ctx, h.api)
	if err := h.vouch(err, reply.Info); err != nil {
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
	// TermID is the hub's term.
	TermID uuid.UUID
	// Label is the term's name if empty.
	Label        string
	LocalTermIDs []uuid.UUID
	// Publish is false to have nodes arrive as drafts for review.
	Publish bool
	// OnlyNew leaves out what the hub has now, until it changes.
	OnlyNew bool
}

// Subscribe makes a subscription and queues its first pull.
func (s *Site) Subscribe(ctx context.Context, in SubscriptionInput) (*Subscription, error) {
	h, terms, head, err := s.askForTerms(ctx)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(terms, func(t HubTerm) bool { return t.ID == in.TermID })
	if i < 0 {
		return nil, fault.New(fault.NotFound, "The hub has no term with the id %s.", in.TermID)
	}
	term := terms[i]
	label := cmp.Or(strings.TrimSpace(in.Label), term.Name)

	id, err := store.Update(ctx, s.store, func(tx *store.Tx) (uuid.UUID, error) {
		_, pairingErr := h.current(ctx, tx)
		if err := cmp.Or(pairingErr, checkRoom(ctx, tx), checkSettings(ctx, tx, label, in.LocalTermIDs)); err != nil {
			return uuid.Nil, err
		}
		// "Only new" is by the hub's cursor, since the site's clock may be wrong.
		create := tx.Consumer.Create().SetQueue(PullQueue)
		if in.OnlyNew {
			create.SetCursor(head.Cursor).SetPosition(head.Position)
		} else {
			create.SetWaiting(term.NodeCount).SetBehindSince(store.Now())
		}
		c, err := create.Save(ctx)
		if err != nil {
			return uuid.Nil, err
		}
		row, err := tx.Subscription.Create().SetTermID(in.TermID).SetLabel(label).SetLocalTermIds(content.SortedIDs(in.LocalTermIDs)).
			SetPublish(in.Publish).SetOnlyNew(in.OnlyNew).SetStart(c.Cursor).SetConsumer(c).Save(ctx)
		if ent.IsConstraintError(err) {
			return uuid.Nil, fault.New(fault.Conflict, "This site already subscribes to %q.", term.Name)
		} else if err != nil {
			return uuid.Nil, err
		}
		auth.Audit(ctx, tx, "subscription.created", row.ID, label)
		return row.ID, s.queues.Request(ctx, tx, c.ID)
	})
	if err != nil {
		return nil, err
	}
	return s.Subscription(ctx, id)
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
func (s *Site) UpdateSubscription(ctx context.Context, id uuid.UUID, set SubscriptionChanges) (*Subscription, error) {
	err := s.edit(ctx, func(tx *store.Tx) error {
		row, err := subscriptionRow(ctx, &tx.Reader, id)
		if err != nil {
			return err
		}
		label, onlyNew := strings.TrimSpace(*cmp.Or(set.Label, &row.Label)), *cmp.Or(set.OnlyNew, &row.OnlyNew)
		terms, start := row.LocalTermIds, row.Start
		if set.LocalTermIDs != nil {
			terms = content.SortedIDs(set.LocalTermIDs)
		}
		if !onlyNew {
			start = ""
		} else if !row.OnlyNew {
			return fault.New(fault.BadInput, "This subscription has already asked for the older nodes.")
		}
		if err := checkSettings(ctx, tx, label, terms); err != nil {
			return err
		}
		auth.Audit(ctx, tx, "subscription.changed", id, label)
		err = tx.Subscription.UpdateOne(row).SetLabel(label).SetLocalTermIds(terms).SetNillablePublish(set.Publish).
			SetOnlyNew(onlyNew).SetStart(start).Exec(ctx)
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
