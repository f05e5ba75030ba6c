package store

import (
	"context"
	"database/sql"
	"fmt"
	"sync"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

// A Tx is a write transaction. Nodes, terms, collections and records must be written
// through its own methods, which keep the feed; other entities through the ent client.
type Tx struct {
	Reader
	// SQL is for what ent cannot say.
	SQL Statements

	feed           Version
	heard          hearing
	firstFree      int64
	afterCommit    []func()
	recordWatchers *sync.Map
	audit          []AuditEntry
	auditWatcher   AuditWatcher
	// shared says that the transaction holds the writes of several callers.
	shared bool
}

// Statements runs SQL within a transaction.
type Statements interface {
	entsql.ExecQuerier
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

type transaction interface {
	Statements
	Commit() error
}

// InTx runs write in a transaction, one writer at a time across all processes, and
// returns once the result is on disk. write must not fetch, parse or begin another.
func (s *Store) InTx(ctx context.Context, write func(*Tx) error) error {
	select {
	case s.writing <- struct{}{}:
		defer func() { <-s.writing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return explain(s.transact(ctx, write))
}

// Update is InTx for a function with a result.
func Update[T any](ctx context.Context, s *Store, write func(*Tx) (T, error)) (result T, err error) {
	err = s.InTx(ctx, func(tx *Tx) (err error) {
		result, err = write(tx)
		return err
	})
	return result, err
}

// WriteAside is InTx for rows that need no order among other writes, such as sessions.
// On PostgreSQL it does not wait for the feed's lock. It cannot add to the feed.
func (s *Store) WriteAside(ctx context.Context, write func(*Reader) error) error {
	if s.dialect == dialect.SQLite {
		return s.InTx(ctx, func(tx *Tx) error { return write(&tx.Reader) })
	}
	sqlTx, end, err := s.begin(ctx, s.readers, nil)
	defer end()
	if err == nil {
		err = s.blame(ctx, sqlTx, write(s.newReader(s.adapt(sqlTx))))
	}
	if err == nil {
		err = sqlTx.Commit()
	}
	return explain(err)
}

func (s *Store) transact(ctx context.Context, write func(*Tx) error) error {
	var feed Version
	sqlTx, end, err := s.lockFeed(ctx, &feed)
	defer end()
	if err != nil {
		return fmt.Errorf("lock the feed: %w", err)
	}
	r := s.takeReader(sqlTx)
	defer s.putBack(r)
	tx := &Tx{Reader: *r, SQL: sqlTx, feed: feed, heard: heardCommit, recordWatchers: &s.recordWatchers, auditWatcher: s.auditWatcher}
	if s.head.setBack(tx.feed.head) {
		s.inEpoch = false
	}
	tx.firstFree = tx.feed.head + 1
	tx.feed.clock = max(tx.feed.clock, s.Now().Unix())

	if err := write(tx); err != nil {
		return s.blame(ctx, sqlTx, err)
	}
	if err := tx.writeAudit(ctx); err != nil {
		return err
	}
	movesFeed := tx.feed.head >= tx.firstFree
	if movesFeed {
		if err := s.advanceFeed(ctx, tx); err != nil {
			return err
		}
	}
	if s.notify != nil && (movesFeed || tx.heard == heardAnnouncement) {
		if err := s.notify(ctx, sqlTx, tx.heard); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := sqlTx.Commit(); err != nil {
		return err
	}
	for _, notify := range tx.afterCommit {
		notify()
	}
	s.ring(tx.heard)
	if s.committed != nil {
		s.committed(tx.heard)
	}
	return nil
}

func (s *Store) advanceFeed(ctx context.Context, tx *Tx) error {
	if !s.inEpoch {
		if err := tx.beginEpoch(ctx); err != nil {
			return err
		}
	}
	tx.AfterCommit(func() {
		s.inEpoch = true
		s.head.advance(tx.feed)
	})
	if s.pace != nil {
		if err := s.pace(ctx, tx.SQL, tx.feed.head); err != nil {
			return err
		}
	}
	return tx.Feed.Update().SetHead(tx.feed.head).SetClock(tx.feed.clock).Exec(ctx)
}

// Announce has the commit close NextAnnouncement. It is for what gives background work something to do.
func (tx *Tx) Announce() { tx.heard = heardAnnouncement }

// AfterCommit runs notify if the transaction commits. Other writers wait for it.
func (tx *Tx) AfterCommit(notify func()) { tx.afterCommit = append(tx.afterCommit, notify) }

// Clock is the feed's time for this transaction: whole seconds that never run backwards.
func (tx *Tx) Clock() time.Time { return time.Unix(tx.feed.clock, 0).UTC() }

func (tx *Tx) nextPosition() int64 {
	tx.feed.head++
	return tx.feed.head
}
