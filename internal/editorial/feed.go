package editorial

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// MaxWait bounds a long poll.
const MaxWait = 60 * time.Second

// A FeedCursor is a place in the whole feed, or in one term's or collection's part of it.
type FeedCursor struct {
	TermID, CollectionID *uuid.UUID
	// After is empty for the beginning.
	After string
}

// A FeedQuery asks for one page of the feed.
type FeedQuery struct {
	FeedCursor
	// IDs, unless nil, keeps only these nodes.
	IDs []uuid.UUID
	// Seen is the furthest cursor that the caller has had. It is checked as After is.
	Seen  string
	First int
	// Content asks for the nodes themselves.
	Content bool
	// KnownTypes, unless nil, are the only types that the caller can read.
	KnownTypes []string
	// CollectionIDs name the collections whose changes also end a wait.
	CollectionIDs []uuid.UUID
}

// A Mark is a place in the feed.
type Mark struct {
	Cursor   string
	Position int64
}

// A FeedPage is one page of the feed.
type FeedPage struct {
	Changes []Change
	HasMore bool
	// End is where to continue, and Head how far the feed had come when the page was read.
	End, Head Mark
}

// A Change is an item at its latest position.
type Change struct {
	store.Change
	// Node is nil if it was not asked for, or if the caller may not see it.
	Node *Node
	// MissingType, if set, is why Node is nil: the caller does not know that type.
	MissingType *string
}

// Span checks the query, and gives the position of its cursor and the feed's head.
func (q *FeedQuery) Span(ctx context.Context, r *store.Reader) (after, head int64, err error) {
	if err := cmp.Or(store.CheckPageSize("first", q.First), store.CheckPageSize("The number of ids", max(len(q.IDs), len(q.CollectionIDs)))); err != nil {
		return 0, 0, err
	}
	if head, _, err = r.Head(ctx); err != nil {
		return 0, 0, err
	}
	if q.Seen != q.After {
		if _, err := r.PositionOf(ctx, q.Seen, head); err != nil {
			return 0, 0, err
		}
	}
	after, err = r.PositionOf(ctx, q.After, head)
	return after, head, err
}

func (q *FeedQuery) filter(ctx context.Context, r *store.Reader) (f store.FeedFilter, head int64, err error) {
	after, head, err := q.Span(ctx, r)
	return store.FeedFilter{After: after, TermID: q.TermID, IDs: q.IDs, Drafts: isEditor(ctx)}, head, err
}

// Changes gives the items that have changed after a cursor, oldest change first.
func (s *Service) Changes(ctx context.Context, q FeedQuery) (*FeedPage, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (*FeedPage, error) {
		filter, head, err := q.filter(ctx, r)
		if err != nil {
			return nil, err
		}
		changes, more, err := r.Changes(ctx, filter, q.First, q.Content)
		if err != nil {
			return nil, err
		}
		page := &FeedPage{Changes: make([]Change, len(changes)), HasMore: more}
		end := filter.After
		for i, change := range changes {
			page.Changes[i].Change, end = change, change.Position
		}
		if page.Head, err = MarkAt(ctx, r, head); err != nil {
			return nil, err
		}
		page.End = page.Head
		if more {
			page.End, err = MarkAt(ctx, r, end)
		}
		if err == nil && q.Content {
			err = s.loadContent(ctx, r, page.Changes, q.KnownTypes)
		}
		return page, err
	})
}

// MarkAt gives the place at a position.
func MarkAt(ctx context.Context, r *store.Reader, position int64) (Mark, error) {
	cursor, err := r.CursorAt(ctx, position)
	return Mark{Cursor: cursor, Position: position}, err
}

func (s *Service) loadContent(ctx context.Context, r *store.Reader, changes []Change, knownTypes []string) error {
	var ids []uuid.UUID
	for _, change := range changes {
		if change.Term == nil && change.State != store.LeftTerm {
			ids = append(ids, change.ID)
		}
	}
	nodes, err := s.load(ctx, r, ids)
	known := map[string]bool{}
	for _, name := range knownTypes {
		known[name] = true
	}
	for i := range changes {
		change := &changes[i]
		if change.Term != nil {
			continue
		}
		change.Node = nodes[change.ID]
		if change.Node != nil && knownTypes != nil {
			if missing := change.Node.Restrict(known); missing != "" {
				change.Node, change.MissingType = nil, &missing
			}
		}
	}
	return err
}

// AwaitChanges returns when Changes would list something, or after wait.
func (s *Service) AwaitChanges(ctx context.Context, q FeedQuery, wait time.Duration) error {
	if wait > MaxWait {
		return fault.New(fault.LimitExceeded, "wait is %.0f seconds; the limit is %.0f.", wait.Seconds(), MaxWait.Seconds())
	}
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	defer context.AfterFunc(s.waiting, cancel)()
	for waiting.Err() == nil {
		var head int64
		found, err := store.View(ctx, s.store, func(r *store.Reader) (found bool, err error) {
			var filter store.FeedFilter
			filter, head, err = q.filter(ctx, r)
			if err == nil && filter.After < head {
				_, found, err = r.Changes(ctx, filter, 0, false)
				if err == nil && !found && len(q.CollectionIDs) > 0 {
					found, err = collectionsChanged(ctx, r, q.CollectionIDs, filter.After)
				}
			}
			return found, err
		})
		if found || err != nil {
			return err
		}
		s.store.WaitBeyond(waiting, head)
	}
	return ctx.Err()
}

// StopWaiting ends present and future long polls, so that the server can shut down.
func (s *Service) StopWaiting() { s.stopWaiting() }

// CountChanges counts the changes that lie after each cursor.
func (s *Service) CountChanges(ctx context.Context, cursors []FeedCursor) ([]int, error) {
	return eachCursor(ctx, s, cursors, func(r *store.Reader, head int64, c FeedCursor) (int, error) {
		after, err := r.PositionOf(ctx, c.After, head)
		if err != nil || after == head {
			return 0, err
		}
		if c.CollectionID != nil {
			return countCollectionChanges(ctx, r, *c.CollectionID, after)
		}
		return r.CountChanges(ctx, store.FeedFilter{After: after, TermID: c.TermID, Drafts: isEditor(ctx)})
	})
}

// LastShared gives for each cursor the last place in its history that this server
// has too. That is the cursor's own place, unless the server has been restored.
func (s *Service) LastShared(ctx context.Context, cursors []string) ([]Mark, error) {
	return eachCursor(ctx, s, cursors, func(r *store.Reader, head int64, cursor string) (Mark, error) {
		position, err := r.LastShared(ctx, cursor, head)
		if err != nil {
			return Mark{}, err
		}
		return MarkAt(ctx, r, position)
	})
}

func eachCursor[C, T any](ctx context.Context, s *Service, cursors []C, answer func(r *store.Reader, head int64, cursor C) (T, error)) ([]T, error) {
	if err := store.CheckPageSize("The number of cursors", len(cursors)); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]T, error) {
		head, _, err := r.Head(ctx)
		answers := make([]T, len(cursors))
		for i := 0; i < len(cursors) && err == nil; i++ {
			answers[i], err = answer(r, head, cursors[i])
		}
		return answers, err
	})
}
