package store

import (
	"context"
	"sync"
	"time"
)

// headPollInterval is how soon a commit by another process is noticed.
const headPollInterval = 50 * time.Millisecond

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

func (s *Store) pollHead(ctx context.Context) {
	client := s.client(s.readers)
	ticker := time.NewTicker(headPollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			// A failed read is tried again at the next tick.
			if feed, err := client.Feed.Get(context.WithoutCancel(ctx), feedID); err == nil {
				s.head.advance(feed.Head)
			}
		case <-ctx.Done():
			return
		}
	}
}
