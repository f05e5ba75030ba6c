package store_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/migrations"
)

func TestAnUpgradeErasesWhatTheFirstReleaseHadDeleted(t *testing.T) {
	const word = "Quokkazyx"
	at := store.Location{Dir: t.TempDir()}
	path := filepath.Join(at.Dir, store.FileName)
	holdsWord := func() bool {
		data, err := os.ReadFile(path)
		hubtest.Must(t, err)
		return bytes.Contains(data, []byte(word))
	}
	db, err := sql.Open("sqlite3", path)
	hubtest.Must(t, err)
	migrator, err := migrations.SQLite(t.Context(), db, migrations.Files)
	hubtest.Must(t, err)
	hubtest.Must(t, migrator.UpTo(t.Context(), 1))
	_, err = db.ExecContext(t.Context(), "INSERT INTO settings (id, value) VALUES ('gone', ?); DELETE FROM settings", strings.Repeat(word, 300_000))
	hubtest.Must(t, err)
	hubtest.Must(t, db.Close())
	if !holdsWord() {
		t.Fatal("the deletion left nothing to erase")
	}

	hubtest.Must(t, store.Upgrade(t.Context(), at, func() error { return nil }))
	if holdsWord() {
		t.Error("it is still in the file")
	}
}
