// Package migrations holds the databases' versioned SQL and applies it. A released
// file never changes; diff/ writes the next one from the ent schema. Both databases
// have the same numbers, and the last one is the version of the stored format.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:generate go run ./diff

// Files holds the folders sqlite and postgres.
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS

// Errors for a database of another format.
var (
	ErrNewer = errors.New("the database is from a newer release of shelfwire")
	ErrOlder = errors.New("the database is from an older release of shelfwire")
)

// A Migrator migrates one database.
type Migrator struct {
	provider *goose.Provider
	// Have is the database's format, zero if it is new, and Want this release's.
	Have, Want int64
}

// SQLite reads the format of a database. It leaves db with one connection, without
// foreign keys, so db should serve nothing else.
func SQLite(ctx context.Context, db *sql.DB, files fs.FS) (*Migrator, error) {
	// SQLite alters a column by rebuilding its table, and dropping the old one would
	// delete the rows that refer to it. Inside a migration, this pragma does nothing.
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(ctx, "PRAGMA foreign_keys = off"); err != nil {
		return nil, err
	}
	return open(ctx, goose.DialectSQLite3, db, files, "sqlite")
}

// Postgres reads the format of a database.
func Postgres(ctx context.Context, db *sql.DB, files fs.FS) (*Migrator, error) {
	return open(ctx, goose.DialectPostgres, db, files, "postgres")
}

func open(ctx context.Context, dialect goose.Dialect, db *sql.DB, files fs.FS, folder string) (*Migrator, error) {
	dir, err := fs.Sub(files, folder)
	if err != nil {
		return nil, err
	}
	m := &Migrator{}
	if m.provider, err = goose.NewProvider(dialect, db, dir); err != nil {
		return nil, err
	}
	m.Have, m.Want, err = m.provider.GetVersions(ctx)
	if err == nil && m.Have > m.Want {
		err = fmt.Errorf("%w (format %d; this one reads up to %d): run that release", ErrNewer, m.Have, m.Want)
	}
	return m, err
}

// UpTo brings the database to a format.
func (m *Migrator) UpTo(ctx context.Context, version int64) (err error) {
	if m.Have < version {
		_, err = m.provider.UpTo(ctx, version)
	}
	return err
}
