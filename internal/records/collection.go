package records

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/ent/site"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// MaxTextLength is in characters, for a description or a licence.
	MaxTextLength = 10_000

	purgeQueue = "collection_purge"
)

var errNoCollection = fault.New(fault.NotFound, "There is no such collection.")

// Collections lists those that the caller may read, by slug.
func (s *Service) Collections(ctx context.Context) ([]*ent.Collection, error) {
	return store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Collection, error) { return readable(ctx, r) })
}

// Collection finds one by its UUID, slug or name. It is nil if the caller may read none such.
func (s *Service) Collection(ctx context.Context, name string) (*ent.Collection, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*ent.Collection, error) { return find(ctx, r, name) })
}

// CollectionsOf lists the readable collections of the owners with a name.
// Unless it is empty, name picks among them as it does for Collection.
func (s *Service) CollectionsOf(ctx context.Context, owner, name string) ([]*ent.Collection, error) {
	found, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Collection, error) {
		if name == "" {
			return readable(ctx, r)
		}
		return readable(ctx, r, called(name))
	})
	return slices.DeleteFunc(found, func(c *ent.Collection) bool { return content.Slug(c.Owner, c.Owner) != content.Slug(owner, owner) }), err
}

func readable(ctx context.Context, r *store.Reader, where ...predicate.Collection) ([]*ent.Collection, error) {
	all, err := r.Collections(ctx, where...)
	return slices.DeleteFunc(all, func(c *ent.Collection) bool { return !mayRead(ctx, c) }), err
}

func called(name string) predicate.Collection {
	slug := content.Slug(name, "")
	id, _ := uuid.Parse(name) // no collection has the nil UUID
	return collection.Or(collection.ID(id), collection.SlugIn(name, slug), collection.NameSlug(slug))
}

// find prefers the collection whose slug is the name, since only slugs are unique.
func find(ctx context.Context, r *store.Reader, name string) (*ent.Collection, error) {
	found, err := readable(ctx, r, called(name))
	return prefer(found, hasSlug(name), ownedBy(auth.From(ctx)), func(*ent.Collection) bool { return true }), err
}

func hasSlug(name string) func(*ent.Collection) bool {
	return func(c *ent.Collection) bool { return c.Slug == name || c.Slug == content.Slug(name, name) }
}

func ownedBy(caller auth.Caller) func(*ent.Collection) bool {
	return func(c *ent.Collection) bool { return c.OwnerID == caller.ID() }
}

// prefer gives the first collection to pass the earliest test that any passes, or nil.
func prefer(collections []*ent.Collection, tests ...func(*ent.Collection) bool) *ent.Collection {
	for _, test := range tests {
		if i := slices.IndexFunc(collections, test); i >= 0 {
			return collections[i]
		}
	}
	return nil
}

// CheckCollectionName refuses a name that could not be part of an address.
func CheckCollectionName(name string) error {
	err := content.CheckName("the collection's name", name)
	if err == nil && content.Slug(name, "") == "" {
		err = fault.Reason("the collection's name %q has no letter or digit", name)
	}
	return fault.Input(err)
}

// CheckTexts checks a collection's description and licence.
func CheckTexts(description, license string) error {
	for _, text := range []string{description, license} {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) || utf8.RuneCountInString(text) > MaxTextLength {
			return fault.New(fault.BadInput, "A description or a licence must be UTF-8 text of up to %d characters.", MaxTextLength)
		}
	}
	return nil
}

// CollectionChanges names what is to change in a collection; nil leaves a value as it is.
type CollectionChanges struct {
	Name, Description, License *string
	Public                     *bool
	// SharedWith names sites, and OwnerID a user or a token.
	SharedWith []uuid.UUID
	OwnerID    *uuid.UUID
}

// UpdateCollection changes a collection.
func (s *Service) UpdateCollection(ctx context.Context, id uuid.UUID, set CollectionChanges) (*ent.Collection, error) {
	return store.Update(ctx, s.store, func(tx *store.Tx) (*ent.Collection, error) {
		c, err := changeable(ctx, &tx.Reader, id)
		if err != nil {
			return nil, err
		}
		if set.Public != nil && *set.Public != c.Public {
			// The next run would undo it, and might so publish what was taken down.
			if err := refuseMirror(ctx, &tx.Reader, c, "Set public in the configuration file."); err != nil {
				return nil, err
			}
		}
		c.Name = strings.TrimSpace(*cmp.Or(set.Name, &c.Name))
		c.NameSlug, c.Public = content.Slug(c.Name, ""), *cmp.Or(set.Public, &c.Public)
		c.Description, c.License = *cmp.Or(set.Description, &c.Description), *cmp.Or(set.License, &c.License)
		err = cmp.Or(CheckCollectionName(c.Name), CheckTexts(c.Description, c.License),
			share(ctx, tx, c, set.SharedWith), handOver(ctx, tx, c, set.OwnerID))
		if err != nil {
			return nil, err
		}
		auth.Audit(ctx, tx, "collection.changed", id, c.Name)
		return c, tx.SaveCollection(ctx, c)
	})
}

func share(ctx context.Context, tx *store.Tx, c *ent.Collection, sites []uuid.UUID) error {
	if sites == nil {
		return nil
	}
	c.SharedWith = content.SortedIDs(sites)
	return store.InBatches(c.SharedWith, func(ids []uuid.UUID) error {
		known, err := tx.Site.Query().Where(site.IDIn(ids...)).Count(ctx)
		if err == nil && known < len(ids) {
			err = fault.New(fault.BadInput, "A collection can be shared only with registered sites.")
		}
		return err
	})
}

func handOver(ctx context.Context, tx *store.Tx, c *ent.Collection, ownerID *uuid.UUID) error {
	if ownerID == nil {
		return nil
	}
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	c.OwnerID = *ownerID
	if user, err := tx.User.Get(ctx, *ownerID); err == nil {
		c.Owner = user.Name
		return nil
	} else if !ent.IsNotFound(err) {
		return err
	}
	token, err := tx.Credential.Query().Where(credential.ID(*ownerID), credential.KindEQ(credential.KindToken)).Only(ctx)
	if err != nil {
		return cmp.Or(ent.MaskNotFound(err), fault.New(fault.BadInput, "The owner must be a user or a token."))
	}
	c.Owner = token.Name
	return nil
}

// Changeable gives a collection that the caller may change, or the reason why it may not.
func (s *Service) Changeable(ctx context.Context, id uuid.UUID) (*ent.Collection, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*ent.Collection, error) { return changeable(ctx, r, id) })
}

// changeable tells a caller who may not read a collection that it does not exist.
func changeable(ctx context.Context, r *store.Reader, id uuid.UUID) (*ent.Collection, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	found, err := readable(ctx, r, collection.ID(id))
	switch {
	case err != nil || len(found) == 0:
		return nil, cmp.Or(err, errNoCollection)
	case found[0].Followed:
		return nil, errFollowed(found[0])
	case !MayChange(ctx, found[0]):
		return nil, fault.New(fault.Forbidden, "Only its owner and editors may change the collection %q.", found[0].Name)
	}
	return found[0], nil
}

// DeleteCollection withdraws a collection at once, and has a worker erase its records.
func (s *Service) DeleteCollection(ctx context.Context, id uuid.UUID) error {
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		c, err := changeable(ctx, &tx.Reader, id)
		if err != nil {
			return err
		}
		auth.Audit(ctx, tx, "collection.deleted", id, c.Name)
		return s.Withdraw(ctx, tx, id)
	})
}

// purge leaves a tombstone for each record of a deleted collection, unless the hub brings it back meanwhile.
func (s *Service) purge(ctx context.Context, lease *queue.Lease) (err error) {
	for id, more := lease.Consumer.ID, true; more && err == nil; {
		err = lease.InTx(ctx, func(tx *store.Tx) error {
			deleted, deletedErr := tx.Collection.Query().Where(collection.ID(id), collection.Deleted(true)).Exist(ctx)
			rows, err := store.RecordHeads(ctx, liveAfter(&tx.Reader, id, 0))
			more = deleted && len(rows) > 0
			if err != nil || !more {
				if deletedErr != nil {
					return deletedErr
				}
				if err != nil {
					return err
				}
				return s.queues.Remove(ctx, tx, id)
			}
			writes := make([]store.RecordWrite, len(rows))
			for i, row := range rows {
				writes[i] = store.Removal(row)
			}
			return tx.SaveRecords(ctx, id, writes)
		})
	}
	return err
}

// liveAfter queries the next batch of a collection's records.
func liveAfter(r *store.Reader, collectionID uuid.UUID, after int64) *ent.RecordQuery {
	return r.Record.Query().Where(store.RecordsOf(collectionID, false), record.IDGT(after)).
		Order(record.ByID()).Limit(store.BatchSize)
}
