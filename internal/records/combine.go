package records

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// MaxMerged bounds the records in one merge, the kept one included.
const MaxMerged = 20

// severalRecords drops repeats, and refuses too few or too many.
func severalRecords(given []uuid.UUID) (ids []uuid.UUID, _ error) {
	for _, id := range given {
		if len(ids) <= MaxMerged && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	if len(ids) < 2 || len(ids) > MaxMerged {
		return nil, fault.New(fault.BadInput, "Choose from 2 to %d records.", MaxMerged)
	}
	return ids, nil
}

// MergeRecords makes one record of duplicates. The kept one takes what it lacks from the others,
// which are deleted until Revert brings them back. Where they disagree, the kept one is right.
func (s *Service) MergeRecords(ctx context.Context, keep uuid.UUID, others []uuid.UUID) (*Record, error) {
	ids, err := severalRecords(slices.Concat([]uuid.UUID{keep}, others))
	if err != nil {
		return nil, err
	}
	var e *edit
	rows, err := store.View(ctx, s.store, func(r *store.Reader) (rows []*store.Record, err error) {
		for _, id := range ids {
			row, err := changeableRecord(ctx, r, id)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
		e, err = s.openEdit(ctx, r, keep, nil)
		return rows, err
	})
	if err != nil {
		return nil, err
	}
	document, err := combine(rows)
	if err != nil {
		return nil, fault.Input(err)
	}
	if err := e.setWhole(string(document)); err != nil {
		return nil, err
	}
	removals := make([]store.RecordWrite, len(rows)-1)
	for i, row := range rows[1:] {
		if removals[i], err = shelve(row); err != nil {
			return nil, err
		}
	}
	return s.commit(ctx, e, Merged, func(tx *store.Tx, kept *store.Record) error {
		pairs := make([]store.RecordPair, len(removals))
		for i, w := range removals {
			pairs[i] = store.RecordPair{RecordID: w.Old.ID, OtherID: kept.ID, MergedAt: kept.Position}
		}
		if err := saveAcross(ctx, tx, Merged, removals); err != nil {
			return err
		}
		return tx.SaveRecordPairs(ctx, pairs)
	})
}

// unmerge gives the kept record a document, and brings back those that it took in at a position.
func (s *Service) unmerge(ctx context.Context, e *edit, document string, position int64) (*Record, error) {
	tombstones, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Record, error) {
		merges, err := r.MergesInto(ctx, []int64{e.old.ID})
		if err != nil {
			return nil, err
		}
		var ids []int64
		for _, m := range merges {
			if m.MergedAt == position {
				ids = append(ids, m.RecordID)
			}
		}
		return r.Records(ctx, store.RecordKeys{IDs: ids})
	})
	if err != nil {
		return nil, err
	}
	if len(tombstones) == 0 {
		return nil, fault.New(fault.Conflict, "The merge is undone already, or the other records are gone for good.")
	}
	returns := make([]store.RecordWrite, len(tombstones))
	for i, tombstone := range tombstones {
		returns[i].Old = tombstone
		if returns[i].New, err = (rules{collectionID: tombstone.CollectionID, convert: e.convert}).restore(tombstone.UUID, tombstone); err != nil {
			return nil, err
		}
	}
	// Whoever may merge moves private notes unseen, and so may move them back.
	if err := e.setWhole(document); err != nil {
		return nil, err
	}
	return s.commit(ctx, e, Reverted, func(tx *store.Tx, _ *store.Record) error { return saveAcross(ctx, tx, Reverted, returns) })
}

// saveAcross makes the caller's writes in any collections, unless a record has changed since it was read.
func saveAcross(ctx context.Context, tx *store.Tx, kind RevisionKind, writes []store.RecordWrite) error {
	current, err := stillCurrent(ctx, tx, slices.Clone(writes))
	if err != nil {
		return err
	}
	if len(current) < len(writes) {
		return fault.New(fault.StaleRevision, "One of the records has just changed. Try again.")
	}
	for _, w := range writes {
		if _, err := changeable(ctx, &tx.Reader, w.Old.CollectionID); err != nil {
			return err
		}
		if err := save(ctx, tx, w.Old.CollectionID, byCaller(ctx, kind), []store.RecordWrite{w}); err != nil {
			return err
		}
	}
	return nil
}

func combine(rows []*store.Record) ([]byte, error) {
	var kept bibjson.Record
	err := kept.UnmarshalJSON([]byte(rows[0].BibJSON))
	for _, row := range rows[1:] {
		document := row.BibJSON
		if row.Collection.OwnerID != rows[0].Collection.OwnerID {
			document, _ = Public(row)
		}
		var other bibjson.Record
		err = cmp.Or(err, other.UnmarshalJSON([]byte(document)))
		takeCopies(&kept, &other)
		kept.Complete(&other, func(key string) bool { return key == "note" || isPrivateKey(key) })
	}
	if err != nil {
		return nil, err
	}
	return Encode(nil, &kept)
}

// takeCopies adds the other record's holdings, links and local fields, items among them, to the kept one's MARC.
func takeCopies(kept, other *bibjson.Record) {
	into, _ := marcbib.Source(kept)
	from, _ := marcbib.Source(other)
	if into == nil || from == nil {
		return
	}
	for _, field := range from.Fields {
		isOfCopy := "850" <= field.Tag && field.Tag <= "878" || strings.HasPrefix(field.Tag, "9")
		if isOfCopy && !slices.ContainsFunc(into.Fields, func(f marc.Field) bool { return f.Tag == field.Tag && slices.Equal(f.Subfields, field.Subfields) }) {
			into.Fields = append(into.Fields, field)
		}
	}
	setMARC(kept, into)
}
