// Command diff writes the migration that takes each database from the last migration
// to the ent schema, if they differ. It runs in migrations/. To work out PostgreSQL's
// it needs a server, named by SHELFWIRE_TEST_POSTGRES, on which it may make a database.
package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	_ "github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"

	"github.com/shelfwire/shelfwire/ent/migrate"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) (err error) {
	existing, _ := fs.Glob(os.DirFS("sqlite"), "*.sql") // the pattern is valid
	sqlite, err := plan(ctx, "sqlite3", ":memory:?_fk=1", dialect.SQLite, "sqlite")
	if err != nil {
		return err
	}
	if servicetest.Postgres == "" {
		if sqlite != "" {
			return errors.New("the schema has changed: set SHELFWIRE_TEST_POSTGRES to a server's URL, so that both migrations can be written")
		}
		return nil
	}
	url, drop, err := servicetest.NewDatabase(ctx, "")
	if err != nil {
		return err
	}
	defer drop()
	postgres, err := plan(ctx, "pgx", url, dialect.Postgres, "postgres")
	if err != nil || sqlite+postgres == "" {
		return err
	}
	name := fmt.Sprintf("%04d_unnamed.sql", len(existing)+1)
	log.Printf("wrote migrations/*/%s: read them and give them a name", name)
	if err := os.WriteFile("sqlite/"+name, []byte("-- +goose Up\n"+sqlite), 0o644); err != nil {
		return err
	}
	return os.WriteFile("postgres/"+name, []byte("-- +goose Up\n"+postgres), 0o644)
}

// plan replays a folder's migrations on an empty database, and gives the statements that are still missing.
func plan(ctx context.Context, driver, source, entDialect, dir string) (statements string, err error) {
	db, err := sql.Open(driver, source)
	if err != nil {
		return "", err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each of SQLite's would be a database of its own

	provider, err := goose.NewProvider(goose.Dialect(entDialect), db, os.DirFS(dir))
	if err == nil {
		_, err = provider.Up(ctx)
	}
	if err != nil && !errors.Is(err, goose.ErrNoMigrations) {
		return "", err
	}
	var text strings.Builder
	err = migrate.NewSchema(entsql.OpenDB(entDialect, db)).WriteTo(ctx, &text, migrate.WithDropColumn(true), migrate.WithDropIndex(true))
	for line := range strings.Lines(text.String()) {
		// These do nothing inside a transaction; migrations.SQLite sees to it instead.
		if !strings.HasPrefix(line, "PRAGMA foreign_keys") {
			statements += line
		}
	}
	return statements, err
}
