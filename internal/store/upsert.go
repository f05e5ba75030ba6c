package store

import (
	"context"
	stdsql "database/sql"
	"slices"

	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
)

// upsertEach writes a row for each item under its id, which is its first column, and leaves the fixed
// columns of a row that is there. Prepared statements are more than twice as fast as ent's bulk insert.
func upsertEach[T any](ctx context.Context, tx *Tx, table string, columns, fixed []string, items []T, row func(T) []any) (err error) {
	// SQLite is fastest a row at a time, and PostgreSQL with few round trips.
	most := 1
	if tx.dialect == dialect.Postgres {
		most = 100
	}
	statements := map[int]*stdsql.Stmt{}
	var ids, values []any
	flush := func() error {
		if statements[len(ids)] == nil {
			insert := sql.Dialect(tx.dialect).Insert(table).Columns(columns...)
			for range ids {
				insert.Values(placeholders(len(columns))...)
			}
			query, _ := insert.OnConflict(sql.ConflictColumns("id"), replacing(columns, append(fixed, "id")...)).Query()
			if statements[len(ids)], err = tx.SQL.PrepareContext(ctx, query); err != nil { //nolint:sqlclosecheck // The transaction closes its statements.
				return err
			}
		}
		// The driver would start a goroutine for each statement to watch the context.
		_, err := statements[len(ids)].ExecContext(context.WithoutCancel(ctx), values...)
		ids, values = ids[:0], values[:0]
		return err
	}
	for _, item := range items {
		next := row(item)
		// One statement may not write a row twice.
		if len(ids) == most || slices.Contains(ids, next[0]) {
			if err := flush(); err != nil {
				return err
			}
		}
		ids, values = append(ids, next[0]), append(values, next...)
	}
	if len(ids) == 0 {
		return nil
	}
	return flush()
}

// placeholders stand for a prepared statement's values. The builder would write nil as NULL.
func placeholders(count int) []any {
	values := make([]any, count)
	for i := range values {
		values[i] = i
	}
	return values
}

// replacing has an upsert set the columns, but for the fixed ones, whose indexes it spares.
func replacing(columns []string, fixed ...string) sql.ConflictOption {
	return sql.ResolveWith(func(set *sql.UpdateSet) {
		for _, name := range columns {
			if !slices.Contains(fixed, name) {
				set.SetExcluded(name)
			}
		}
	})
}
