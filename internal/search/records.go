package search

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/shelfwire/shelfwire/internal/feed"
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
	Text string
	// Collection is a UUID, a slug or a name.
	Collection string
	// Filters must all hold.
	Filters []Filter
	Years   query.Years
	// Order is by relevance if empty, which without words is the order of arrival.
	Order index.Order
}

// IsListing reports whether the query wants its collections' records as they came, which needs no index.
func (q Query) IsListing() bool {
	return IsBlank(q.Text) && len(q.Filters) == 0 && q.Years == (query.Years{}) && cmp.Or(q.Order, index.ByRelevance) == index.ByRelevance
}

// A Window is the part of a result that is to be loaded.
type Window struct {
	First int
	After string
	// Skip leaves out hits, after the cursor if there is one.
	Skip int
}

func (w Window) check() (after index.SortKey, err error) {
	after, err = index.ParseSortKey(w.After)
	if w.Skip < 0 || w.Skip > math.MaxInt32 {
		err = fault.New(fault.BadInput, "skip must be from 0 to %d.", math.MaxInt32)
	}
	return after, cmp.Or(store.CheckPageSize("first", w.First), err)
}

// A Result is a page of records, and the means to count over all pages.
type Result struct {
	store.Page[*records.Record]
	// Behind says that the index is catching up, and the latest changes are missing.
	Behind bool

	collections []*store.Collection
	tally       index.Tally
}

// A plan is a query within a caller's rights.
type plan struct {
	words       query.Query
	filter      index.Filter
	order       index.Order
	collections []*store.Collection
	goal        feed.Mark
}

func (s *Service) plan(ctx context.Context, q Query) (*plan, error) {
	p := &plan{words: query.Parse(q.Text), filter: index.Filter{Years: q.Years}, order: cmp.Or(q.Order, index.ByRelevance)}
	switch {
	case !slices.Contains(Orders, p.order):
		return nil, fault.New(fault.BadInput, "%.40q is not an order.", q.Order)
	case len(q.Filters) > maxFilters:
		return nil, fault.New(fault.LimitExceeded, "There are %d filters; the limit is %d.", len(q.Filters), maxFilters)
	}
	err := s.store.Read(ctx, func(r *store.Reader) (err error) {
		if p.collections, err = records.Scope(ctx, r, q.Collection); err == nil {
			p.goal, err = s.recordIndex.LastChange(ctx, r)
		}
		return err
	})
	for _, f := range q.Filters {
		err = cmp.Or(err, p.narrow(f))
	}
	for _, c := range p.collections {
		p.filter.Scopes = append(p.filter.Scopes, c.ID)
	}
	return p, err
}

func (p *plan) narrow(f Filter) error {
	switch {
	case f.Field == Collection:
		p.collections = slices.DeleteFunc(p.collections, func(c *store.Collection) bool { return c.Slug != f.Value && c.ID.String() != f.Value })
	case f.Field == Year:
		year, _ := strconv.Atoi(f.Value)
		if year <= 0 || !p.filter.Years.Has(year) {
			p.collections = nil
		}
		p.filter.Years = query.Years{From: year, To: year}
	case slices.Contains(Fields, f.Field):
		p.filter.Values = append(p.filter.Values, index.Value{Facet: f.Field.number(), Text: f.indexed()})
	default:
		return fault.New(fault.BadInput, "%.40q is not a facet.", f.Field)
	}
	return nil
}

// match hands visit the hits of a plan.
func (s *Service) match(ctx context.Context, p *plan, visit func(*index.View, []index.Hit) error) error {
	return s.recordIndex.Search(ctx, p.goal, catchUpWait, func(v *index.View) error {
		hits, err := v.Match(ctx, p.words, p.filter)
		if err != nil {
			return err
		}
		if p.words.Gaps != nil {
			hits = slices.DeleteFunc(hits, func(h index.Hit) bool { return p.words.Skips(v.Year(h)) })
		}
		return visit(v, hits)
	})
}

// Records searches the records that the caller may read.
func (s *Service) Records(ctx context.Context, q Query, w Window) (*Result, error) {
	p, err := s.plan(ctx, q)
	if err != nil {
		return nil, err
	}
	return s.run(ctx, p, w)
}

func (s *Service) run(ctx context.Context, p *plan, w Window) (*Result, error) {
	after, err := w.check()
	if err != nil {
		return nil, err
	}
	result := &Result{collections: p.collections}
	var sortKeys []index.SortKey
	err = s.match(ctx, p, func(v *index.View, hits []index.Hit) (err error) {
		result.Total, result.Behind, result.tally = len(hits), v.Behind, v.Tally(hits)
		sortKeys, err = v.Page(ctx, hits, p.order, after, w.Skip, w.First+1)
		return err
	})
	if err != nil {
		return nil, err
	}
	var used int
	if wanted := sortKeys[:min(w.First, len(sortKeys))]; len(wanted) > 0 {
		err = s.store.Read(ctx, func(r *store.Reader) (err error) {
			result.Items, used, err = records.ByID(ctx, r, p.collections, keysOf(wanted))
			return err
		})
	}
	result.HasMore = used < len(sortKeys)
	if used > 0 {
		result.Cursor = sortKeys[used-1].Cursor()
	}
	return result, err
}

func keysOf(sortKeys []index.SortKey) []int64 {
	keys := make([]int64, len(sortKeys))
	for i, p := range sortKeys {
		keys[i] = p.Key
	}
	return keys
}

// Stream yields, in order and once each, every record that matches and that the caller may
// read. It first waits for the index to catch up, however long that takes. Records are read a
// page at a time, so a slow reader holds nothing open; one that loses a collection gets an error.
func (s *Service) Stream(ctx context.Context, q Query) iter.Seq2[*records.Record, error] {
	return func(yield func(*records.Record, error) bool) {
		p, keys, err := s.allKeys(ctx, q)
		for err == nil && len(keys) > 0 {
			var page []*records.Record
			page, keys, err = s.nextPage(ctx, p, keys)
			for _, r := range page {
				if !yield(r, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// CountMARC counts the records that Stream would yield, and those of them that came from MARC.
func (s *Service) CountMARC(ctx context.Context, q Query) (all, marc int, err error) {
	p, err := s.planCaughtUp(ctx, q)
	if err != nil {
		return 0, 0, err
	}
	var tally index.Tally
	err = s.match(ctx, p, func(v *index.View, hits []index.Hit) error {
		all, tally = len(hits), v.Tally(hits)
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	for _, count := range tally.Values(map[uint8]int{fromMARC.Facet: 1})[fromMARC.Facet] {
		marc = count.Hits
	}
	return all, marc, nil
}

func (s *Service) planCaughtUp(ctx context.Context, q Query) (*plan, error) {
	p, err := s.plan(ctx, q)
	if err != nil {
		return nil, err
	}
	return p, s.recordIndex.CatchUp(ctx)
}

func (s *Service) allKeys(ctx context.Context, q Query) (p *plan, keys []int64, err error) {
	if p, err = s.planCaughtUp(ctx, q); err != nil {
		return nil, nil, err
	}
	var tally index.Tally
	err = s.match(ctx, p, func(v *index.View, hits []index.Hit) (err error) {
		tally = v.Tally(hits)
		keys, err = v.Keys(ctx, hits, p.order)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	counts := tally.Scopes()
	p.collections = slices.DeleteFunc(p.collections, func(c *store.Collection) bool { return counts[c.ID] == 0 })
	return p, keys, nil
}

func (s *Service) nextPage(ctx context.Context, p *plan, keys []int64) (page []*records.Record, rest []int64, err error) {
	err = s.store.Read(ctx, func(r *store.Reader) error {
		readable, err := records.Scope(ctx, r, "")
		if err != nil {
			return err
		}
		for i, held := range p.collections {
			now := slices.IndexFunc(readable, func(c *store.Collection) bool { return c.ID == held.ID })
			if now < 0 {
				return fault.New(fault.Conflict, "The collection %q was deleted or withdrawn while its records were being read.", held.Name)
			}
			p.collections[i] = readable[now]
		}
		var used int
		page, used, err = records.ByID(ctx, r, p.collections, keys)
		rest = keys[used:]
		return err
	})
	return page, rest, err
}
