package store

import (
	"context"

	"entgo.io/ent/dialect"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/record"
)

// A RecordWrite replaces a stored record or tombstone, or with no Old adds a record.
// Old needs no documents. If New is from a ticket's run, the old record is kept for an undo.
type RecordWrite struct {
	Old, New *Record
	// Changes is a RecordRevision's Former, if that has been worked out already.
	Changes string
	// ForUndo, if it is set, is kept in the place of the BibJSON of Old, which must then be whole.
	ForUndo string
}

// Removal is the write that leaves a record's tombstone.
func Removal(old *Record) RecordWrite {
	return RecordWrite{Old: old, New: &Record{UUID: old.UUID, Deleted: true, PublicBibJSON: new("")}}
}

// NextRun numbers a ticket's run by the first position that it can take. Two runs share
// a number only if the first wrote nothing.
func (tx *Tx) NextRun() int64 { return tx.feed.head + 1 }

// SaveRecords gives each of a collection's writes the next position, and each new record its ID.
func (tx *Tx) SaveRecords(ctx context.Context, collectionID uuid.UUID, writes []RecordWrite) error {
	if len(writes) == 0 {
		return nil
	}
	if err := tx.keepFormerRecords(ctx, writes); err != nil {
		return err
	}
	if err := tx.forgetHistory(ctx, writes); err != nil {
		return err
	}
	var added, replaced, edited []*Record
	growth := 0
	for _, w := range writes {
		r := w.New
		r.CollectionID, r.Position, r.Changed, r.Size = collectionID, tx.nextPosition(), tx.feed.clock, sizeOf(r)
		growth += countLive(r) - countLive(w.Old)
		switch {
		case w.Old == nil:
			r.ID = r.Position
			added = append(added, r)
		case tx.dialect == dialect.SQLite && keepsIndexed(w):
			r.ID = w.Old.ID
			edited = append(edited, r)
		default:
			r.ID = w.Old.ID
			replaced = append(replaced, r)
		}
	}
	if err := SaveEach(ctx, &tx.Reader, record.Table, added, replaced, recordRow); err != nil {
		return err
	}
	if err := tx.updateDocuments(ctx, edited); err != nil {
		return err
	}
	tx.showRecords(writes)
	return tx.Collection.UpdateOneID(collectionID).AddRecordCount(growth).SetChanged(tx.feed.clock).Exec(ctx)
}

// keepsIndexed reports whether a write changes no indexed column but the position.
func keepsIndexed(w RecordWrite) bool {
	return w.Old.Deleted == w.New.Deleted && w.Old.CollectionID == w.New.CollectionID && samePointee(w.Old.Alias, w.New.Alias) && samePointee(w.Old.Profile, w.New.Profile)
}

func samePointee[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// updateDocuments leaves out the indexed columns, since SQLite writes an index anew for each column that is named, changed or not.
func (tx *Tx) updateDocuments(ctx context.Context, rows []*Record) error {
	const statement = `UPDATE records SET position = ?, changed = ?, ticket_id = ?, run = ?, fingerprint = ?, size = ?,
		bibjson = ?, argot = ?, public_bibjson = ?, sources = ? WHERE id = ?`
	for _, r := range rows {
		_, err := tx.conn.ExecContext(ctx, statement, r.Position, r.Changed, r.TicketID, r.Run, r.Fingerprint, r.Size, r.BibJSON, r.Argot, r.PublicBibJSON, r.Sources, r.ID)
		if err != nil {
			return err
		}
	}
	return nil
}

// recordRow makes the cell of the ID with id.
func recordRow(id CellMaker, r *Record) Row {
	return Row{
		id(record.FieldID, r.ID), Initial(record.FieldUUID, r.UUID), Set(record.FieldCollectionID, r.CollectionID),
		Set(record.FieldPosition, r.Position), Set(record.FieldDeleted, r.Deleted), Set(record.FieldChanged, r.Changed),
		Set(record.FieldTicketID, r.TicketID), Set(record.FieldRun, r.Run),
		Set(record.FieldAlias, r.Alias), Set(record.FieldFingerprint, r.Fingerprint), Set(record.FieldProfile, r.Profile),
		Set(record.FieldSize, r.Size), Set(record.FieldBibjson, r.BibJSON), Set(record.FieldArgot, r.Argot),
		Set(record.FieldPublicBibjson, r.PublicBibJSON), Set(record.FieldSources, r.Sources),
	}
}

func sizeOf(r *Record) int {
	size := len(r.BibJSON) + len(r.Argot) + len(r.Sources)
	if r.PublicBibJSON != nil {
		size += len(*r.PublicBibJSON)
	}
	return size
}

// MarkRecordsCurrent notes that screening or converting left records as they were, and
// gives each the profile that it has in rows. It takes no position.
func (tx *Tx) MarkRecordsCurrent(ctx context.Context, rows []*Record) error {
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

func countLive(r *Record) int {
	if r == nil || r.Deleted {
		return 0
	}
	return 1
}

// MarkRecordsMet gives records a subscription's run. It takes no position.
func (tx *Tx) MarkRecordsMet(ctx context.Context, ids []int64, run int64) error {
	return InBatches(ids, func(batch []int64) error {
		return tx.Record.Update().Where(record.IDIn(batch...), record.RunNEQ(run)).SetRun(run).Exec(ctx)
	})
}
