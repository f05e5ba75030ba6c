package records

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A FeedPage is one page of a collection's part of the feed.
type FeedPage struct {
	// Collection is nil if it is Withdrawn from the caller, or was never here.
	Collection *store.Collection
	Withdrawn  bool
	Changes    []Change
	HasMore    bool
	// End is where to continue, and Head how far the feed had come when the page was read.
	End, Head editorial.Mark
}

// A Change is a record at its latest position. Record is nil once it is deleted.
type Change struct {
	ID       uuid.UUID
	Position int64
	Record   *Record
}

// Changes gives a collection's records that have changed after a cursor, oldest change first.
func (s *Service) Changes(ctx context.Context, id uuid.UUID, q editorial.FeedQuery) (*FeedPage, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*FeedPage, error) {
		after, head, err := q.Span(ctx, r)
		if err != nil {
			return nil, err
		}
		page := &FeedPage{}
		if page.Head, err = editorial.MarkAt(ctx, r, head); err != nil {
			return nil, err
		}
		page.End = page.Head
		c, err := r.CollectionByID(ctx, id)
		if errors.Is(err, store.ErrNoCollection) {
			return page, nil
		}
		if err != nil || !mayRead(ctx, c) {
			page.Withdrawn = err == nil && c.Position > 0
			return page, err
		}
		rows, more, err := r.RecordChanges(ctx, after, q.First, id)
		page.Collection, page.HasMore = c, more
		for _, row := range rows {
			change := Change{ID: row.UUID, Position: row.Position}
			if !row.Deleted {
				change.Record = Present(ctx, row, c)
			}
			page.Changes, after = append(page.Changes, change), row.Position
		}
		if more && err == nil {
			page.End, err = editorial.MarkAt(ctx, r, after)
		}
		return page, err
	})
}
