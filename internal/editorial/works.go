package editorial

import (
	"context"
	"strings"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/store"
)

// describeWorks writes into a document what a site that lacks a work's record needs to show it.
func (s *Service) describeWorks(ctx context.Context, doc *content.Document) error {
	var works []*content.WorkID
	var ids []string
	for work := range content.All[*content.WorkID](doc) {
		if work.WorkID != nil && len(works) < store.MaxPageSize {
			works, ids = append(works, work), append(ids, *work.WorkID)
		}
	}
	if len(works) == 0 {
		return nil
	}
	found, err := s.FindWorks(asVisitor(ctx), ids)
	for i, record := range found {
		switch work := works[i]; {
		case record != nil:
			work.Title, work.Author, work.URL = record.Title(), nil, new(s.publicURL+record.Path())
			if authors := record.Authors(); len(authors) > 0 {
				work.Author = &authors[0].Name
			}
		case work.URL != nil && strings.HasPrefix(*work.URL, s.publicURL+"/"): // it is no longer public
			work.Title, work.Author, work.URL = nil, nil, nil
		}
	}
	return err
}
