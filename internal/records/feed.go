package records

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A FeedPage is one page of a collection's part of the feed.
type FeedPage struct {
	feed.Page[Change]
	// Collection is nil if it is Withdrawn from the caller, or was never here.
	Collection *store.Collection
	Withdrawn  bool
}

// A Change is a record at its latest position. Record is nil once it is deleted.
type Change struct {
	ID       uuid.UUID
	Position int64
	Record   *Record
}

// Changes gives a collection's records that have changed after a cursor, oldest change first.
func (s *Service) Changes(ctx context.Context, id uuid.UUID, q feed.Query) (*FeedPage, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*FeedPage, error) {
		c, err := r.CollectionByID(ctx, id)
		if err != nil && !errors.Is(err, store.ErrNoCollection) {
			return nil, err
		}
		rows, err := feed.Records(ctx, r, q, c)
		page := &FeedPage{Page: feed.MapPage(rows, func(row *store.Record) Change {
			change := Change{ID: row.UUID, Position: row.Position}
			if !row.Deleted {
				change.Record = Present(ctx, row, c)
			}
			return change
		})}
		switch {
		case c == nil:
		case mayRead(ctx, c):
			page.Collection = c
		default:
			page.Withdrawn = c.Position > 0
		}
		return page, err
	})
}

// A nextChange is all that the result of NextChange depends on.
type nextChange struct {
	// credentialID is a token's before its user's, since the token may reach less.
	collectionID, credentialID uuid.UUID
	after                      string
	role                       auth.Role
}

// NextChange is Changes for a page of one, in a collection that the caller must be allowed
// to read. Callers with the same rights share it, and must not change it.
func (s *Service) NextChange(ctx context.Context, id uuid.UUID, after string) (*FeedPage, error) {
	caller := auth.From(ctx)
	key := nextChange{id, *cmp.Or(caller.TokenID, caller.SiteID, caller.UserID, &uuid.Nil), after, caller.Role}
	return s.nextChanges.Read(s.store, key, func() (*FeedPage, error) {
		page, err := s.Changes(context.WithoutCancel(ctx), id, feed.Query{After: after, First: 1})
		if err == nil && page.Collection == nil {
			return nil, store.ErrNoCollection
		}
		return page, err
	})
}
