package upload

import (
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// checkRemovals fails a ticket whose guard objects to removing all that it has not met. What it has stored stays.
func (p *populating) checkRemovals(ctx context.Context) error {
	guard := p.ticket.Guard
	if guard == nil {
		return nil
	}
	live, err := store.View(ctx, p.store, func(r *store.Reader) ([]int64, error) {
		return r.LiveRecordIDs(ctx, p.CollectionID)
	})
	unseen := len(slices.DeleteFunc(live, p.Seen.Has))
	if err != nil || guard.Allows(unseen) {
		return err
	}
	if err := p.lease.InTx(ctx, func(tx *store.Tx) error { return p.update(tx).SetHeldDeletions(unseen).Exec(ctx) }); err != nil {
		return err
	}
	return fault.New(fault.Conflict, "%s", guard.Objection(unseen, "Nothing was deleted."))
}
