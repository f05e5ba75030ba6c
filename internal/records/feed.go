package records

import (
	"context"
	"errors"

	"github.com/google/uuid"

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
