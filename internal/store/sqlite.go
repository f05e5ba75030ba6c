package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"entgo.io/ent/dialect"
	"github.com/mattn/go-sqlite3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/shelfwire/shelfwire/migrations"
)

// FileName is the name of the database in the data folder.
const FileName = "shelfwire.db"

const (
	// With FULL, a commit has reached the disk when it returns.
	durable = "_busy_timeout=30000&_sync=FULL&_txlock=immediate"

	// The writer's cache is for the indexes that records fall into at random.
	writerOptions = durable + "&_fk=1&_stmt_cache_size=64&_cache_size=-20480"
	readerOptions = "_busy_timeout=30000&_query_only=1&_stmt_cache_size=32"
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

type database struct {
	dialect         string
	writer, readers *sql.DB
}

func openSQLite(ctx context.Context, dir string) (database, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return database{}, err
	}
	if err := migrateSQLite(ctx, path); err != nil {
		return database{}, err
	}
	return database{
		dialect: dialect.SQLite,
		writer:  pool(path, writerOptions, 1),
		readers: pool(path, readerOptions, max(4, runtime.GOMAXPROCS(0))),
	}, nil
}

func pool(path, options string, size int) *sql.DB {
	name := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: options}
	db, _ := sql.Open(sqliteDriver, name.String()) // fails only for an unknown driver
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func migrateSQLite(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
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
	if err := migrations.Apply(ctx, db, migrations.SQLite()); err != nil {
		return err
	}
	jobs, err := rivermigrate.New(riversqlite.New(db), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = jobs.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// JobDrivers gives River its way into the database: one to work with, and one to
// listen with, which does not hold up the writer.
func (db database) JobDrivers() (work, listen riverdriver.Driver[*sql.Tx]) {
	return riversqlite.New(db.writer), riversqlite.New(db.readers)
}

// close ends with the writer, which folds the write-ahead log into the database.
func (db database) close() error { return errors.Join(db.readers.Close(), db.writer.Close()) }
