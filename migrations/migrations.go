// Package migrations holds the database's versioned SQL and applies it.
// A released file never changes; diff/ writes the next one from the ent schema.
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

//go:embed sqlite/*.sql
var files embed.FS

// ErrNewer is the error for a database that a later release has migrated.
var ErrNewer = errors.New("the database is from a newer release of shelfwire")

// SQLite holds the migrations for that database.
func SQLite() fs.FS {
	dir, _ := fs.Sub(files, "sqlite") // fails only for an invalid name
	return dir
}

// Apply brings db up to the last migration in dir. It leaves db with one connection,
// without foreign keys, so db should serve nothing else.
func Apply(ctx context.Context, db *sql.DB, dir fs.FS) error {
	// SQLite alters a column by rebuilding its table, and dropping the old one would
	// delete the rows that refer to it. Inside a migration, this pragma does nothing.
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(ctx, "PRAGMA foreign_keys = off"); err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, dir)
	if err != nil {
		return err
	}
	have, want, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case have > want:
		return fmt.Errorf("%w (format %d; this one reads up to %d): run that release", ErrNewer, have, want)
	case have == want:
		return nil
	}
	_, err = provider.Up(ctx)
	return err
}
