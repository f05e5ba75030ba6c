package store

import (
	"context"
	"database/sql"
	"io/fs"
	"net/url"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/shelfwire/shelfwire/migrations"
)

// A Location says where a database is.
type Location struct {
	// Dir is the data folder, which holds the SQLite file unless URL names a PostgreSQL database.
	Dir, URL string
	// Migrations is nil but in tests of a change of format.
	Migrations fs.FS
}

// String leaves out any password.
func (l Location) String() string {
	if l.URL == "" {
		return "the database in " + l.Dir
	}
	if u, err := url.Parse(l.URL); err == nil && u.Scheme != "" {
		return "the database at " + u.Scheme + "://" + u.Host + u.Path
	}
	return "the PostgreSQL database"
}

func (l Location) migrations() fs.FS {
	if l.Migrations == nil {
		return migrations.Files
	}
	return l.Migrations
}

// A database is all that differs between SQLite and PostgreSQL.
type database struct {
	dialect string
	// path is that of SQLite's file.
	path            string
	writer, readers *sql.DB
	// adapt stands between every statement and the driver.
	adapt func(entsql.ExecQuerier) entsql.ExecQuerier
	// notify tells other processes of a transaction, if it commits. It is nil for SQLite.
	notify func(context.Context, Statements, hearing) error
	// pace, if it is set, is shown the head of each transaction that moves the feed.
	pace func(ctx context.Context, tx Statements, head int64) error
	// committed tells other processes of a commit that has been made. It is nil if notify does that.
	committed func(hearing)
	// watch calls look whenever another process may have committed, until ctx ends.
	watch func(ctx context.Context, look func(hearing))
	close func() error
}

// A formatting is sole access to a database's format. Other processes wait to start until it ends.
type formatting struct {
	*migrations.Migrator
	db *sql.DB
}

func (l Location) withFormat(ctx context.Context, work func(formatting) error) error {
	if l.URL != "" {
		return withPostgresFormat(ctx, l, work)
	}
	return withSQLiteFormat(ctx, l, work)
}

// Migrate brings a database to this release's format, and creates it if need be.
func Migrate(ctx context.Context, l Location) error {
	return l.withFormat(ctx, func(f formatting) error { return f.migrate(ctx) })
}

func (f formatting) migrate(ctx context.Context) error { return f.UpTo(ctx, f.Want) }

func (l Location) open(ctx context.Context) (database, error) {
	err := l.withFormat(ctx, func(f formatting) error {
		if f.Have > 0 && f.Have < f.Want {
			return migrations.ErrOlder
		}
		return f.migrate(ctx)
	})
	switch {
	case err != nil:
		return database{}, err
	case l.URL != "":
		return openPostgres(l.URL)
	}
	return openSQLite(l.Dir)
}
