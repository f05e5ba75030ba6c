package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/mattn/go-sqlite3"

	"github.com/shelfwire/shelfwire/internal/fault"
)

// explain gives a failure of the disk or the database server words that users may see.
// Its code stays Internal, so work that meets one is tried again.
func explain(err error) error {
	if fault.CodeOf(err) != fault.Internal || errors.Is(err, context.Canceled) {
		return err
	}
	lite, _ := errors.AsType[sqlite3.Error](err)
	postgres, isPostgres := errors.AsType[*pgconn.PgError](err)
	const diskFull = "53100"
	switch {
	case lite.Code == sqlite3.ErrFull, lite.Code == sqlite3.ErrIoErr, isPostgres && postgres.Code == diskFull:
		return fault.DiskFull(err)
	case wasCutOff(err), errors.As(err, new(*pgconn.ConnectError)):
		return fault.Wrap(err, fault.Internal, "The database does not answer just now. Try again in a moment.")
	}
	return err
}

func wasCutOff(err error) bool {
	const serverShutdown = "57P"
	postgres, isPostgres := errors.AsType[*pgconn.PgError](err)
	return (isPostgres && strings.HasPrefix(postgres.Code, serverShutdown)) || errors.Is(err, driver.ErrBadConn)
}

// worthAnotherConnection passes over the pooled connections that a restart of the database has ended.
func worthAnotherConnection(err error, attempt int, pool *sql.DB) bool {
	return err != nil && wasCutOff(err) && attempt < pool.Stats().MaxOpenConnections
}

func begin(ctx context.Context, pool *sql.DB, options *sql.TxOptions) (*sql.Tx, error) {
	for attempt := 0; ; attempt++ {
		tx, err := pool.BeginTx(ctx, options)
		if !worthAnotherConnection(err, attempt, pool) {
			return tx, err
		}
	}
}
