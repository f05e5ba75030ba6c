package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/mattn/go-sqlite3"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/migrations"
)

// FileName is the name of the database in the data folder.
const FileName = "shelfwire.db"

const (
	// With FULL, a commit has reached the disk when it returns.
	durable = "_busy_timeout=30000&_sync=FULL&_txlock=immediate"
	// database/sql gives a connection to one goroutine at a time, so SQLite need not lock it for each column.
	unshared = "&_mutex=no"

	// The writer's cache is for the indexes that records fall into at random. What it deletes
	// it writes over, since a later purge could not find that among the free pages.
	writerOptions = durable + unshared + "&_fk=1&_stmt_cache_size=128&_cache_size=-20480&_secure_delete=on"
	readerOptions = "_busy_timeout=30000&_query_only=1&_stmt_cache_size=32" + unshared
)

const sqliteDriver = "shelfwire-sqlite"

// A statement journals each page that it touches, and past 64 kB SQLite would put that
// in a file: four pages, which is less than one record's row and indexes.
func init() {
	sql.Register(sqliteDriver, &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		_, err := conn.Exec("PRAGMA temp_store = MEMORY", nil)
		return err
	}})
}

func sqlitePath(dir string) (string, error) { return filepath.Abs(filepath.Join(dir, FileName)) }

func openSQLite(dir string) (database, error) {
	path, err := sqlitePath(dir)
	if err != nil {
		return database{}, err
	}
	bell, err := openBellFile(path)
	if err != nil {
		return database{}, err
	}
	writer, readers := pool(path, writerOptions, 1), pool(path, readerOptions, max(4, runtime.GOMAXPROCS(0)))
	return database{
		dialect: dialect.SQLite, path: path, writer: writer, readers: readers,
		adapt:     func(conn entsql.ExecQuerier) entsql.ExecQuerier { return unwatched{conn} },
		committed: bell.ring, watch: bell.watch, pace: paceCheckpoints(),
		// The writer is last, and folds the write-ahead log into the database.
		close: func() error {
			_ = bell.Close() // it holds no data
			return errors.Join(readers.Close(), writer.Close())
		},
	}, nil
}

// paceCheckpoints lets the write-ahead log grow with what is held. Keys fall at random into
// their indexes, so each bulk commit touches much of those, and a checkpoint after each would
// write it all twice. The log is kept several times their size.
func paceCheckpoints() func(context.Context, Statements, int64) error {
	const bytesPerItem, step, most = 256, 16 << 20, 256 << 20
	size := int64(0)
	return func(ctx context.Context, tx Statements, head int64) error {
		wanted := min(step+head*bytesPerItem/step*step, most)
		if wanted == size {
			return nil
		}
		var pageSize int64
		if err := tx.QueryRowContext(ctx, "PRAGMA page_size").Scan(&pageSize); err != nil {
			return err
		}
		size = wanted
		_, err := tx.ExecContext(ctx, fmt.Sprint("PRAGMA wal_autocheckpoint = ", size/pageSize))
		return err
	}
}

// A sqliteTx does without sql.Tx, which starts a goroutine for itself and for each query.
type sqliteTx struct {
	*sql.Conn
	committed bool
}

// beginSQLite is database.begin, by the given statement.
func beginSQLite(ctx context.Context, pool *sql.DB, statement string) (tx *sqliteTx, end func(), err error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, func() {}, err
	}
	tx = &sqliteTx{Conn: conn}
	return tx, tx.end, tx.run(statement)
}

func (tx *sqliteTx) run(statement string) error {
	_, err := tx.ExecContext(context.Background(), statement)
	return err
}

func (tx *sqliteTx) Commit() error {
	err := tx.run("COMMIT")
	tx.committed = err == nil
	return err
}

func (tx *sqliteTx) end() {
	if !tx.committed && tx.run("ROLLBACK") != nil {
		// The pool must not get back a connection that is still in a transaction.
		_ = tx.Raw(func(any) error { return driver.ErrBadConn })
	}
	_ = tx.Close()
}

// unwatched looks at the context before each statement. The driver would start a
// goroutine for each row to watch it, which costs more than the row.
type unwatched struct{ entsql.ExecQuerier }

func (u unwatched) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return u.ExecQuerier.ExecContext(context.WithoutCancel(ctx), query, args...)
}

func (u unwatched) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return u.ExecQuerier.QueryContext(context.WithoutCancel(ctx), query, args...)
}

func pool(path, options string, size int) *sql.DB {
	name := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: options}
	db, _ := sql.Open(sqliteDriver, name.String()) // fails only for an unknown driver
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func withSQLiteFormat(ctx context.Context, l Location, work func(formatting) error) error {
	path, err := sqlitePath(l.Dir)
	if err != nil {
		return err
	}
	if err := blob.MakeDir(l.Dir, 0o700); err != nil {
		return err
	}
	// A server and a command may start at the same moment.
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	if err != nil {
		return err
	}
	defer unlock()

	// The file holds drafts and a credential, and SQLite would make it world-readable.
	// Closing any descriptor of an existing database would drop this process's locks on it.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}

	db := pool(path, durable, 1)
	defer db.Close()
	// Large pages waste less on rows of a few kilobytes. Both settings stay with the file.
	if _, err := db.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	migrator, err := migrations.SQLite(ctx, db, l.migrations())
	if err != nil {
		return err
	}
	return work(formatting{Migrator: migrator, db: db})
}

// CheckIntegrity has SQLite look for damage in its file. PostgreSQL's files are its own to check.
func (db database) CheckIntegrity(ctx context.Context) error {
	if db.dialect != dialect.SQLite {
		return db.readers.PingContext(ctx)
	}
	var verdict string
	if err := db.readers.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return errors.New(verdict)
}
