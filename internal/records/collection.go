package records

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// MaxTextLength is in characters, for a description or a licence.
	MaxTextLength = 10_000

	purgeQueue = "collection_purge"
)

// Collections lists those that the caller may read, by slug.
func (s *Service) Collections(ctx context.Context) ([]*store.Collection, error) {
	return store.View(ctx, s.store, func(r *store.Reader) ([]*store.Collection, error) { return readable(ctx, r, "") })
}

// CollectionPage is Collections a page at a time.
func (s *Service) CollectionPage(ctx context.Context, first int, after string) (store.Page[*store.Collection], error) {
	all, err := s.Collections(ctx)
	if err != nil {
		return store.Page[*store.Collection]{}, err
	}
	return store.SlicePage(all, func(c *store.Collection) string { return c.Slug }, first, after)
}

// Collection finds one by its UUID, slug or name. It is nil if the caller may read none such.
func (s *Service) Collection(ctx context.Context, name string) (*store.Collection, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*store.Collection, error) { return find(ctx, r, name) })
}

// CollectionsOf lists the readable collections of the owners with a name.
// Unless it is empty, name picks among them as it does for Collection.
func (s *Service) CollectionsOf(ctx context.Context, owner, name string) ([]*store.Collection, error) {
	found, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Collection, error) { return readable(ctx, r, name) })
	return slices.DeleteFunc(found, func(c *store.Collection) bool { return content.Slug(c.Owner, c.Owner) != content.Slug(owner, owner) }), err
}

// readable lists the collections that the caller may read: those with a UUID, slug or name, or for "" all.
func readable(ctx context.Context, r *store.Reader, name string) (all []*store.Collection, err error) {
	if name == "" {
		all, err = r.Collections(ctx)
	} else {
		all, err = r.CollectionsCalled(ctx, name)
	}
	return slices.DeleteFunc(all, func(c *store.Collection) bool { return !mayRead(ctx, c) }), err
}

// find prefers the collection whose slug is the name, since only slugs are unique.
func find(ctx context.Context, r *store.Reader, name string) (*store.Collection, error) {
	if name == "" {
		return nil, nil
	}
	found, err := readable(ctx, r, name)
	return prefer(found, hasSlug(name), ownedBy(auth.From(ctx)), func(*store.Collection) bool { return true }), err
}

func hasSlug(name string) func(*store.Collection) bool {
	return func(c *store.Collection) bool { return c.Slug == name || c.Slug == content.Slug(name, name) }
}

func ownedBy(caller auth.Caller) func(*store.Collection) bool {
	return func(c *store.Collection) bool { return c.OwnerID == caller.ID() }
}

// prefer gives the first collection to pass the earliest test that any passes, or nil.
func prefer(collections []*store.Collection, tests ...func(*store.Collection) bool) *store.Collection {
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
func (s *Service) UpdateCollection(ctx context.Context, id uuid.UUID, set CollectionChanges) (*store.Collection, error) {
	return store.Update(ctx, s.store, func(tx *store.Tx) (*store.Collection, error) {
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
		before := *c
		c.Name = strings.TrimSpace(*cmp.Or(set.Name, &c.Name))
		c.NameSlug, c.Public = content.Slug(c.Name, ""), *cmp.Or(set.Public, &c.Public)
		c.Description, c.License = *cmp.Or(set.Description, &c.Description), *cmp.Or(set.License, &c.License)
		err = cmp.Or(CheckCollectionName(c.Name), CheckTexts(c.Description, c.License),
			share(ctx, tx, c, set.SharedWith), handOver(ctx, tx, c, set.OwnerID))
		if err != nil {
			return nil, err
		}
		if err := auditChanges(ctx, tx, &before, c); err != nil {
			return nil, err
		}
		return c, tx.SaveCollection(ctx, c)
	})
}

func share(ctx context.Context, tx *store.Tx, c *store.Collection, sites []uuid.UUID) error {
	if sites == nil {
		return nil
	}
	registered, err := tx.Site.Query().IDs(ctx)
	if err != nil {
		return err
	}
	shared := []uuid.UUID{}
	for _, id := range content.SortedIDs(sites) {
		switch {
		case slices.Contains(registered, id):
			shared = append(shared, id)
		case !slices.Contains(c.SharedWith, id): // else it has been removed since
			return fault.New(fault.BadInput, "A collection can be shared only with registered sites.")
		}
	}
	c.SharedWith = shared
	return nil
}

func handOver(ctx context.Context, tx *store.Tx, c *store.Collection, ownerID *uuid.UUID) error {
	if ownerID == nil {
		return nil
	}
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	// The new owner reads the private fields, which an editor may not.
	if *ownerID != c.OwnerID && !SeesPrivate(ctx, c.OwnerID) && !auth.From(ctx).Is(auth.Admin) {
		return fault.New(fault.Forbidden, "Only its owner or an administrator may give a collection another owner.")
	}
	c.OwnerID = *ownerID
	if user, err := tx.User.Get(ctx, *ownerID); err == nil {
		c.Owner = user.Name
		return nil
	} else if !ent.IsNotFound(err) {
		return err
	}
	token, err := tx.Credential.Query().Where(credential.ID(*ownerID), credential.KindEQ(credential.KindToken), credential.UserIDIsNil()).Only(ctx)
	if err != nil {
		return cmp.Or(ent.MaskNotFound(err), fault.New(fault.BadInput, "The owner must be a user or a token."))
	}
	c.Owner = token.Name
	return nil
}

// Changeable gives a collection that the caller may change, or the reason why it may not.
func (s *Service) Changeable(ctx context.Context, id uuid.UUID) (*store.Collection, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*store.Collection, error) { return changeable(ctx, r, id) })
}

// changeable tells a caller who may not read a collection that it does not exist.
func changeable(ctx context.Context, r *store.Reader, id uuid.UUID) (*store.Collection, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	c, err := r.CollectionByID(ctx, id)
	switch {
	case err != nil || !mayRead(ctx, c):
		return nil, cmp.Or(err, store.ErrNoCollection)
	case c.Followed:
		return nil, errFollowed(c)
	case !MayChange(ctx, c):
		return nil, fault.New(fault.Forbidden, "Only its owner and editors may change the collection %q.", c.Name)
	}
	return c, nil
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
			c, err := tx.CollectionByID(ctx, id)
			if err != nil {
				return err
			}
			rows, err := tx.LiveRecordHeads(ctx, id, 0, store.BatchSize)
			if err != nil {
				return err
			}
			more = c.Deleted && len(rows) > 0
			if c.Deleted && !more {
				if err := tx.EmptyTombstones(ctx, id); err != nil {
					return err
				}
			}
			if !more {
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
