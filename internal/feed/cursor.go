// Package feed is the one list of changes. Each node, term, collection and record stands in it
// once, at the position of its last change. A cursor names a position together with its epoch,
// so that one from before a restore is known to be lost.
package feed

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/epoch"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Mark is a position with its cursor. The zero value is the beginning of the feed.
type Mark struct {
	Cursor   string
	Position int64
}

// MarkAt gives the mark of a position.
func MarkAt(ctx context.Context, r *store.Reader, position int64) (Mark, error) {
	if position == 0 {
		return Mark{}, nil
	}
	epochID, err := r.EpochAt(ctx, position)
	if err != nil {
		return Mark{}, err
	}
	return Mark{Cursor: store.EncodeCursor(position, epochID), Position: position}, nil
}

// PositionOf reads a cursor, given the feed's head. One from a history that this
// database does not share is an error with the code CursorLost.
func PositionOf(ctx context.Context, r *store.Reader, cursor string, head int64) (int64, error) {
	if cursor == "" {
		return 0, nil
	}
	position, id, err := store.DecodeCursor(cursor)
	if err != nil {
		return 0, err
	}
	epochID, err := r.EpochAt(ctx, position)
	if err != nil {
		return 0, err
	}
	if epochID == uuid.Nil || epochID != id || position > head {
		return 0, fault.New(fault.CursorLost,
			"The cursor is from a history that this server has lost, as after a restore. Check what you hold and start again.")
	}
	return position, nil
}

// lastShared gives the last position that this database shares with a cursor's
// history: the cursor's own, unless that is lost.
func lastShared(ctx context.Context, r *store.Reader, cursor string, head int64) (int64, error) {
	position, err := PositionOf(ctx, r, cursor, head)
	if fault.CodeOf(err) != fault.CursorLost {
		return position, err
	}
	// The histories parted where the first epoch younger than the cursor's begins.
	_, id, _ := store.DecodeCursor(cursor)
	next, err := r.Epoch.Query().Where(epoch.IDGT(id)).Order(epoch.ByBegins()).First(ctx)
	if err != nil {
		return head, ent.MaskNotFound(err)
	}
	return next.Begins - 1, nil
}
