package store

import (
	"context"
	"database/sql"
	"sync"
	"time"

	"github.com/google/uuid"
)

// A headWatcher lets any number of callers wait for the feed to move.
type headWatcher struct {
	mu              sync.Mutex
	position, clock int64
	moved           chan struct{}
}

func newHeadWatcher(v Version) *headWatcher {
	return &headWatcher{position: v.head, clock: v.clock, moved: make(chan struct{})}
}

func (w *headWatcher) advance(v Version) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if v.head > w.position {
		close(w.moved)
		w.position, w.clock, w.moved = v.head, v.clock, make(chan struct{})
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
	s.watch(ctx, func(heard hearing) {
		s.ring(heard)
		// A failed read is made up for by the next.
		if v, err := s.version(context.WithoutCancel(ctx)); err == nil {
			s.head.advance(v)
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

// A Version is a state of all that the feed covers. The clock tells apart two histories of one length.
type Version struct{ head, clock int64 }

// LastVersion is the latest that this process has seen, which may be a moment old.
func (s *Store) LastVersion() Version {
	s.head.mu.Lock()
	defer s.head.mu.Unlock()
	return Version{s.head.position, s.head.clock}
}

// LastPosition is the head in LastVersion.
func (s *Store) LastPosition() int64 { return s.LastVersion().head }

// IsAt asks the database whether nothing has changed since a version.
func (s *Store) IsAt(ctx context.Context, v Version) bool {
	if s.LastVersion() != v {
		return false
	}
	now, err := s.version(ctx)
	return err == nil && now == v
}

const selectVersion = "SELECT head, clock FROM feeds"

func (s *Store) version(ctx context.Context) (v Version, err error) {
	err = s.Lookup(ctx, selectVersion, nil, &v.head, &v.clock)
	return v, err
}

// Touch moves the feed's head for a change that shows in nodes without being an item, and gives the new head.
func (tx *Tx) Touch() (position int64) { return tx.nextPosition() }

// Head gives the last position in the feed and the feed's clock at that change.
func (r *Reader) Head(ctx context.Context) (position int64, clock time.Time, err error) {
	var v Version
	err = eachRow(ctx, r.conn, selectVersion, func(rows *sql.Rows) error { return rows.Scan(&v.head, &v.clock) })
	return v.head, time.Unix(v.clock, 0).UTC(), err
}

// beginEpoch marks where this process's writes begin. If the database is ever
// restored to an earlier state, the positions after it fall into other epochs.
func (tx *Tx) beginEpoch(ctx context.Context) error {
	id, err := uuid.NewV7()
	if err != nil {
		return err
	}
	return tx.Epoch.Create().SetID(id).SetBegins(tx.firstFree).Exec(ctx)
}

// EpochAt gives the ID of the epoch that holds a position, or uuid.Nil. Each read of the feed asks
// this several times, and ent would take longer to write the query than the database to answer it.
func (r *Reader) EpochAt(ctx context.Context, position int64) (id uuid.UUID, err error) {
	const query = "SELECT id FROM epoches WHERE begins <= $1 ORDER BY begins DESC LIMIT 1"
	err = eachRow(ctx, r.conn, query, func(rows *sql.Rows) error { return rows.Scan(&id) }, position)
	return id, err
}
