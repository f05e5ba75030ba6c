package store

import (
	"context"
	"slices"

	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql"
)

// A Row is what to write of one item, column by column.
type Row []Cell

// A Cell is a column's value, and what an upsert does with it if the row is there already.
type Cell struct {
	column string
	value  any
	use    cellUse
}

type cellUse int

const (
	identifies cellUse = iota
	replaces
	initialises
	adds
)

// Key is a column of the unique index by which a row is found. Its value must be comparable.
func Key(column string, value any) Cell { return Cell{column, value, identifies} }

// Set is a column that is always written.
func Set(column string, value any) Cell { return Cell{column, value, replaces} }

// Initial is a column that is written only in a new row.
func Initial(column string, value any) Cell { return Cell{column, value, initialises} }

// Add is a number that is added to that of a row which is there.
func Add(column string, amount int) Cell { return Cell{column, amount, adds} }

// Upsert writes a row, whether or not one with its key is there. A column that it
// does not name keeps its value, or gets the database's default.
func (r *Reader) Upsert(ctx context.Context, table string, row ...Cell) error {
	return r.upsertRows(ctx, table, []Row{row})
}

func (r *Reader) upsertRows(ctx context.Context, table string, rows []Row) error {
	return UpsertEach(ctx, r, table, rows, func(row Row) Row { return row })
}

// UpsertEach is Upsert for many items, in order. rowOf must name the same columns for each.
// It is more than twice as fast as ent's bulk insert, so it serves for many new rows too.
func UpsertEach[T any](ctx context.Context, r *Reader, table string, items []T, rowOf func(T) Row) error {
	// SQLite is fastest a row at a time, and PostgreSQL with few round trips.
	most := 1
	if r.dialect == dialect.Postgres {
		most = 100
	}
	statements := map[int]string{}
	var pending []Row
	var values []any
	flush := func() error {
		if len(pending) == 0 {
			return nil
		}
		if statements[len(pending)] == "" {
			statements[len(pending)] = upsertStatement(r.dialect, table, pending[0], len(pending))
		}
		_, err := r.conn.ExecContext(ctx, statements[len(pending)], values...)
		pending, values = pending[:0], values[:0]
		return err
	}
	for _, item := range items {
		row := rowOf(item)
		// One statement may not write a row twice.
		if len(pending) == most || slices.ContainsFunc(pending, row.hasKeyOf) {
			if err := flush(); err != nil {
				return err
			}
		}
		pending = append(pending, row)
		for _, cell := range row {
			values = append(values, cell.value)
		}
	}
	return flush()
}

// A CellMaker is Key or Initial.
type CellMaker func(column string, value any) Cell

// SaveEach inserts the items that are known to be new, and then upserts the others. rowOf makes
// their key with its first argument. For an upsert, though not for a plain insert, SQLite first
// copies each page that the row touches.
func SaveEach[T any](ctx context.Context, r *Reader, table string, added, others []T, rowOf func(CellMaker, T) Row) error {
	if err := UpsertEach(ctx, r, table, added, func(item T) Row { return rowOf(Initial, item) }); err != nil {
		return err
	}
	return UpsertEach(ctx, r, table, others, func(item T) Row { return rowOf(Key, item) })
}

func (row Row) hasKeyOf(other Row) bool {
	hasKey := false
	for i, cell := range row {
		if cell.use != identifies {
			continue
		}
		if cell.value != other[i].value {
			return false
		}
		hasKey = true
	}
	return hasKey
}

// upsertStatement has placeholders for count rows like the given one. Without a key it only inserts.
func upsertStatement(dialectName, table string, like Row, count int) string {
	insert := sql.Dialect(dialectName).Insert(table)
	var key []string
	placeholders := make([]any, len(like))
	for i, cell := range like {
		insert.Columns(cell.column)
		placeholders[i] = i // the builder would write nil as NULL
		if cell.use == identifies {
			key = append(key, cell.column)
		}
	}
	for range count {
		insert.Values(placeholders...)
	}
	switch {
	case key == nil:
	case !slices.ContainsFunc(like, func(cell Cell) bool { return cell.use == replaces || cell.use == adds }):
		insert.OnConflict(sql.ConflictColumns(key...), sql.DoNothing())
	default:
		insert.OnConflict(sql.ConflictColumns(key...), sql.ResolveWith(like.update))
	}
	statement, _ := insert.Query()
	return statement
}

func (row Row) update(set *sql.UpdateSet) {
	for _, cell := range row {
		switch cell.use {
		case replaces:
			set.SetExcluded(cell.column)
		case adds:
			set.Set(cell.column, sql.Expr(set.Table().C(cell.column)+" + excluded."+cell.column))
		}
	}
}
