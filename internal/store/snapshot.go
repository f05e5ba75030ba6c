package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"entgo.io/ent/dialect"
)

// A snapshot is an SQLite file, whichever database it was taken from. It opens in any
// later release by the usual migrations, and loads into either database.

// Snapshot writes a consistent copy of a database, of any format, into the empty folder
// dir, and gives its settings. Others may go on writing meanwhile.
func Snapshot(ctx context.Context, from Location, dir string) (settings map[SettingName]string, err error) {
	to := Location{Dir: dir, Migrations: from.Migrations}
	if from.URL == "" {
		err = vacuumInto(ctx, from.Dir, dir)
	} else {
		err = snapshotPostgres(ctx, from, to)
	}
	if err != nil {
		return nil, fmt.Errorf("copy %s: %w", from, err)
	}
	settings = map[SettingName]string{}
	return settings, to.withFormat(ctx, func(f formatting) error {
		return eachRow(ctx, f.db, "SELECT id, value FROM settings", func(rows *sql.Rows) error {
			var name, value string
			err := rows.Scan(&name, &value)
			settings[SettingName(name)] = value
			return err
		})
	})
}

// ErrNoDatabase is the error for a copy of a database that has never been used.
var ErrNoDatabase = errors.New("there is none")

func vacuumInto(ctx context.Context, from, to string) error {
	source, err := sqlitePath(from)
	if err != nil {
		return err
	}
	if _, err := os.Stat(source); err != nil {
		return ErrNoDatabase
	}
	db := pool(source, "_busy_timeout=30000", 1)
	defer db.Close()
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", filepath.Join(to, FileName))
	return err
}

func snapshotPostgres(ctx context.Context, from, to Location) error {
	config, err := postgresConfig(from.URL)
	if err != nil {
		return err
	}
	db := postgresPool(config, 1, "")
	defer db.Close()
	source, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer source.Rollback() //nolint:errcheck // there is nothing to undo
	// Upgrade holds the lock on the format while it takes a backup, so the format is read without it.
	var version int64
	err = source.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM goose_db_version").Scan(&version)
	const noSuchTable = "42P01"
	if sqlState(err) == noSuchTable || err == nil && version == 0 {
		return ErrNoDatabase
	} else if err != nil {
		return err
	}
	return to.withFormat(ctx, func(f formatting) error {
		if err := f.UpTo(ctx, version); err != nil {
			return err
		}
		tables, err := tablesOf(ctx, f.db)
		if err != nil {
			return err
		}
		return copyTables(ctx, tables, source, f.db, dialect.SQLite)
	})
}

// ErrNotEmpty is the error for a load into a database that holds data.
var ErrNotEmpty = errors.New("it holds data, and a backup is only restored into an empty one: set that aside, or name another")

// CheckEmpty fails unless Load could fill the database.
func CheckEmpty(ctx context.Context, l Location) error {
	used := false
	var err error
	if l.URL == "" {
		_, missing := os.Stat(filepath.Join(l.Dir, FileName))
		used = missing == nil
	} else {
		err = l.withFormat(ctx, func(f formatting) error {
			if f.Have == 0 {
				return nil
			}
			return f.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT FROM feeds)").Scan(&used)
		})
	}
	if used {
		err = ErrNotEmpty
	}
	if err != nil {
		return fmt.Errorf("%s: %w", l, err)
	}
	return nil
}

// Load makes a snapshot the content of an empty database, all at once. The snapshot
// must be in this release's format, closed, and on the data folder's file system.
func Load(ctx context.Context, snapshotDir string, to Location) error {
	if err := CheckEmpty(ctx, to); err != nil {
		return err
	}
	if to.URL == "" {
		// Unlike a rename, a link never replaces a database that has appeared meanwhile.
		return os.Link(filepath.Join(snapshotDir, FileName), filepath.Join(to.Dir, FileName))
	}
	return Location{Dir: snapshotDir, Migrations: to.Migrations}.withFormat(ctx, func(source formatting) error {
		tables, err := tablesOf(ctx, source.db)
		if err != nil {
			return err
		}
		return to.withFormat(ctx, func(target formatting) error {
			if err := target.migrate(ctx); err != nil {
				return err
			}
			return copyTables(ctx, tables, source.db, target.db, dialect.Postgres)
		})
	})
}
