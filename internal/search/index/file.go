package index

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"
	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/search/query"
)

// format must change with the tables, and with how text becomes words. A file of another is built anew.
const format = 3

// columnNames go by query.Field.
var columnNames = [query.FieldCount]string{"title", "titles", "author", "subject", "journal", "publisher", "body", "identifiers"}

var errUnusable = errors.New("the search index is damaged or of another format")

func isUnusable(err error) bool {
	cause, _ := errors.AsType[sqlite3.Error](err)
	return cause.Code == sqlite3.ErrCorrupt || cause.Code == sqlite3.ErrNotADB || errors.Is(err, errUnusable)
}

func isBusy(err error) bool {
	cause, _ := errors.AsType[sqlite3.Error](err)
	return cause.Code == sqlite3.ErrBusy
}

// A file is an open index file. Several processes may have the same one open.
type file struct{ writer, readers *sql.DB }

// openFile replaces a file that is missing or unusable, or any file if anew is set.
func openFile(path string, anew bool) (*file, error) {
	path, err := filepath.Abs(path)
	// The folder keeps the words of drafts and private records from other users.
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return nil, err
	}
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	if !anew {
		if f, err := connect(path); !isUnusable(err) {
			return f, err
		}
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.RemoveAll(path + suffix); err != nil {
			return nil, err
		}
	}
	return connect(path)
}

func connect(path string) (*file, error) {
	pool := func(options string, size int) *sql.DB {
		name := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: "_stmt_cache_size=16&" + options}
		db, _ := sql.Open("sqlite3", name.String()) // fails only for an unknown driver
		db.SetMaxOpenConns(size)
		db.SetMaxIdleConns(size)
		return db
	}
	// A commit that a power cut loses takes its cursor with it, and is made again.
	f := &file{
		writer:  pool("_busy_timeout=100&_sync=NORMAL&_txlock=immediate", 1),
		readers: pool("_busy_timeout=30000&_query_only=1", max(4, runtime.GOMAXPROCS(0))),
	}
	if err := f.prepare(); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), f.close())
	}
	return f, nil
}

func (f *file) prepare() error {
	var found int
	if err := f.readers.QueryRow("PRAGMA user_version").Scan(&found); err != nil || found == format {
		return err
	}
	if found != 0 {
		return errUnusable
	}
	_, err := f.writer.Exec(`PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;
		CREATE TABLE IF NOT EXISTS generations (id INTEGER PRIMARY KEY, born INTEGER, cursor TEXT, position INTEGER, size INTEGER);
		PRAGMA user_version = ` + strconv.Itoa(format))
	return err
}

func (f *file) close() error { return errors.Join(f.readers.Close(), f.writer.Close()) }

// A generation is one build of the index. The oldest serves; a second is a rebuild under way.
// Documents are only ever added to it, and numbered from zero.
type generation struct {
	id int64
	// startedAt is where the feed ended when the build began.
	startedAt int64
	// Mark is the last change that it has.
	feed.Mark
	size int
}

// sql puts the generation's number in place of each # in a statement.
func (g *generation) sql(statement string) string {
	return strings.ReplaceAll(statement, "#", strconv.FormatInt(g.id, 10))
}

type querier interface {
	QueryContext(ctx context.Context, statement string, args ...any) (*sql.Rows, error)
}

// each runs a query, and visit for each row once it is scanned into the targets.
func each(ctx context.Context, db querier, statement string, args, targets []any, visit func() error) error {
	// The driver would start a goroutine for each row to watch the context.
	rows, err := db.QueryContext(context.WithoutCancel(ctx), statement, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := cmp.Or(ctx.Err(), rows.Scan(targets...)); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

func generations(ctx context.Context, db querier) (all []generation, err error) {
	var g generation
	err = each(ctx, db, "SELECT id, born, cursor, position, size FROM generations ORDER BY id", nil,
		[]any{&g.id, &g.startedAt, &g.Cursor, &g.Position, &g.size}, func() error {
			all = append(all, g)
			return nil
		})
	return all, err
}

// addGeneration makes a word index that keeps no copy of the text. Words come folded,
// so the simplest tokenizer will do.
func addGeneration(tx *sql.Tx, existing []generation, startedAt int64) (generation, error) {
	// By the clock, so that a file made anew repeats no number.
	g := generation{id: time.Now().UnixMicro(), startedAt: startedAt}
	for _, older := range existing {
		g.id = max(g.id, older.id+1)
	}
	_, err := tx.Exec(g.sql(`
		CREATE VIRTUAL TABLE words# USING fts4(content="", matchinfo=fts3, tokenize=simple, `+strings.Join(columnNames[:], ", ")+`);
		CREATE VIRTUAL TABLE vocabulary# USING fts4aux(words#);
		CREATE TABLE blocks# (first INTEGER PRIMARY KEY, labels BLOB, entries BLOB);
		CREATE TABLE details# (first INTEGER PRIMARY KEY, details BLOB);
		INSERT INTO generations VALUES (#, ?, '', 0, 0)`), startedAt)
	return g, err
}

func dropGenerations(tx *sql.Tx, all []generation) error {
	for _, g := range all {
		_, err := tx.Exec(g.sql("DROP TABLE vocabulary#; DROP TABLE words#; DROP TABLE blocks#; DROP TABLE details#; DELETE FROM generations WHERE id = #"))
		if err != nil {
			return err
		}
	}
	return nil
}

// seal adds a checksum, since SQLite does not notice damage inside a value.
func seal(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func unseal(sealed []byte) (decoder, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(sealed[:end]) != binary.LittleEndian.Uint32(sealed[end:]) {
		return nil, errUnusable
	}
	return sealed[:end], nil
}
