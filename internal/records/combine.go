package records

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// MaxMerged bounds the records in one merge, the kept one included.
const MaxMerged = 20

// MergeRecords makes one record of duplicates in a collection. The kept one takes what it
// lacks from the others, which are deleted. Where they disagree, the kept one is right.
func (s *Service) MergeRecords(ctx context.Context, keep uuid.UUID, others []uuid.UUID) (*Record, error) {
	ids := []uuid.UUID{keep}
	for _, id := range others {
		if len(ids) <= MaxMerged && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	if len(ids) < 2 || len(ids) > MaxMerged {
		return nil, fault.New(fault.BadInput, "A merge takes from 2 to %d records.", MaxMerged)
	}
	rows, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Record, error) { return mergeable(ctx, r, ids) })
	if err != nil {
		return nil, err
	}
	document, err := combine(rows)
	if err != nil {
		return nil, fault.Input(err)
	}
	draft, err := prepare(document, s.converter(ctx))
	if err != nil {
		return nil, err
	}
	return store.Update(ctx, s.store, func(tx *store.Tx) (*Record, error) {
		now, err := mergeable(ctx, &tx.Reader, ids)
		if err != nil {
			return nil, err
		}
		if !slices.EqualFunc(rows, now, func(a, b *store.Record) bool { return a.Position == b.Position }) {
			return nil, fault.New(fault.StaleRevision, "One of the records has just changed. Try again.")
		}
		c := now[0].Collection
		writes := []store.RecordWrite{{Old: now[0], New: draft.row(c.ID, keep)}}
		writes[0].New.Sources = editedSources(now[0].Sources)
		for _, row := range now[1:] {
			writes = append(writes, store.Removal(row))
		}
		auth.Audit(ctx, tx, "record.merged", keep, gjson.GetBytes(document, "title").Str)
		err = tx.SaveRecords(ctx, c.ID, writes)
		return Present(ctx, writes[0].New, c), err
	})
}

func mergeable(ctx context.Context, r *store.Reader, ids []uuid.UUID) (rows []*store.Record, err error) {
	for _, id := range ids {
		row, err := changeableRecord(ctx, r, id)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
		if row.CollectionID != rows[0].CollectionID {
			return nil, fault.New(fault.BadInput, "Only records of one collection can be merged.")
		}
	}
	return rows, nil
}

func combine(rows []*store.Record) ([]byte, error) {
	var kept bibjson.Record
	err := kept.UnmarshalJSON([]byte(rows[0].BibJSON))
	for _, row := range rows[1:] {
		var other bibjson.Record
		err = cmp.Or(err, other.UnmarshalJSON([]byte(row.BibJSON)))
		takeCopies(&kept, &other)
		kept.Complete(&other, isPrivateKey)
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
