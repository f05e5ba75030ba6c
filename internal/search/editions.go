package search

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// editionsShown is how many of a work's other editions are loaded.
const editionsShown = 5

// Editions are the records that a search finds of one work, besides the one that stands for it.
type Editions struct {
	// Work is for a query's Work.
	Work uint64
	// Newest has the first few of the Total.
	Newest []*records.Record
	Total  int

	hits []index.SortKey
}

// editionsOf gives those of the hits on a page, by the hits' keys.
func editionsOf(all *index.Hits, page []index.Hit) map[int64]*Editions {
	byKey, byWork := map[int64]*Editions{}, map[uint64]*Editions{}
	works := make([]uint64, len(page))
	for i := range page {
		works[i] = all.Work(&page[i])
		byWork[works[i]] = &Editions{Work: works[i]}
		byKey[page[i].Key] = byWork[works[i]]
	}
	all.OfWorks(works...).Each(index.ByNewest, func(hit *index.Hit) {
		if byKey[hit.Key] == nil {
			others := byWork[all.Work(hit)]
			others.hits = append(others.hits, hit.SortKey)
		}
	})
	return byKey
}

func (r *Result) loadEditions(ctx context.Context, reader *store.Reader, of *records.Record, e *Editions) error {
	if e == nil || e.hits == nil {
		return nil
	}
	slices.SortFunc(e.hits, func(a, b index.SortKey) int { return a.Compare(&b) })
	keys := make([]int64, min(editionsShown, len(e.hits)))
	for i := range keys {
		keys[i] = e.hits[i].Key
	}
	e.Total = len(e.hits)
	newest, err := r.plan.load(ctx, reader, keys)
	e.Newest = withoutGone(newest)
	if r.editions == nil {
		r.editions = map[*records.Record]*Editions{}
	}
	r.editions[of] = e
	return err
}
