package store

import (
	"cmp"
	"context"
	"database/sql"
	"sync/atomic"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"

	"github.com/shelfwire/shelfwire/ent"
)

// A Reader sees the database as it was at one moment.
type Reader struct {
	*ent.Client
	// conn is for the few reads for which ent is too slow, or would hold too much at once.
	conn    *connection
	dialect string
	omitted NodeParts
}

type connection struct {
	entsql.ExecQuerier
	queries *atomic.Int64
}

func (c *connection) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	c.queries.Add(1)
	return c.ExecQuerier.QueryContext(ctx, query, args...)
}

// Queries counts those that this process has made through a Reader.
func (s *Store) Queries() int64 { return s.queries.Load() }

// Read runs read on a snapshot. It never waits for a writer.
func (s *Store) Read(ctx context.Context, read func(*Reader) error) error {
	return explain(s.read(ctx, read))
}

// snapshot begins a read. end ends it, and must be called even after an error.
func (s *Store) snapshot(ctx context.Context) (conn entsql.ExecQuerier, end func(), err error) {
	if s.dialect == dialect.SQLite {
		return beginSQLite(ctx, s.readers, "BEGIN")
	}
	return s.begin(ctx, s.readers, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
}

func (s *Store) read(ctx context.Context, read func(*Reader) error) error {
	conn, end, err := s.snapshot(ctx)
	defer end()
	if err != nil {
		return err
	}
	r := s.takeReader(conn)
	defer s.putBack(r)
	return s.blame(ctx, conn, read(r))
}

// takeReader reuses one if it can, since an ent client takes longer to make than a node to read.
func (s *Store) takeReader(conn entsql.ExecQuerier) *Reader {
	r, ok := s.spareReaders.Get().(*Reader)
	if !ok {
		r = s.newReader(nil)
	}
	r.conn.ExecQuerier = s.adapt(conn)
	return r
}

func (s *Store) putBack(r *Reader) {
	r.conn.ExecQuerier = nil
	s.spareReaders.Put(r)
}

// View is Read for a function with a result.
func View[T any](ctx context.Context, s *Store, read func(*Reader) (T, error)) (result T, err error) {
	err = s.Read(ctx, func(r *Reader) (err error) {
		result, err = read(r)
		return err
	})
	return result, err
}

// Lookup reads one row outside any snapshot, for what every request asks. Its
// parameters are $1, $2 and so on, in that order. No row is sql.ErrNoRows.
func (s *Store) Lookup(ctx context.Context, query string, args []any, row ...any) error {
	done, err := s.promptly(ctx, func(ctx context.Context) error { return s.lookup(ctx, query, args, row) })
	done()
	return explain(err)
}

func (s *Store) lookup(ctx context.Context, query string, args, row []any) error {
	for attempt := 0; ; attempt++ {
		found := sql.ErrNoRows
		err := eachRow(ctx, s.adapt(s.readers), query, func(rows *sql.Rows) error {
			found = nil
			return rows.Scan(row...)
		}, args...)
		if !worthAnotherConnection(err, attempt, s.readers) {
			return cmp.Or(err, found)
		}
	}
}

func (s *Store) newReader(conn entsql.ExecQuerier) *Reader {
	c := &connection{conn, &s.queries}
	return &Reader{Client: ent.NewClient(ent.Driver(withinTx{entsql.NewDriver(s.dialect, entsql.Conn{ExecQuerier: c})})), conn: c, dialect: s.dialect}
}

// withinTx keeps ent from beginning transactions of its own.
type withinTx struct{ dialect.Driver }

func (d withinTx) Tx(context.Context) (dialect.Tx, error) { return dialect.NopTx(d), nil }
