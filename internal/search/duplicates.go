package search

import (
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"maps"
	"slices"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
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
// Editions, and records that a person has told apart, are then parted.
func (s *Service) Duplicates(ctx context.Context, collection string, w Window) (page store.Page[*Group], err error) {
	at, err := w.check()
	if err != nil {
		return page, err
	}
	p, groups, err := s.duplicateGroups(ctx, collection)
	if err != nil {
		return page, err
	}
	page, err = s.loadGroups(ctx, p, slices.DeleteFunc(slices.Clone(groups), func(keys []int64) bool { return keys[0] <= at.after.Key }), w.First)
	page.Total = len(groups)
	return page, err
}

// AllDuplicates yields every page of Duplicates, and finds the groups only once.
func (s *Service) AllDuplicates(ctx context.Context, collection string) iter.Seq2[*Group, error] {
	p, groups, err := s.duplicateGroups(ctx, collection)
	return store.AllPages(func(string) (page store.Page[*Group], _ error) {
		if err == nil {
			page, err = s.loadGroups(ctx, p, groups, store.MaxPageSize)
			groups = groups[len(page.Items):]
		}
		return page, err
	})
}

// duplicateGroups gives the IDs of each group's records.
func (s *Service) duplicateGroups(ctx context.Context, collection string) (_ *plan, groups [][]int64, _ error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, nil, err
	}
	p, err := s.plan(ctx, Query{Collection: cmp.Or(collection, "?")})
	if err != nil || len(p.collections) == 0 {
		return p, nil, err
	}
	if _, err := s.records.Changeable(ctx, p.collections[0].ID); err != nil {
		return nil, nil, err
	}
	var duplicateKeys []duplicateKey
	err = s.view(ctx, p, func(f finder) error {
		hits, err := f.Match(ctx, query.All{})
		if err != nil {
			return err
		}
		duplicateKeys = duplicateKeys[:0]
		for key, hashes := range hits.Payloads() {
			for hash := range slices.Chunk(hashes, 8) {
				duplicateKeys = append(duplicateKeys, duplicateKey{binary.LittleEndian.Uint64(hash), key})
			}
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	groups, err = store.View(ctx, s.store, func(r *store.Reader) ([][]int64, error) {
		return records.SplitDuplicates(ctx, r, group(duplicateKeys))
	})
	return p, groups, err
}

func (s *Service) loadGroups(ctx context.Context, p *plan, groups [][]int64, first int) (store.Page[*Group], error) {
	return store.View(ctx, s.store, func(r *store.Reader) (store.Page[*Group], error) { return p.loadGroups(ctx, r, groups, first) })
}

func (p *plan) loadGroups(ctx context.Context, r *store.Reader, groups [][]int64, first int) (page store.Page[*Group], _ error) {
	var sizes []int
	for _, keys := range groups[:min(first, len(groups))] {
		found, err := p.load(ctx, r, keys[:min(len(keys), records.MaxMerged)])
		if err != nil {
			return page, err
		}
		found = withoutGone(found)
		size := 0
		for _, record := range found {
			size += len(record.BibJSON) + len(record.Argot)
		}
		sizes = append(sizes, size)
		if store.FitPage(sizes, func(size int) int { return size }) < len(sizes) {
			break
		}
		page.Add(&Group{found, len(keys)}, cursor{index.SortKey{Key: keys[0]}, &ranking{}}.String())
	}
	page.HasMore = len(page.Items) < len(groups)
	return page, nil
}

type duplicateKey struct {
	hash uint64
	key  int64
}

// group joins the records that share a duplicate key, directly or through others. Each group is
// in order, and the groups are in order of their first records.
func group(duplicateKeys []duplicateKey) [][]int64 {
	slices.SortFunc(duplicateKeys, func(a, b duplicateKey) int { return cmp.Compare(a.hash, b.hash) })
	neighbours := map[int64][]int64{}
	for i := 1; i < len(duplicateKeys); i++ {
		if a, b := duplicateKeys[i-1], duplicateKeys[i]; a.hash == b.hash && a.key != b.key {
			neighbours[a.key] = append(neighbours[a.key], b.key)
			neighbours[b.key] = append(neighbours[b.key], a.key)
		}
	}
	var groups [][]int64
	met := records.Set{}
	for _, first := range slices.Sorted(maps.Keys(neighbours)) {
		var members []int64
		for open := []int64{first}; len(open) > 0; open = open[1:] {
			if key := open[0]; !met.Has(key) {
				met.Add(key)
				members = append(members, key)
				open = append(open, neighbours[key]...)
			}
		}
		if members != nil {
			slices.Sort(members)
			groups = append(groups, members)
		}
	}
	return groups
}
