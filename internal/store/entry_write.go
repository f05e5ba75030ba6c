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
	return UpsertEach(ctx, &tx.Reader, entry.Table, entries, func(e *ent.Entry) Row {
		if e.ID == 0 {
			last++
			e.ID = last
		}
		return Row{
			Key(entry.FieldID, e.ID), Initial(entry.FieldCatalogID, e.CatalogID), Initial(entry.FieldKey, e.Key),
			Set(entry.FieldDatestamp, e.Datestamp), Set(entry.FieldDigest, e.Digest), Set(entry.FieldHarvested, e.Harvested),
			Set(entry.FieldStage, e.Stage), Set(entry.FieldClass, e.Class), Set(entry.FieldNote, e.Note),
			Set(entry.FieldRecordID, e.RecordID), Set(entry.FieldLive, e.Live), Set(entry.FieldArgotID, e.ArgotID), Set(entry.FieldFormerIds, e.FormerIds),
			Set(entry.FieldAvailability, e.Availability), Set(entry.FieldLookedUp, e.LookedUp),
			Set(entry.FieldLookupDue, e.LookupDue), Set(entry.FieldLookupProblem, e.LookupProblem),
		}
	})
}

// SaveHarvests writes what a source sent.
func (tx *Tx) SaveHarvests(ctx context.Context, harvests []*ent.Harvest) error {
	return UpsertEach(ctx, &tx.Reader, harvest.Table, harvests, func(h *ent.Harvest) Row {
		return Row{Key(harvest.FieldID, h.ID), Set(harvest.FieldXML, h.XML)}
	})
}
