package store

import (
	"cmp"
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/record"
)

var recordHeadColumns = slices.DeleteFunc(slices.Clone(record.Columns), func(name string) bool {
	return name == record.FieldBibjson || name == record.FieldArgot || name == record.FieldPublicBibjson || name == record.FieldSources
})

// FromMARC picks the records that came from MARC. A copy of one has the hub's Argot, and no profile.
var FromMARC = record.Or(record.ProfileNotNil(), record.ArgotNEQ(""))

// RecordsOf picks a collection's records, or its tombstones, by the index that has them in order of ID.
// For record.Deleted ent writes NOT deleted, which SQLite matches to no index, and each page would sort them all.
func RecordsOf(collectionID uuid.UUID, deleted bool) predicate.Record {
	return record.And(record.CollectionID(collectionID), func(s *sql.Selector) {
		s.Where(sql.P(func(b *sql.Builder) { b.Ident(s.C(record.FieldDeleted)).WriteOp(sql.OpEQ).Arg(deleted) }))
	})
}

// RecordHeads runs a query of records without reading their documents.
func RecordHeads(ctx context.Context, query *ent.RecordQuery) ([]*ent.Record, error) {
	return query.Select(recordHeadColumns...).All(ctx)
}

// RecordPage runs a query for up to limit whole records. It stops early rather than
// load more than should be in memory at once.
func RecordPage(ctx context.Context, query *ent.RecordQuery, limit int) (rows []*ent.Record, more bool, err error) {
	sizes, err := query.Clone().Limit(limit + 1).Select(record.FieldSize).Ints(ctx)
	count := FitPage(sizes[:min(limit, len(sizes))], func(size int) int { return size })
	if err == nil && count > 0 {
		rows, err = query.Limit(count).All(ctx)
	}
	return rows, count < len(sizes), err
}

// RecordsInOrder loads the records, tombstones too, with as many of the leading IDs as fit
// in a page. It says how many that is.
func (r *Reader) RecordsInOrder(ctx context.Context, ids []int64) (rows []*ent.Record, used int, err error) {
	ids = ids[:min(len(ids), BatchSize)]
	if len(ids) == 0 {
		return nil, 0, nil
	}
	// Mostly each takes less than its share of a page, and one query does.
	rows, err = r.Record.Query().Where(record.IDIn(ids...), record.SizeLTE(MaxBatchBytes/len(ids))).All(ctx)
	if err == nil && len(rows) < len(ids) {
		sizes := map[int64]int{}
		if rows, err = RecordHeads(ctx, r.Record.Query().Where(record.IDIn(ids...))); err != nil {
			return nil, 0, err
		}
		for _, row := range rows {
			sizes[row.ID] = row.Size
		}
		ids = ids[:FitPage(ids, func(id int64) int { return sizes[id] })]
		rows, err = r.Record.Query().Where(record.IDIn(ids...)).All(ctx)
	}
	slices.SortFunc(rows, func(a, b *ent.Record) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return rows, len(ids), err
}

// ListRecords pages through collections, each in the order in which its records
// first came. Each record has its collection as an edge.
func (r *Reader) ListRecords(ctx context.Context, collections []*ent.Collection, first int, after string) (list Page[*ent.Record], err error) {
	for _, c := range collections {
		list.Total += c.RecordCount
	}
	var last ent.Record
	if after != "" {
		if last.ID, last.CollectionID, err = DecodeCursor(after); err != nil {
			return list, err
		}
	}
	// In order of ID, so that a cursor holds even if its collection is gone.
	byID := func(a, b *ent.Collection) int { return slices.Compare(a.ID[:], b.ID[:]) }
	size := 0
	for _, c := range slices.SortedFunc(slices.Values(collections), byID) {
		if c.RecordCount == 0 || byID(c, &ent.Collection{ID: last.CollectionID}) < 0 {
			continue
		}
		query := r.Record.Query().Where(RecordsOf(c.ID, false)).Order(record.ByID())
		if c.ID == last.CollectionID {
			query.Where(record.IDGT(last.ID))
		}
		rows, more, err := RecordPage(ctx, query, first-len(list.Items))
		if err != nil {
			return list, err
		}
		for _, row := range rows {
			row.Edges.Collection, size = c, size+row.Size
			list.Items, list.Cursor = append(list.Items, row), EncodeCursor(row.ID, c.ID)
		}
		list.HasMore = more
		if more {
			break
		}
		if size > MaxBatchBytes {
			first = len(list.Items)
		}
	}
	return list, nil
}

// A RecordChange is a record or a collection at its latest position. Either may be a tombstone.
type RecordChange struct {
	Position   int64
	Record     *ent.Record
	Collection *ent.Collection
}

// RecordChanges lists up to limit changes after a position, in order: those of one
// collection, or of all if its ID is nil. It knows nothing of rights. A collection
// that was edited comes after its records.
func (r *Reader) RecordChanges(ctx context.Context, collectionID *uuid.UUID, after int64, limit int) (changes []RecordChange, more bool, err error) {
	records := r.Record.Query().Where(record.PositionGT(after)).Order(record.ByPosition())
	collections := r.Collection.Query().Where(collection.PositionGT(after)).Order(collection.ByPosition()).Limit(limit + 1)
	if collectionID != nil {
		records.Where(record.CollectionID(*collectionID))
		collections.Where(collection.ID(*collectionID))
	}
	recordRows, more, err := RecordPage(ctx, records, limit)
	if err != nil {
		return nil, false, err
	}
	for _, row := range recordRows {
		changes = append(changes, RecordChange{Position: row.Position, Record: row})
	}
	if more && len(changes) > 0 {
		// A later collection would take the cursor past records that were left out.
		collections.Where(collection.PositionLT(changes[len(changes)-1].Position))
	}
	collectionRows, err := collections.All(ctx)
	for _, row := range collectionRows {
		changes = append(changes, RecordChange{Position: row.Position, Collection: row})
	}
	slices.SortFunc(changes, func(a, b RecordChange) int { return cmp.Compare(a.Position, b.Position) })
	return changes[:min(limit, len(changes))], more || len(changes) > limit, err
}
