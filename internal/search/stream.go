package search

import (
	"context"
	"iter"
	"slices"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Stream yields, in order and once each, every record that matches and that the caller may
// read, and never a close match. It first waits for the index to catch up, however long that takes. Records are read a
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

// RowIDs gives those of the records that Stream would yield, in ascending order.
func (s *Service) RowIDs(ctx context.Context, q Query) ([]int64, error) {
	q.Order = index.ByLastAdded // the cheapest
	_, keys, err := s.allKeys(ctx, q)
	slices.Sort(keys)
	return keys, err
}

// CountMARC counts the records that Stream would yield, and those of them that came from MARC.
func (s *Service) CountMARC(ctx context.Context, q Query) (all, marc int, err error) {
	_, err = s.matchAll(ctx, q, func(hits *index.Hits) {
		all, marc = hits.Count(), hits.With(fromMARC.Facet, fromMARC.Text).Count()
	})
	return all, marc, err
}

// matchAll hands visit the records that match, once the index has caught up.
func (s *Service) matchAll(ctx context.Context, q Query, visit func(*index.Hits)) (*plan, error) {
	p, err := s.plan(ctx, q)
	if err != nil {
		return nil, err
	}
	for behind := true; behind; {
		if err := s.recordIndex.CatchUp(ctx); err != nil {
			return nil, err
		}
		// It is behind again only if the search itself has met damage.
		err := s.view(ctx, p, func(f finder) error {
			found, err := f.find(ctx, q.Text, All, nil)
			behind = f.Behind
			if err == nil {
				visit(p.narrow(found.hits, ""))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (s *Service) allKeys(ctx context.Context, q Query) (p *plan, keys []int64, err error) {
	var scopes []index.Count
	p, err = s.matchAll(ctx, q, func(hits *index.Hits) { keys, scopes = hits.Keys(q.Order), hits.AllValues(index.Scope) })
	if err != nil {
		return nil, nil, err
	}
	p.collections = slices.DeleteFunc(p.collections, func(c *store.Collection) bool {
		id := c.ID.String()
		return !slices.ContainsFunc(scopes, func(scope index.Count) bool { return scope.Text == id })
	})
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
		loaded, err := p.load(ctx, r, keys)
		page, rest = withoutGone(loaded), keys[len(loaded):]
		return err
	})
	return page, rest, err
}
