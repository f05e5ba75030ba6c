// Package store is the database. Every write goes through InTx, and everything
// that changes takes the next position in the feed.
//
// Only sqlite.go and postgres.go know which database this is; every query serves both.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
)

// feedID is the ID of the feed's only row.
const feedID = 1

// A Store is an open database. Several processes may have the same one open.
type Store struct {
	database
	serverID uuid.UUID
	head     *headWatcher

	// writing orders this process's transactions, and guards inEpoch.
	writing chan struct{}
	inEpoch bool

	spareReaders sync.Pool
	stop         context.CancelFunc
	background   sync.WaitGroup
}

// Open opens a database, and creates it if need be. One of an older format is
// migrations.ErrOlder, so that the caller can take a backup before it calls Migrate.
func Open(ctx context.Context, l Location) (*Store, error) {
	db, err := l.open(ctx)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", l, err)
	}
	s := &Store{database: db, writing: make(chan struct{}, 1)}
	feed, err := s.identify(ctx)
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
	feed, err := s.newReader(s.readers).Feed.Get(ctx, feedID)
	if !ent.IsNotFound(err) {
		return feed, err
	}
	client := s.newReader(s.writer)
	create := client.Feed.Create().SetID(feedID).SetServerID(uuid.New()).SetHead(0).SetClock(0)
	if err := create.OnConflictColumns("id").Ignore().Exec(ctx); err != nil {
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

// Now is the time as the databases want it: SQLite compares times as text, and PostgreSQL keeps microseconds.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// A Reader sees the database as it was at one moment.
type Reader struct {
	*ent.Client
	// conn is for the few reads for which ent is too slow, or would hold too much at once.
	conn    *connection
	dialect string
}

type connection struct{ entsql.ExecQuerier }

// Read runs read on a snapshot. It never waits for a writer.
func (s *Store) Read(ctx context.Context, read func(*Reader) error) error {
	return explain(s.read(ctx, read))
}

func (s *Store) read(ctx context.Context, read func(*Reader) error) error {
	conn, end, err := s.snapshot(ctx)
	if err != nil {
		return err
	}
	defer end()
	// An ent client takes longer to make than a node to read, so they are kept.
	r, ok := s.spareReaders.Get().(*Reader)
	if !ok {
		r = s.newReader(nil)
	}
	r.conn.ExecQuerier = s.adapt(conn)
	defer func() {
		r.conn.ExecQuerier = nil
		s.spareReaders.Put(r)
	}()
	return read(r)
}

// Lookup reads one row outside any snapshot, for what every request asks. Its
// parameters are $1, $2 and so on, in that order. No row is sql.ErrNoRows.
func (s *Store) Lookup(ctx context.Context, query string, args []any, row ...any) error {
	for attempt := 0; ; attempt++ {
		found := sql.ErrNoRows
		err := eachRow(ctx, s.adapt(s.readers), query, func(rows *sql.Rows) error {
			found = nil
			return rows.Scan(row...)
		}, args...)
		if err == nil {
			return found
		} else if !worthAnotherConnection(err, attempt, s.readers) {
			return explain(err)
		}
	}
}

// A Tx is a write transaction. Nodes, terms, collections and records must be written
// through its own methods, which keep the feed; other entities through the ent client.
type Tx struct {
	Reader
	// SQL lets the job queue share the transaction.
	SQL *sql.Tx

	feed        *ent.Feed
	firstFree   int64
	afterCommit []func()
	audit       []*ent.AuditEntryCreate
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

// AwaitWriters returns once each transaction that had read the clock has ended. It commits nothing.
func (s *Store) AwaitWriters(ctx context.Context) error {
	errWaited := errors.New("waited")
	if err := s.InTx(ctx, func(*Tx) error { return errWaited }); !errors.Is(err, errWaited) {
		return err
	}
	return nil
}

func (s *Store) transact(ctx context.Context, write func(*Tx) error) error {
	sqlTx, err := begin(ctx, s.writer, nil)
	if err != nil {
		return err
	}
	defer sqlTx.Rollback() //nolint:errcheck // it does nothing after a commit

	tx := &Tx{Reader: *s.newReader(s.adapt(sqlTx)), SQL: sqlTx}
	if tx.feed, err = tx.Feed.UpdateOneID(feedID).AddHead(0).Save(ctx); err != nil {
		return fmt.Errorf("lock the feed: %w", err)
	}
	if s.head.setBack(tx.feed.Head) {
		s.inEpoch = false
	}
	tx.firstFree = tx.feed.Head + 1
	tx.feed.Clock = max(tx.feed.Clock, time.Now().Unix())

	if err := write(tx); err != nil {
		return err
	}
	if err := InBatches(tx.audit, func(batch []*ent.AuditEntryCreate) error { return tx.AuditEntry.CreateBulk(batch...).Exec(ctx) }); err != nil {
		return err
	}
	if tx.feed.Head >= tx.firstFree {
		if err := s.advanceFeed(ctx, tx); err != nil {
			return err
		}
	}
	if err := sqlTx.Commit(); err != nil {
		return err
	}
	for _, notify := range tx.afterCommit {
		notify()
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
		s.head.advance(Version{tx.feed.Head, tx.feed.Clock})
	})
	if s.announce != nil {
		if err := s.announce(ctx, tx.SQL); err != nil {
			return err
		}
	}
	return tx.Feed.Update().SetHead(tx.feed.Head).SetClock(tx.feed.Clock).Exec(ctx)
}

// Audit adds an entry to the audit trail, with the transaction's other entries.
func (tx *Tx) Audit(entry *ent.AuditEntryCreate) { tx.audit = append(tx.audit, entry) }

// AfterCommit runs notify if the transaction commits. notify must not block.
func (tx *Tx) AfterCommit(notify func()) { tx.afterCommit = append(tx.afterCommit, notify) }

// Clock is the feed's time for this transaction: whole seconds that never run backwards.
func (tx *Tx) Clock() time.Time { return time.Unix(tx.feed.Clock, 0).UTC() }

func (tx *Tx) nextPosition() int64 {
	tx.feed.Head++
	return tx.feed.Head
}

// View is Read for a function with a result.
func View[T any](ctx context.Context, s *Store, read func(*Reader) (T, error)) (result T, err error) {
	err = s.Read(ctx, func(r *Reader) (err error) {
		result, err = read(r)
		return err
	})
	return result, err
}

// Update is InTx for a function with a result.
func Update[T any](ctx context.Context, s *Store, write func(*Tx) (T, error)) (result T, err error) {
	err = s.InTx(ctx, func(tx *Tx) (err error) {
		result, err = write(tx)
		return err
	})
	return result, err
}

func (s *Store) newReader(conn entsql.ExecQuerier) *Reader {
	c := &connection{conn}
	return &Reader{Client: ent.NewClient(ent.Driver(withinTx{entsql.NewDriver(s.dialect, entsql.Conn{ExecQuerier: c})})), conn: c, dialect: s.dialect}
}

// withinTx keeps ent from beginning transactions of its own.
type withinTx struct{ dialect.Driver }

func (d withinTx) Tx(context.Context) (dialect.Tx, error) { return dialect.NopTx(d), nil }
