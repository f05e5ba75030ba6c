package feed

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// MaxWait bounds a long poll.
const MaxWait = 60 * time.Second

// A Service tells callers where they stand in the feed, within their rights, and lets them wait for it.
type Service struct {
	store       *store.Store
	waiting     context.Context
	stopWaiting context.CancelFunc
}

// New makes the service.
func New(st *store.Store) *Service {
	s := &Service{store: st}
	s.waiting, s.stopWaiting = context.WithCancel(context.Background())
	return s
}

// StopWaiting ends present and future long polls and subscriptions, so that the server can shut down.
func (s *Service) StopWaiting() { s.stopWaiting() }

// UntilStopped gives a context that also ends at StopWaiting.
func (s *Service) UntilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	forget := context.AfterFunc(s.waiting, cancel)
	return ctx, func() {
		forget()
		cancel()
	}
}

// Head gives the mark of the latest change.
func (s *Service) Head(ctx context.Context) (Mark, error) {
	return store.View(ctx, s.store, func(r *store.Reader) (Mark, error) {
		head, _, err := r.Head(ctx)
		if err != nil {
			return Mark{}, err
		}
		return MarkAt(ctx, r, head)
	})
}

// AwaitBeyond returns once the feed has moved past a position, or ctx has ended.
func (s *Service) AwaitBeyond(ctx context.Context, position int64) { s.store.WaitBeyond(ctx, position) }

// Await returns when Nodes would list something or one of the query's collections has changed, or after wait.
func (s *Service) Await(ctx context.Context, q Query, wait time.Duration) error {
	if wait > MaxWait {
		return fault.New(fault.LimitExceeded, "wait is %.0f seconds; the limit is %.0f.", wait.Seconds(), MaxWait.Seconds())
	}
	waiting, stop := context.WithTimeout(ctx, wait)
	defer stop()
	defer context.AfterFunc(s.waiting, stop)()
	err := Follow(waiting, s.store, Follower{Step: func() (int64, error) {
		return store.View(ctx, s.store, func(r *store.Reader) (int64, error) {
			after, head, err := q.span(ctx, r)
			if err != nil || after == head {
				return head, err
			}
			found, err := q.hasChanges(ctx, r, after)
			if found {
				stop()
			}
			return head, err
		})
	}})
	if err != nil {
		return err
	}
	return ctx.Err()
}

func (q Query) hasChanges(ctx context.Context, r *store.Reader, after int64) (bool, error) {
	_, found, err := r.Changes(ctx, q.nodeFilter(ctx, after), 0, false)
	if err != nil || found || len(q.CollectionIDs) == 0 {
		return found, err
	}
	changed, readable, err := collectionChanges(ctx, r, after, q.CollectionIDs...)
	if err != nil || changed > 0 || len(readable) == 0 {
		return changed > 0, err
	}
	return r.HasRecordChanges(ctx, after, readable...)
}

// collectionChanges counts the collections that have themselves changed after a position, and gives
// those that the caller may read. Of any other, only a change in who may read it counts.
func collectionChanges(ctx context.Context, r *store.Reader, after int64, ids ...uuid.UUID) (changed int, readable []uuid.UUID, _ error) {
	collections, err := r.CollectionsByID(ctx, ids...)
	for _, c := range collections {
		position := c.AccessPosition
		if auth.From(ctx).Reads(c) {
			position = c.Position
			readable = append(readable, c.ID)
		}
		if position > after {
			changed++
		}
	}
	return changed, readable, err
}

// A Cursor is a place in the whole feed, or in one term's or collection's part of it.
type Cursor struct {
	TermID, CollectionID *uuid.UUID
	// After is empty for the beginning.
	After string
}

// Backlog counts the changes that lie after each cursor.
func (s *Service) Backlog(ctx context.Context, cursors []Cursor) ([]int, error) {
	return eachCursor(ctx, s.store, cursors, func(r *store.Reader, head int64, c Cursor) (int, error) {
		after, err := PositionOf(ctx, r, c.After, head)
		if err != nil || after == head {
			return 0, err
		}
		if c.CollectionID == nil {
			return r.CountChanges(ctx, Query{TermID: c.TermID}.nodeFilter(ctx, after))
		}
		changed, readable, err := collectionChanges(ctx, r, after, *c.CollectionID)
		if err != nil || len(readable) == 0 {
			return changed, err
		}
		records, err := r.CountRecordChanges(ctx, after, readable...)
		return changed + records, err
	})
}

// LastShared gives for each cursor the last mark in its history that this server
// has too. That is the cursor's own, unless the server has been restored.
func (s *Service) LastShared(ctx context.Context, cursors []string) ([]Mark, error) {
	return eachCursor(ctx, s.store, cursors, func(r *store.Reader, head int64, cursor string) (Mark, error) {
		position, err := lastShared(ctx, r, cursor, head)
		if err != nil {
			return Mark{}, err
		}
		return MarkAt(ctx, r, position)
	})
}

func eachCursor[C, T any](ctx context.Context, st *store.Store, cursors []C, answer func(r *store.Reader, head int64, cursor C) (T, error)) ([]T, error) {
	if err := store.CheckPageSize("The number of cursors", len(cursors)); err != nil {
		return nil, err
	}
	return store.View(ctx, st, func(r *store.Reader) ([]T, error) {
		head, _, err := r.Head(ctx)
		answers := make([]T, len(cursors))
		for i := 0; i < len(cursors) && err == nil; i++ {
			answers[i], err = answer(r, head, cursors[i])
		}
		return answers, err
	})
}
