package store

import (
	"context"

	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/recordpair"
)

// A RecordPair is what a person has decided of two records that seemed to be duplicates.
type RecordPair struct {
	RecordID, OtherID int64
	// MergedAt is the position at which the other took the record in. It is zero if they are no duplicates.
	MergedAt int64
}

// SaveRecordPairs replaces what was decided of each.
func (tx *Tx) SaveRecordPairs(ctx context.Context, pairs []RecordPair) error {
	return UpsertEach(ctx, &tx.Reader, recordpair.Table, pairs, func(p RecordPair) Row {
		return Row{Key(recordpair.FieldRecordID, p.RecordID), Key(recordpair.FieldOtherID, p.OtherID), Set(recordpair.FieldMergedAt, p.MergedAt)}
	})
}

// MergesOf gives the merges that took records away.
func (r *Reader) MergesOf(ctx context.Context, recordIDs []int64) ([]RecordPair, error) {
	return r.pairs(ctx, recordIDs, recordpair.RecordIDIn, recordpair.MergedAtNEQ(0))
}

// MergesInto gives the merges in which records took others in.
func (r *Reader) MergesInto(ctx context.Context, recordIDs []int64) ([]RecordPair, error) {
	return r.pairs(ctx, recordIDs, recordpair.OtherIDIn, recordpair.MergedAtNEQ(0))
}

// DistinctFrom gives the pairs that are no duplicates, and have one of the records first.
func (r *Reader) DistinctFrom(ctx context.Context, recordIDs []int64) ([]RecordPair, error) {
	return r.pairs(ctx, recordIDs, recordpair.RecordIDIn, recordpair.MergedAt(0))
}

func (r *Reader) pairs(ctx context.Context, ids []int64, in func(...int64) predicate.RecordPair, kind predicate.RecordPair) (all []RecordPair, _ error) {
	for batch := range batches(ids) {
		rows, err := r.RecordPair.Query().Where(in(batch...), kind).Order(recordpair.ByRecordID()).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			all = append(all, RecordPair{row.RecordID, row.OtherID, row.MergedAt})
		}
	}
	return all, nil
}

// ForgetMerges notes that records are no longer part of others.
func (tx *Tx) ForgetMerges(ctx context.Context, recordIDs []int64) error {
	return InBatches(recordIDs, func(ids []int64) error {
		_, err := tx.RecordPair.Delete().Where(recordpair.RecordIDIn(ids...), recordpair.MergedAtNEQ(0)).Exec(ctx)
		return err
	})
}
