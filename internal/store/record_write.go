package store

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/formerrecord"
	"github.com/shelfwire/shelfwire/ent/record"
)

// A RecordWrite replaces a stored record or tombstone, or with no Old adds a record.
// Old needs no documents. If New is from a ticket's run, the old record is kept for an undo.
type RecordWrite struct{ Old, New *ent.Record }

// Removal is the write that leaves a record's tombstone.
func Removal(old *ent.Record) RecordWrite {
	return RecordWrite{Old: old, New: &ent.Record{UUID: old.UUID, Deleted: true, PublicBibjson: new("")}}
}

// NextRun numbers a ticket's run by the first position that it can take. Two runs share
// a number only if the first wrote nothing.
func (tx *Tx) NextRun() int64 { return tx.feed.Head + 1 }

// SaveRecords gives each of a collection's writes the next position, and each new record its ID.
func (tx *Tx) SaveRecords(ctx context.Context, collectionID uuid.UUID, writes []RecordWrite) error {
	if len(writes) == 0 {
		return nil
	}
	if err := tx.keepFormerRecords(ctx, writes); err != nil {
		return err
	}
	growth := 0
	err := UpsertEach(ctx, &tx.Reader, record.Table, writes, func(w RecordWrite) Row {
		r := w.New
		r.CollectionID, r.Position, r.Changed, r.Size = collectionID, tx.nextPosition(), tx.feed.Clock, sizeOf(r)
		r.ID = r.Position
		if w.Old != nil {
			r.ID = w.Old.ID
		}
		growth += countLive(r) - countLive(w.Old)
		return Row{
			Key(record.FieldID, r.ID), Initial(record.FieldUUID, r.UUID), Set(record.FieldCollectionID, r.CollectionID),
			Set(record.FieldPosition, r.Position), Set(record.FieldDeleted, r.Deleted), Set(record.FieldChanged, r.Changed),
			Set(record.FieldTicketID, r.TicketID), Set(record.FieldRun, r.Run),
			Set(record.FieldAlias, r.Alias), Set(record.FieldFingerprint, r.Fingerprint), Set(record.FieldProfile, r.Profile),
			Set(record.FieldSize, r.Size), Set(record.FieldBibjson, r.Bibjson), Set(record.FieldArgot, r.Argot),
			Set(record.FieldPublicBibjson, r.PublicBibjson), Set(record.FieldSources, r.Sources),
		}
	})
	if err != nil {
		return err
	}
	return tx.Collection.UpdateOneID(collectionID).AddRecordCount(growth).SetChanged(tx.feed.Clock).Exec(ctx)
}

func sizeOf(r *ent.Record) int {
	size := len(r.Bibjson) + len(r.Argot) + len(r.Sources)
	if r.PublicBibjson != nil {
		size += len(*r.PublicBibjson)
	}
	return size
}

// MarkRecordsCurrent notes that screening or converting left records as they were, and
// gives each the profile that it has in rows. It takes no position.
func (tx *Tx) MarkRecordsCurrent(ctx context.Context, rows []*ent.Record) error {
	var ids []int64
	byProfile := map[string][]int64{}
	for _, row := range rows {
		ids = append(ids, row.ID)
		if row.Profile != nil {
			byProfile[*row.Profile] = append(byProfile[*row.Profile], row.ID)
		}
	}
	for profile, ids := range byProfile {
		if err := tx.Record.Update().Where(record.IDIn(ids...), record.ProfileNEQ(profile)).SetProfile(profile).Exec(ctx); err != nil {
			return err
		}
	}
	return tx.Record.Update().Where(record.IDIn(ids...), record.PublicBibjsonIsNil()).SetPublicBibjson("").Exec(ctx)
}

func countLive(r *ent.Record) int {
	if r == nil || r.Deleted {
		return 0
	}
	return 1
}

// keepFormerRecords saves what a ticket's run is the first to overwrite, and forgets
// what was kept of a record that is removed for good.
func (tx *Tx) keepFormerRecords(ctx context.Context, writes []RecordWrite) error {
	var keep []RecordWrite
	var forget []int64
	for _, w := range writes {
		switch {
		case w.Old == nil:
		case w.New.Run == 0 && w.New.Deleted:
			forget = append(forget, w.Old.ID)
		case w.New.TicketID != nil && w.New.Run != 0 && w.New.Run != w.Old.Run && !w.Old.Deleted:
			keep = append(keep, w)
		}
	}
	for len(keep) > 0 {
		count := FitPage(keep[:min(len(keep), BatchSize)], func(w RecordWrite) int { return w.Old.Size })
		if err := tx.copyToFormer(ctx, keep[:count]); err != nil {
			return err
		}
		keep = keep[count:]
	}
	return InBatches(forget, func(ids []int64) error {
		_, err := tx.FormerRecord.Delete().Where(formerrecord.IDIn(ids...)).Exec(ctx)
		return err
	})
}

func (tx *Tx) copyToFormer(ctx context.Context, writes []RecordWrite) error {
	ids, replacements := make([]int64, len(writes)), make(map[int64]*ent.Record, len(writes))
	for i, w := range writes {
		ids[i], replacements[w.Old.ID] = w.Old.ID, w.New
	}
	rows, err := tx.Record.Query().Where(record.IDIn(ids...)).Select(record.FieldTicketID, record.FieldBibjson, record.FieldSources).All(ctx)
	if err != nil {
		return err
	}
	return UpsertEach(ctx, &tx.Reader, formerrecord.Table, rows, func(row *ent.Record) Row {
		replacement := replacements[row.ID]
		return Row{
			Key(formerrecord.FieldID, row.ID), Set(formerrecord.FieldTicketID, row.TicketID),
			Set(formerrecord.FieldReplacedBy, *replacement.TicketID), Set(formerrecord.FieldReplacedIn, replacement.Run),
			Set(formerrecord.FieldSize, sizeOf(row)), Set(formerrecord.FieldBibjson, row.Bibjson), Set(formerrecord.FieldSources, row.Sources),
		}
	})
}
