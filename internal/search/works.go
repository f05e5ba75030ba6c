package search

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Works gives the local record, or nil, for each of the ids by which paragraphs name works: a
// record's UUID, a DOI, an ISBN, a control number, or "work-of:870970-basis:" and a control number.
func (s *Service) Works(ctx context.Context, ids []string) ([]*records.Record, error) {
	if err := store.CheckPageSize("The number of ids", len(ids)); err != nil || len(ids) == 0 {
		return nil, err
	}
	p, err := s.plan(ctx, Query{})
	if err != nil {
		return nil, err
	}
	keys, err := s.keysOfWorks(ctx, p, ids)
	if err != nil {
		return nil, err
	}
	byKey := map[int64]*records.Record{}
	err = s.store.Read(ctx, func(r *store.Reader) error {
		wanted := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(keys))), func(key int64) bool { return key == 0 })
		for len(wanted) > 0 {
			loaded, err := p.load(ctx, r, wanted)
			if err != nil {
				return err
			}
			for i, record := range loaded {
				byKey[wanted[i]] = record
			}
			wanted = wanted[len(loaded):]
		}
		return nil
	})
	found := make([]*records.Record, len(ids))
	for i, key := range keys {
		found[i] = byKey[key]
	}
	return found, err
}

// keysOfWorks gives zero for an id that no record has.
func (s *Service) keysOfWorks(ctx context.Context, p *plan, ids []string) ([]int64, error) {
	keys, uuids := make([]int64, len(ids)), make([]uuid.UUID, len(ids))
	err := s.view(ctx, p, func(f finder) (err error) {
		for i := 0; i < len(ids) && err == nil; i++ {
			id := strings.TrimSpace(ids[i])
			if uuids[i], err = uuid.Parse(id); err != nil {
				uuids[i] = uuid.Nil
				keys[i], err = f.keyOfWork(ctx, id)
			}
		}
		return err
	})
	given := slices.DeleteFunc(slices.Clone(uuids), func(id uuid.UUID) bool { return id == uuid.Nil })
	if err != nil || len(given) == 0 {
		return keys, err
	}
	heads, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Record, error) {
		return r.RecordHeads(ctx, store.RecordKeys{UUIDs: given})
	})
	for i, id := range uuids {
		if at := slices.IndexFunc(heads, func(head *store.Record) bool { return head.UUID == id }); at >= 0 {
			keys[i] = heads[at].ID
		}
	}
	return keys, err
}

func (f finder) keyOfWork(ctx context.Context, id string) (int64, error) {
	number := id[strings.LastIndex(id, ":")+1:]
	hits, err := f.Match(ctx, &query.Clause{Terms: slices.Concat(query.IdentifierTerms("doi", id),
		query.IdentifierTerms("isbn", number), query.IdentifierTerms("id", id), query.IdentifierTerms("id", number))})
	if err != nil || hits.Count() == 0 {
		return 0, err
	}
	return hits.Page(index.ByRelevance, index.BeforeAll, 0, 1)[0].Key, nil
}
