package search

import (
	"context"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/search/index"
	"github.com/shelfwire/shelfwire/internal/store"
)

// feedPage is small since three pages are under way at once, beside an import's own batches.
const feedPage = 128

// recordFeed leaves out the collections: who may read one is never in the index.
type recordFeed struct{}

func (recordFeed) Last(ctx context.Context, r *store.Reader) (int64, error) {
	return r.LastRecordPosition(ctx)
}

func (recordFeed) After(ctx context.Context, r *store.Reader, position int64) ([]index.Document, error) {
	rows, _, err := r.RecordChanges(ctx, position, feedPage)
	documents := make([]index.Document, len(rows))
	for i, row := range rows {
		// A record's ID is the position at which it first came.
		documents[i] = index.Document{Key: row.ID, Position: row.Position, First: row.ID == row.Position, Removed: row.Deleted, Scope: row.CollectionID}
		if !row.Deleted {
			document, argot := records.Public(row)
			describeRecord(&documents[i], document, argot)
		}
	}
	return documents, err
}

func (recordFeed) Count(ctx context.Context, r *store.Reader) (count int, err error) {
	collections, err := r.Collections(ctx)
	for _, c := range collections {
		count += c.RecordCount
	}
	return count, err
}
