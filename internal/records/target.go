package records

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Target gives the collection that the caller means by a name in an upload: its own, else
// another's that it names exactly, else a new one, which stays unseen until Open.
func Target(ctx context.Context, tx *store.Tx, name string) (*store.Collection, error) {
	name = strings.TrimSpace(name)
	if err := CheckCollectionName(name); err != nil {
		return nil, err
	}
	caller := auth.From(ctx)
	found, err := tx.CollectionsCalled(ctx, name)
	if err != nil {
		return nil, err
	}
	found = slices.DeleteFunc(found, func(c *store.Collection) bool { return !caller.Reaches(&c.ID) })
	if caller.CollectionID != nil {
		if len(found) == 0 || !MayChange(ctx, found[0]) || found[0].Slug == "" {
			return nil, fault.New(fault.Forbidden, "This token may upload to its own collection only.")
		}
		return found[0], refuseMirror(ctx, &tx.Reader, found[0], changeAtSource)
	}
	slices.SortStableFunc(found, func(a, b *store.Collection) int { return a.CreatedAt.Compare(b.CreatedAt) })
	open := slices.DeleteFunc(slices.Clone(found), func(c *store.Collection) bool { return c.Slug == "" || !MayChange(ctx, c) })
	c := cmp.Or(prefer(open, ownedBy(caller), isNamedExactly(name)), prefer(found, ownedBy(caller)))
	if c == nil && caller.ID() == uuid.Nil {
		if c, err = handedOver(ctx, tx, open); err != nil {
			return nil, err
		}
	}
	if c != nil {
		return c, refuseMirror(ctx, &tx.Reader, c, changeAtSource)
	}
	if c := prefer(found, func(c *store.Collection) bool { return c.Followed && mayRead(ctx, c) }); c != nil {
		return nil, errFollowed(c)
	}
	if uuid.Validate(name) == nil {
		return nil, fault.New(fault.NotFound, "There is no collection with that UUID to which you may upload.")
	}
	return tx.CreateCollection(ctx, store.Collection{Name: name, NameSlug: content.Slug(name, ""), OwnerID: caller.ID(), Owner: caller.Name})
}

// isNamedExactly holds for a collection's UUID, and for its slug unless that is just its name,
// which two people may well choose without knowing of each other.
func isNamedExactly(given string) func(*store.Collection) bool {
	id, _ := uuid.Parse(given) // no collection has the nil UUID
	return func(c *store.Collection) bool {
		return c.ID == id || c.Slug == given && store.Fold(given) != store.Fold(c.Name)
	}
}

// handedOver gives the first collection that commands or importers have filled before, or
// nil. They go on filling it after a person has become its owner.
func handedOver(ctx context.Context, tx *store.Tx, collections []*store.Collection) (*store.Collection, error) {
	for _, c := range collections {
		filled, err := tx.Ticket.Query().Where(ticket.CollectionID(c.ID), ticket.OwnerID(uuid.Nil)).Exist(ctx)
		if filled || err != nil {
			return c, err
		}
	}
	return nil, nil
}
