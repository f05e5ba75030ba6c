package store

import (
	"cmp"
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/record"
)

// inCollection picks a collection's records, or its tombstones, by the index that has them in order of ID.
// For record.Deleted ent writes NOT deleted, which SQLite matches to no index, and each page would sort them all.
func inCollection(collectionID uuid.UUID, deleted bool) predicate.Record {
	return record.And(record.CollectionID(collectionID), func(s *sql.Selector) {
		s.Where(sql.P(func(b *sql.Builder) { b.Ident(s.C(record.FieldDeleted)).WriteOp(sql.OpEQ).Arg(deleted) }))
	})
}

func (r *Reader) liveAfter(collectionID uuid.UUID, afterID int64) *ent.RecordQuery {
	return r.Record.Query().Where(inCollection(collectionID, false), record.IDGT(afterID)).Order(record.ByID())
}

// LiveRecordHeads reads the heads of a collection's next records after an ID, without tombstones.
func (r *Reader) LiveRecordHeads(ctx context.Context, collectionID uuid.UUID, afterID int64, limit int) ([]*Record, error) {
	return readHeads(ctx, r.liveAfter(collectionID, afterID).Limit(limit))
}

// LiveRecordIDs gives the IDs of all of a collection's records, without tombstones.
func (r *Reader) LiveRecordIDs(ctx context.Context, collectionID uuid.UUID) ([]int64, error) {
	return r.liveAfter(collectionID, 0).IDs(ctx)
}

// ListRecords pages through collections, each in the order in which its records
// first came. Each record has its Collection.
func (r *Reader) ListRecords(ctx context.Context, collections []*Collection, first int, after string) (list Page[*Record], err error) {
	lastID, lastCollection, err := DecodeCursor(after)
	if after != "" && err != nil {
		return list, err
	}
	for _, c := range collections {
		list.Total += c.RecordCount
	}
	size := 0
	// In order of ID, so that a cursor holds even if its collection is gone.
	for _, c := range slices.SortedFunc(slices.Values(collections), byCollectionID) {
		if c.RecordCount == 0 || slices.Compare(c.ID[:], lastCollection[:]) < 0 {
			continue
		}
		if c.ID != lastCollection {
			lastID = 0
		}
		rows, more, err := readFitting(ctx, r.liveAfter(c.ID, lastID), first-len(list.Items))
		if err != nil {
			return list, err
		}
		for _, row := range rows {
			row.Collection = c
			size += row.Size
			list.Add(row, EncodeCursor(row.ID, c.ID))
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

// ListRecordsOfEach is ListRecords for each of some collections by itself.
func (r *Reader) ListRecordsOfEach(ctx context.Context, collections []*Collection, first int, after string, reserve Reserve) (map[uuid.UUID]Page[*Record], error) {
	lastID, lastCollection, err := DecodeCursor(after)
	if after != "" && err != nil {
		return nil, err
	}
	lists := Lists{Table: record.Table, Where: func(collectionID uuid.UUID, s *sql.Selector) {
		inCollection(collectionID, false)(s)
		if collectionID == lastCollection {
			record.IDGT(lastID)(s)
		}
	}}
	for _, c := range collections {
		lists.Owners = append(lists.Owners, c.ID)
	}
	type entry struct {
		id   int64
		size int
	}
	var e entry
	entries := map[uuid.UUID][]entry{}
	selectPage := func(s *sql.Selector) {
		s.Select(record.FieldID, record.FieldSize).OrderBy(record.FieldID).Limit(first + 1)
	}
	err = lists.scan(ctx, r, selectPage, []any{&e.id, &e.size}, func(collectionID uuid.UUID) error {
		entries[collectionID] = append(entries[collectionID], e)
		return reserve(rowBytes)
	})
	var keys RecordKeys
	size := 0
	for _, list := range entries {
		slices.SortFunc(list, func(a, b entry) int { return cmp.Compare(a.id, b.id) })
		for _, e := range list[:FitPage(list[:min(first, len(list))], func(e entry) int { return e.size })] {
			keys.IDs = append(keys.IDs, e.id)
			size += e.size
		}
	}
	if err := cmp.Or(err, reserve(size)); err != nil {
		return nil, err
	}
	rows, err := r.Records(ctx, keys)
	byCollection := map[uuid.UUID][]*Record{}
	for _, row := range rows {
		byCollection[row.CollectionID] = append(byCollection[row.CollectionID], row)
	}
	pages := map[uuid.UUID]Page[*Record]{}
	for _, c := range collections {
		page := Page[*Record]{Total: c.RecordCount, HasMore: len(byCollection[c.ID]) < len(entries[c.ID])}
		for _, row := range byCollection[c.ID] {
			row.Collection = c
			page.Add(row, EncodeCursor(row.ID, c.ID))
		}
		pages[c.ID] = page
	}
	return pages, err
}

// A RecordRange picks records and tombstones in one collection. A bound that is nil or zero is open.
type RecordRange struct {
	CollectionID      uuid.UUID
	AfterID, BeforeID int64
	// From and Until bound Changed, and are included.
	From, Until *int64
	// OnlyMARC leaves out the records that did not come from MARC, but no tombstones.
	OnlyMARC bool
}

// RecordIDsIn gives the lowest IDs in a range, in order.
func (r *Reader) RecordIDsIn(ctx context.Context, in RecordRange, limit int) (ids []int64, _ error) {
	where := []predicate.Record{record.IDGT(in.AfterID)}
	if in.BeforeID != 0 {
		where = append(where, record.IDLT(in.BeforeID))
	}
	if in.Until != nil {
		where = append(where, record.ChangedLTE(*in.Until))
	}
	if in.From != nil {
		recent, err := r.changedSince(ctx, in.CollectionID, *in.From)
		if err != nil {
			return nil, err
		}
		where = append(where, recent)
	}
	// The index has a collection's records apart from its tombstones, each in order.
	for _, deleted := range []bool{false, true} {
		query := r.Record.Query().Where(inCollection(in.CollectionID, deleted)).Where(where...)
		if in.OnlyMARC && !deleted {
			query.Where(record.Or(record.ProfileNotNil(), record.ArgotNEQ(""))) // a copy has the hub's Argot, and no profile
		}
		if len(ids) == limit {
			query.Where(record.IDLT(ids[limit-1]))
		}
		found, err := query.Order(record.ByID()).Limit(limit).IDs(ctx)
		if err != nil {
			return nil, err
		}
		ids = append(ids, found...)
	}
	slices.Sort(ids)
	return ids[:min(limit, len(ids))], nil
}

// recentPositions is how much of the feed's end is searched through its index, so that
// the usual harvest, of a day's changes, does not read each record's date.
const recentPositions = 20_000

// changedSince relies on the feed's clock, which rises with its positions.
func (r *Reader) changedSince(ctx context.Context, collectionID uuid.UUID, from int64) (predicate.Record, error) {
	head, _, err := r.Head(ctx)
	if err != nil {
		return nil, err
	}
	bound := head - recentPositions
	earlier := r.Record.Query().Where(record.CollectionID(collectionID), record.PositionLTE(bound))
	before, err := first(readHeads(ctx, earlier.Order(record.ByPosition(sql.OrderDesc())).Limit(1)))
	if err != nil || before != nil && before.Changed >= from {
		return record.ChangedGTE(from), err
	}
	return func(s *sql.Selector) {
		recent := sql.Select(record.FieldID).From(sql.Table(record.Table)).
			Where(sql.And(sql.EQ(record.FieldCollectionID, collectionID), sql.GT(record.FieldPosition, bound), sql.GTE(record.FieldChanged, from)))
		s.Where(sql.In(s.C(record.FieldID), recent))
	}, nil
}
