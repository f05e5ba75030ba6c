package records

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/formerrecord"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/store"
)

// PlanUndo gives the next batch of writes that take back a run, and none when it is
// all undone. Records that were edited or deleted since the run stay as they are.
func (s *Service) PlanUndo(ctx context.Context, l *Load) ([]store.RecordWrite, error) {
	var rows []*ent.Record
	var formers []*ent.FormerRecord
	err := s.store.Read(ctx, func(r *store.Reader) error {
		size, err := l.commitSize(ctx, r)
		if err != nil {
			return err
		}
		rows, err = store.RecordHeads(ctx, r.Record.Query().
			Where(record.CollectionID(l.CollectionID), record.PositionGTE(l.Run), record.Run(l.Run)).
			Order(record.ByPosition()).Limit(size))
		if err != nil || len(rows) == 0 {
			return err
		}
		sizes, err := l.formersOf(ctx, r, rows, formerrecord.FieldSize)
		if err != nil {
			return err
		}
		sizeOf := make(map[int64]int, len(sizes))
		for _, former := range sizes {
			sizeOf[former.ID] = former.Size
		}
		rows = rows[:store.FitPage(rows, func(row *ent.Record) int { return sizeOf[row.ID] })]
		formers, err = l.formersOf(ctx, r, rows, formerrecord.Columns...)
		return err
	})
	if err != nil {
		return nil, err
	}
	documents, indexOf := make([][]byte, len(formers)), make(map[int64]int, len(formers))
	for i, former := range formers {
		documents[i], indexOf[former.ID] = []byte(former.Bibjson), i
	}
	drafts, err := s.Prepare(ctx, documents)
	if err != nil {
		return nil, err
	}
	writes := make([]store.RecordWrite, len(rows))
	for i, row := range rows {
		writes[i] = store.Removal(row)
		if f, existed := indexOf[row.ID]; existed {
			writes[i].New = drafts[f].row(l.CollectionID, row.UUID)
			writes[i].New.TicketID, writes[i].New.Sources = formers[f].TicketID, formers[f].Sources
		}
	}
	return writes, nil
}

func (l *Load) formersOf(ctx context.Context, r *store.Reader, rows []*ent.Record, columns ...string) (all []*ent.FormerRecord, err error) {
	err = store.InBatches(idsOf(rows), func(ids []int64) error {
		formers, err := r.FormerRecord.Query().Where(formerrecord.IDIn(ids...), formerrecord.ReplacedIn(l.Run)).Select(columns...).All(ctx)
		all = append(all, formers...)
		return err
	})
	return all, err
}

func idsOf(rows []*ent.Record) []int64 {
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	return ids
}

// Undo makes the writes that PlanUndo gave. With none, it ends the undo.
func (l *Load) Undo(ctx context.Context, tx *store.Tx, writes []store.RecordWrite) error {
	if _, err := undeleted(ctx, tx, l.CollectionID); err != nil {
		return err
	}
	if len(writes) == 0 {
		return tx.Collection.UpdateOneID(l.CollectionID).ClearLastTicketID().Exec(ctx)
	}
	writes, err := stillCurrent(ctx, tx, writes)
	if err != nil {
		return err
	}
	return tx.SaveRecords(ctx, l.CollectionID, writes)
}

// Unpublish makes private again a collection that a run made public, unless somebody has since decided that for themselves.
func Unpublish(ctx context.Context, tx *store.Tx, collectionID uuid.UUID, run int64) error {
	c, err := undeleted(ctx, tx, collectionID)
	if err != nil || c.PublicUntil >= run {
		return err
	}
	c.Public = false
	return tx.SaveCollection(ctx, c)
}

// stillCurrent drops the writes whose records have changed since they were read.
func stillCurrent(ctx context.Context, tx *store.Tx, writes []store.RecordWrite) ([]store.RecordWrite, error) {
	positions := make([]int64, len(writes))
	for i, w := range writes {
		positions[i] = w.Old.Position
	}
	current := Set{}
	err := store.InBatches(positions, func(batch []int64) error {
		ids, err := tx.Record.Query().Where(record.PositionIn(batch...)).IDs(ctx)
		current.Add(ids...)
		return err
	})
	return slices.DeleteFunc(writes, func(w store.RecordWrite) bool { return !current.Has(w.Old.ID) }), err
}

// ForgetFormers erases what was kept for undoing tickets that can no longer be undone.
func (s *Service) ForgetFormers(ctx context.Context) error {
	tickets, err := store.View(ctx, s.store, func(r *store.Reader) (ids []uuid.UUID, err error) {
		err = r.FormerRecord.Query().Unique(true).Select(formerrecord.FieldReplacedBy).Scan(ctx, &ids)
		return ids, err
	})
	for _, ticketID := range tickets {
		for more := true; more && err == nil; {
			more, err = store.Update(ctx, s.store, func(tx *store.Tx) (bool, error) { return forgetBatch(ctx, tx, ticketID) })
		}
	}
	return err
}

func forgetBatch(ctx context.Context, tx *store.Tx, ticketID uuid.UUID) (more bool, err error) {
	if isLast, err := tx.Collection.Query().Where(collection.LastTicketID(ticketID)).Exist(ctx); isLast || err != nil {
		return false, err
	}
	ids, err := tx.FormerRecord.Query().Where(formerrecord.ReplacedBy(ticketID)).Limit(store.BatchSize).IDs(ctx)
	if err != nil {
		return false, err
	}
	_, err = tx.FormerRecord.Delete().Where(formerrecord.IDIn(ids...)).Exec(ctx)
	return len(ids) == store.BatchSize, err
}
