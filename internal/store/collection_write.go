package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// CreateCollection stores the name and the owner of a new collection, which stays out of view
// until it is saved. One that comes with an ID is a copy of the hub's.
func (tx *Tx) CreateCollection(ctx context.Context, c Collection) (*Collection, error) {
	create := tx.Collection.Create().SetName(c.Name).SetNameSlug(c.NameSlug).SetOwnerID(c.OwnerID).SetOwner(c.Owner)
	if c.ID != uuid.Nil {
		create.SetID(c.ID).SetCopied(true)
	}
	row, err := create.Save(ctx)
	return collectionOf(row), err
}

// SetFollowed says whether a subscription keeps a copy. No ticket can be undone in one that it does.
func (tx *Tx) SetFollowed(ctx context.Context, id uuid.UUID, followed bool) (*Collection, error) {
	update := tx.Collection.UpdateOneID(id).SetFollowed(followed)
	if followed {
		update.ClearLastTicketID()
	}
	row, err := update.Save(ctx)
	return collectionOf(row), err
}

// SetHubPublic notes whether a copy's original is public.
func (tx *Tx) SetHubPublic(ctx context.Context, id uuid.UUID, public bool) error {
	return tx.Collection.UpdateOneID(id).SetHubPublic(public).Exec(ctx)
}

// SaveCollection writes a collection's name, owner, texts and readers. The first call
// puts it in the feed and gives it a slug, which outlasts a new name; so does the first after
// its deletion.
func (tx *Tx) SaveCollection(ctx context.Context, c *Collection) error {
	old, err := tx.CollectionByID(ctx, c.ID)
	if err != nil {
		return err
	}
	if c.Public && !old.Public && old.IsPrivateOnHub() {
		return fault.New(fault.Forbidden, "The collection %q came from the hub, and can be made public only if it is public there.", old.Name)
	}
	sameReaders := old.Slug != "" && old.Public == c.Public && old.OwnerID == c.OwnerID && slices.Equal(old.SharedWith, c.SharedWith)
	if sameReaders && old.Name == c.Name && old.Owner == c.Owner && old.Description == c.Description && old.License == c.License {
		return nil
	}
	base := cmp.Or(c.Slug, c.NameSlug) // a copy asks for the slug that it has on the hub
	c.Slug = old.Slug
	if c.Slug == "" {
		err := assignSlugs([]slugRequest{{id: c.ID, base: base, slug: &c.Slug}}, func(slugs []string) ([]string, error) {
			return tx.Collection.Query().Where(collection.SlugIn(slugs...)).Select(collection.FieldSlug).Strings(ctx)
		})
		if err != nil {
			return err
		}
	}
	c.Position, c.Changed = tx.nextPosition(), tx.feed.clock
	if !sameReaders {
		c.AccessPosition = c.Position
	}
	update := tx.Collection.UpdateOneID(c.ID)
	if wasPublic := old.Public && old.Slug != ""; wasPublic != c.Public {
		tx.turnPublic(update, c.Public)
	}
	return update.SetPosition(c.Position).SetAccessPosition(c.AccessPosition).SetChanged(c.Changed).SetDeleted(false).
		SetSlug(c.Slug).SetName(c.Name).SetNameSlug(c.NameSlug).SetOwnerID(c.OwnerID).SetOwner(c.Owner).
		SetDescription(c.Description).SetLicense(c.License).SetPublic(c.Public).SetSharedWith(c.SharedWith).Exec(ctx)
}

// DeleteCollection leaves a tombstone and frees the slug. The records, which nobody
// can read any more, are for the caller to remove in batches.
func (tx *Tx) DeleteCollection(ctx context.Context, id uuid.UUID) error {
	old, err := tx.CollectionByID(ctx, id)
	if err != nil || old.Deleted {
		return err
	}
	position, update := tx.nextPosition(), tx.Collection.UpdateOneID(id).SetLastSlug(old.Slug)
	if old.Public {
		tx.turnPublic(update, false)
	}
	return update.SetDeleted(true).SetPosition(position).SetAccessPosition(position).SetChanged(tx.feed.clock).
		ClearSlug().ClearLastTicketID().SetDescription("").SetLicense("").Exec(ctx)
}

// turnPublic notes that the collection came into public view, or left it, at the position
// just taken. To a harvester, that changes each of its records.
func (tx *Tx) turnPublic(update *ent.CollectionUpdateOne, public bool) {
	update.SetPublic(public).SetPublicChanged(tx.feed.clock)
	if !public {
		update.SetPublicUntil(tx.feed.head)
	}
}
