package search

import (
	"context"
	"errors"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Result is a page of records, and the means to count over all pages.
type Result struct {
	store.Page[*records.Record]
	Outcome
	// Records counts those that were found. That is more than Total if editions were gathered.
	Records int

	service *Service
	plan    *plan
	// found is what the text finds, and narrowed what the filters leave of it.
	found, narrowed *index.Hits
	// editions has those of each gathered item that has others.
	editions map[*records.Record]*Editions
}

// Records searches the records that the caller may read.
func (s *Service) Records(ctx context.Context, q Query, w Window) (*Result, error) {
	p, err := s.plan(ctx, q)
	if err != nil {
		return nil, err
	}
	return s.run(ctx, p, w, byText(ctx, q.Text, q.Match))
}

// matching gives the first records that the caller may read and that satisfy a condition.
func (s *Service) matching(ctx context.Context, condition query.Expr, first int, gather bool) ([]*records.Record, error) {
	p, err := s.plan(ctx, Query{Gather: gather})
	if err != nil {
		return nil, err
	}
	result, err := s.run(ctx, p, Window{First: first}, satisfying(ctx, condition))
	if err != nil {
		return nil, err
	}
	return result.Items, nil
}

func (s *Service) run(ctx context.Context, p *plan, w Window, find method) (*Result, error) {
	at, err := w.check()
	if err != nil {
		return nil, err
	}
	result := &Result{service: s, plan: p}
	var page []index.Hit
	var editions map[int64]*Editions
	var ranked ranking
	err = s.view(ctx, p, func(f finder) error {
		found, err := find(f, at.ranking)
		if err != nil {
			return err
		}
		hits := p.narrow(found.hits, "")
		result.Outcome, result.found, result.narrowed, ranked = found.Outcome, found.hits, hits, found.ranking
		result.Records, result.Matching = hits.Count(), hits.CountFirstTier()
		if p.Gather {
			hits = hits.Gathered(p.Order)
		}
		result.Total = hits.Count()
		if w.First == 0 && w.After == "" {
			result.HasMore = result.Total > w.Skip
			return nil
		}
		page = hits.Page(p.Order, at.after, w.Skip, w.First+1)
		if result.Total < result.Records {
			editions = editionsOf(result.narrowed, page)
		}
		return nil
	})
	if err != nil || len(page) == 0 {
		return result, err
	}
	return result, s.store.Read(ctx, func(r *store.Reader) error { return result.load(ctx, r, page, w.First, &ranked, editions) })
}

// load fills the result with as many of the first hits as fit in a page.
func (r *Result) load(ctx context.Context, reader *store.Reader, hits []index.Hit, first int, ranked *ranking, editions map[int64]*Editions) error {
	keys := make([]int64, min(first, len(hits)))
	for i := range keys {
		keys[i] = hits[i].Key
	}
	found, err := r.plan.load(ctx, reader, keys)
	if err != nil {
		return err
	}
	for i, hit := range hits[:len(found)] {
		// A record that has just been deleted leaves its cursor to the page.
		r.Cursor = cursor{hit.SortKey, ranked}.String()
		if found[i] == nil {
			continue
		}
		r.Add(found[i], r.Cursor)
		if hit.Tier == 0 {
			r.firstClose = len(r.Items)
		}
		if err := r.loadEditions(ctx, reader, found[i], editions[hit.Key]); err != nil {
			return err
		}
	}
	r.HasMore = len(found) < len(hits)
	return nil
}

// revisit lets the hits be counted. If that meets damage, it searches again, in the index that replaces it.
func (r *Result) revisit(ctx context.Context, visit func(*Result)) error {
	err := r.found.Revisit(func() { visit(r) })
	if !errors.Is(err, index.ErrDamaged) {
		return err
	}
	again, err := r.service.Records(ctx, r.plan.Query, Window{})
	if err != nil {
		return err
	}
	return again.found.Revisit(func() { visit(again) })
}
