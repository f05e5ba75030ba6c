package search

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Group is records of one collection that seem to describe the same work.
type Group struct {
	// Records has the first few, in their order of arrival.
	Records []*records.Record
	Total   int
}

// Duplicates lists the groups in a collection that the caller may change. Records are grouped by
// a DOI or an OCLC number, by an ISBN with the title, or by title, first author, year, volume and edition.
func (s *Service) Duplicates(ctx context.Context, collection string, w Window) (page store.Page[*Group], err error) {
	after, err := w.check()
	if err := cmp.Or(auth.Require(ctx, auth.Contributor), err); err != nil {
		return page, err
	}
	p, err := s.plan(ctx, Query{Collection: cmp.Or(collection, "?")})
	if err != nil || len(p.collections) == 0 {
		return page, err
	}
	if _, err := s.library.Changeable(ctx, p.collections[0].ID); err != nil {
		return page, err
	}
	var likenesses []likeness
	err = s.match(ctx, p, func(v *index.View, hits []index.Hit) error {
		likenesses = likenesses[:0]
		return v.EachDetails(ctx, hits, func(h index.Hit, d *index.Details) {
			for _, hash := range d.Likenesses {
				likenesses = append(likenesses, likeness{hash, v.Key(h)})
			}
		})
	})
	if err != nil {
		return page, err
	}
	groups := group(likenesses)
	page.Total = len(groups)
	groups = slices.DeleteFunc(groups, func(keys []int64) bool { return keys[0] <= after.Key })
	err = s.store.Read(ctx, func(r *store.Reader) error { return loadGroups(ctx, r, p.collections, groups, w.First, &page) })
	return page, err
}

func loadGroups(ctx context.Context, r *store.Reader, in []*store.Collection, groups [][]int64, first int, page *store.Page[*Group]) error {
	var sizes []int
	for _, keys := range groups[:min(first, len(groups))] {
		found, _, err := records.Numbered(ctx, r, in, keys[:min(len(keys), records.MaxMerged)])
		if err != nil {
			return err
		}
		size := 0
		for _, record := range found {
			size += len(record.BibJSON) + len(record.Argot)
		}
		sizes = append(sizes, size)
		if store.FitPage(sizes, func(size int) int { return size }) < len(sizes) {
			break
		}
		page.Items, page.Cursor = append(page.Items, &Group{found, len(keys)}), index.Place{Key: keys[0]}.Cursor()
	}
	page.HasMore = len(page.Items) < len(groups)
	return nil
}

type likeness struct {
	hash uint64
	key  int64
}

// group joins the records that share a likeness, directly or through others. Each group is
// in order, and the groups are in order of their first records.
func group(likenesses []likeness) [][]int64 {
	slices.SortFunc(likenesses, func(a, b likeness) int { return cmp.Compare(a.hash, b.hash) })
	neighbours := map[int64][]int64{}
	for i := 1; i < len(likenesses); i++ {
		if a, b := likenesses[i-1], likenesses[i]; a.hash == b.hash && a.key != b.key {
			neighbours[a.key], neighbours[b.key] = append(neighbours[a.key], b.key), append(neighbours[b.key], a.key)
		}
	}
	var groups [][]int64
	met := records.Set{}
	for _, first := range slices.Sorted(maps.Keys(neighbours)) {
		var members []int64
		for open := []int64{first}; len(open) > 0; open = open[1:] {
			if key := open[0]; !met.Has(key) {
				met.Add(key)
				members, open = append(members, key), append(open, neighbours[key]...)
			}
		}
		if members != nil {
			slices.Sort(members)
			groups = append(groups, members)
		}
	}
	return groups
}
