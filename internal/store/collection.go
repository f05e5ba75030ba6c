package store

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// A Collection is a named set of records. Until it is first saved it has neither position nor slug, and nobody sees it.
type Collection struct {
	ID uuid.UUID
	// Position is that of its last change, and AccessPosition of the last change in who may read it.
	Position, AccessPosition int64
	Deleted                  bool
	// Slug is unique, but several owners may have the same NameSlug. LastSlug is the slug of one that is deleted.
	Slug, Name, NameSlug, LastSlug string
	// OwnerID is a user or a token; nil for the command line.
	OwnerID                     uuid.UUID
	Owner, Description, License string
	Public                      bool
	// SharedWith has the sites that may read it, in order.
	SharedWith  []uuid.UUID
	RecordCount int
	// LastTicketID is the ticket that can be undone.
	LastTicketID *uuid.UUID
	CreatedAt    time.Time
	// Changed is the last change to it or to a record, and PublicChanged the last to Public, in Unix seconds.
	Changed, PublicChanged int64
	// PublicUntil is the position at which it last ceased to be public; zero if it never has.
	PublicUntil int64
	// Copied says that it came from the hub, and Followed that a subscription keeps it, and nobody else may change it.
	Copied, Followed bool
	// HubPublic says whether a copy's original is public; nil until the hub has said.
	HubPublic *bool
}

// IsPrivateOnHub reports whether it is the copy of one that is not known to be public on the hub.
func (c *Collection) IsPrivateOnHub() bool { return c.Copied && (c.HubPublic == nil || !*c.HubPublic) }

func collectionOf(row *ent.Collection) *Collection {
	if row == nil {
		return nil
	}
	return &Collection{
		ID: row.ID, Position: row.Position, AccessPosition: row.AccessPosition, Deleted: row.Deleted,
		Slug: row.Slug, Name: row.Name, NameSlug: row.NameSlug, LastSlug: row.LastSlug,
		OwnerID: row.OwnerID, Owner: row.Owner, Description: row.Description, License: row.License,
		Public: row.Public, SharedWith: row.SharedWith, RecordCount: row.RecordCount, LastTicketID: row.LastTicketID,
		CreatedAt: row.CreatedAt, Changed: row.Changed, PublicChanged: row.PublicChanged, PublicUntil: row.PublicUntil,
		Copied: row.Copied, Followed: row.Followed, HubPublic: row.HubPublic,
	}
}

func byCollectionID(a, b *Collection) int { return slices.Compare(a.ID[:], b.ID[:]) }

func (r *Reader) collections(ctx context.Context, where ...predicate.Collection) ([]*Collection, error) {
	rows, err := r.Collection.Query().Where(where...).Order(collection.BySlug()).All(ctx)
	all := make([]*Collection, len(rows))
	for i, row := range rows {
		all[i] = collectionOf(row)
	}
	return all, err
}

// Collections lists by slug all that are in view: neither deleted ones, nor those that were never saved.
func (r *Reader) Collections(ctx context.Context) ([]*Collection, error) {
	return r.collections(ctx, collection.SlugNotNil())
}

// CollectionsCalled lists by slug those that are not deleted, and have a UUID, a slug or a name.
func (r *Reader) CollectionsCalled(ctx context.Context, name string) ([]*Collection, error) {
	slug := content.Slug(name, "")
	id, _ := uuid.Parse(name) // no collection has the nil UUID
	return r.collections(ctx, collection.Deleted(false), collection.Or(collection.ID(id), collection.SlugIn(name, slug), collection.NameSlug(slug)))
}

// CollectionsByID gives those that exist, deleted ones too.
func (r *Reader) CollectionsByID(ctx context.Context, ids ...uuid.UUID) ([]*Collection, error) {
	return r.collections(ctx, collection.IDIn(ids...))
}

// ErrNoCollection is the error for a collection that does not exist.
var ErrNoCollection = fault.New(fault.NotFound, "There is no such collection.")

// CollectionByID gives a collection, even a deleted one, or ErrNoCollection.
func (r *Reader) CollectionByID(ctx context.Context, id uuid.UUID) (*Collection, error) {
	c, err := first(r.CollectionsByID(ctx, id))
	if c == nil && err == nil {
		return nil, ErrNoCollection
	}
	return c, err
}

// LiveCollection is nil for one that is deleted or does not exist.
func (r *Reader) LiveCollection(ctx context.Context, id uuid.UUID) (*Collection, error) {
	return first(r.collections(ctx, collection.ID(id), collection.Deleted(false)))
}

// EverPublicCollections lists by ID those that are public or have been, deleted ones too.
func (r *Reader) EverPublicCollections(ctx context.Context) ([]*Collection, error) {
	all, err := r.collections(ctx, collection.Or(collection.And(collection.Public(true), collection.SlugNotNil()), collection.PublicUntilGT(0)))
	slices.SortFunc(all, byCollectionID)
	return all, err
}

// UnclassifiedCopies lists the copies of which the hub has not said whether they are public there.
func (r *Reader) UnclassifiedCopies(ctx context.Context) ([]*Collection, error) {
	return r.collections(ctx, collection.Copied(true), collection.Deleted(false), collection.HubPublicIsNil())
}
