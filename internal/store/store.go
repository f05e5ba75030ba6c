// Package store is the database. Every write goes through InTx, and everything
// that changes takes the next position in the feed.
//
// No other package knows which database this is; every query outside this one serves both.
package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/feed"
)

// feedID is the ID of the feed's only row.
const feedID = 1

// A Store is an open database. Several processes may have the same one open.
type Store struct {
	database
	serverID               uuid.UUID
	head                   *headWatcher
	commits, announcements bell
	// recordWatchers has the functions that WatchRecords was given.
	recordWatchers sync.Map
	auditWatcher   AuditWatcher
	// skew is the nanoseconds by which the database's clock is ahead of this machine's.
	skew    atomic.Int64
	queries atomic.Int64

	// writing orders this process's transactions, and guards inEpoch.
	writing chan struct{}
	inEpoch bool

	spareReaders sync.Pool
	stop         context.CancelFunc
	background   sync.WaitGroup
}

// Open opens a database, and creates it if need be. One of an older format is
// migrations.ErrOlder, and needs Upgrade.
func Open(ctx context.Context, l Location) (*Store, error) {
	db, err := l.open(ctx)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", l, err)
	}
	s := &Store{database: db, writing: make(chan struct{}, 1)}
	feed, err := s.identify(ctx)
	if err == nil {
		err = s.readClock(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.close())
	}
	s.serverID, s.head = feed.ServerID, newHeadWatcher(Version{feed.Head, feed.Clock})

	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.background.Go(func() { s.watchHead(ctx) })
	return s, nil
}

// identify gives a new database its random ID.
func (s *Store) identify(ctx context.Context) (*ent.Feed, error) {
	row, err := s.newReader(s.readers).Feed.Get(ctx, feedID)
	if !ent.IsNotFound(err) {
		return row, err
	}
	client := s.newReader(s.writer)
	err = client.Upsert(ctx, feed.Table,
		Key(feed.FieldID, feedID), Initial(feed.FieldServerID, uuid.New()), Initial(feed.FieldHead, 0), Initial(feed.FieldClock, 0),
	)
	if err != nil {
		return nil, err
	}
	return client.Feed.Get(ctx, feedID)
}

// Close waits for running queries and closes the database.
func (s *Store) Close() error {
	s.stop()
	s.background.Wait()
	return s.close()
}

// ServerID is this server's random ID, which marks what is written here.
func (s *Store) ServerID() uuid.UUID { return s.serverID }
