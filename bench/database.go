package main

import (
	"context"
	"errors"
	"slices"

	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

type database struct {
	url  string
	drop func()
}

// onDatabase adds to a command line the PostgreSQL database that goes with its data folder, if the run uses one.
func (r *run) onDatabase(ctx context.Context, args []string) ([]string, error) {
	flag := slices.Index(args, "--data")
	if r.databases == nil || flag < 0 {
		return args, nil
	}
	if servicetest.Postgres == "" {
		return nil, errors.New("SHELFWIRE_TEST_POSTGRES does not name a PostgreSQL server")
	}
	db, ok := r.databases[args[flag+1]]
	if !ok {
		var err error
		if db.url, db.drop, err = servicetest.NewDatabase(ctx, ""); err != nil {
			return nil, err
		}
		r.databases[args[flag+1]] = db
	}
	return append(args, "--database", db.url), nil
}

func (r *run) dropDatabases() {
	for _, db := range r.databases {
		db.drop()
	}
	clear(r.databases)
}
