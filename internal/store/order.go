package store

import (
	"strconv"
	"strings"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"
)

// An Order sorts a list of rows, and finds a cursor's place in it.
type Order[Row any] struct {
	sort   func(*sql.Selector)
	cursor func(Row) string
	after  func(cursor string) (func(*sql.Selector), error)
}

// begin checks a page's size and cursor, and gives what keeps a query past that.
func (o Order[Row]) begin(first int, after string) (beyond func(*sql.Selector), _ error) {
	if err := CheckPageSize("first", first); err != nil {
		return nil, err
	}
	if after == "" {
		return func(*sql.Selector) {}, nil
	}
	return o.after(after)
}

// page takes the first of some rows that are in order.
func (o Order[Row]) page(rows []Row, first int) Page[Row] {
	page := Page[Row]{HasMore: len(rows) > first}
	for _, row := range rows[:min(first, len(rows))] {
		page.Add(row, o.cursor(row))
	}
	return page
}

const idColumn = "id"

// ByID is the order of rows with integer IDs, oldest first.
func ByID[Row any, N int | int64](id func(Row) N) Order[Row] {
	return byNumber(idColumn, id, sql.OrderAsc(), sql.FieldGT)
}

// ByIDDescending is ByID with the newest first.
func ByIDDescending[Row any](id func(Row) int) Order[Row] {
	return byNumber(idColumn, id, sql.OrderDesc(), sql.FieldLT)
}

func byNumber[Row any, N int | int64](column string, number func(Row) N, direction sql.OrderTermOption, beyond func(string, any) func(*sql.Selector)) Order[Row] {
	return Order[Row]{
		sort:   sql.OrderByField(column, direction).ToFunc(),
		cursor: func(row Row) string { return NumberCursor(int64(number(row))) },
		after: func(cursor string) (func(*sql.Selector), error) {
			last, err := strconv.ParseInt(cursor, 10, 64) // as the first release spelled it
			if err != nil {
				last, _, err = DecodeCursor(cursor)
			}
			return beyond(column, last), err
		},
	}
}

// ByUUID is the order of rows by their UUIDs.
func ByUUID[Row any](id func(Row) uuid.UUID) Order[Row] {
	return Order[Row]{
		sort:   sql.OrderByField(idColumn).ToFunc(),
		cursor: func(row Row) string { return EncodeCursor(0, id(row)) },
		after: func(cursor string) (func(*sql.Selector), error) {
			last, err := uuid.Parse(cursor) // as the first release spelled it
			if err != nil {
				_, last, err = DecodeCursor(cursor)
			}
			return sql.FieldGT(idColumn, last), err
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
			return func(s *sql.Selector) { s.Where(sql.CompositeLT(s.Columns(column, idColumn), at, id)) }, err
		},
	}
}

// byText is the order of rows with UUIDs by a column of text.
func byText[Row any](column string, key func(Row) (string, uuid.UUID)) Order[Row] {
	return Order[Row]{
		sort: func(s *sql.Selector) { s.OrderBy(s.C(column), s.C(idColumn)) },
		cursor: func(row Row) string {
			text, id := key(row)
			return encodeText(id.String() + " " + text)
		},
		after: func(cursor string) (func(*sql.Selector), error) {
			both, _ := decodeText(cursor) // what is no cursor has no UUID
			idText, text, _ := strings.Cut(both, " ")
			id, err := uuid.Parse(idText)
			if err != nil {
				return nil, BadCursor(cursor)
			}
			return func(s *sql.Selector) { s.Where(sql.CompositeGT(s.Columns(column, idColumn), text, id)) }, nil
		},
	}
}
