package erasure

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const userAnonymized = "user.anonymized"

// Actions are those of the audit trail that erase something for good.
var Actions = []string{"node.purged", "record.purged", userAnonymized}

// Redo does one of the Actions again on a restored database, and reports whether its subject is there.
func Redo(ctx context.Context, tx *store.Tx, queues *queue.Queues, action string, id uuid.UUID) (found bool, err error) {
	if action == userAnonymized {
		found, err = anonymize(ctx, tx, id)
	} else {
		found, err = purgeAny(ctx, tx, id)
	}
	if !found || err != nil {
		return found, err
	}
	return true, requestErasure(ctx, tx, queues)
}

func purgeAny(ctx context.Context, tx *store.Tx, id uuid.UUID) (found bool, _ error) {
	t, err := find(ctx, &tx.Reader, id)
	if t == nil || err != nil {
		return false, err
	}
	return true, t.empty(ctx, tx)
}
