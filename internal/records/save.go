package records

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A cause is what the history says of some writes.
type cause struct {
	kind     RevisionKind
	author   string
	ticketID *uuid.UUID
}

func byCaller(ctx context.Context, kind RevisionKind) cause {
	return cause{kind: kind, author: auth.From(ctx).Name}
}

// save makes writes in a collection, with their history and their conflicts.
func save(ctx context.Context, tx *store.Tx, collectionID uuid.UUID, by cause, writes []store.RecordWrite) error {
	var changes []store.RecordWrite
	var ids, returned, conflicted, settled []int64
	for _, w := range writes {
		if w.Old == nil {
			continue
		}
		if !w.New.Deleted && (!w.Old.Deleted || isShelved(w.Old)) {
			changes, ids = append(changes, w), append(ids, w.Old.ID)
		}
		if !w.New.Deleted && isShelved(w.Old) {
			returned = append(returned, w.Old.ID)
		}
		if !w.New.Deleted && mayBeEdited(w.New) && gjson.Get(w.New.Sources, "conflicts").Exists() {
			conflicted = append(conflicted, w.Old.ID)
		} else if mayBeEdited(w.Old) {
			settled = append(settled, w.Old.ID)
		}
	}
	earlier, err := tx.RevisionPositions(ctx, ids)
	if err != nil {
		return err
	}
	// A catalogue changes with every loan, so its records have a history only from their first edit.
	changes = slices.DeleteFunc(changes, func(w store.RecordWrite) bool { return by.kind == Harvested && earlier[w.Old.ID] == nil })
	formers, err := formerValues(ctx, &tx.Reader, changes)
	if err != nil {
		return err
	}
	if err := tx.SaveRecords(ctx, collectionID, writes); err != nil {
		return err
	}
	var revisions []store.RecordRevision
	var outdated []int64
	for i, w := range changes {
		if formers[i] == noChange && by.kind != Merged {
			continue
		}
		positions := earlier[w.Old.ID]
		if positions == nil {
			revisions = append(revisions, firstRevision(w.Old))
		}
		outdated = append(outdated, positions[min(len(positions), store.MaxRecordRevisions-1):]...)
		revisions = append(revisions, store.RecordRevision{
			Position: w.New.Position, RecordID: w.New.ID, Changed: w.New.Changed,
			Kind: string(by.kind), Author: by.author, TicketID: cmp.Or(by.ticketID, w.New.TicketID), Former: formers[i],
		})
	}
	if err := tx.SaveRecordRevisions(ctx, revisions, outdated); err != nil {
		return err
	}
	if err := tx.ForgetMerges(ctx, returned); err != nil {
		return err
	}
	return tx.MarkConflicts(ctx, collectionID, conflicted, settled)
}

const noChange = "{}"

// firstRevision stands for the version with which a record's history begins.
func firstRevision(row *store.Record) store.RecordRevision {
	return store.RecordRevision{Position: row.Position, RecordID: row.ID, Changed: row.Changed, Kind: string(Earliest), TicketID: row.TicketID, Former: noChange}
}

// formerValues gives, for each write, an object with the former value of each key that it changes, or null.
func formerValues(ctx context.Context, r *store.Reader, writes []store.RecordWrite) ([]string, error) {
	formers := make([]string, len(writes))
	for i, w := range writes {
		formers[i] = w.Changes
		if w.Changes != "" {
			continue
		}
		old := w.Old
		if old.BibJSON == "" { // a head or a tombstone
			var err error
			if old, err = r.RecordByID(ctx, old.ID); err != nil {
				return nil, err
			}
		}
		was, _ := changedMembers(cmp.Or(old.BibJSON, gjson.Get(old.Sources, "shelved").Str), w.New.BibJSON)
		formers[i] = formerOf(was)
	}
	return formers, nil
}

func formerOf(was members) string {
	for i := range was {
		was[i].value = cmp.Or(was[i].value, "null")
	}
	return was.String()
}
