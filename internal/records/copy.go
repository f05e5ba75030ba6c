package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

func errFollowed(c *store.Collection) error {
	return fault.New(fault.Forbidden, "The collection %q follows the hub, and can be changed only there.", c.Name)
}

// Follow makes or updates the read-only copy of a hub's collection. Its owner is the hub, which no caller is.
// It is public if the hub's is, and the site wants to publish it.
func Follow(ctx context.Context, tx *store.Tx, hubID uuid.UUID, from content.CollectionCopy, publish bool) (*store.Collection, error) {
	c, err := tx.CollectionByID(ctx, from.ID)
	if errors.Is(err, store.ErrNoCollection) {
		c, err = tx.CreateCollection(ctx, store.Collection{ID: from.ID, Name: from.Name, NameSlug: from.Slug, OwnerID: hubID, Owner: from.Owner})
	}
	switch {
	case err != nil:
	case !c.Copied:
		err = fault.New(fault.Conflict, "The collection %q was made on this server, and takes nothing from the hub.", c.Name)
	case !c.Followed:
		c, err = tx.SetFollowed(ctx, c.ID, true)
	}
	if err := cmp.Or(err, CheckTexts(from.Description, from.License)); err != nil {
		return nil, err
	}
	if c.HubPublic == nil || *c.HubPublic != from.Public {
		c.HubPublic = &from.Public
		if err := tx.SetHubPublic(ctx, c.ID, from.Public); err != nil {
			return nil, err
		}
	}
	c.Name, c.NameSlug, c.Slug = from.Name, content.Slug(from.Name, from.Slug), from.Slug
	c.OwnerID, c.Owner, c.SharedWith = hubID, from.Owner, nil
	c.Description, c.License, c.Public = from.Description, from.License, from.Public && publish
	return c, tx.SaveCollection(ctx, c)
}

// Hide makes a copy private.
func Hide(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	c, err := tx.CollectionByID(ctx, id)
	if err != nil || c.Deleted {
		return err
	}
	c.Public = false
	return tx.SaveCollection(ctx, c)
}

// Withdraw takes a collection out of sight at once, and has a worker erase its records.
func (s *Service) Withdraw(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	if err := tx.DeleteCollection(ctx, id); err != nil {
		return err
	}
	return s.queues.Add(ctx, tx, purgeQueue, id, 0)
}

// A Version is a record as the hub has it.
type Version struct {
	ID uuid.UUID
	// Draft is nil for a record that is deleted, or that has a Problem.
	Draft   *Draft
	Problem error
	// IfHeld says that it may replace a record, but not add one.
	IfHeld bool
}

// PrepareCopy keeps the hub's Argot, since only the hub's profile knows its locations.
// What is private is not stored, should an older hub send it.
func (s *Service) PrepareCopy(from *content.RecordCopy) (*Draft, error) {
	var parsed bibjson.Record
	if err := parsed.UnmarshalJSON(from.BibJSON); err != nil {
		return nil, err
	}
	document, err := Encode(nil, &parsed)
	if err != nil {
		return nil, err
	}
	origin, _ := marcbib.Source(&parsed)
	d := &Draft{identity: identify(&parsed, document, origin)}
	d.public, d.argot = screenConverted(string(document), origin, string(from.Argot))
	d.document = d.public
	if origin != nil && d.argot == "" {
		d.profile = new(ownProfile) // it is from MARC all the same
	}
	return d, nil
}

// SaveCopies stores versions in a followed collection, and marks each record with the run.
// It returns how many records lacked that mark. A version that it refuses gets its Problem.
func SaveCopies(ctx context.Context, tx *store.Tx, collectionID uuid.UUID, run int64, versions []Version) (met int, err error) {
	ids := make([]uuid.UUID, len(versions))
	for i, v := range versions {
		ids[i] = v.ID
	}
	rows, err := tx.Records(ctx, store.RecordKeys{UUIDs: ids})
	if err != nil {
		return 0, err
	}
	held := make(map[uuid.UUID]*store.Record, len(rows))
	for _, row := range rows {
		held[row.UUID] = row
	}
	var writes []store.RecordWrite
	var same []int64
	listed := make(map[uuid.UUID]bool, len(versions))
	for i, v := range versions {
		old := held[v.ID]
		live := old != nil && !old.Deleted
		switch {
		case listed[v.ID]:
			versions[i].Problem = errors.New("it stands twice in one page")
			continue
		case old != nil && old.CollectionID != collectionID:
			versions[i].Problem = fmt.Errorf("its UUID belongs to a record in the collection %s", old.CollectionID)
			continue
		case v.Problem != nil, !live && (v.Draft == nil || v.IfHeld):
			continue
		case v.Draft == nil:
			writes = append(writes, store.Removal(old))
		case live && old.BibJSON == v.Draft.document && old.Argot == v.Draft.argot:
			same = append(same, old.ID)
		default:
			row := v.Draft.row(collectionID, v.ID)
			row.Run = run
			writes = append(writes, store.RecordWrite{Old: old, New: row})
		}
		listed[v.ID] = true
		if live && old.Run != run {
			met++
		}
	}
	if err := tx.MarkRecordsMet(ctx, same, run); err != nil {
		return 0, err
	}
	return met, tx.SaveRecords(ctx, collectionID, writes)
}
