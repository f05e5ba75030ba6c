package editorial

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/collection"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

// collectionsAhead says what lies after a position in some collections, so that one long
// poll can serve terms and collections alike: how many of the collections themselves have
// changed, and a query for their changed records. Of a collection that the caller may not
// read, only the change in its readers counts.
func collectionsAhead(ctx context.Context, r *store.Reader, ids []uuid.UUID, after int64) (changed int, records *ent.RecordQuery, err error) {
	rows, err := r.Collection.Query().Where(collection.IDIn(ids...)).All(ctx)
	var readable []uuid.UUID
	for _, c := range rows {
		position := c.AccessPosition
		if auth.From(ctx).Reads(c) {
			position, readable = c.Position, append(readable, c.ID)
		}
		if position > after {
			changed++
		}
	}
	return changed, r.Record.Query().Where(record.CollectionIDIn(readable...), record.PositionGT(after)), err
}

func collectionsChanged(ctx context.Context, r *store.Reader, ids []uuid.UUID, after int64) (bool, error) {
	changed, records, err := collectionsAhead(ctx, r, ids, after)
	if changed > 0 || err != nil {
		return changed > 0, err
	}
	return records.Exist(ctx)
}

func countCollectionChanges(ctx context.Context, r *store.Reader, id uuid.UUID, after int64) (int, error) {
	changed, records, err := collectionsAhead(ctx, r, []uuid.UUID{id}, after)
	if err != nil {
		return 0, err
	}
	count, err := records.Count(ctx)
	return changed + count, err
}
