// Command diff writes the migration that takes the database from the last
// migration to the ent schema, if they differ. It runs in migrations/.
package main

import (
	"context"
	"database/sql"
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
)

func main() {
	if err := diff(context.Background(), "sqlite"); err != nil {
		log.Fatal(err)
	}
}

func diff(ctx context.Context, dir string) error {
	db, err := sql.Open("sqlite3", ":memory:?_fk=1")
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection would be a database of its own

	existing, err := fs.Glob(os.DirFS(dir), "*.sql")
	if err != nil {
		return err
	}
	if len(existing) > 0 {
		provider, err := goose.NewProvider(goose.DialectSQLite3, db, os.DirFS(dir))
		if err != nil {
			return err
		}
		if _, err := provider.Up(ctx); err != nil {
			return err
		}
	}

	var plan strings.Builder
	schema := migrate.NewSchema(entsql.OpenDB(dialect.SQLite, db))
	if err := schema.WriteTo(ctx, &plan, migrate.WithDropColumn(true), migrate.WithDropIndex(true)); err != nil {
		return err
	}
	var statements string
	for line := range strings.Lines(plan.String()) {
		// These do nothing inside a transaction; migrations.Apply sees to it instead.
		if !strings.HasPrefix(line, "PRAGMA foreign_keys") {
			statements += line
		}
	}
	if statements == "" {
		return nil
	}
	path := fmt.Sprintf("%s/%04d_unnamed.sql", dir, len(existing)+1)
	log.Printf("wrote migrations/%s: read it and give it a name", path)
	return os.WriteFile(path, []byte("-- +goose Up\n"+statements), 0o644)
}
