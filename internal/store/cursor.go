package store

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/epoch"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// EncodeCursor joins a number and an ID: a position and its epoch, or a sort key and its item.
func EncodeCursor(number int64, id uuid.UUID) string {
	return base64.RawURLEncoding.EncodeToString(binary.AppendVarint(id[:], number))
}

// DecodeCursor takes apart what EncodeCursor made.
func DecodeCursor(cursor string) (number int64, id uuid.UUID, err error) {
	raw, err := base64.RawURLEncoding.DecodeString(cursor)
	if err == nil && len(raw) > len(id) {
		if number, size := binary.Varint(raw[len(id):]); size == len(raw)-len(id) {
			return number, uuid.UUID(raw[:len(id)]), nil
		}
	}
	return 0, uuid.Nil, BadCursor(cursor)
}

// BadCursor is the error for a cursor that cannot be read.
func BadCursor(cursor string) error {
	return fault.New(fault.BadInput, "%.60q is not a cursor that this server gave out.", cursor)
}

// beginEpoch marks where this process's writes begin. If the database is ever
// restored to an earlier state, the positions after it fall into other epochs.
func (tx *Tx) beginEpoch(ctx context.Context) error {
	id, err := uuid.NewV7()
	if err != nil {
		return err
	}
	return tx.Epoch.Create().SetID(id).SetBegins(tx.firstFree).Exec(ctx)
}

func (r *Reader) epochAt(ctx context.Context, position int64) (*ent.Epoch, error) {
	return r.Epoch.Query().Where(epoch.BeginsLTE(position)).Order(ent.Desc(epoch.FieldBegins)).First(ctx)
}

// Head gives the last position in the feed and the feed's clock at that change.
func (r *Reader) Head(ctx context.Context) (position int64, clock time.Time, err error) {
	feed, err := r.Feed.Get(ctx, feedID)
	if err != nil {
		return 0, time.Time{}, err
	}
	return feed.Head, time.Unix(feed.Clock, 0).UTC(), nil
}

// CursorAt gives the cursor for a position. The beginning of the feed is "".
func (r *Reader) CursorAt(ctx context.Context, position int64) (string, error) {
	if position == 0 {
		return "", nil
	}
	current, err := r.epochAt(ctx, position)
	if err != nil {
		return "", err
	}
	return EncodeCursor(position, current.ID), nil
}

// PositionOf reads a cursor, given the feed's head. One from a history that this
// database does not share is an error with the code CursorLost.
func (r *Reader) PositionOf(ctx context.Context, cursor string, head int64) (int64, error) {
	if cursor == "" {
		return 0, nil
	}
	position, id, err := DecodeCursor(cursor)
	if err != nil {
		return 0, err
	}
	current, err := r.epochAt(ctx, position)
	if ent.MaskNotFound(err) != nil {
		return 0, err
	}
	if current == nil || current.ID != id || position > head {
		return 0, fault.New(fault.CursorLost,
			"The cursor is from a history that this server has lost, as after a restore. Check what you hold and start again.")
	}
	return position, nil
}

// LastShared gives the last position that this database shares with a cursor's
// history: the cursor's own, unless that is lost.
func (r *Reader) LastShared(ctx context.Context, cursor string, head int64) (int64, error) {
	position, err := r.PositionOf(ctx, cursor, head)
	if fault.CodeOf(err) != fault.CursorLost {
		return position, err
	}
	// The histories parted where the first epoch younger than the cursor's begins.
	_, id, _ := DecodeCursor(cursor)
	next, err := r.Epoch.Query().Where(epoch.IDGT(id)).Order(epoch.ByBegins()).First(ctx)
	if err != nil {
		return head, ent.MaskNotFound(err)
	}
	return next.Begins - 1, nil
}
