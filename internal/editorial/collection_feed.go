package editorial

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// collectionsAhead says what lies after a position in some collections, so that one long
// poll can serve terms and collections alike: how many of the collections themselves have
// changed, and a query for their changed records. Of a collection that the caller may not
// read, only the change in its readers counts.
func collectionsAhead(ctx context.Context, r *store.Reader, ids []uuid.UUID, after int64) (changed int, readable []uuid.UUID, err error) {
	rows, err := r.CollectionsByID(ctx, ids...)
	for _, c := range rows {
		position := c.AccessPosition
		if auth.From(ctx).Reads(c) {
			position, readable = c.Position, append(readable, c.ID)
		}
		if position > after {
			changed++
		}
	}
	return changed, readable, err
}

func collectionsChanged(ctx context.Context, r *store.Reader, ids []uuid.UUID, after int64) (bool, error) {
	changed, readable, err := collectionsAhead(ctx, r, ids, after)
	if changed > 0 || err != nil || len(readable) == 0 {
		return changed > 0, err
	}
	return r.HasRecordChanges(ctx, after, readable...)
}

func countCollectionChanges(ctx context.Context, r *store.Reader, id uuid.UUID, after int64) (int, error) {
	changed, readable, err := collectionsAhead(ctx, r, []uuid.UUID{id}, after)
	if err != nil || len(readable) == 0 {
		return changed, err
	}
	count, err := r.CountRecordChanges(ctx, after, id)
	return changed + count, err
}
