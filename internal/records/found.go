package records

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/store"
)

// Numbered loads records by the numbers under which an index knows them, in that order.
// It leaves out those that are deleted or in none of the collections, which must come from
// Scope. It may stop early rather than fill memory, and says how many numbers it used.
func Numbered(ctx context.Context, r *store.Reader, collections []*store.Collection, numbers []int64) (found []*Record, used int, err error) {
	rows, used, err := r.RecordsInOrder(ctx, numbers)
	for _, row := range rows {
		if i := slices.IndexFunc(collections, func(c *store.Collection) bool { return c.ID == row.CollectionID }); i >= 0 && !row.Deleted {
			found = append(found, Present(ctx, row, collections[i]))
		}
	}
	return found, used, err
}
