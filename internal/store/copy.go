package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

// A table is described by SQLite itself, so that a database of any format can be copied.
type table struct {
	name           string
	columns, types []string
	// parents are the tables that its foreign keys lead to.
	parents []string
}

func eachRow(ctx context.Context, db entsql.ExecQuerier, query string, scan func(*sql.Rows) error, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// tablesOf lists our own tables, each after those that it refers to. The tables of
// jobs that format 1 has are left out, since the consumers' rows say the same.
func tablesOf(ctx context.Context, sqlite *sql.DB) (ordered []*table, err error) {
	const query = `SELECT t.name, c.name, lower(c.type), coalesce(k."table", '')
		FROM sqlite_schema t JOIN pragma_table_info(t.name) c LEFT JOIN pragma_foreign_key_list(t.name) k ON k."from" = c.name
		WHERE t.type = 'table' AND t.name NOT GLOB 'river_*' AND t.name NOT GLOB 'goose_*' AND t.name NOT GLOB 'sqlite_*'`
	tables := map[string]*table{}
	err = eachRow(ctx, sqlite, query, func(rows *sql.Rows) error {
		var name, column, columnType, parent string
		err := rows.Scan(&name, &column, &columnType, &parent)
		t := cmp.Or(tables[name], &table{name: name})
		t.columns = append(t.columns, column)
		t.types = append(t.types, columnType)
		t.parents = append(t.parents, parent)
		tables[name] = t
		return err
	})
	var add func(name string)
	add = func(name string) {
		if t := tables[name]; t != nil {
			delete(tables, name)
			for _, parent := range t.parents {
				add(parent)
			}
			ordered = append(ordered, t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		add(name)
	}
	return ordered, err
}

// copyTables copies every row in one transaction.
func copyTables(ctx context.Context, tables []*table, from entsql.ExecQuerier, to *sql.DB, toDialect string) error {
	tx, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	for _, t := range tables {
		if err := t.copy(ctx, from, tx, toDialect); err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
		if i := slices.Index(t.columns, "id"); toDialect == dialect.Postgres && i >= 0 && t.types[i] == "integer" {
			if _, err := tx.ExecContext(ctx, fmt.Sprintf(`SELECT setval(pg_get_serial_sequence('%s', 'id'), greatest(max(id), 1)) FROM %[1]q`, t.name)); err != nil {
				return err
			}
		}
	}
	if _, err := tx.ExecContext(ctx, "ANALYZE"); err != nil {
		return err
	}
	return tx.Commit()
}

func (t *table) copy(ctx context.Context, from entsql.ExecQuerier, to *sql.Tx, toDialect string) error {
	var batch [][]any
	size := 0
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		insert := entsql.Dialect(toDialect).Insert(t.name).Columns(t.columns...)
		for _, row := range batch {
			insert.Values(row...)
		}
		batch, size = batch[:0], 0
		query, args := insert.Query()
		if toDialect == dialect.Postgres {
			args = validText(args)
		}
		_, err := to.ExecContext(ctx, query, args...)
		return err
	}
	err := eachRow(ctx, from, fmt.Sprintf(`SELECT "%s" FROM %q`, strings.Join(t.columns, `", "`), t.name), func(rows *sql.Rows) error {
		row, targets := make([]any, len(t.columns)), make([]any, len(t.columns))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, value := range row {
			switch value := value.(type) {
			case int64:
				if t.types[i] == "bool" {
					row[i] = value != 0
				}
			case string:
				size += len(value)
			case []byte:
				size += len(value)
			}
		}
		batch = append(batch, row)
		if len(batch) == BatchSize/5 || size > MaxBatchBytes {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}
