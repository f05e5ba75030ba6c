package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/sharing/review"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Thing is a node or a record, the tombstone of one, or a submission that has never become a node.
type Thing struct {
	ID uuid.UUID
	// Title is empty if it is no longer known.
	Title string
	// Path is the address of its page, while it is not deleted.
	Path     string
	Position int64
	// Collection is nil for a node.
	Collection       *store.Collection
	Deleted, Flagged bool
	// IsSubmission marks a submission, which counts as deleted unless it waits for review.
	IsSubmission bool

	node   *content.Node
	record *store.Record
}

func (t *Thing) kind() string {
	if t.record != nil {
		return "record"
	}
	return "node"
}

// find gives nil for an ID that nothing has.
func find(ctx context.Context, r *store.Reader, id uuid.UUID) (*Thing, error) {
	n, err := r.NodeByID(ctx, id)
	if n != nil {
		return &Thing{ID: id, Title: n.Title, Path: n.Path(), Position: n.Position, Deleted: n.Deleted, node: n}, err
	}
	if err != nil {
		return nil, err
	}
	row, err := r.RecordByUUID(ctx, id)
	if err != nil {
		return nil, err
	}
	if row == nil {
		return findSubmission(ctx, r, id)
	}
	t := &Thing{ID: id, Position: row.Position, Collection: row.Collection, Deleted: row.Deleted, record: row}
	if !row.Deleted {
		shown := records.Present(ctx, row, row.Collection)
		t.Title, t.Path = gjson.GetBytes(shown.BibJSON, "title").Str, shown.Path()
		return t, nil
	}
	// A record's tombstone has no text, but the trail may know what it was called.
	last, err := r.AuditTrail(ctx, store.AuditQuery{SubjectID: &id, First: 1})
	t.Title = cmp.Or(last.Items...).Subject
	return t, err
}

func findSubmission(ctx context.Context, r *store.Reader, id uuid.UUID) (*Thing, error) {
	sub, n, err := review.Unapproved(ctx, r, id)
	if sub == nil || err != nil {
		return nil, err
	}
	return &Thing{ID: id, Title: sub.Title, Position: int64(sub.Version), Deleted: sub.State != review.Waiting, IsSubmission: true, node: n}, nil
}

func (t *Thing) errNotDeleted() error {
	if t.IsSubmission {
		return fault.New(fault.Conflict, "It waits for review. Decline it first.")
	}
	return fault.New(fault.Conflict, "Only what is deleted can be purged. Delete it first.")
}

// Purgeable gives a thing that the caller may purge, or the reason why they may not.
func (s *Service) Purgeable(ctx context.Context, id uuid.UUID) (*Thing, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.store, func(r *store.Reader) (*Thing, error) { return purgeable(ctx, r, id) })
}

func purgeable(ctx context.Context, r *store.Reader, id uuid.UUID) (*Thing, error) {
	t, err := find(ctx, r, id)
	if t == nil {
		return nil, cmp.Or[error](err, fault.New(fault.NotFound, "There is no page or record with the id %s.", id))
	}
	flagged, flaggedErr := r.Flagged(ctx)
	t.Flagged = slices.Contains(flagged, id)
	if err = cmp.Or(err, flaggedErr); err == nil && !t.Flagged {
		err = t.checkUnflagged(ctx, r)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Thing) checkUnflagged(ctx context.Context, r *store.Reader) error {
	if err := auth.Require(ctx, auth.Admin); err != nil || t.Deleted {
		return err
	}
	if t.record == nil {
		return t.errNotDeleted()
	}
	// A record cannot be restored, so deleting it first would spare nobody a mistake.
	return records.CheckDeletable(ctx, r, t.ID)
}
