package review

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/submission"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Erase forgets the submission of a node that is purged. Its tombstone keeps the site from submitting it again.
func Erase(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	_, err := tx.Submission.Delete().Where(submission.ID(id)).Exec(ctx)
	return err
}

// Anonymize takes a name off the decisions that were made before a time.
func Anonymize(ctx context.Context, tx *store.Tx, name string, until time.Time) error {
	return tx.Submission.Update().Where(submission.DecidedBy(name), submission.DecidedAtLT(until.UTC())).SetDecidedBy(store.FormerUser).Exec(ctx)
}
