package records

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/store"
)

// PlanUndo gives the next batch of writes that take back a run, and none when it is
// all undone. Records that were edited or deleted since the run stay as they are.
func (s *Service) PlanUndo(ctx context.Context, l *Load) ([]store.RecordWrite, error) {
	var rows []*store.Record
	var formers map[int64]*store.Record
	err := s.store.Read(ctx, func(r *store.Reader) error {
		size, err := l.commitSize(ctx, r)
		if err != nil {
			return err
		}
		rows, formers, err = r.RunRecords(ctx, l.CollectionID, l.Run, size)
		return err
	})
	if err != nil {
		return nil, err
	}
	var documents [][]byte
	for _, row := range rows {
		if former := formers[row.ID]; former != nil {
			documents = append(documents, []byte(former.BibJSON))
		}
	}
	drafts, err := s.Prepare(ctx, documents)
	if err != nil {
		return nil, err
	}
	writes := make([]store.RecordWrite, len(rows))
	for i, row := range rows {
		writes[i] = store.Removal(row)
		if former := formers[row.ID]; former != nil {
			writes[i].New = drafts[0].row(l.CollectionID, row.UUID)
			writes[i].New.TicketID, writes[i].New.Sources = former.TicketID, former.Sources
			drafts = drafts[1:]
		}
	}
	return writes, nil
}

// Undo makes the writes that PlanUndo gave. With none, it ends the undo.
func (l *Load) Undo(ctx context.Context, tx *store.Tx, writes []store.RecordWrite) error {
	if _, err := undeleted(ctx, tx, l.CollectionID); err != nil {
		return err
	}
	if len(writes) == 0 {
		return tx.SetLastTicket(ctx, l.CollectionID, nil)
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
	if c.Public {
		c.Public = false
		AuditVisibility(ctx, tx, c)
	}
	return tx.SaveCollection(ctx, c)
}

// stillCurrent drops the writes whose records have changed since they were read.
func stillCurrent(ctx context.Context, tx *store.Tx, writes []store.RecordWrite) ([]store.RecordWrite, error) {
	positions := make([]int64, len(writes))
	for i, w := range writes {
		positions[i] = w.Old.Position
	}
	ids, err := tx.RecordIDsAt(ctx, positions)
	current := Set{}
	current.Add(ids...)
	return slices.DeleteFunc(writes, func(w store.RecordWrite) bool { return !current.Has(w.Old.ID) }), err
}
