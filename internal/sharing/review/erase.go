package review

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent/submission"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Unapproved gives the node that a submission would become, or nil if there is no such submission.
func Unapproved(ctx context.Context, r *store.Reader, id uuid.UUID) (*Submission, *content.Node, error) {
	sub, err := find(ctx, r, id)
	if sub == nil {
		return nil, nil, err
	}
	n := &content.Node{ID: id}
	return sub, n, sub.applyTo(n)
}

// Erase forgets the submission of a node that is purged. Its tombstone keeps the site from submitting it again.
func Erase(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	_, err := tx.Submission.Delete().Where(submission.ID(id)).Exec(ctx)
	return err
}

// Anonymize takes a name off the decisions that were made while it was one user's.
func Anonymize(ctx context.Context, tx *store.Tx, name string, held store.Tenure) error {
	return tx.Submission.Update().Where(submission.DecidedBy(name), submission.DecidedAtGTE(held.From.UTC()), submission.DecidedAtLT(held.Until.UTC())).
		SetDecidedBy(store.FormerUser).Exec(ctx)
}
