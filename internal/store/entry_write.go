package store

import (
	"context"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/harvest"
)

// SaveEntries writes a catalogue's entries whole, and gives each new one its ID.
func (tx *Tx) SaveEntries(ctx context.Context, entries []*ent.Entry) error {
	last, err := tx.Entry.Query().Order(ent.Desc(entry.FieldID)).FirstID(ctx)
	if ent.MaskNotFound(err) != nil {
		return err
	}
	return upsertEach(ctx, tx, entry.Table, entry.Columns, []string{entry.FieldCatalogID, entry.FieldKey}, entries, func(e *ent.Entry) []any {
		if e.ID == 0 {
			last++
			e.ID = last
		}
		return []any{
			e.ID, e.CatalogID, e.Key, e.Datestamp, e.Digest, e.Harvested, e.Stage, e.Class, e.Note, e.RecordID, e.Live,
			e.ArgotID, e.FormerIds, e.Availability, e.LookedUp, e.LookupDue, e.LookupProblem,
		}
	})
}

// SaveHarvests writes what a source sent.
func (tx *Tx) SaveHarvests(ctx context.Context, harvests []*ent.Harvest) error {
	return upsertEach(ctx, tx, harvest.Table, harvest.Columns, nil, harvests, func(h *ent.Harvest) []any { return []any{h.ID, h.XML} })
}
