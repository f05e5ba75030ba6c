package oai

import (
	"cmp"
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// recentPositions is how much of the feed's end is searched through its index, so that
// the usual harvest, of a day's changes, does not read each record's date.
const recentPositions = 20_000

// list gives a page of items, by collection and then in the order in which they first came.
// A write moves no record in that order, so a list has each exactly once, however long it takes.
func (p *Provider) list(ctx context.Context, r *store.Reader, q *request) (*itemList, error) {
	rows, more, err := q.page(ctx, r, min(cmp.Or(p.Config.OAI.PageSize, store.BatchSize), store.BatchSize))
	if err != nil {
		return nil, err
	}
	list := &itemList{}
	if q.verb == "ListIdentifiers" {
		for _, row := range rows {
			list.Headers = append(list.Headers, headerOf(row, row.Edges.Collection))
		}
	} else {
		items := parallel.Map(rows, func(row *ent.Record) item { return p.itemOf(ctx, row, row.Edges.Collection, q.format) })
		list.Records = slices.DeleteFunc(items, item.isVoid)
	}
	switch {
	case len(rows) == 0:
		return nil, refuse(noRecordsMatch, "No record matches.")
	case more:
		last := rows[len(rows)-1]
		list.Token = new(q.token(place{last.CollectionID, last.ID}))
	case q.resumed:
		list.Token = new("")
	}
	return list, nil
}

// page reads the next records, each with its collection as an edge.
func (q *request) page(ctx context.Context, r *store.Reader, size int) (rows []*ent.Record, more bool, err error) {
	collections, err := everPublic(ctx, r)
	var numbers []int64
	byID := map[uuid.UUID]*ent.Collection{}
	for _, c := range collections {
		if err != nil || len(numbers) > size {
			break
		}
		var found []int64
		found, err = q.numbersIn(ctx, r, c, size+1-len(numbers))
		numbers, byID[c.ID] = append(numbers, found...), c
	}
	if err != nil {
		return nil, false, err
	}
	rows, used, err := r.RecordsInOrder(ctx, numbers[:min(size, len(numbers))])
	for _, row := range rows {
		row.Edges.Collection = byID[row.CollectionID]
	}
	return rows, used < len(numbers), err
}

// numbersIn finds up to limit of the records in a collection that the list has yet to give.
func (q *request) numbersIn(ctx context.Context, r *store.Reader, c *ent.Collection, limit int) (numbers []int64, err error) {
	where, mayMatch, err := q.conditions(ctx, r, c)
	if !mayMatch || err != nil {
		return nil, err
	}
	// The index has a collection's records apart from its tombstones, each in order.
	for _, deleted := range []bool{false, true} {
		query := r.Record.Query().Where(store.RecordsOf(c.ID, deleted)).Where(where...)
		if q.format.needsMARC && c.Public && !deleted {
			query.Where(store.FromMARC)
		}
		if len(numbers) == limit {
			query.Where(record.IDLT(numbers[limit-1]))
		}
		found, err := query.Order(record.ByID()).Limit(limit).IDs(ctx)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, found...)
	}
	slices.Sort(numbers)
	return numbers[:min(limit, len(numbers))], nil
}

// conditions selects in a collection by the datestamps that headerOf gives.
func (q *request) conditions(ctx context.Context, r *store.Reader, c *ent.Collection) (where []predicate.Record, mayMatch bool, err error) {
	order := slices.Compare(c.ID[:], q.after.collection[:])
	if order < 0 || q.set != "" && q.set != setSpec(c) || c.PublicChanged > q.until {
		return nil, false, nil
	}
	if order == 0 {
		where = append(where, record.IDGT(q.after.number))
	}
	if !c.Public {
		return append(where, record.IDLT(c.PublicUntil)), c.PublicChanged >= q.from, nil
	}
	if c.Changed > q.until {
		where = append(where, record.ChangedLTE(q.until))
	}
	if c.PublicChanged >= q.from || c.Changed < q.from {
		return where, c.Changed >= q.from, nil
	}
	recent, err := changedSince(ctx, r, c, q.from)
	return append(where, recent), true, err
}

// changedSince relies on the feed's clock, which rises with its positions.
func changedSince(ctx context.Context, r *store.Reader, c *ent.Collection, from int64) (predicate.Record, error) {
	head, _, err := r.Head(ctx)
	if err != nil {
		return nil, err
	}
	inCollection, bound := record.CollectionID(c.ID), head-recentPositions
	before, err := store.RecordHeads(ctx, r.Record.Query().Where(inCollection, record.PositionLTE(bound)).Order(record.ByPosition(sql.OrderDesc())).Limit(1))
	if err != nil || len(before) > 0 && before[0].Changed >= from {
		return record.ChangedGTE(from), err
	}
	return func(s *sql.Selector) {
		recent := sql.Select(record.FieldID).From(sql.Table(record.Table)).
			Where(sql.And(sql.EQ(record.FieldCollectionID, c.ID), sql.GT(record.FieldPosition, bound), sql.GTE(record.FieldChanged, from)))
		s.Where(sql.In(s.C(record.FieldID), recent))
	}, nil
}
