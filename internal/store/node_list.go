package store

import (
	"bytes"
	"cmp"
	"context"
	dbsql "database/sql"
	"reflect"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/delivery"
	"github.com/shelfwire/shelfwire/ent/draft"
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
	// Deleted picks the deleted nodes that are not purged, instead of the others.
	Deleted bool
	// FitsBNF picks the nodes that BNF's Drupal sites get whole, or do not.
	FitsBNF *bool
	// ChangedAfter and ChangedBefore are exclusive.
	ChangedAfter, ChangedBefore *time.Time
	// EventFrom and EventTo keep the events that overlap that span, its end excluded.
	EventFrom, EventTo *time.Time
	PlaceID, SeriesID  *uuid.UUID
	Audience           *content.Audience
	// HasDraft keeps the nodes with a draft beside them.
	HasDraft bool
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
func (r *Reader) ListNodes(ctx context.Context, f NodeFilter, order NodeOrder, after string, limit int) (Page[*content.Node], error) {
	selectPage, err := f.page(order, after, limit)
	if err != nil {
		return Page[*content.Node]{}, err
	}
	entries, err := r.listEntries(ctx, func(s *sql.Selector) {
		f.narrow(s, order)
		selectPage(s)
	})
	if err != nil {
		return Page[*content.Node]{}, err
	}
	listed := pageOfEntries(entries, order, limit)
	rows := MapPage(listed, func(e ListEntry) int64 { return e.row }).Items
	nodes, err := scanNodes(ctx, r, node.FieldID, rows)
	return MapPage(listed, func(e ListEntry) *content.Node { return nodes[e.ID] }), err
}

// ListEntriesOfEach gives the entries of the page that ListNodes would, for each of some terms.
func (r *Reader) ListEntriesOfEach(
	ctx context.Context, termIDs []uuid.UUID, f NodeFilter, order NodeOrder, after string, limit int, reserve Reserve,
) (map[uuid.UUID]Page[ListEntry], error) {
	f.TermID = &uuid.UUID{} // any, for the columns that a term's list is ordered by
	selectPage, err := f.page(order, after, limit)
	if err != nil {
		return nil, err
	}
	var e ListEntry
	entries := map[uuid.UUID][]ListEntry{}
	err = f.ofEach(termIDs, order).scan(ctx, r, selectPage, e.columns(), func(termID uuid.UUID) error {
		entries[termID] = append(entries[termID], e)
		return reserve(rowBytes / 4)
	})
	pages := map[uuid.UUID]Page[ListEntry]{}
	for termID, list := range entries {
		pages[termID] = pageOfEntries(list, order, limit)
	}
	return pages, err
}

// CountNodesOfEach is CountNodes for each of some terms.
func (r *Reader) CountNodesOfEach(ctx context.Context, termIDs []uuid.UUID, f NodeFilter, order NodeOrder) (map[uuid.UUID]int, error) {
	return f.ofEach(termIDs, order).count(ctx, r)
}

func (f NodeFilter) ofEach(termIDs []uuid.UUID, order NodeOrder) Lists {
	return Lists{Table: node.Table, Owners: termIDs, Where: func(termID uuid.UUID, s *sql.Selector) {
		f.TermID = &termID
		f.narrow(s, order)
	}}
}

// A ListEntry is a node's place in a list.
type ListEntry struct {
	ID uuid.UUID
	// Key is the time that the list is ordered by.
	Key  int64
	Size int
	row  int64
}

func (e *ListEntry) columns() []any { return []any{&e.ID, &e.Key, &e.Size, &e.row} }

func (r *Reader) listEntries(ctx context.Context, build func(*sql.Selector)) (entries []ListEntry, _ error) {
	s := sql.Dialect(r.dialect).Select().From(sql.Table(node.Table))
	build(s)
	query, args := s.Query()
	var e ListEntry
	columns := e.columns()
	err := eachRow(ctx, r.conn, query, func(rows *dbsql.Rows) error {
		err := rows.Scan(columns...)
		entries = append(entries, e)
		return err
	}, args...)
	return entries, err
}

func pageOfEntries(entries []ListEntry, order NodeOrder, limit int) Page[ListEntry] {
	page := Page[ListEntry]{Items: make([]ListEntry, 0, len(entries)), Cursors: make([]string, 0, len(entries))}
	slices.SortFunc(entries, func(a, b ListEntry) int {
		if order != Soonest {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(a.Key, b.Key), bytes.Compare(a.ID[:], b.ID[:]))
	})
	for _, e := range entries[:FitPage(entries[:min(limit, len(entries))], func(e ListEntry) int { return e.Size })] {
		page.Add(e, EncodeCursor(e.Key, e.ID))
	}
	page.HasMore = len(page.Items) < len(entries)
	return page
}

// page gives what makes a narrowed query select the entries of a page, and one more.
func (f NodeFilter) page(order NodeOrder, after string, limit int) (func(*sql.Selector), error) {
	afterKey, afterID, err := DecodeCursor(after)
	if after != "" && err != nil {
		return nil, err
	}
	direction, beyond := sql.Desc, sql.CompositeLT
	if order == Soonest {
		direction, beyond = sql.Asc, sql.CompositeGT
	}
	return func(s *sql.Selector) {
		key, id := f.orderedBy(s, order)
		if after != "" {
			s.Where(beyond([]string{key, id}, afterKey, afterID))
		}
		selectEntries(s, key).OrderBy(direction(key), direction(id)).Limit(limit + 1)
	}, nil
}

// ListAmong gives the entries that some nodes have in a list, in no order.
func (r *Reader) ListAmong(ctx context.Context, f NodeFilter, order NodeOrder, ids []uuid.UUID) (all []ListEntry, err error) {
	err = InBatches(ids, func(batch []uuid.UUID) error {
		entries, err := r.listEntries(ctx, func(s *sql.Selector) {
			f.narrow(s, order)
			node.UUIDIn(batch...)(s)
			key, _ := f.orderedBy(s, order)
			selectEntries(s, key)
		})
		all = append(all, entries...)
		return err
	})
	return all, err
}

func selectEntries(s *sql.Selector, key string) *sql.Selector {
	return s.Select(s.C(node.FieldUUID), sql.As(key, "sort_key"), s.C(node.FieldSize), s.C(node.FieldID))
}

// CountNodes counts the nodes on all pages of a list.
func (r *Reader) CountNodes(ctx context.Context, f NodeFilter, order NodeOrder) (int, error) {
	// A term's index has all that such a filter asks, and no node need be looked up.
	if f.TermID != nil && order != Soonest && reflect.DeepEqual(f, NodeFilter{TermID: f.TermID, Status: f.Status}) {
		return r.Membership.Query().Modify(func(s *sql.Selector) {
			f.keepListed(s.Select(sql.Count("*")).Where(isOfTerm(s, *f.TermID)), s)
		}).Int(ctx)
	}
	return r.Node.Query().Modify(func(s *sql.Selector) { f.narrow(s.Select(sql.Count("*")), order) }).Int(ctx)
}

// keepListed filters by the columns that memberships repeat from their nodes.
func (f NodeFilter) keepListed(s *sql.Selector, listed columns) {
	if f.TermID != nil {
		s.Where(sql.EQ(listed.C(membership.FieldDeparted), false))
	}
	s.Where(sql.EQ(listed.C(node.FieldDeleted), f.Deleted))
	if f.Deleted {
		s.Where(sql.Not(sql.ExprP(isPurged(s))))
	}
	if f.Status != nil {
		s.Where(sql.EQ(listed.C(node.FieldStatus), *f.Status))
	}
}

// narrow keeps a query of nodes to those in a list.
func (f NodeFilter) narrow(s *sql.Selector, order NodeOrder) {
	if f.SubscriptionID != nil {
		idInTable(delivery.Table, sql.EQ(delivery.FieldSubscriptionID, *f.SubscriptionID))(s)
	}
	for _, id := range f.AllTermIDs {
		hasTerm(id)(s)
	}
	for _, word := range Words(f.Title) {
		node.FoldedTitleContains(word)(s)
	}
	if f.FileHash != nil {
		usesFile(*f.FileHash)(s)
	}
	if f.Types != nil {
		// A caller may repeat a type more often than a statement can have parameters.
		node.TypeIn(slices.Compact(slices.Sorted(slices.Values(f.Types)))...)(s)
	}
	if f.SyncState != nil {
		node.SyncState(string(*f.SyncState))(s)
	}
	if f.FitsBNF != nil {
		node.FitsBnf(*f.FitsBNF)(s)
	}
	if f.ChangedAfter != nil {
		node.ChangedGT(f.ChangedAfter.Unix())(s)
	}
	if f.ChangedBefore != nil {
		node.ChangedLT(f.ChangedBefore.Unix())(s)
	}
	if f.HasDraft {
		s.Where(sql.In(s.C(node.FieldUUID), sql.Select(draft.FieldID).From(sql.Table(draft.Table))))
	}
	f.narrowEvents(s)
	if order == Soonest || f.EventFrom != nil {
		node.EventStartNotNil()(s)
	}
	var listed columns = s
	if f.TermID != nil {
		listed = joinTerm(s, *f.TermID)
	}
	f.keepListed(s, listed)
}

// orderedBy gives the two columns of a narrowed query that its list is ordered by.
func (f NodeFilter) orderedBy(s *sql.Selector, order NodeOrder) (key, id string) {
	switch {
	case order == Soonest:
		return s.C(node.FieldEventStart), s.C(node.FieldUUID)
	case order == Latest:
		return s.C(node.FieldChanged), s.C(node.FieldUUID)
	case f.TermID != nil:
		members, _ := s.JoinedTable(membership.Table)
		return members.C(membership.FieldPublicationDate), members.C(membership.FieldNodeUUID)
	}
	return s.C(node.FieldPublicationDate), s.C(node.FieldUUID)
}

func hasTerm(id uuid.UUID) predicate.Node {
	members := sql.Table(membership.Table)
	return idInTable(membership.Table, sql.And(isOfTerm(members, id), sql.EQ(membership.FieldDeparted, false)))
}

// A Stamp is a node's ID and changed time, in Unix seconds.
type Stamp struct {
	ID      uuid.UUID `sql:"uuid"`
	Changed int64     `sql:"changed"`
}

// ChangedSince lists for BNF the nodes with a term that changed after a time. It has no events,
// and none that came from the origin, if one is given.
func (r *Reader) ChangedSince(ctx context.Context, termID uuid.UUID, since time.Time, drafts bool, origin *uuid.UUID) (stamps []Stamp, err error) {
	err = r.feedQuery(FeedFilter{TermID: &termID, Drafts: drafts}, func(s *sql.Selector, entries columns) {
		s.Select(s.C(node.FieldUUID), s.C(node.FieldChanged)).
			Where(sql.And(sql.EQ(entries.C(membership.FieldDeparted), false), sql.GT(s.C(node.FieldChanged), since.Unix()))).
			Where(sql.NEQ(s.C(node.FieldType), new(content.Event).TypeName())).
			OrderBy(entries.C(node.FieldPosition))
		if origin != nil {
			s.Where(sql.NEQ(s.C(node.FieldOrigin), *origin))
		}
	}).Scan(ctx, &stamps)
	return stamps, err
}
