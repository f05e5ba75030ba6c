package queue

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/store"
)

// AddFollower makes a consumer that follows a feed from a cursor. It asks for no work yet.
func AddFollower(ctx context.Context, tx *store.Tx, queue, cursor string, position int64) (uuid.UUID, error) {
	id := uuid.New()
	return id, tx.Consumer.Create().SetID(id).SetQueue(queue).SetCursor(cursor).SetPosition(position).Exec(ctx)
}

// Advance moves the consumer's cursor, in the transaction of the work that it covers.
func (l *Lease) Advance(ctx context.Context, tx *store.Tx, cursor string, position int64) error {
	l.Consumer.Cursor, l.Consumer.Position = cursor, position
	return l.update(tx).SetCursor(cursor).SetPosition(position).Exec(ctx)
}

// NoteWaiting records how many changes lie ahead of a consumer, and since when any have.
func NoteWaiting(ctx context.Context, tx *store.Tx, id uuid.UUID, count int) error {
	if err := tx.Consumer.Update().Where(consumer.ID(id), consumer.BehindSinceIsNil()).SetBehindSince(store.Now()).Exec(ctx); err != nil {
		return err
	}
	return tx.Consumer.Update().Where(consumer.ID(id)).SetWaiting(count).Exec(ctx)
}

// NoteSuccess records that consumers had done all that they knew of at a time.
func NoteSuccess(ctx context.Context, tx *store.Tx, at time.Time, ids ...uuid.UUID) error {
	if len(ids) == 0 {
		return nil
	}
	return tx.Consumer.Update().Where(consumer.IDIn(ids...)).SetWaiting(0).ClearBehindSince().SetLastSuccess(at).Exec(ctx)
}

// NoteError shows on consumers an error that is not their own work's, or with "" takes it away.
func NoteError(ctx context.Context, tx *store.Tx, message string, ids ...uuid.UUID) error {
	if len(ids) == 0 {
		return nil
	}
	return tx.Consumer.Update().Where(consumer.IDIn(ids...), consumer.LastErrorNEQ(message)).SetLastError(message).Exec(ctx)
}
