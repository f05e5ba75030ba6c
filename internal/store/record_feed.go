package store

import (
	"context"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/record"
)

// recordFeed is the one query of the feed of records: those of the collections, or with none named, of all.
func (r *Reader) recordFeed(after int64, collectionIDs []uuid.UUID) *ent.RecordQuery {
	query := r.Record.Query().Where(record.PositionGT(after))
	if len(collectionIDs) > 0 {
		query.Where(record.CollectionIDIn(collectionIDs...))
	}
	return query
}

// RecordChanges reads up to limit records and tombstones that have changed after a position, in
// order: those of the collections, or with none named, of all. It knows nothing of rights.
func (r *Reader) RecordChanges(ctx context.Context, after int64, limit int, collectionIDs ...uuid.UUID) (rows []*Record, more bool, err error) {
	return readFitting(ctx, r.recordFeed(after, collectionIDs).Order(record.ByPosition()), limit)
}

// NextRecordChange gives the head of the first record that RecordChanges would, or nil.
func (r *Reader) NextRecordChange(ctx context.Context, after int64, collectionID uuid.UUID) (*Record, error) {
	return first(readHeads(ctx, r.recordFeed(after, []uuid.UUID{collectionID}).Order(record.ByPosition()).Limit(1)))
}

// HasRecordChanges reports whether RecordChanges would give any.
func (r *Reader) HasRecordChanges(ctx context.Context, after int64, collectionIDs ...uuid.UUID) (bool, error) {
	return r.recordFeed(after, collectionIDs).Exist(ctx)
}

// CountRecordChanges counts what RecordChanges would give without a limit.
func (r *Reader) CountRecordChanges(ctx context.Context, after int64, collectionIDs ...uuid.UUID) (int, error) {
	return r.recordFeed(after, collectionIDs).Count(ctx)
}

// LastRecordPosition is that of the latest change to any record, or zero.
func (r *Reader) LastRecordPosition(ctx context.Context) (int64, error) {
	position, err := r.Record.Query().Modify(func(s *sql.Selector) { s.Select("COALESCE(MAX(position), 0)") }).Int(ctx)
	return int64(position), err
}

// RecordIDsAt gives the records that still have one of the positions.
func (r *Reader) RecordIDsAt(ctx context.Context, positions []int64) (all []int64, _ error) {
	for batch := range batches(positions) {
		ids, err := r.Record.Query().Where(record.PositionIn(batch...)).IDs(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, ids...)
	}
	return all, nil
}

// RecordDeletedAfter picks the rows of another table whose column names a record that was deleted after a position.
func RecordDeletedAfter(column string, position int64) func(*sql.Selector) {
	return func(s *sql.Selector) {
		tombstones := sql.Select(record.FieldID).From(sql.Table(record.Table)).
			Where(sql.And(sql.GT(record.FieldPosition, position), sql.EQ(record.FieldDeleted, true)))
		s.Where(sql.In(s.C(column), tombstones))
	}
}
