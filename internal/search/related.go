package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	maxRelated = 20
	// maxIdentifiers bounds those of one record that are looked for.
	maxIdentifiers = 60
)

// Related lists other records that share a DOI, an ISBN or an OCLC number with a record.
func (s *Service) Related(ctx context.Context, r *records.Record) ([]*records.Record, error) {
	var terms []query.Term
	for _, id := range records.Describe(r.PublicBibJSON()).Identifier {
		if isWorkScheme(id.Type) && len(terms) < maxIdentifiers {
			terms = append(terms, query.IdentifierTerms(id.Type, id.ID)...)
		}
	}
	found, err := s.withAny(ctx, terms, maxRelated+1)
	found = slices.DeleteFunc(found, func(other *records.Record) bool { return other.ID == r.ID })
	return found[:min(len(found), maxRelated)], err
}

func (s *Service) withAny(ctx context.Context, terms []query.Term, first int) ([]*records.Record, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	p, err := s.plan(ctx, Query{})
	if err != nil {
		return nil, err
	}
	p.words.Required = [][]query.Term{terms}
	result, err := s.run(ctx, p, Window{First: first})
	if err != nil {
		return nil, err
	}
	return result.Items, nil
}

// Works gives the local record, or nil, for each of the ids by which paragraphs name works: a
// record's UUID, a DOI, an ISBN, a control number, or "work-of:870970-basis:" and a control number.
func (s *Service) Works(ctx context.Context, ids []string) ([]*records.Record, error) {
	found, err := make([]*records.Record, len(ids)), store.CheckPageSize("The number of ids", len(ids))
	for i := 0; i < len(ids) && err == nil; i++ {
		found[i], err = s.work(ctx, strings.TrimSpace(ids[i]))
	}
	return found, err
}

func (s *Service) work(ctx context.Context, id string) (*records.Record, error) {
	if asUUID, err := uuid.Parse(id); err == nil {
		return s.records.Record(ctx, asUUID)
	}
	number := id[strings.LastIndex(id, ":")+1:]
	found, err := s.withAny(ctx, slices.Concat(query.IdentifierTerms("doi", id), query.IdentifierTerms("isbn", number),
		query.IdentifierTerms("id", id), query.IdentifierTerms("id", number)), 1)
	return cmp.Or(found...), err
}
