package store

import (
	"context"
	"reflect"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/delivery"
	"github.com/shelfwire/shelfwire/ent/membership"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// A NodeFilter picks nodes. Its zero value picks all but the deleted.
type NodeFilter struct {
	TermID *uuid.UUID
	// AllTermIDs keeps the nodes that have each of these terms too.
	AllTermIDs     []uuid.UUID
	SubscriptionID *uuid.UUID
	Types          []string
	Status         *bool
	SyncState      *content.SyncState
	// Title keeps the nodes whose title holds each of its words, in any letter case.
	Title string
	// FileHash keeps the nodes that use that file.
	FileHash *string
	// Deleted picks the deleted nodes instead of the others.
	Deleted bool
	// FitsBNF picks the nodes that BNF's Drupal sites get whole, or do not.
	FitsBNF *bool
	// ChangedAfter and ChangedBefore are exclusive.
	ChangedAfter, ChangedBefore *time.Time
	// EventFrom and EventTo keep the events that overlap that span, its end excluded.
	EventFrom, EventTo *time.Time
}

// A NodeOrder is an order for a list of nodes.
type NodeOrder string

// The orders.
const (
	Newest  NodeOrder = "NEWEST"  // by publication date
	Latest  NodeOrder = "LATEST"  // by last change
	Soonest NodeOrder = "SOONEST" // events only, by start
)

// ListNodes gives up to limit nodes after a cursor, and fewer if they are large.
func (r *Reader) ListNodes(ctx context.Context, f NodeFilter, order NodeOrder, after string, limit int) (page Page[*content.Node], err error) {
	afterKey, afterID, err := DecodeCursor(after)
	if after != "" && err != nil {
		return page, err
	}
	var entries []ListEntry
	err = r.listQuery(f, order, func(s *sql.Selector, key, id string) {
		direction, beyond := sql.Desc, sql.CompositeLT
		if order == Soonest {
			direction, beyond = sql.Asc, sql.CompositeGT
		}
		if after != "" {
			s.Where(beyond([]string{key, id}, afterKey, afterID))
		}
		selectEntries(s, key).OrderBy(direction(key), direction(id)).Limit(limit + 1)
	}).Scan(ctx, &entries)
	if err != nil {
		return page, err
	}

	ids := make([]uuid.UUID, FitPage(entries[:min(limit, len(entries))], func(e ListEntry) int { return e.Size }))
	for i := range ids {
		ids[i] = entries[i].ID
	}
	page.HasMore = len(ids) < len(entries)
	nodes, err := r.NodesInOrder(ctx, ids)
	for i, n := range nodes {
		page.Add(n, EncodeCursor(entries[i].Key, n.ID))
	}
	return page, err
}

// A ListEntry is a node's place in a list.
type ListEntry struct {
	ID uuid.UUID `sql:"uuid"`
	// Key is the time that the list is ordered by.
	Key  int64 `sql:"sort_key"`
	Size int   `sql:"size"`
}

// ListAmong gives the entries that some nodes have in a list, in no order.
func (r *Reader) ListAmong(ctx context.Context, f NodeFilter, order NodeOrder, ids []uuid.UUID) (all []ListEntry, err error) {
	err = InBatches(ids, func(batch []uuid.UUID) error {
		var entries []ListEntry
		err := r.listQuery(f, order, func(s *sql.Selector, key, _ string) {
			node.UUIDIn(batch...)(s)
			selectEntries(s, key)
		}).Scan(ctx, &entries)
		all = append(all, entries...)
		return err
	})
	return all, err
}

func selectEntries(s *sql.Selector, key string) *sql.Selector {
	return s.Select(s.C(node.FieldUUID), sql.As(key, "sort_key"), s.C(node.FieldSize))
}

// CountNodes counts the nodes on all pages of a list.
func (r *Reader) CountNodes(ctx context.Context, f NodeFilter, order NodeOrder) (int, error) {
	// A term's index has all that such a filter asks, and no node need be looked up.
	if f.TermID != nil && order != Soonest && reflect.DeepEqual(f, NodeFilter{TermID: f.TermID, Status: f.Status, Deleted: f.Deleted}) {
		return r.Membership.Query().Modify(func(s *sql.Selector) {
			f.keepListed(s.Select(sql.Count("*")).Where(isOfTerm(s, *f.TermID)), s)
		}).Int(ctx)
	}
	return r.listQuery(f, order, func(s *sql.Selector, _, _ string) { s.Select(sql.Count("*")) }).Int(ctx)
}

// keepListed filters by the columns that memberships repeat from their nodes.
func (f NodeFilter) keepListed(s *sql.Selector, listed columns) {
	if f.TermID != nil {
		s.Where(sql.EQ(listed.C(membership.FieldDeparted), false))
	}
	s.Where(sql.EQ(listed.C(node.FieldDeleted), f.Deleted))
	if f.Status != nil {
		s.Where(sql.EQ(listed.C(node.FieldStatus), *f.Status))
	}
}

// listQuery hands finish the two columns that the list is ordered by.
func (r *Reader) listQuery(f NodeFilter, order NodeOrder, finish func(s *sql.Selector, key, id string)) *ent.NodeSelect {
	query := r.Node.Query()
	if f.SubscriptionID != nil {
		query.Where(idInTable(delivery.Table, delivery.FieldNodeID, sql.EQ(delivery.FieldSubscriptionID, *f.SubscriptionID)))
	}
	for _, id := range f.AllTermIDs {
		query.Where(hasTerm(id))
	}
	for _, word := range Words(f.Title) {
		query.Where(node.FoldedTitleContains(word))
	}
	if f.FileHash != nil {
		query.Where(usesFile(*f.FileHash))
	}
	if f.Types != nil {
		query.Where(node.TypeIn(f.Types...))
	}
	if f.SyncState != nil {
		query.Where(node.SyncState(string(*f.SyncState)))
	}
	if f.FitsBNF != nil {
		query.Where(node.FitsBnf(*f.FitsBNF))
	}
	if f.ChangedAfter != nil {
		query.Where(node.ChangedGT(f.ChangedAfter.Unix()))
	}
	if f.ChangedBefore != nil {
		query.Where(node.ChangedLT(f.ChangedBefore.Unix()))
	}
	if f.EventFrom != nil {
		// An event that ends just then is over, unless it takes no time.
		query.Where(node.Or(node.EventEndGT(f.EventFrom.Unix()), node.EventStartGTE(f.EventFrom.Unix())))
	}
	if f.EventTo != nil {
		query.Where(node.EventStartLT(f.EventTo.Unix()))
	}
	if order == Soonest || f.EventFrom != nil {
		query.Where(node.EventStartNotNil())
	}
	return query.Modify(func(s *sql.Selector) {
		var listed columns = s
		id := s.C(node.FieldUUID)
		if f.TermID != nil {
			listed = joinTerm(s, *f.TermID)
			id = listed.C(membership.FieldNodeUUID)
		}
		f.keepListed(s, listed)
		switch order {
		case Soonest:
			finish(s, s.C(node.FieldEventStart), s.C(node.FieldUUID))
		case Latest:
			finish(s, s.C(node.FieldChanged), s.C(node.FieldUUID))
		default:
			finish(s, listed.C(node.FieldPublicationDate), id)
		}
	})
}

func hasTerm(id uuid.UUID) predicate.Node {
	members := sql.Table(membership.Table)
	return idInTable(membership.Table, membership.FieldNodeID, sql.And(isOfTerm(members, id), sql.EQ(membership.FieldDeparted, false)))
}

// A Stamp is a node's ID and changed time, in Unix seconds.
type Stamp struct {
	ID      uuid.UUID `sql:"uuid"`
	Changed int64     `sql:"changed"`
}

// ChangedSince lists for BNF the nodes with a term that changed after a time. It has no events.
func (r *Reader) ChangedSince(ctx context.Context, termID uuid.UUID, since time.Time, drafts bool) (stamps []Stamp, err error) {
	err = r.feedQuery(FeedFilter{TermID: &termID, Drafts: drafts}, func(s *sql.Selector, entries columns) {
		s.Select(s.C(node.FieldUUID), s.C(node.FieldChanged)).
			Where(sql.And(sql.EQ(entries.C(membership.FieldDeparted), false), sql.GT(s.C(node.FieldChanged), since.Unix()))).
			Where(sql.NEQ(s.C(node.FieldType), new(content.Event).TypeName())).
			OrderBy(entries.C(node.FieldPosition))
	}).Scan(ctx, &stamps)
	return stamps, err
}
