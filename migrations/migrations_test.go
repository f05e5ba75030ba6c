package migrations_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/migrations"
)

// laterRelease has one more migration. On SQLite it rebuilds a table, as altering a column does.
func laterRelease(t *testing.T, last string) fs.FS {
	t.Helper()
	files := fstest.MapFS{
		"sqlite/9999_rebuild.sql": {Data: []byte(`-- +goose Up
			PRAGMA foreign_keys = off;
			CREATE TABLE new_terms (id uuid PRIMARY KEY, position integer, name text, folded_name text, kind text, slug text, hub_position integer, merged_into uuid);
			INSERT INTO new_terms SELECT id, position, name, folded_name, kind, slug, hub_position, merged_into FROM terms;
			DROP TABLE terms;
			ALTER TABLE new_terms RENAME TO terms;
		` + last)},
		"postgres/9999_rebuild.sql": {Data: []byte("-- +goose Up\nALTER TABLE terms ALTER name DROP NOT NULL;\n" + last)},
	}
	names, err := fs.Glob(migrations.Files, "*/*.sql")
	hubtest.Must(t, err)
	for _, name := range names {
		data, err := migrations.Files.ReadFile(name)
		hubtest.Must(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestAnUpgradeKeepsEverythingAndShutsOutOlderReleases(t *testing.T) {
	hub := hubtest.NewHub(t)
	id := hub.Publish(t, "Node", hub.Term(t, "News"))
	hub.Stop(t)

	hub.Options.Migrations = laterRelease(t, "SELECT a_mistake;")
	if _, err := app.Open(t.Context(), hub.Options); err == nil {
		t.Fatal("a failed migration went unnoticed")
	}
	hub.Options.Migrations = laterRelease(t, "")
	hub.Start(t)
	hub.WantNode(t, id, "terms.0.name", "News")
	hub.Retitle(t, id, "After the upgrade")
	hub.Stop(t)

	hub.Options.Migrations = nil
	if _, err := app.Open(t.Context(), hub.Options); !errors.Is(err, migrations.ErrNewer) {
		t.Errorf("opening a newer database gave %v", err)
	}
	// The way back is the backup that was taken before.
	backups, _ := filepath.Glob(filepath.Join(hub.Options.DataDir, "backups", "before-upgrade-*.tar.gz"))
	if len(backups) == 0 {
		t.Fatal("no backup was taken")
	}
	hub.Restore(t, backups[len(backups)-1], hubtest.NewDatabase(t))
	hub.WantNode(t, id, "title", "Node", "terms.0.name", "News")
}

func TestTheBackupBeforeAnUpgradeIsEncryptedLikeTheOthers(t *testing.T) {
	hub := hubtest.NewHub(t, func(o *app.Options) {
		o.Config.Backups = backup.Settings{To: t.TempDir(), Encryption: backup.Encryption{Passphrase: "a passphrase"}}
	})
	hubtest.Must(t, hub.Upkeep.Backups.Schedule(t.Context()))
	hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID(backup.Queue)))
	hub.Stop(t)
	hub.Options.Migrations = laterRelease(t, "")

	unconfigured := hub.Options
	unconfigured.Config.Backups = backup.Settings{}
	if _, err := app.Open(t.Context(), unconfigured); err == nil || !strings.Contains(err.Error(), "--config") {
		t.Fatalf("an upgrade without the configuration gave %v", err)
	}
	hub.Start(t)
	backups, _ := filepath.Glob(filepath.Join(hub.Options.DataDir, "backups", "*"))
	if len(backups) != 1 {
		t.Fatalf("the backups are %q", backups)
	}
	for passphrase, opens := range map[string]bool{"": false, "a passphrase": true} {
		data, err := os.ReadFile(backups[0])
		hubtest.Must(t, err)
		if _, err := backup.Verify(t.Context(), bytes.NewReader(data), backup.Key{Passphrase: passphrase}, t.TempDir(), nil); (err == nil) != opens {
			t.Errorf("the passphrase %q gave %v", passphrase, err)
		}
	}
}

func TestBothDatabasesHaveTheSameMigrations(t *testing.T) {
	names := func(dir string) (names []string) {
		entries, err := migrations.Files.ReadDir(dir)
		hubtest.Must(t, err)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	if sqlite, postgres := names("sqlite"), names("postgres"); !slices.Equal(sqlite, postgres) || strings.Contains(strings.Join(sqlite, ""), "unnamed") {
		t.Errorf("SQLite has %v and PostgreSQL %v", sqlite, postgres)
	}
}
