package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func open(t *testing.T, dir string) *store.Store {
	t.Helper()
	st, err := store.Open(t.Context(), store.Location{Dir: dir})
	hubtest.Must(t, err)
	t.Cleanup(func() { hubtest.Must(t, st.Close()) })
	return st
}

// write adds a term and returns the cursor for it.
func write(t *testing.T, st *store.Store) (cursor string) {
	t.Helper()
	term := content.Term{ID: uuid.New(), Name: "Term", Kind: content.Tag}
	hubtest.Must(t, st.InTx(t.Context(), func(tx *store.Tx) error { return tx.SaveTerm(t.Context(), &term) }))
	mark, err := store.View(t.Context(), st, func(r *store.Reader) (feed.Mark, error) { return feed.MarkAt(t.Context(), r, term.Position) })
	hubtest.Must(t, err)
	return mark.Cursor
}

func TestCommitsAreDurableAndTheFileIsPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd ?#% name")
	st := open(t, dir)
	hubtest.Must(t, st.InTx(t.Context(), func(tx *store.Tx) error {
		for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
			var got string
			if err := tx.SQL.QueryRowContext(t.Context(), "PRAGMA "+pragma).Scan(&got); err != nil || got != want {
				t.Errorf("%s is %q, want %q (%v)", pragma, got, want, err)
			}
		}
		return nil
	}))
	info, err := os.Stat(filepath.Join(dir, store.FileName))
	hubtest.Must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the database has the mode %v", info.Mode())
	}
}

func TestProcessesThatStartAndWriteAtOnceShareOneFeed(t *testing.T) {
	const processes, writes = 4, 10
	dir := t.TempDir()
	var running sync.WaitGroup
	cursors := make(chan string, processes*writes)
	for range processes {
		running.Go(func() {
			st := open(t, dir)
			for range writes {
				cursors <- write(t, st)
			}
		})
	}
	running.Wait()
	close(cursors)

	st := open(t, dir)
	rollback := errors.New("changed my mind")
	err := st.InTx(t.Context(), func(tx *store.Tx) error {
		return errors.Join(tx.SaveTerm(t.Context(), &content.Term{ID: uuid.New(), Name: "Undone"}), rollback)
	})
	if !errors.Is(err, rollback) {
		t.Fatal(err)
	}
	hubtest.Must(t, st.Read(t.Context(), func(r *store.Reader) error {
		head, _, err := r.Head(t.Context())
		positions := map[int64]bool{}
		for cursor := range cursors {
			position, err := feed.PositionOf(t.Context(), r, cursor, head)
			hubtest.Must(t, err)
			positions[position] = true
		}
		if head != processes*writes || len(positions) != processes*writes {
			t.Errorf("%d writes took %d positions, up to %d", processes*writes, len(positions), head)
		}
		return err
	}))
}

func TestCursorsFromALostHistoryAreKnownAsSuch(t *testing.T) {
	dir, backup := t.TempDir(), t.TempDir()
	st := open(t, dir)
	shared := write(t, st)
	// The copy is taken in the middle of an epoch.
	hubtest.Must(t, os.CopyFS(backup, os.DirFS(dir)))
	lost := []string{write(t, st), write(t, open(t, dir))}

	restored := open(t, backup)
	for range 4 {
		hubtest.Must(t, restored.Read(t.Context(), func(r *store.Reader) error {
			head, _, _ := r.Head(t.Context())
			for _, cursor := range lost {
				_, err := feed.PositionOf(t.Context(), r, cursor, head)
				marks, _ := feed.New(restored).LastShared(t.Context(), []string{cursor})
				if last := marks[0].Position; fault.CodeOf(err) != fault.CursorLost || last != 1 {
					t.Errorf("at the head %d, a lost cursor gave %v and shares %d", head, err, last)
				}
			}
			_, err := feed.PositionOf(t.Context(), r, shared, head)
			return err
		}))
		write(t, restored)
	}
}

func TestAPageOfRecordsIsReadFromAnIndexInOrder(t *testing.T) {
	page := sql.Select(record.FieldSize).From(sql.Table(record.Table))
	record.And(store.InCollection(uuid.New(), false), record.IDGT(7))(page)
	query, args := page.OrderBy(record.FieldID).Limit(50).Query()
	hubtest.Must(t, open(t, t.TempDir()).InTx(t.Context(), func(tx *store.Tx) error {
		var id, parent, unused int
		var plan string
		err := tx.SQL.QueryRowContext(t.Context(), "EXPLAIN QUERY PLAN "+query, args...).Scan(&id, &parent, &unused, &plan)
		if !strings.Contains(plan, "(collection_id=? AND deleted=? AND id>?)") {
			t.Errorf("the plan is %s", plan)
		}
		return err
	}))
}
