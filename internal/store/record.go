package store

import (
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
)

// A Record is a stored record or its tombstone, with all that is private in it.
// The head of a record is all but its documents: BibJSON, PublicBibJSON, Argot and Sources.
type Record struct {
	// ID is the position at which it first came.
	ID                 int64
	UUID, CollectionID uuid.UUID
	// Collection is nil unless the method that gave the record says otherwise.
	Collection *Collection
	Position   int64
	Deleted    bool
	// Changed is in Unix seconds.
	Changed int64
	// TicketID is nil after an edit. Run is that ticket's, or that of the subscription that last met the record.
	TicketID *uuid.UUID
	Run      int64
	// Alias is a hash of the collection and the source's id for the record. It is nil if the UUID of a catalogue's record is made from that id.
	Alias       *int64
	Fingerprint []byte
	// Profile is the digest of the profile behind its Argot; nil without MARC, and for the hub's Argot.
	Profile *string
	// Size is the bytes in the documents.
	Size int

	BibJSON, Argot, Sources string
	// PublicBibJSON is empty if nothing is private, and nil until the record has been screened.
	PublicBibJSON *string
}

func recordsOf(rows []*ent.Record, err error) ([]*Record, error) {
	records := make([]*Record, len(rows))
	for i, row := range rows {
		records[i] = &Record{
			ID: row.ID, UUID: row.UUID, CollectionID: row.CollectionID, Position: row.Position, Deleted: row.Deleted, Changed: row.Changed,
			TicketID: row.TicketID, Run: row.Run, Alias: row.Alias, Fingerprint: row.Fingerprint, Profile: row.Profile, Size: row.Size,
			BibJSON: row.Bibjson, Argot: row.Argot, Sources: row.Sources, PublicBibJSON: row.PublicBibjson,
		}
	}
	return records, err
}

// RecordIDs gives the ID of each record.
func RecordIDs(records []*Record) []int64 {
	ids := make([]int64, len(records))
	for i, r := range records {
		ids[i] = r.ID
	}
	return ids
}
