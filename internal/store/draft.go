package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/draft"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// A Draft is a node's next version. It takes no place in the feed, so no site or index learns of it.
type Draft struct {
	NodeID uuid.UUID
	// Version's PublishAt is when the draft is to be published.
	content.Version
	// Base is the live version that it began from.
	Base content.Version
	// LaterDates says that it is for the rest of its series too.
	LaterDates bool
	Author     string

	// The store sets the rest.

	Secret  string
	Number  int
	Changed time.Time
}

// DraftOf gives nil if the node has none.
func (r *Reader) DraftOf(ctx context.Context, nodeID uuid.UUID) (*Draft, error) {
	return r.firstDraft(ctx, draft.ID(nodeID))
}

// DraftBySecret gives nil if none has the secret.
func (r *Reader) DraftBySecret(ctx context.Context, secret string) (*Draft, error) {
	if content.CheckName("", secret) != nil {
		return nil, nil //nolint:nilerr // no draft has it, and not every database can even look for it
	}
	return r.firstDraft(ctx, draft.Secret(secret))
}

// NextDraft gives the draft that is to be published first, or nil.
func (r *Reader) NextDraft(ctx context.Context) (*Draft, error) {
	return r.firstDraft(ctx, draft.PublishAtNotNil())
}

func (r *Reader) firstDraft(ctx context.Context, where predicate.Draft) (*Draft, error) {
	row, err := r.Draft.Query().Where(where).Order(draft.ByPublishAt()).First(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	d := &Draft{NodeID: row.ID, LaterDates: row.LaterDates, Author: row.Author, Secret: row.Secret, Number: row.Number, Changed: *timeOf(&row.Changed)}
	return d, cmp.Or(json.Unmarshal([]byte(row.Version), &d.Version), json.Unmarshal([]byte(row.Base), &d.Base))
}

// DraftTimes tells which of some nodes have a draft, and when it is to be published, if that is set.
func (r *Reader) DraftTimes(ctx context.Context, nodeIDs []uuid.UUID) (map[uuid.UUID]*time.Time, error) {
	times := map[uuid.UUID]*time.Time{}
	return times, InBatches(nodeIDs, func(batch []uuid.UUID) error {
		rows, err := r.Draft.Query().Where(draft.IDIn(batch...)).Select(draft.FieldPublishAt).All(ctx)
		for _, row := range rows {
			times[row.ID] = timeOf(row.PublishAt)
		}
		return err
	})
}

// SaveDraft creates or replaces a node's draft. Its secret lasts as long as it does.
func (tx *Tx) SaveDraft(ctx context.Context, d *Draft) error {
	var version, base string
	if err := cmp.Or(Encode(&version, &d.Version), Encode(&base, &d.Base)); err != nil {
		return err
	}
	return tx.Upsert(ctx, draft.Table,
		Key(draft.FieldID, d.NodeID), Initial(draft.FieldSecret, rand.Text()), Add(draft.FieldNumber, 1),
		Set(draft.FieldAuthor, d.Author), Set(draft.FieldChanged, tx.Clock().Unix()), Set(draft.FieldPublishAt, secondsOf(d.Schedule.PublishAt)),
		Set(draft.FieldLaterDates, d.LaterDates), Set(draft.FieldBase, base), Set(draft.FieldVersion, version),
	)
}

// DeleteDraft reports whether the node had one.
func (tx *Tx) DeleteDraft(ctx context.Context, nodeID uuid.UUID) (bool, error) {
	count, err := tx.Draft.Delete().Where(draft.ID(nodeID)).Exec(ctx)
	return count > 0, err
}
