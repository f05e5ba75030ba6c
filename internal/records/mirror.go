package records

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/catalog"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A mirror is a collection whose records come and go with a catalogue's source. People can only correct them.

// ownProfile marks Argot that a catalogue keeps in step with its own profile.
const ownProfile = ""

const changeAtSource = "Change its records at their source."

var errUnknownCatalog = fault.New(fault.Conflict, "The configuration no longer has this catalogue, whose profile its records need.")

func isMirror(ctx context.Context, r *store.Reader, collectionID uuid.UUID) (bool, error) {
	return r.Catalog.Query().Where(catalog.CollectionID(collectionID)).Exist(ctx)
}

func refuseMirror(ctx context.Context, r *store.Reader, c *store.Collection, remedy fault.Text) error {
	isMirror, err := isMirror(ctx, r, c.ID)
	if isMirror {
		return fault.New(fault.Conflict, "The collection %q is a harvested catalogue. %s", c.Name, remedy)
	}
	return err
}

// Editable gives those of the collections whose records the caller may upload, delete and merge.
func (s *Service) Editable(ctx context.Context, collections ...*store.Collection) ([]*store.Collection, error) {
	own := slices.DeleteFunc(slices.Clone(collections), func(c *store.Collection) bool { return !MayChange(ctx, c) })
	if len(own) == 0 {
		return nil, nil
	}
	mirrors, err := store.View(ctx, s.store, func(r *store.Reader) (ids []uuid.UUID, err error) {
		err = r.Catalog.Query().Select(catalog.FieldCollectionID).Scan(ctx, &ids)
		return ids, err
	})
	return slices.DeleteFunc(own, func(c *store.Collection) bool { return slices.Contains(mirrors, c.ID) }), err
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// DraftMARC prepares a record for a mirror, and gives its Argot id.
func DraftMARC(origin *marc.Record, converter argot.Converter) (_ *Draft, argotID string, err error) {
	mapped := marcbib.Map(origin)
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	document, err := Encode((*buffer)[:0], &mapped)
	*buffer = document
	if err != nil {
		return nil, "", err
	}
	d := &Draft{document: string(document), identity: identify(&mapped, document, origin), profile: new(ownProfile)}
	argotID, err = d.convert(origin, converter)
	if err != nil {
		return nil, "", err
	}
	// A new profile changes only the Argot and what is public.
	*buffer = append(append(append(document[:0], d.argot...), d.Content[:]...), *publicColumn(d.document, d.public)...)
	digest := sha256.Sum256(*buffer)
	d.Content = [16]byte(digest[:])
	return d, argotID, nil
}

// A MirrorRecord is what a mirror is to hold under one of its source's keys.
type MirrorRecord struct {
	Key string
	// Stored is the ID of the record or tombstone that it has there, if any.
	Stored *int64
	// Draft is nil for a removal.
	Draft *Draft
}

func mirrorID(collectionID uuid.UUID, key string) uuid.UUID {
	return recordID(collectionID, "001:"+key)
}

// PlanMirror gives a write for each of the wanted records. Its New is nil if nothing is to change.
func PlanMirror(ctx context.Context, r *store.Reader, collectionID, ticketID uuid.UUID, converter argot.Converter, wantedRecords []MirrorRecord) ([]store.RecordWrite, error) {
	var ids []int64
	for _, wanted := range wantedRecords {
		if wanted.Stored != nil {
			ids = append(ids, *wanted.Stored)
		}
	}
	rows, err := r.RecordHeads(ctx, store.RecordKeys{IDs: ids})
	if err != nil {
		return nil, err
	}
	stored := make(map[int64]*store.Record, len(rows))
	for _, row := range rows {
		stored[row.ID] = row
	}
	writes := make([]store.RecordWrite, len(wantedRecords))
	for i, wanted := range wantedRecords {
		w := &writes[i]
		if wanted.Stored != nil {
			w.Old = stored[*wanted.Stored]
		}
		switch {
		case wanted.Draft == nil && w.Old != nil && !w.Old.Deleted:
			if *w, err = retire(ctx, r, w.Old); err != nil {
				return nil, err
			}
		case wanted.Draft != nil && (w.Old == nil || w.Old.Deleted || fingerprintOf(w.Old.Fingerprint).Content != wanted.Draft.Content):
			w.New = wanted.Draft.row(collectionID, mirrorID(collectionID, wanted.Key))
			if wanted.Draft.sourceID == wanted.Key {
				w.New.Alias = nil // its UUID finds it, which saves a write at random into the index of aliases
			}
			w.New.TicketID = &ticketID
			if w.Old != nil && mayBeEdited(w.Old) {
				if err := keepCorrections(ctx, r, w, converter); err != nil {
					return nil, err
				}
			}
		}
	}
	return writes, nil
}

// keepCorrections gives a harvested record what people have changed in the one that it replaces.
func keepCorrections(ctx context.Context, r *store.Reader, w *store.RecordWrite, converter argot.Converter) (err error) {
	if w.Old, err = r.RecordByID(ctx, w.Old.ID); err != nil {
		return err
	}
	p, err := provenanceOf(w.Old, "")
	if err != nil {
		return err
	}
	document, _, err := p.follow(p.documentOf(w.Old), w.New.BibJSON)
	if err != nil || document == p.Said {
		return err
	}
	d := Draft{document: document}
	if _, err := d.convert(marcIn(document), converter); err != nil {
		return err
	}
	marks := fingerprintOf(w.New.Fingerprint)
	marks.IsEdited = true
	w.New.BibJSON, w.New.PublicBibJSON, w.New.Argot = document, publicColumn(document, d.public), d.argot
	w.New.Fingerprint, w.New.Sources = marks.bytes(), p.column(document)
	return nil
}

// SaveMirror makes the writes that PlanMirror gave.
func SaveMirror(ctx context.Context, tx *store.Tx, collectionID uuid.UUID, writes []store.RecordWrite) error {
	if _, err := undeleted(ctx, tx, collectionID); err != nil {
		return err
	}
	return save(ctx, tx, collectionID, cause{kind: Harvested}, slices.DeleteFunc(slices.Clone(writes), func(w store.RecordWrite) bool { return w.New == nil }))
}
