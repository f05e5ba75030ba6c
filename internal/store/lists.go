package store

import (
	"context"
	dbsql "database/sql"
	"slices"
	"strconv"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"
)

// Reserve is told how many bytes a read loads, and can refuse that.
type Reserve func(bytes int) error

// rowBytes is about what a loaded row takes beside its documents.
const rowBytes = 1 << 10

// Lists are a table's rows for each of some owners, such as the nodes of each of some terms.
// Many are read in one statement, in which each keeps its own index and limit.
type Lists struct {
	Table  string
	Owners []uuid.UUID
	Where  func(owner uuid.UUID, s *sql.Selector)
}

// listsAtOnce keeps a statement within SQLite's limits on its parts and parameters.
const listsAtOnce = 100

// union joins the queries of some of the owners. Its first column, owner, is an index into those.
func (l Lists) union(dialect string, owners []uuid.UUID, finish func(s *sql.Selector)) (union *sql.Selector) {
	build := sql.Dialect(dialect)
	for i, owner := range owners {
		list := build.Select().From(build.Table(l.Table))
		l.Where(owner, list)
		finish(list)
		part := build.SelectExpr(sql.Raw(strconv.Itoa(i)+" AS owner"), sql.Raw("list.*")).FromExpr(subquery(list, "list"))
		if union == nil {
			union = part
		} else {
			union.UnionAll(part)
		}
	}
	return union
}

// subquery names a query from outside. With Selector.As, its own conditions would use that name.
func subquery(query *sql.Selector, name string) sql.Querier {
	return sql.ExprFunc(func(b *sql.Builder) { b.Wrap(func(b *sql.Builder) { b.Join(query) }).WriteString(" AS " + name) })
}

// scan reads each row of each list into columns, and then tells whose it was. They come in no order.
func (l Lists) scan(ctx context.Context, r *Reader, finish func(s *sql.Selector), columns []any, take func(owner uuid.UUID) error) error {
	for owners := range slices.Chunk(l.Owners, listsAtOnce) {
		var owner int
		query, args := l.union(r.dialect, owners, finish).Query()
		err := eachRow(ctx, r.conn, query, func(rows *dbsql.Rows) error {
			if err := rows.Scan(append([]any{&owner}, columns...)...); err != nil {
				return err
			}
			return take(owners[owner])
		}, args...)
		if err != nil {
			return err
		}
	}
	return nil
}

// count gives the length of each list.
func (l Lists) count(ctx context.Context, r *Reader) (map[uuid.UUID]int, error) {
	counts, count := map[uuid.UUID]int{}, 0
	return counts, l.scan(ctx, r, func(s *sql.Selector) { s.Select(sql.Count("*")) }, []any{&count}, func(owner uuid.UUID) error {
		counts[owner] = count
		return nil
	})
}

// ReadPages is ReadCountedPage for each of some lists. query is one for all of their table.
func ReadPages[Query listQuery[Query, Row, Where, Sort], Row any, Where, Sort ~func(*sql.Selector)](
	ctx context.Context, r *Reader, query Query, lists Lists, ownerOf func(Row) uuid.UUID, order Order[Row], first int, after string, reserve Reserve,
) (map[uuid.UUID]Page[Row], error) {
	beyond, err := order.begin(first, after)
	if err != nil {
		return nil, err
	}
	byOwner := map[uuid.UUID][]Row{}
	for owners := range slices.Chunk(lists.Owners, listsAtOnce) {
		leading := lists.union(r.dialect, owners, func(s *sql.Selector) {
			beyond(s)
			order.sort(s.Select(s.C(idColumn)).Limit(first + 1))
		})
		rows, err := query.Clone().Where(func(s *sql.Selector) {
			s.Where(sql.In(s.C(idColumn), sql.Dialect(r.dialect).Select(idColumn).FromExpr(subquery(leading, "lists"))))
		}).Order(order.sort).All(ctx)
		if err == nil {
			err = reserve(len(rows) * rowBytes)
		}
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			byOwner[ownerOf(row)] = append(byOwner[ownerOf(row)], row)
		}
	}
	counts, err := lists.count(ctx, r)
	pages := map[uuid.UUID]Page[Row]{}
	for owner, count := range counts {
		page := order.page(byOwner[owner], first)
		page.Total = count
		pages[owner] = page
	}
	return pages, err
}
