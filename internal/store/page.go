package store

import (
	"context"
	"strconv"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// MaxPageSize bounds a page of a list, and the items in one call.
const MaxPageSize = 500

// A Page is a part of a list.
type Page[T any] struct {
	Items []T
	// Total counts the items on all pages, in the lists that count them.
	Total int
	// Cursor stands for the last item; empty if there is none.
	Cursor  string
	HasMore bool
}

// Fill takes the items of a query that asked for one more than first, which shows whether there are more.
func (p *Page[T]) Fill(items []T, first int, cursor func(T) string) {
	p.Items, p.HasMore = items[:min(first, len(items))], len(items) > first
	if n := len(p.Items); n > 0 {
		p.Cursor = cursor(p.Items[n-1])
	}
}

// MapPage gives the same page with each item converted.
func MapPage[From, To any](page Page[From], convert func(From) To) Page[To] {
	items := make([]To, len(page.Items))
	for i, item := range page.Items {
		items[i] = convert(item)
	}
	return Page[To]{Items: items, Total: page.Total, Cursor: page.Cursor, HasMore: page.HasMore}
}

// An Order sorts a list of rows, and finds a cursor's place in it.
type Order[Row any] struct {
	sort   func(*sql.Selector)
	cursor func(Row) string
	after  func(cursor string) (func(*sql.Selector), error)
}

const idColumn = "id"

// ByID is the order of rows with integer IDs, oldest first.
func ByID[Row any](id func(Row) int) Order[Row] { return byID(id, sql.OrderAsc(), sql.FieldGT) }

// ByIDDescending is ByID with the newest first.
func ByIDDescending[Row any](id func(Row) int) Order[Row] {
	return byID(id, sql.OrderDesc(), sql.FieldLT)
}

func byID[Row any](id func(Row) int, direction sql.OrderTermOption, beyond func(string, any) func(*sql.Selector)) Order[Row] {
	return Order[Row]{
		sort:   sql.OrderByField(idColumn, direction).ToFunc(),
		cursor: func(row Row) string { return strconv.Itoa(id(row)) },
		after: func(cursor string) (func(*sql.Selector), error) {
			last, err := strconv.Atoi(cursor)
			if err != nil {
				return nil, BadCursor(cursor)
			}
			return beyond(idColumn, last), nil
		},
	}
}

// NewestFirst is the order of rows with UUIDs by a column of times. A cursor counts the time in units.
func NewestFirst[Row any](column string, unit time.Duration, key func(Row) (time.Time, uuid.UUID)) Order[Row] {
	return Order[Row]{
		sort: func(s *sql.Selector) { s.OrderBy(sql.Desc(s.C(column)), sql.Desc(s.C(idColumn))) },
		cursor: func(row Row) string {
			at, id := key(row)
			return EncodeCursor(at.UnixNano()/int64(unit), id)
		},
		after: func(cursor string) (func(*sql.Selector), error) {
			units, id, err := DecodeCursor(cursor)
			at := time.Unix(0, units*int64(unit)).UTC()
			return sql.OrPredicates(sql.FieldLT(column, at), sql.AndPredicates(sql.FieldEQ(column, at), sql.FieldLT(idColumn, id))), err
		},
	}
}

// A listQuery is any of ent's queries.
type listQuery[Query, Row any, Where, Sort ~func(*sql.Selector)] interface {
	Where(...Where) Query
	Order(...Sort) Query
	Limit(int) Query
	All(context.Context) ([]Row, error)
}

// ReadPage checks a page's size and cursor, and reads it from a query. It leaves Total at zero.
func ReadPage[Query listQuery[Query, Row, Where, Sort], Row any, Where, Sort ~func(*sql.Selector)](
	ctx context.Context, query Query, order Order[Row], first int, after string,
) (page Page[Row], _ error) {
	if err := CheckPageSize("first", first); err != nil {
		return page, err
	}
	if after != "" {
		beyond, err := order.after(after)
		if err != nil {
			return page, err
		}
		query = query.Where(beyond)
	}
	rows, err := query.Order(order.sort).Limit(first + 1).All(ctx)
	page.Fill(rows, first, order.cursor)
	return page, err
}

// CheckPageSize refuses a number of items that one call cannot handle. what names it.
func CheckPageSize(what fault.Text, size int) error {
	switch {
	case size < 0:
		return fault.New(fault.BadInput, "%s cannot be negative.", what)
	case size > MaxPageSize:
		return fault.New(fault.LimitExceeded, "%s is %d; the limit is %d.", what, size, MaxPageSize)
	}
	return nil
}
