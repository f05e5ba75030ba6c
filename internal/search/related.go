package search

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/query"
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
	if terms == nil {
		return nil, nil
	}
	found, err := s.matching(ctx, &query.Clause{Terms: terms}, maxRelated+1, false)
	found = slices.DeleteFunc(found, func(other *records.Record) bool { return other.ID == r.ID })
	return found[:min(len(found), maxRelated)], err
}
