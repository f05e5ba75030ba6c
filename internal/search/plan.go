package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

const maxFilters = 50

// Orders lists the orders that a query can have.
var Orders = []index.Order{index.ByRelevance, index.ByNewest, index.ByOldest, index.ByTitle, index.ByAuthor, index.ByLastAdded}

// A Query says which records are wanted. The zero value is all that the caller may read.
type Query struct {
	// Text is what a person typed.
	Text  string
	Match Match
	// Collection is a UUID, a slug or a name.
	Collection string
	// Filters must all hold. Of AnyFilters, one for each field must.
	Filters, AnyFilters []Filter
	Years               query.Years
	// Work keeps the editions of one work, unless it is zero.
	Work uint64
	// Order is by relevance if empty, which without words is the order of arrival.
	Order index.Order
	// Gather gives each work one hit, which is its first edition in the order.
	Gather bool
}

// IsListing reports whether the query wants its collections' records as they came, which needs no index.
func (q Query) IsListing() bool {
	return IsBlank(q.Text) && !q.IsNarrowed() && cmp.Or(q.Order, index.ByRelevance) == index.ByRelevance
}

// IsNarrowed reports whether the query has a filter of any kind.
func (q Query) IsNarrowed() bool {
	return len(q.Filters)+len(q.AnyFilters) > 0 || q.Years != (query.Years{}) || q.Work != 0
}

func (q Query) check() error {
	filters := slices.Concat(q.Filters, q.AnyFilters)
	if i := slices.IndexFunc(filters, func(f Filter) bool { return !slices.Contains(Fields, f.Field) }); i >= 0 {
		return fault.New(fault.BadInput, "%.40q is not a facet.", filters[i].Field)
	}
	if q.Order != "" && !slices.Contains(Orders, q.Order) {
		return fault.New(fault.BadInput, "%.40q is not an order.", q.Order)
	}
	return checkFilterCount(len(filters))
}

func checkFilterCount(count int) error {
	if count > maxFilters {
		return fault.New(fault.LimitExceeded, "There are %d filters; the limit is %d.", count, maxFilters)
	}
	return nil
}

// A plan is a query within a caller's rights.
type plan struct {
	Query
	*state
	collections []*store.Collection
}

func (s *Service) plan(ctx context.Context, q Query) (_ *plan, err error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	p := &plan{Query: q}
	if p.state, err = s.currentState(ctx); err != nil {
		return nil, err
	}
	p.collections, err = store.View(ctx, s.store, func(r *store.Reader) ([]*store.Collection, error) {
		return records.Scope(ctx, r, q.Collection)
	})
	return p, err
}

// view hands visit the records of a plan's collections.
func (s *Service) view(ctx context.Context, p *plan, visit func(finder) error) error {
	readable := make(map[uuid.UUID]bool, len(p.collections))
	for _, c := range p.collections {
		readable[c.ID] = true
	}
	request := index.Request{Goal: p.lastRecord, Wait: catchUpWait, Reads: func(scope string) bool {
		id, err := uuid.Parse(scope)
		return err == nil && readable[id]
	}}
	return s.recordIndex.Search(ctx, request, func(v *index.View) error { return visit(finder{v, p.synonyms}) })
}

// narrow applies all but the text. It leaves out the AnyFilters of one field, so that its other values can be counted.
func (p *plan) narrow(hits *index.Hits, except Field) *index.Hits {
	hits = hits.Within(p.Years)
	if p.Work != 0 {
		hits = hits.OfWorks(p.Work)
	}
	for _, f := range p.Filters {
		hits = hits.With(f.Field.facet(), p.indexed(f))
	}
	for _, field := range Fields {
		var either []string
		for _, f := range p.AnyFilters {
			if f.Field == field && field != except {
				either = append(either, p.indexed(f))
			}
		}
		if either != nil {
			hits = hits.With(field.facet(), either...)
		}
	}
	return hits
}

// indexed spells a filter's value as the index does.
func (p *plan) indexed(f Filter) string {
	if f.Field != Collection {
		return f.indexed()
	}
	if i := slices.IndexFunc(p.collections, func(c *store.Collection) bool { return c.Slug == f.Value }); i >= 0 {
		return p.collections[i].ID.String()
	}
	return f.Value
}

// load gives the records with as many of the leading keys as fit in a page. One that has left the plan's collections is nil.
func (p *plan) load(ctx context.Context, r *store.Reader, keys []int64) ([]*records.Record, error) {
	rows, used, err := r.RecordsInOrder(ctx, keys)
	found := make([]*records.Record, used)
	for _, row := range rows {
		i := slices.IndexFunc(p.collections, func(c *store.Collection) bool { return c.ID == row.CollectionID })
		if i >= 0 && !row.Deleted {
			found[slices.Index(keys, row.ID)] = records.Present(ctx, row, p.collections[i])
		}
	}
	return found, err
}

func withoutGone(loaded []*records.Record) []*records.Record {
	return slices.DeleteFunc(loaded, func(r *records.Record) bool { return r == nil })
}
