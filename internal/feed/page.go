package feed

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Query asks for the changes after a cursor.
type Query struct {
	// After is empty for the beginning. Seen is the furthest cursor that the caller has had, and is checked as After is.
	After, Seen string
	First       int
	// TermID keeps the nodes that have or had a term, and IDs, unless nil, these nodes.
	TermID *uuid.UUID
	IDs    []uuid.UUID
	// CollectionIDs name the collections whose changes also end a wait.
	CollectionIDs []uuid.UUID
}

// A Page has some changes, oldest first.
type Page[T any] struct {
	Changes []T
	HasMore bool
	// End is where to continue, and Head how far the feed had come when the page was read.
	End, Head Mark
}

// MapPage gives the same page with each change converted.
func MapPage[From, To any](page Page[From], convert func(From) To) Page[To] {
	changes := make([]To, len(page.Changes))
	for i, change := range page.Changes {
		changes[i] = convert(change)
	}
	return Page[To]{Changes: changes, HasMore: page.HasMore, End: page.End, Head: page.Head}
}

// Nodes reads a page of nodes and terms. With forContent it lists no more nodes than should be loaded at once.
func Nodes(ctx context.Context, r *store.Reader, q Query, forContent bool) (Page[store.Change], error) {
	return readPage(ctx, r, q, func(c store.Change) int64 { return c.Position }, func(after int64) ([]store.Change, bool, error) {
		return r.Changes(ctx, q.nodeFilter(ctx, after), q.First, forContent)
	})
}

// Records reads a page of a collection's records and tombstones. It is empty
// if the collection is nil, or one that the caller may not read.
func Records(ctx context.Context, r *store.Reader, q Query, c *store.Collection) (Page[*store.Record], error) {
	return readPage(ctx, r, q, func(row *store.Record) int64 { return row.Position }, func(after int64) ([]*store.Record, bool, error) {
		if c == nil || !auth.From(ctx).Reads(c) {
			return nil, false, nil
		}
		return r.RecordChanges(ctx, after, q.First, c.ID)
	})
}

func readPage[T any](ctx context.Context, r *store.Reader, q Query, positionOf func(T) int64, list func(after int64) ([]T, bool, error)) (page Page[T], _ error) {
	end, head, err := q.span(ctx, r)
	if err != nil {
		return page, err
	}
	if page.Changes, page.HasMore, err = list(end); err != nil {
		return page, err
	}
	page.Head, err = MarkAt(ctx, r, head)
	if err != nil || !page.HasMore {
		page.End = page.Head // past all that the query leaves out
		return page, err
	}
	if n := len(page.Changes); n > 0 {
		end = positionOf(page.Changes[n-1])
	}
	page.End, err = MarkAt(ctx, r, end)
	return page, err
}

// span checks the query, and gives the position of its cursor and the feed's head.
func (q Query) span(ctx context.Context, r *store.Reader) (after, head int64, err error) {
	if err := cmp.Or(store.CheckPageSize("first", q.First), store.CheckPageSize("The number of ids", max(len(q.IDs), len(q.CollectionIDs)))); err != nil {
		return 0, 0, err
	}
	if head, _, err = r.Head(ctx); err != nil {
		return 0, 0, err
	}
	if q.Seen != q.After {
		if _, err := PositionOf(ctx, r, q.Seen, head); err != nil {
			return 0, 0, err
		}
	}
	after, err = PositionOf(ctx, r, q.After, head)
	return after, head, err
}

func (q Query) nodeFilter(ctx context.Context, after int64) store.FeedFilter {
	return store.FeedFilter{After: after, TermID: q.TermID, IDs: q.IDs, Drafts: auth.From(ctx).Is(auth.Editor)}
}
