package store

import (
	"context"
	"sync"
)

// A headWatcher lets any number of callers wait for the feed to move.
type headWatcher struct {
	mu       sync.Mutex
	position int64
	moved    chan struct{}
}

func newHeadWatcher(position int64) *headWatcher {
	return &headWatcher{position: position, moved: make(chan struct{})}
}

func (w *headWatcher) advance(position int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if position > w.position {
		close(w.moved)
		w.position, w.moved = position, make(chan struct{})
	}
}

// WaitBeyond returns true once the feed's head is past position, or false when ctx ends.
func (s *Store) WaitBeyond(ctx context.Context, position int64) bool {
	for ctx.Err() == nil {
		s.head.mu.Lock()
		head, moved := s.head.position, s.head.moved
		s.head.mu.Unlock()
		if head > position {
			return true
		}
		select {
		case <-moved:
		case <-ctx.Done():
		}
	}
	return false
}

func (s *Store) watchHead(ctx context.Context) {
	client := s.client(s.readers)
	s.watch(ctx, func() {
		// A failed read is made up for by the next.
		if feed, err := client.Feed.Get(context.WithoutCancel(ctx), feedID); err == nil {
			s.head.advance(feed.Head)
		}
	})
}

// setBack reports whether the database has lost commits that this process knows of, as
// when PostgreSQL is restored under it. head must have been read under the feed's lock.
func (w *headWatcher) setBack(head int64) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	lost := head < w.position
	w.position = min(w.position, head)
	return lost
}
