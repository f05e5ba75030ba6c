package records

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Load is one run of a ticket on a collection. The ticket's owner has been checked.
type Load struct {
	CollectionID, TicketID uuid.UUID
	// UploaderID is nil for the command line and importers.
	UploaderID uuid.UUID
	// OfImporter says that no person has chosen the data, which then brings back nothing that was purged.
	OfImporter bool
	// File is the name or the address of the data, and may be empty.
	File string
	// Run comes from store.Tx.NextRun.
	Run int64
	// Replace says that the records which the run does not meet will be removed, and
	// that the others are to be as the file has them.
	Replace bool
	// OnlyFills says that a stored record takes only what it lacks.
	OnlyFills bool
	// OnlyAdded has an undo take back only the records that the run added.
	OnlyAdded bool
	// Editor names the person in the history, if the writes are their edits.
	Editor string
	// Seen holds the records that the run has met in the batches it has committed.
	Seen Set
	// completed has the content that the file gave each record that is stored with more, to know it if it comes again.
	completed map[int64][16]byte
}

func (l *Load) seesPrivateIn(c *store.Collection) bool {
	return l.UploaderID == uuid.Nil || l.UploaderID == c.OwnerID
}

var errDeleted = fault.New(fault.Conflict, "The collection was deleted.")

// Open readies a collection for a ticket. A new one comes into view. The description
// and the licence fill only what is empty, and a public collection stays so.
func Open(ctx context.Context, tx *store.Tx, id uuid.UUID, description, license string, public bool) (*store.Collection, error) {
	c, err := undeleted(ctx, tx, id)
	if err != nil {
		return nil, err
	}
	c.Description, c.License, c.Public = cmp.Or(c.Description, description), cmp.Or(c.License, license), c.Public || public
	return c, tx.SaveCollection(ctx, c)
}

func undeleted(ctx context.Context, tx *store.Tx, id uuid.UUID) (*store.Collection, error) {
	c, err := tx.CollectionByID(ctx, id)
	if err == nil && c.Deleted {
		err = errDeleted
	} else if err == nil && c.Followed {
		err = errFollowed(c)
	}
	return c, err
}

// save stamps writes with the run, which makes it the one that can be undone.
func (l *Load) save(ctx context.Context, tx *store.Tx, writes []store.RecordWrite) error {
	if _, err := undeleted(ctx, tx, l.CollectionID); err != nil || len(writes) == 0 {
		return err
	}
	for _, w := range writes {
		w.New.TicketID, w.New.Run = &l.TicketID, l.Run
	}
	by := cause{kind: Imported}
	if l.Editor != "" {
		by = cause{kind: Edited, author: l.Editor}
	}
	if err := save(ctx, tx, l.CollectionID, by, writes); err != nil {
		return err
	}
	return tx.SetLastTicket(ctx, l.CollectionID, &l.TicketID)
}

// RemoveUnseen looks at the next batch of records after a number, and removes those that
// the run has not met. It returns the number to go on from, or zero at the end.
func (l *Load) RemoveUnseen(ctx context.Context, tx *store.Tx, after int64) (removed int, next int64, err error) {
	size, err := l.commitSize(ctx, &tx.Reader)
	if err != nil {
		return 0, 0, err
	}
	rows, err := tx.LiveRecordHeads(ctx, l.CollectionID, after, size)
	if err != nil {
		return 0, 0, err
	}
	var unseen []*store.Record
	for _, row := range rows[:store.FitPage(rows, func(row *store.Record) int { return row.Size })] {
		next = row.ID
		if !l.Seen.Has(row.ID) {
			unseen = append(unseen, row)
		}
	}
	standIns, err := l.standIns(ctx, &tx.Reader, store.RecordIDs(unseen))
	if err != nil {
		return 0, 0, err
	}
	var writes []store.RecordWrite
	for _, row := range unseen {
		if standIns.Has(row.ID) {
			continue
		}
		w, err := retire(ctx, &tx.Reader, row)
		if err != nil {
			return 0, 0, err
		}
		writes = append(writes, w)
	}
	return len(writes), next, l.save(ctx, tx, writes)
}

// standIns gives those of the records into which one that the run has met was merged.
func (l *Load) standIns(ctx context.Context, r *store.Reader, ids []int64) (Set, error) {
	merges, err := r.MergesInto(ctx, ids)
	if err != nil || len(merges) == 0 {
		return nil, err
	}
	merged := make([]int64, len(merges))
	for i, m := range merges {
		merged[i] = m.RecordID
	}
	further, err := l.standIns(ctx, r, merged)
	found := Set{}
	for _, m := range merges {
		if l.Seen.Has(m.RecordID) || further.Has(m.RecordID) {
			found.Add(m.OtherID)
		}
	}
	return found, err
}

func (l *Load) commitSize(ctx context.Context, r *store.Reader) (int, error) {
	c, err := r.CollectionByID(ctx, l.CollectionID)
	if err != nil {
		return 0, err
	}
	return store.CommitSize(store.BatchSize, 5*c.RecordCount), nil
}
