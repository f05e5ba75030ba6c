package store

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"entgo.io/ent/dialect/sql"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// MaxPageSize bounds a page of a list, and the items in one call.
const MaxPageSize = 500

// A Page is a part of a list.
type Page[T any] struct {
	Items []T
	// Total counts the items on all pages, in the lists that count them.
	Total int
	// Cursor is where the next page begins; empty if this one is. Cursors has one for each item.
	Cursor  string
	Cursors []string
	HasMore bool
}

// Add appends an item with its cursor.
func (p *Page[T]) Add(item T, cursor string) {
	p.Items = append(p.Items, item)
	p.Cursors = append(p.Cursors, cursor)
	p.Cursor = cursor
}

// WithItems gives the same page with other items.
func WithItems[From, To any](page Page[From], items []To) Page[To] {
	return Page[To]{Items: items, Total: page.Total, Cursor: page.Cursor, Cursors: page.Cursors, HasMore: page.HasMore}
}

// MapPage gives the same page with each item converted.
func MapPage[From, To any](page Page[From], convert func(From) To) Page[To] {
	items := make([]To, len(page.Items))
	for i, item := range page.Items {
		items[i] = convert(item)
	}
	return WithItems(page, items)
}

// A listQuery is any of ent's queries.
type listQuery[Query, Row any, Where, Sort ~func(*sql.Selector)] interface {
	Where(...Where) Query
	Order(...Sort) Query
	Limit(int) Query
	Clone() Query
	All(context.Context) ([]Row, error)
	Count(context.Context) (int, error)
}

// ReadPage checks a page's size and cursor, and reads it from a query. It leaves Total at zero.
func ReadPage[Query listQuery[Query, Row, Where, Sort], Row any, Where, Sort ~func(*sql.Selector)](
	ctx context.Context, query Query, order Order[Row], first int, after string,
) (page Page[Row], _ error) {
	beyond, err := order.begin(first, after)
	if err != nil {
		return page, err
	}
	rows, err := query.Where(beyond).Order(order.sort).Limit(first + 1).All(ctx)
	return order.page(rows, first), err
}

// SlicePage is ReadCountedPage for a list that is in memory, in the order of its items' unique keys.
func SlicePage[T any](all []T, key func(T) string, first int, after string) (Page[T], error) {
	last, err := decodeText(after)
	if err := cmp.Or(CheckPageSize("first", first), err); err != nil {
		return Page[T]{}, err
	}
	rest := slices.DeleteFunc(slices.Clone(all), func(item T) bool { return key(item) <= last })
	slices.SortFunc(rest, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	page := Order[T]{cursor: func(item T) string { return encodeText(key(item)) }}.page(rest, first)
	page.Total = len(all)
	return page, nil
}

// ReadCountedPage is ReadPage with the Total.
func ReadCountedPage[Query listQuery[Query, Row, Where, Sort], Row any, Where, Sort ~func(*sql.Selector)](
	ctx context.Context, query Query, order Order[Row], first int, after string,
) (Page[Row], error) {
	page, err := ReadPage(ctx, query.Clone(), order, first, after)
	if err != nil {
		return page, err
	}
	page.Total, err = query.Count(ctx)
	return page, err
}

// AllPages yields each item of a list, and ends with the error if a page cannot be read.
func AllPages[T any](read func(after string) (Page[T], error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for page := (Page[T]{HasMore: true}); page.HasMore; {
			var err error
			if page, err = read(page.Cursor); err != nil {
				yield(*new(T), err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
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
