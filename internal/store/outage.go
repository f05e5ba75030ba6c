package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/mattn/go-sqlite3"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// answerTime is how long PostgreSQL may take to give a connection or to begin. Past that it counts as down.
const answerTime = 10 * time.Second

var errNoAnswer = fmt.Errorf("no answer in %s", answerTime)

// explain gives a failure of the disk or the database server words that users may see.
func explain(err error) error {
	if err == nil || errors.As(err, new(*fault.Error)) || errors.As(err, new(callersError)) || errors.Is(err, context.Canceled) {
		return err
	}
	lite, _ := errors.AsType[sqlite3.Error](err)
	const diskFull, tooManyConnections = "53100", "53300"
	switch {
	case lite.Code == sqlite3.ErrFull, lite.Code == sqlite3.ErrIoErr, sqlState(err) == diskFull:
		return fault.DiskFull(err)
	case wasCutOff(err), errors.Is(err, errNoAnswer), errors.As(err, new(*pgconn.ConnectError)), sqlState(err) == tooManyConnections:
		return fault.Outage(err, "The database does not answer just now. Try again in a moment.")
	}
	return err
}

// sqlState is PostgreSQL's code for an error, or "".
func sqlState(err error) string {
	if postgres, ok := errors.AsType[*pgconn.PgError](err); ok {
		return postgres.Code
	}
	return ""
}

func wasCutOff(err error) bool {
	const shutdown, connectionFailure, idleTooLong = "57P", "08", "25P03"
	state := sqlState(err)
	return strings.HasPrefix(state, shutdown) || strings.HasPrefix(state, connectionFailure) || state == idleTooLong ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) || isBrokenStream(err)
}

// isBrokenStream is all that a server which crashes tells. Any file or connection can fail in the same way.
func isBrokenStream(err error) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.As(err, new(*net.OpError))
}

// A callersError looks like a lost connection, and did not come from the database.
type callersError struct{ error }

func (e callersError) Unwrap() error { return e.error }

// blame takes the outcome of a caller's work in a transaction. A broken stream is the caller's own if the database still answers.
func (db database) blame(ctx context.Context, tx entsql.ExecQuerier, err error) error {
	if err == nil || !isBrokenStream(err) {
		return err
	}
	if db.dialect == dialect.Postgres {
		if _, probeErr := tx.ExecContext(ctx, "SELECT 1"); wasCutOff(probeErr) {
			return err
		}
	}
	return callersError{err}
}

// worthAnotherConnection passes over the pooled connections that a restart of the database has ended.
func worthAnotherConnection(err error, attempt int, pool *sql.DB) bool {
	return err != nil && wasCutOff(err) && attempt < pool.Stats().MaxOpenConnections
}

// promptly runs a step that a database in good health ends at once. The context that the step
// gets lasts until done is called, so that it can carry a transaction.
func (db database) promptly(ctx context.Context, step func(context.Context) error) (done func(), err error) {
	if db.dialect == dialect.SQLite {
		return func() {}, step(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(answerTime, cancel)
	err = step(ctx)
	if !timer.Stop() {
		err = errNoAnswer
	}
	return cancel, err
}

// begin starts a transaction. end rolls back whatever was not committed, and must be called even after an error.
func (db database) begin(ctx context.Context, pool *sql.DB, options *sql.TxOptions) (tx *sql.Tx, end func(), err error) {
	done, err := db.promptly(ctx, func(ctx context.Context) (err error) {
		for attempt := 0; ; attempt++ {
			tx, err = pool.BeginTx(ctx, options)
			if !worthAnotherConnection(err, attempt, pool) {
				return err
			}
		}
	})
	return tx, func() {
		if tx != nil {
			_ = tx.Rollback() // it does nothing after a commit
		}
		done()
	}, err
}
