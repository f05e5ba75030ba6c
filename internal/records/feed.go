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
	Purged   bool
}

// Changes gives a collection's records that have changed after a cursor, oldest change first.
func (s *Service) Changes(ctx context.Context, id uuid.UUID, q feed.Query) (*FeedPage, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*FeedPage, error) {
		c, err := r.CollectionByID(ctx, id)
		if err != nil && !errors.Is(err, store.ErrNoCollection) {
			return nil, err
		}
		rows, err := feed.Records(ctx, r, q, c)
		if err != nil {
			return nil, err
		}
		purged, err := purgedAmong(ctx, r, rows.Changes)
		page := &FeedPage{Page: feed.MapPage(rows, func(row *store.Record) Change {
			change := Change{ID: row.UUID, Position: row.Position, Purged: purged[row.UUID]}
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

func purgedAmong(ctx context.Context, r *store.Reader, rows []*store.Record) (map[uuid.UUID]bool, error) {
	var deleted []uuid.UUID
	for _, row := range rows {
		if row.Deleted {
			deleted = append(deleted, row.UUID)
		}
	}
	return r.KnownPurges(ctx, deleted)
}

// Purged lists the records of some collections that have been erased for good. A site
// may hold copies of a collection that it can no longer read, so that is not asked.
func (s *Service) Purged(ctx context.Context, collectionIDs []uuid.UUID) ([]uuid.UUID, error) {
	if !auth.From(ctx).Is(auth.Site) {
		if err := auth.Require(ctx, auth.Editor); err != nil {
			return nil, err
		}
	}
	if err := store.CheckPageSize("The number of collections", len(collectionIDs)); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]uuid.UUID, error) { return r.PurgedRecords(ctx, collectionIDs) })
}
