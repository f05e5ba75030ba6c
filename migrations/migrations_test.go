package migrations_test

import (
	"database/sql"
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/shelfwire/shelfwire/internal/hubtest"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/migrations"
)

// laterRelease has one more migration, which rebuilds a table that others refer to.
func laterRelease(t *testing.T) fs.FS {
	files := fstest.MapFS{"9999_rebuild.sql": {Data: []byte(`-- +goose Up
		PRAGMA foreign_keys = off;
		CREATE TABLE new_terms AS SELECT * FROM terms;
		DROP TABLE terms;
		ALTER TABLE new_terms RENAME TO terms;
	`)}}
	names, err := fs.Glob(migrations.SQLite(), "*.sql")
	hubtest.Must(t, err)
	for _, name := range names {
		data, err := fs.ReadFile(migrations.SQLite(), name)
		hubtest.Must(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestRebuildingATableKeepsItsChildrenAndShutsOutOlderReleases(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.Publish(t, "Node", hub.Term(t, "News"))
	hub.Stop(t)

	// The connection has foreign keys on, as the store's own do.
	db, err := sql.Open("sqlite3", filepath.Join(hub.Options.DataDir, store.FileName)+"?_fk=1")
	hubtest.Must(t, err)
	defer db.Close()
	hubtest.Must(t, migrations.Apply(t.Context(), db, laterRelease(t)))
	var memberships int
	hubtest.Must(t, db.QueryRowContext(t.Context(), "SELECT count(*) FROM memberships").Scan(&memberships))
	if memberships != 1 {
		t.Errorf("%d memberships are left", memberships)
	}

	if _, err := store.Open(t.Context(), hub.Options.DataDir); !errors.Is(err, migrations.ErrNewer) {
		t.Errorf("opening a newer database gave %v", err)
	}
}
