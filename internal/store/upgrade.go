package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/mattn/go-sqlite3"
)

// ErrInUse is the error for an upgrade that would make a running process fail.
var ErrInUse = errors.New("it needs a newer format, and another process has it open: stop every server and worker of the earlier release, and try again")

// Upgrade calls backUp and then migrates, unless another process has done so. Those that start meanwhile wait.
func Upgrade(ctx context.Context, l Location, backUp func() error) error {
	checkAlone := checkAloneOnSQLite
	if l.URL != "" {
		checkAlone = checkAloneOnPostgres
	}
	return l.withFormat(ctx, func(f formatting) error {
		if f.Have == f.Want {
			return nil
		}
		if err := checkAlone(ctx, f.db); err != nil {
			return err
		}
		if err := backUp(); err != nil {
			return err
		}
		// A process that had just read the format may have opened the database since.
		if err := checkAlone(ctx, f.db); err != nil {
			return err
		}
		if l.URL == "" && f.Have == 1 {
			if err := f.scrub(ctx); err != nil { // the first release wrote over nothing that it deleted
				return err
			}
		}
		return f.migrate(ctx)
	})
}

// checkAloneOnSQLite asks for sole use of the file, which no other connection allows, however idle. db has one connection.
func checkAloneOnSQLite(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, `PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT;
		PRAGMA locking_mode = NORMAL; BEGIN IMMEDIATE; COMMIT; PRAGMA busy_timeout = 30000`)
	if lite, _ := errors.AsType[sqlite3.Error](err); lite.Code == sqlite3.ErrBusy {
		return ErrInUse
	}
	return err
}

// checkAloneOnPostgres looks for the connection on which each open store of any release listens. So
// it takes no notice of psql, or of a process that waits to start. Another role's statements are hidden.
func checkAloneOnPostgres(ctx context.Context, db *sql.DB) error {
	// A connection outlasts its process by a moment.
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		var inUse bool
		err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database()
			AND (query = $1 OR state IS NULL AND usename <> session_user AND application_name = 'shelfwire'))`, "LISTEN "+headChannel).Scan(&inUse)
		if err != nil || !inUse {
			return err
		}
	}
	return ErrInUse
}
