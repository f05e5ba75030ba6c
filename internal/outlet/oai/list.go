package oai

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// list gives a page of items, by collection and then in the order in which they first came.
// A write moves no record in that order, so a list has each exactly once, however long it takes.
func (p *Provider) list(ctx context.Context, r *store.Reader, q *request) (*itemList, error) {
	rows, more, err := q.page(ctx, r, min(cmp.Or(p.Settings.PageSize, store.BatchSize), store.BatchSize))
	if err != nil {
		return nil, err
	}
	list := &itemList{}
	if q.verb == "ListIdentifiers" {
		for _, row := range rows {
			list.Headers = append(list.Headers, headerOf(row))
		}
	} else {
		items := parallel.Map(rows, func(row *store.Record) item { return p.itemOf(ctx, row, q.format) })
		list.Records = slices.DeleteFunc(items, item.isVoid)
	}
	switch {
	case len(rows) == 0:
		return nil, refuse(noRecordsMatch, "No record matches.")
	case more:
		last := rows[len(rows)-1]
		list.Token = new(q.token(last))
	case q.resumed:
		list.Token = new("")
	}
	return list, nil
}

// page reads the next records, each with its Collection.
func (q *request) page(ctx context.Context, r *store.Reader, size int) (rows []*store.Record, more bool, err error) {
	collections, err := r.EverPublicCollections(ctx)
	if err != nil {
		return nil, false, err
	}
	var ids []int64
	byID := map[uuid.UUID]*store.Collection{}
	for _, c := range collections {
		wanted, mayMatch := q.rangeIn(c)
		if !mayMatch || len(ids) > size {
			continue
		}
		found, err := r.RecordIDsIn(ctx, wanted, size+1-len(ids))
		if err != nil {
			return nil, false, err
		}
		ids = append(ids, found...)
		byID[c.ID] = c
	}
	rows, used, err := r.RecordsInOrder(ctx, ids[:min(size, len(ids))])
	for _, row := range rows {
		row.Collection = byID[row.CollectionID]
	}
	return rows, used < len(ids), err
}

// rangeIn picks what the list has yet to give of a collection, by the datestamps that headerOf gives.
func (q *request) rangeIn(c *store.Collection) (wanted store.RecordRange, mayMatch bool) {
	order := slices.Compare(c.ID[:], q.afterCollection[:])
	if order < 0 || q.set != "" && q.set != setSpec(c) || c.PublicChanged > q.until {
		return wanted, false
	}
	wanted.CollectionID = c.ID
	if order == 0 {
		wanted.AfterID = q.afterID
	}
	if !c.Public {
		wanted.BeforeID = c.PublicUntil
		return wanted, c.PublicChanged >= q.from
	}
	wanted.OnlyMARC = q.format.needsMARC
	if c.Changed > q.until {
		wanted.Until = &q.until
	}
	if c.PublicChanged < q.from {
		wanted.From = &q.from
	}
	return wanted, c.Changed >= q.from
}
