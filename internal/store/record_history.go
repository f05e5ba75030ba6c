package store

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/ent/recordconflict"
	"github.com/shelfwire/shelfwire/ent/recordrevision"
)

// MaxRecordRevisions is how many of a record's latest changes are kept.
const MaxRecordRevisions = 50

// A RecordRevision is one change to a record.
type RecordRevision struct {
	// Position is the one that the change gave the record, and Changed is in Unix seconds.
	Position, RecordID, Changed int64
	Kind, Author                string
	TicketID                    *uuid.UUID
	// Former is a JSON object with the former value of each key that changed, or null.
	Former string
}

// RecordRevisions gives a record's, the latest first.
func (r *Reader) RecordRevisions(ctx context.Context, recordID int64) ([]RecordRevision, error) {
	rows, err := r.RecordRevision.Query().Where(recordrevision.RecordID(recordID)).Order(ent.Desc(recordrevision.FieldID)).All(ctx)
	all := make([]RecordRevision, len(rows))
	for i, row := range rows {
		all[i] = RecordRevision{row.ID, row.RecordID, row.Changed, row.Kind, row.Author, row.TicketID, row.Former}
	}
	return all, err
}

// RevisionPositions gives those of each record's revisions, the latest first.
func (r *Reader) RevisionPositions(ctx context.Context, recordIDs []int64) (map[int64][]int64, error) {
	positions := map[int64][]int64{}
	return positions, InBatches(recordIDs, func(ids []int64) error {
		rows, err := r.RecordRevision.Query().Where(recordrevision.RecordIDIn(ids...)).
			Order(ent.Desc(recordrevision.FieldID)).Select(recordrevision.FieldRecordID).All(ctx)
		for _, row := range rows {
			positions[row.RecordID] = append(positions[row.RecordID], row.ID)
		}
		return err
	})
}

// SaveRecordRevisions adds revisions, and forgets those at the outdated positions.
func (tx *Tx) SaveRecordRevisions(ctx context.Context, revisions []RecordRevision, outdated []int64) error {
	err := UpsertEach(ctx, &tx.Reader, recordrevision.Table, revisions, func(r RecordRevision) Row {
		return Row{
			Initial(recordrevision.FieldID, r.Position), Initial(recordrevision.FieldRecordID, r.RecordID),
			Initial(recordrevision.FieldChanged, r.Changed), Initial(recordrevision.FieldKind, r.Kind),
			Initial(recordrevision.FieldAuthor, r.Author), Initial(recordrevision.FieldTicketID, r.TicketID),
			Initial(recordrevision.FieldFormer, r.Former),
		}
	})
	if err != nil {
		return err
	}
	return InBatches(outdated, func(positions []int64) error {
		_, err := tx.RecordRevision.Delete().Where(recordrevision.IDIn(positions...)).Exec(ctx)
		return err
	})
}

// MarkConflicts notes which of a collection's records now have conflicts, and which have none.
func (tx *Tx) MarkConflicts(ctx context.Context, collectionID uuid.UUID, with, without []int64) error {
	err := UpsertEach(ctx, &tx.Reader, recordconflict.Table, with, func(id int64) Row {
		return Row{Key(recordconflict.FieldID, id), Initial(recordconflict.FieldCollectionID, collectionID)}
	})
	if err != nil {
		return err
	}
	return tx.unmarkConflicts(ctx, without)
}

func (tx *Tx) unmarkConflicts(ctx context.Context, recordIDs []int64) error {
	return InBatches(recordIDs, func(ids []int64) error {
		_, err := tx.RecordConflict.Delete().Where(recordconflict.IDIn(ids...)).Exec(ctx)
		return err
	})
}

// ConflictedRecords pages through a collection's records that have conflicts.
func (r *Reader) ConflictedRecords(ctx context.Context, collectionID uuid.UUID, first int, after string) (page Page[*Record], err error) {
	lastID, _, err := DecodeCursor(after)
	if after != "" && err != nil {
		return page, err
	}
	marked := r.RecordConflict.Query().Where(recordconflict.CollectionID(collectionID))
	if page.Total, err = marked.Clone().Count(ctx); err != nil || page.Total == 0 {
		return page, err
	}
	ids, err := marked.Where(recordconflict.IDGT(lastID)).Order(recordconflict.ByID()).Limit(first + 1).IDs(ctx)
	if err != nil {
		return page, err
	}
	rows, more, err := readFitting(ctx, r.Record.Query().Where(record.IDIn(ids...)).Order(record.ByID()), first)
	for _, row := range rows {
		page.Add(row, EncodeCursor(row.ID, collectionID))
	}
	page.HasMore = more
	return page, err
}

// forgetHistory erases all that is kept beside the records that are removed without a copy in their tombstones.
func (tx *Tx) forgetHistory(ctx context.Context, writes []RecordWrite) error {
	var ids []int64
	for _, w := range writes {
		if w.Old != nil && w.New.Deleted && w.New.Sources == "" {
			ids = append(ids, w.Old.ID)
		}
	}
	return tx.emptyTombstones(ctx, ids, nil)
}

// EmptyTombstones erases what those of a collection keep of edited and merged records.
func (tx *Tx) EmptyTombstones(ctx context.Context, collectionID uuid.UUID) error {
	ids, err := tx.Record.Query().Where(inCollection(collectionID, true), record.SizeGT(0)).IDs(ctx)
	if err != nil {
		return err
	}
	return tx.emptyTombstones(ctx, nil, ids)
}

// emptyTombstones takes records whose rows are being written empty, and tombstones that
// still hold a copy. It goes on to the records that were merged into either.
func (tx *Tx) emptyTombstones(ctx context.Context, empty, holding []int64) error {
	err := InBatches(holding, func(ids []int64) error {
		return tx.Record.Update().Where(record.IDIn(ids...), record.Deleted(true)).
			SetSources("").SetSize(0).ClearFingerprint().ClearAlias().Exec(ctx)
	})
	all := slices.Concat(empty, holding)
	if err != nil || len(all) == 0 {
		return err
	}
	err = InBatches(all, func(ids []int64) error {
		_, err := tx.RecordRevision.Delete().Where(recordrevision.RecordIDIn(ids...)).Exec(ctx)
		return err
	})
	if err != nil {
		return err
	}
	if err := tx.unmarkConflicts(ctx, all); err != nil {
		return err
	}
	merges, err := tx.MergesInto(ctx, all)
	if err != nil {
		return err
	}
	merged := make([]int64, len(merges))
	for i, m := range merges {
		merged[i] = m.RecordID
	}
	if err := tx.ForgetMerges(ctx, all); err != nil {
		return err
	}
	return tx.emptyTombstones(ctx, nil, merged)
}
