package records

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// PlanUndo gives the next batch of writes that take back a run, and none when it is
// all undone. Records that were edited or deleted since the run stay as they are.
func (s *Service) PlanUndo(ctx context.Context, l *Load) ([]store.RecordWrite, error) {
	var writes []store.RecordWrite
	var formers map[int64]*store.Record
	err := s.store.Read(ctx, func(r *store.Reader) error {
		size, err := l.commitSize(ctx, r)
		if err != nil {
			return err
		}
		var rows []*store.Record
		if l.OnlyAdded {
			rows, err = r.RecordsAddedBy(ctx, l.CollectionID, l.TicketID, l.Run, size)
		} else {
			rows, formers, err = r.RunRecords(ctx, l.CollectionID, l.Run, size)
		}
		if err != nil {
			return err
		}
		writes = make([]store.RecordWrite, len(rows))
		for i, row := range rows {
			if formers[row.ID] != nil {
				writes[i].Old = row
			} else if writes[i], err = retire(ctx, r, row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	rules := rules{collectionID: l.CollectionID, convert: s.converter(ctx)}
	type restored struct {
		store.RecordWrite
		err error
	}
	for i, r := range parallel.Map(writes, func(w store.RecordWrite) (r restored) {
		r.RecordWrite = w
		if w.New == nil {
			r.RecordWrite, r.err = rules.takeBack(w.Old, formers[w.Old.ID])
		}
		return r
	}) {
		if r.err != nil {
			return nil, r.err
		}
		writes[i] = r.RecordWrite
	}
	return writes, nil
}

// NotUndone names, by title and address, up to limit records that an undo has left since they were edited after the run.
func (s *Service) NotUndone(ctx context.Context, l *Load, limit int) ([]string, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (names []string, _ error) {
		ids, err := r.RecordsNotUndone(ctx, l.CollectionID, l.TicketID, l.Run, string(Undone))
		if err != nil {
			return nil, err
		}
		for _, id := range ids[:min(len(ids), limit)] {
			row, err := r.RecordByID(ctx, id)
			if err != nil {
				return nil, err
			}
			public := row.BibJSON
			if row.PublicBibJSON != nil {
				public = cmp.Or(*row.PublicBibJSON, public)
			}
			names = append(names, fmt.Sprintf("%.200q (/records/%s)", gjson.Get(public, "title").Str, row.UUID))
		}
		return names, nil
	})
}

// takeBack is the write that gives a whole row its former version. A bulk change has kept that as a splice.
func (r rules) takeBack(row, former *store.Record) (w store.RecordWrite, err error) {
	s, isSplice := parseSplice(former.BibJSON)
	if !isSplice {
		w.Old = row
		w.New, err = r.restore(row.UUID, former)
		return w, err
	}
	if former.BibJSON, err = s.apply(row.BibJSON); err != nil {
		return w, err
	}
	p, err := provenanceOf(former, "")
	if err != nil {
		return w, err
	}
	if w, err = r.rewrite(row, former.BibJSON, p); err != nil {
		return w, err
	}
	w.New.TicketID, w.New.Sources = former.TicketID, former.Sources
	return w, nil
}

// restore makes a row of what was kept of one for an undo, or in its tombstone.
func (r rules) restore(id uuid.UUID, former *store.Record) (*store.Record, error) {
	p, err := provenanceOf(former, "")
	if err != nil {
		return nil, err
	}
	document := p.documentOf(former)
	p.Shelved = ""
	row, err := r.row(id, document, p)
	if err != nil {
		return nil, err
	}
	row.TicketID = former.TicketID
	if former.Sources == "" && former.TicketID != nil {
		row.Sources = "" // only its ticket knows its source
	}
	return row, nil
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
	return save(ctx, tx, l.CollectionID, cause{kind: Undone, ticketID: &l.TicketID}, writes)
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
