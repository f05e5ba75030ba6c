package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/store"
)

// DeletedUsers lists those who have not been made anonymous, the latest first.
func (s *Service) DeletedUsers(ctx context.Context) ([]*store.DeletedUser, error) {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) ([]*store.DeletedUser, error) { return r.DeletedUsers(ctx) })
}

// AnonymizeUser takes a deleted user's name and addresses off all that they did.
func (s *Service) AnonymizeUser(ctx context.Context, id uuid.UUID) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	return s.erase(ctx, func(tx *store.Tx) error {
		found, err := anonymize(ctx, tx, id)
		if !found {
			return cmp.Or[error](err, fault.New(fault.NotFound, "Only a user who is deleted can be made anonymous, and only once."))
		}
		auth.Audit(ctx, tx, "user.anonymized", id, store.FormerUser)
		return err
	})
}

func anonymize(ctx context.Context, tx *store.Tx, id uuid.UUID) (found bool, _ error) {
	deleted, err := tx.DeletedUsers(ctx)
	i := slices.IndexFunc(deleted, func(u *store.DeletedUser) bool { return u.ID == id })
	if i < 0 {
		return false, err
	}
	u := deleted[i]
	held, err := tenureOf(ctx, tx, u)
	if err != nil {
		return true, err
	}
	if err := tx.Anonymize(ctx, u, held); err != nil {
		return true, err
	}
	if err := ticket.Anonymize(ctx, tx, id); err != nil {
		return true, err
	}
	return true, review.Anonymize(ctx, tx, u.Name, held)
}

// tenureOf ends when another user got the name. Without one it ends far ahead, since a node's time can run before the clock.
func tenureOf(ctx context.Context, tx *store.Tx, u *store.DeletedUser) (store.Tenure, error) {
	joined, err := tx.JoinedAt(ctx, u.ID)
	if err != nil {
		return store.Tenure{}, err
	}
	successor, err := tx.User.Query().Where(user.Name(u.Name)).Only(ctx)
	if err != nil {
		return store.Tenure{From: joined, Until: store.Now().AddDate(1, 0, 0)}, ent.MaskNotFound(err)
	}
	return store.Tenure{From: joined, Until: successor.CreatedAt}, nil
}
