package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// Home tells a database from its copies, since neither a dump nor a copy of the file carries it.
// A standby of PostgreSQL has its primary's, and an SQLite file keeps its own within a file system.
func (l Location) Home(ctx context.Context) (string, error) {
	if l.URL != "" {
		return postgresHome(ctx, l.URL)
	}
	info, err := os.Stat(filepath.Join(l.Dir, FileName))
	if err != nil {
		return "", err
	}
	// The device is left out, since its number can change at a restart.
	return fmt.Sprint("file ", info.Sys().(*syscall.Stat_t).Ino), nil
}

func postgresHome(ctx context.Context, address string) (string, error) {
	config, err := postgresConfig(address)
	if err != nil {
		return "", err
	}
	db := postgresPool(config, 1, "")
	defer db.Close()
	var cluster, database int64
	clusterErr := db.QueryRowContext(ctx, "SELECT system_identifier FROM pg_control_system()").Scan(&cluster)
	const notAllowed = "42501" // some hosts keep that function to themselves
	if sqlState(clusterErr) == notAllowed {
		clusterErr = nil
	}
	err = db.QueryRowContext(ctx, "SELECT oid::bigint FROM pg_database WHERE datname = current_database()").Scan(&database)
	return fmt.Sprintf("database %d of %d", database, cluster), explain(errors.Join(clusterErr, err))
}
