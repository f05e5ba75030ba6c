package catalog

import (
	"context"

	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/ent/harvest"
	"github.com/shelfwire/shelfwire/ent/rejection"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

const purgedHere fault.Text = "it has been purged here"

// Erase forgets what the source and the targets have said of a record that is purged. The
// entry keeps its digest, so that the version which was purged is not harvested again.
func Erase(ctx context.Context, tx *store.Tx, recordID int64) error {
	ids, err := tx.Entry.Query().Where(entry.RecordID(recordID)).IDs(ctx)
	if len(ids) == 0 {
		return err
	}
	if _, err := tx.Harvest.Delete().Where(harvest.IDIn(ids...)).Exec(ctx); err != nil {
		return err
	}
	if err := tx.Rejection.Update().Where(rejection.RecordID(recordID)).SetMessage(string(purgedHere)).Exec(ctx); err != nil {
		return err
	}
	return tx.Entry.Update().Where(entry.IDIn(ids...)).SetClass(string(Deleted)).SetNote(string(purgedHere)).SetLive(false).ClearStage().
		SetAvailability("").SetLookupProblem("").ClearLookupDue().Exec(ctx)
}
